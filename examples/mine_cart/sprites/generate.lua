-- Makes the sprite sheets, by casting rays at boxes and balls. Needs Lua 5.4 and ImageMagick.
-- Run it in this folder: lua5.4 generate.lua

local SIZE, SAMPLES = 96, 2
local TILT = math.rad(52) -- of the view, down from level

---@alias sprites.Triple number[] Right, up and forward; or red, green and blue.

---@class sprites.Part
---@field at sprites.Triple
---@field half sprites.Triple
---@field color sprites.Triple
---@field round? boolean
---@field glows? boolean

local IRON, RUST, RIM = { 54, 56, 70 }, { 176, 92, 52 }, { 222, 140, 78 }
local STONE, GOLD = { 112, 98, 100 }, { 255, 206, 70 }

---@param at sprites.Triple
---@param half sprites.Triple
---@param color sprites.Triple
---@param glows? boolean
---@return sprites.Part
local function box(at, half, color, glows)
  return { at = at, half = half, color = color, glows = glows }
end

---@param at sprites.Triple
---@param half sprites.Triple
---@param color sprites.Triple
---@param glows? boolean
---@return sprites.Part
local function ball(at, half, color, glows)
  return { at = at, half = half, color = color, glows = glows, round = true }
end

local cart = {
  box({ 0, 0.3, 0 }, { 0.36, 0.17, 0.5 }, RUST),
  box({ 0, 0.48, 0 }, { 0.41, 0.04, 0.55 }, RIM),
  box({ 0, 0.5, 0 }, { 0.32, 0.03, 0.46 }, IRON),
  ball({ 0, 0.58, -0.08 }, { 0.27, 0.2, 0.2 }, { 70, 120, 210 }),
  ball({ 0, 0.84, -0.03 }, { 0.18, 0.18, 0.18 }, { 250, 200, 160 }),
  ball({ 0, 0.95, -0.06 }, { 0.21, 0.13, 0.22 }, GOLD),
  ball({ 0, 0.97, 0.15 }, { 0.07, 0.07, 0.07 }, { 255, 255, 235 }, true),
  ball({ 0, 0.32, 0.52 }, { 0.1, 0.1, 0.07 }, { 255, 240, 170 }, true),
}
for _, x in ipairs { -1, 1 } do
  cart[#cart + 1] = ball({ 0.07 * x, 0.83, 0.13 }, { 0.03, 0.03, 0.03 }, IRON)
  for _, z in ipairs { -0.3, 0.3 } do
    cart[#cart + 1] = ball({ 0.38 * x, 0.13, z }, { 0.07, 0.15, 0.15 }, IRON)
  end
end

local boulder = {
  ball({ -0.1, 0.15, 0 }, { 0.55, 0.45, 0.45 }, STONE),
  ball({ 0.42, 0.08, -0.28 }, { 0.28, 0.22, 0.24 }, STONE),
}
local rubble = {
  box({ -0.25, 0.12, 0.1 }, { 0.24, 0.14, 0.2 }, STONE),
  box({ 0.3, 0.07, -0.1 }, { 0.14, 0.09, 0.16 }, STONE),
  ball({ 0, 0.04, -0.42 }, { 0.12, 0.1, 0.12 }, STONE),
}
local crystals = {
  ball({ 0, 0, 0 }, { 0.45, 0.2, 0.36 }, STONE),
  box({ 0, 0.4, 0 }, { 0.11, 0.42, 0.11 }, { 120, 225, 255 }),
  box({ 0.26, 0.25, -0.05 }, { 0.08, 0.24, 0.08 }, { 170, 150, 255 }),
  box({ -0.22, 0.2, -0.12 }, { 0.07, 0.18, 0.07 }, { 120, 225, 255 }),
}
local treasure = {
  ball({ 0, 0, 0 }, { 0.62, 0.36, 0.52 }, GOLD),
  box({ -0.2, 0.38, 0 }, { 0.2, 0.08, 0.11 }, { 255, 232, 130 }),
  box({ 0.28, 0.28, -0.15 }, { 0.11, 0.08, 0.2 }, { 255, 232, 130 }),
  ball({ 0.05, 0.52, 0.1 }, { 0.13, 0.15, 0.13 }, { 255, 90, 110 }),
}

---Both take a ray in a space where the part reaches 1 each way, and give a distance and a normal.
local function hit_ball(from, way)
  local a, b, c = 0, 0, -1
  for i = 1, 3 do
    a, b, c = a + way[i] ^ 2, b + from[i] * way[i], c + from[i] ^ 2
  end
  if b * b >= a * c then
    local t = (-b - math.sqrt(b * b - a * c)) / a
    return t, { from[1] + t * way[1], from[2] + t * way[2], from[3] + t * way[3] }
  end
end

local function hit_box(from, way)
  local near, far, normal = -math.huge, math.huge, nil
  for i = 1, 3 do
    local side = way[i] < 0 and 1 or -1
    local enters = (side - from[i]) / way[i]
    if enters > near then
      near, normal = enters, { 0, 0, 0 }
      normal[i] = side
    end
    far = math.min(far, (-side - from[i]) / way[i])
  end
  if near < far then
    return near, normal
  end
end

---From the picture's axes into those of a model that faces `yaw` clockwise from north.
local function turned(v, yaw)
  local sine, cosine = math.sin(yaw), math.cos(yaw)
  return { v[1] * cosine - v[3] * sine + 1e-9, v[2], v[1] * sine + v[3] * cosine + 1e-9 }
end

---@return sprites.Triple? color
local function shade(parts, yaw, x, y)
  local from = turned({ x, y * math.cos(TILT), y * math.sin(TILT) }, yaw)
  local way = turned({ 0, -math.sin(TILT), math.cos(TILT) }, yaw)
  local sun = turned({ -0.5, 0.78, -0.38 }, yaw)
  local nearest, color = math.huge, nil
  for _, part in ipairs(parts) do
    local own_from, own_way = {}, {}
    for i = 1, 3 do
      own_from[i], own_way[i] = (from[i] - part.at[i]) / part.half[i], way[i] / part.half[i]
    end
    local t, normal = (part.round and hit_ball or hit_box)(own_from, own_way)
    if t and normal and t < nearest and from[2] + t * way[2] >= 0 then
      local facing = normal[1] * sun[1] + normal[2] * sun[2] + normal[3] * sun[3]
      local light = part.glows and 1 or 0.52 + 0.48 * math.max(facing, 0)
      nearest = t
      color = { part.color[1] * light, part.color[2] * light, part.color[3] * light }
    end
  end
  return color
end

---@param path string
---@param frames { [1]: sprites.Part[], [2]: number }[] Each a model and its yaw in degrees.
local function save(path, frames)
  local side = SIZE * SAMPLES
  local command = "convert -size %dx%d -depth 8 rgba:- -resize %d%% -strip PNG32:%s"
  local pipe = assert(io.popen(command:format(side * #frames, side, 100 // SAMPLES, path), "w"))
  for row = 0.5, side do
    for _, frame in ipairs(frames) do
      for column = 0.5, side do
        local x, y = (column / side - 0.5) * 1.8, (0.5 - row / side) * 1.8
        local color = shade(frame[1], math.rad(frame[2]), x, y)
        local red, green, blue = table.unpack(color or { 0, 0, 0 })
        pipe:write(string.char(red // 1, green // 1, blue // 1, color and 255 or 0))
      end
    end
  end
  assert(pipe:close())
end

local headings = {}
for i = 1, 8 do
  headings[i] = { cart, 45 * (i - 1) }
end
save("cart.png", headings)
save("props.png", { { boulder, 0 }, { rubble, 25 }, { crystals, 35 }, { treasure, 20 } })
