-- The objects that feel.sh plots.
local volley = require "volley"
local profiles = require "volley.profiles"

local dampings = { rings = 0.15, bounces = 0.4, overshoots = 0.7, critical = 1, creeps = 2.5 }
for _, name in ipairs { "rings", "bounces", "overshoots", "critical", "creeps" } do
  volley.spring { name = name, damping = dampings[name] }
end

for _, name in ipairs { "pistol", "rifle", "shotgun" } do
  volley.recoil(profiles.with(profiles[name], { name = name }))
end

volley.spring_arm { name = "arm", length = 5 }
volley.after(0.25, function()
  local wall = volley.box { position = { 0, 0, 3.5 } }
  volley.after(0.5, function() wall:destroy() end)
end)
volley.camera { name = "camera", position = { 0, 50, 0 } }:shake {}
