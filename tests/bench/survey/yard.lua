-- A level that nothing was tuned to: a walled yard with crates, balls, posts and ramps.
local volley = require "volley"

local yard = {}

-- Returns the i-th of an even scatter of points.
function yard.spot(i, height)
  return volley.vec3(i * 0.7548776662 % 1 * 180 - 90, height, i * 0.5698402910 % 1 * 180 - 90)
end

function yard.build()
  volley.plane {}
  for side = -1, 1, 2 do
    volley.box { position = { 100 * side, 10, 0 }, size = { 1, 20, 200 } }
    volley.box { position = { 0, 10, 100 * side }, size = { 200, 20, 1 } }
  end
  for i = 1, 400, 4 do
    volley.box { position = yard.spot(i, 1.5), size = { 3, 3, 3 }, rotation = { yaw = i } }
    volley.sphere { position = yard.spot(i + 1, 1), radius = 2 }
    volley.capsule { position = yard.spot(i + 2, 4), radius = 0.5, height = 8 }
    volley.box { position = yard.spot(i + 3, 1), size = { 4, 0.3, 8 }, rotation = { pitch = 20 } }
  end
end

return yard
