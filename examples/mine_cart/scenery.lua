-- The floor, rocks, levers and gold about a track.

local volley = require "volley"

local BOULDER, RUBBLE, CRYSTALS, TREASURE = 1, 2, 3, 4

local scenery = {}

---@param track volley.rails
---@param position volley.Vector Local to the track.
---@param frame integer
---@param height number
local function add_prop(track, position, frame, height)
  volley.sprite {
    parent = track,
    position = position,
    image = "sprites/props.png",
    columns = 4,
    frame = frame,
    height = height,
  }
end

---@param track volley.rails
---@return volley.vec3[] points Along all its links, in its own space.
---@return volley.vec3 middle
local function survey(track)
  local points, right, bottom = {}, 0, 0
  for _, link in ipairs(track:links()) do
    for t = 0, 1, 0.5 / math.ceil(link.length) do
      local point = volley.bezier(link.points, t)
      points[#points + 1] = point
      right, bottom = math.max(right, point.x), math.min(bottom, point.y)
    end
  end
  return points, volley.vec3(right / 2, bottom / 2 - 0.4, 0)
end

---@param spot volley.vec3
---@param points volley.vec3[]
---@return number
local function clearance(spot, points)
  local least = math.huge
  for _, point in ipairs(points) do
    least = math.min(least, spot:distance(point))
  end
  return least
end

---@param track volley.rails
---@return volley.vec3 middle In the world.
function scenery.decorate(track)
  local points, middle = survey(track)
  volley.box {
    parent = track,
    position = middle - volley.vec3(0, 0, 0.5),
    size = { 60, 20, 1 },
    color = "#2b2224",
  }
  for _ = 1, 150 do
    local spot = middle + volley.vec3(volley.random.range(-16, 16), volley.random.range(-10, 10), 0)
    local room, size = clearance(spot, points), volley.random.range(1.1, 1.7)
    local frame = math.random() < 0.2 and CRYSTALS or room > 2.6 and BOULDER or RUBBLE
    if room > 1.5 then
      -- Lower on the screen is nearer.
      add_prop(
        track,
        { spot.x, spot.y, 0.6 - spot.y / 100 },
        frame,
        frame == BOULDER and 1.5 * size or size
      )
    end
  end
  add_prop(track, track:point "G" - track.position + volley.vec3(0, 0, 0.6), TREASURE, 2)
  for _, name in ipairs(track:levers()) do
    -- Switches with no letter, which only merge, are named after their row and column.
    if not name:find ":" and name ~= "gate" then
      volley.lever { track = track, lever = name, scale = 1.4 }
    end
  end
  return track.position + middle
end

return scenery
