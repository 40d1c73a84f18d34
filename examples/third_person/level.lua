-- All that a camera dreads: doorways, a low ceiling, poles, and a tight zigzag.
local volley = require "volley"

local HEIGHT = 3.2
local STONE, WOOD = "#8d93ab", "#b08a5e"

---A wall from one corner of the plan to another, between two heights.
---@param from number[] x and z
---@param to number[]
---@param bottom? number
---@param top? number
---@param color? string
local function wall(from, to, bottom, top, color)
  bottom, top = bottom or 0, top or HEIGHT
  volley.box {
    position = { (from[1] + to[1]) / 2, (bottom + top) / 2, (from[2] + to[2]) / 2 },
    size = { math.abs(to[1] - from[1]) + 0.3, top - bottom, math.abs(to[2] - from[2]) + 0.3 },
    color = color or STONE,
  }
end

---@param text string
---@param position number[]
local function sign(text, position)
  volley.label {
    text = text, position = position, size = 16, background = "#0a0c18aa",
    occlude = true, max_distance = 22,
  }
end

volley.plane {}

-- A room with a doorway at each end.
for _, z in ipairs { -6, -12 } do
  wall({ -3, z }, { -0.9, z })
  wall({ 0.9, z }, { 3, z })
  wall({ -0.6, z }, { 0.6, z }, 2.3, HEIGHT)
end
wall({ -3, -6.3 }, { -3, -11.7 })
wall({ 3, -6.3 }, { 3, -11.7 })
sign("Doorways", { 0, 2.75, -5.7 })

wall({ -8.5, -2 }, { -8.5, -10 }, 0, 2, WOOD)
wall({ -5.5, -2 }, { -5.5, -10 }, 0, 2, WOOD)
wall({ -8.5, -2 }, { -5.5, -10 }, 2, 2.2, WOOD)
sign("Low ceiling", { -7, 2.6, -2 })

for i = 0, 8 do
  local position = { 5 + i % 3 * 1.8, 2, -0.5 - i // 3 * 1.8 }
  volley.capsule { position = position, radius = 0.12, height = 4.4, color = "#6fb3a0" }
end
sign("Poles", { 6.8, 2.6, 0 })

wall({ 5.5, -7 }, { 5.5, -11 })
wall({ 5.8, -11 }, { 9, -11 })
wall({ 9, -11.3 }, { 9, -15 })
wall({ 7.2, -7 }, { 7.2, -9 })
wall({ 7.2, -9.3 }, { 10.4, -9.3 })
wall({ 10.7, -9.3 }, { 10.7, -15 })
sign("Tight corners", { 6.35, 2.75, -6.7 })

local beacon = volley.sphere { position = { -14, 4, -22 }, radius = 0.6, color = "#ffd84a" }
volley.label { parent = beacon, offset = { 0, 1.2, 0 }, text = "Beacon", clamp = true }
