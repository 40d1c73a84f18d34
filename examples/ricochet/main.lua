-- A bank shot round a corner, and two shells fired alike that differ only in `restitution`:
-- one bounces, and one slides.

local volley = require "volley"

local state = volley.state { hits = 0 }

volley.camera { position = { 0, 17, 20 }, fov = 44 }:look_at { 0, 0, -1 }
volley.plane {}
volley.box { position = { 0, 1, -12 }, size = { 28, 2, 0.6 } }
volley.box { position = { 13.7, 1, -7.2 }, size = { 0.6, 2, 9 } }
volley.box { position = { 0, 0.5, -4.8 }, size = { 12, 1, 3.4 } }

local target = volley.sphere {
  name = "target",
  position = { 7, 0.7, -8.5 },
  radius = 0.7,
  color = "red",
}
local score = volley.label { parent = target, offset = { 0, 1.6, 0 } }

local banker = volley.cannon {
  name = "banker",
  position = { -11, 0.6, -4.5 },
  yaw = 61.8,
  yaw_limits = { 0, 110 },
  turn_speed = 25,
  barrel = 1.2,
  power = 220,
  gravity = { 0, 0, 0 },
  radius = 0.15,
  bounces = 2,
  restitution = 1,
  friction = 0,
  lifetime = 2,
  preview = true,
  on_hit = function(hit)
    if hit.body == target then
      state.hits = state.hits + 1
    end
  end,
}

---@param name string
---@param z number
---@param restitution number
---@param color string
---@return volley.cannon
local function lane(name, z, restitution, color)
  local cannon = volley.cannon {
    name = name,
    position = { -10, 0.6, z },
    yaw = 90,
    pitch = 48,
    barrel = 1.2,
    power = 80,
    radius = 0.15,
    bounces = math.huge,
    restitution = restitution,
    friction = 0.1,
    lifetime = 9,
    color = color,
    carries = "base",
    preview = true,
  }
  volley.label { parent = cannon, offset = { -2, 0, 0 }, text = name }
  return cannon
end

local lanes = { lane("bounce", 2, 0.65, "green"), lane("slide", 6.5, 0, "blue") }

function volley.update()
  banker:turn(volley.input.axis("a", "d"), 0)
  if volley.input.pressed "space" then
    banker:fire()
    for _, cannon in ipairs(lanes) do
      cannon:fire()
    end
  end
  score.text = ("Hits %d"):format(state.hits)
  volley.hud.controls "A D  aim the bank shot\nSpace  fire all three"
end
