-- The walls, the targets, and the holes that shots leave in them.
local volley = require "volley"

local MOST_HOLES = 400

local range = {}
local state = volley.state { holes = {} }

volley.plane {}
volley.box { position = { 0, 3, -14.5 }, size = { 18, 6, 1 }, color = "#596080" }
for side = -1, 1, 2 do
  volley.box { position = { 9.25 * side, 1, -7 }, size = { 0.5, 2, 16 }, color = "#596080" }
end
volley.box { position = { 0, 0.2, -4.5 }, size = { 18, 0.4, 0.3 }, color = "#8a6f55" }

for _, x in ipairs { -4.5, 0, 4.5 } do
  for ring, color in ipairs { "#d9dce6", "#2c3148", "#d9dce6", "#e04848" } do
    local radius = 1.05 - 0.22 * ring
    volley.sphere {
      position = { x, 1.7, -14 + 0.01 * ring }, radius = 1, scale = { radius, radius, 0.004 },
      color = color,
    }
  end
end

---Leaves a mark where a shot hit. The oldest goes when there are too many.
---@param hit volley.Hit
---@param color string
function range.add_hole(hit, color)
  table.insert(state.holes, volley.sphere {
    position = hit.point,
    rotation = volley.facing(hit.normal),
    radius = 0.055,
    scale = { 1, 1, 0.4 },
    color = color,
    solid = false,
  })
  if #state.holes > MOST_HOLES then table.remove(state.holes, 1):destroy() end
end

function range.clear_holes()
  while #state.holes > 0 do
    table.remove(state.holes):destroy()
  end
end

return range
