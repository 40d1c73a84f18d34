-- The coaster's track. Move a point and save: the train carries on along the new curve.

local volley = require "volley"

---@class coaster.Point
---@field [1] number x
---@field [2] number y
---@field [3] number z
---@field name? string
---@field bank? number
---@field heading? volley.Vector The way that it runs here, if not between its neighbours.

local EAST, WEST, UP, DOWN = { 1, 0, 0 }, { -1, 0, 0 }, { 0, 1, 0 }, { 0, -1, 0 }

---@type coaster.Point[]
local circuit = {
  { -20, 2, 24, name = "station", heading = EAST },
  { -6, 2, 24, name = "lift", heading = EAST },
  { 12, 12, 24 },
  { 30, 22, 24, name = "crest", heading = EAST },
  { 44, 20, 12, bank = -30 },
  { 36, 13, -2, bank = -35 },
  { 18, 2.5, -6, name = "fork", heading = WEST },
  { 0, 2, -6, heading = WEST },
  { -7, 9, -7, heading = UP },
  { -1, 15, -8, name = "top", heading = EAST },
  { 5, 9, -9, heading = DOWN },
  { -2, 2, -10, heading = WEST },
  { -20, 2, -10, name = "join", heading = WEST },
  { -38, 8, -12, bank = -15 },
  { -52, 5, 4, bank = -50 },
  { -40, 2.5, 22, bank = -30 },
}

---From the fork to the join, round the loop.
---@type coaster.Point[]
local bypass = {
  circuit[7],
  { 7, 4, -14, bank = 15 },
  { -3, 8, -19, bank = -25 },
  { -12, 4, -14, bank = 10 },
  circuit[13],
}

---@param point coaster.Point
local function position_of(point)
  return volley.vec3(point[1], point[2], point[3])
end

---Which way the track runs through a point of a list.
---@param points coaster.Point[]
---@param index integer
local function heading_at(points, index)
  local before, after = points[(index - 2) % #points + 1], points[index % #points + 1]
  local heading = points[index].heading
  return heading and volley.vec3(heading[1], heading[2], heading[3])
    or (position_of(after) - position_of(before)):normalized()
end

local waypoints, waypoint_of = {}, {}

---@param point coaster.Point
local function waypoint_for(point)
  if not waypoint_of[point] then
    local name = point.name or ("p%d"):format(#waypoints + 1)
    waypoint_of[point] = { name = name, position = position_of(point), bank = point.bank }
    waypoints[#waypoints + 1] = waypoint_of[point]
  end
  return waypoint_of[point]
end

---Joins points by cubics that share their tangents, and so have no kinks.
---@param points coaster.Point[]
---@param links integer
local function join(points, links)
  for i = 1, links do
    local j = i % #points + 1
    local from, to = waypoint_for(points[i]), waypoint_for(points[j])
    local reach = 0.39 * from.position:distance(to.position)
    local controls =
      { from.position + heading_at(points, i) * reach, to.position - heading_at(points, j) * reach }
    from[from.next and "alt_next" or "next"] = { to.name, controls = controls }
  end
end

join(circuit, #circuit)
join(bypass, #bypass - 1)

return waypoints
