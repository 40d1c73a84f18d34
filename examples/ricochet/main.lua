-- A bank shot round a corner, and two shells fired alike that differ only in `restitution`:
-- one bounces, and one slides.

local volley = require "volley"

local state = volley.state { hits = 0 }

volley.camera { position = { 1, 21, 17 }, fov = 48 }:look_at { 1, 0, -1.5 }
volley.plane {}
volley.box { position = { -15, 0.75, -2 }, size = { 0.6, 1.5, 16 } }
volley.box { position = { -7.3, 0.75, -10.3 }, size = { 16, 1.5, 0.6 } }
volley.box { position = { -4.5, 0.75, 0 }, size = { 9, 1.5, 9 } }

local target = volley.sphere { name = "target", position = { -2, 0.8, -7.5 }, radius = 0.8, color = "red" }
local score = volley.label { parent = target, offset = { 0, 1.6, 0 } }

local banker = volley.cannon {
  name = "banker",
  position = { -11.5, 0.6, 5.5 },
  yaw = -42,
  yaw_limits = { -85, 85 },
  turn_speed = 25,
  barrel = 1.2,
  power = 220,
  gravity = { 0, 0, 0 },
  radius = 0.15,
  bounces = 4,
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
---@param x number
---@param restitution number
---@param color string
---@return volley.cannon
local function lane(name, x, restitution, color)
  local cannon = volley.cannon {
    name = name,
    position = { x, 0.6, 6 },
    yaw = 8,
    pitch = 42,
    barrel = 1.2,
    power = 72,
    radius = 0.22,
    bounces = math.huge,
    restitution = restitution,
    friction = 0.12,
    lifetime = 7,
    color = color,
    preview = true,
  }
  volley.label { parent = cannon, offset = { 0, -1.2, 1 }, text = name }
  return cannon
end

local lanes = { lane("bounce", 5, 0.7, "green"), lane("slide", 10, 0, "blue") }
volley.box { position = { 10, 0.75, -8 }, size = { 13, 1.5, 0.6 }, rotation = { yaw = 12 } }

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
