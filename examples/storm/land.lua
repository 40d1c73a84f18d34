-- Rolling hills with a scatter of towers.

local volley = require "volley"

local land = {}

local SIZE, CELLS = 640, 160

---@param x number
---@param z number
---@return number
function land.height(x, z)
  return 7 * math.sin(x / 31) * math.cos(z / 37) + 3 * math.sin((x + z) / 17)
end

function land.build()
  local vertices, triangles = {}, {}
  for row = 0, CELLS do
    for column = 0, CELLS do
      local x, z = (column / CELLS - 0.5) * SIZE, (row / CELLS - 0.5) * SIZE
      vertices[#vertices + 1] = volley.vec3(x, land.height(x, z), z)
      if row > 0 and column > 0 then
        local here = #vertices
        local above = here - CELLS - 1
        triangles[#triangles + 1] = { here, above, above - 1 }
        triangles[#triangles + 1] = { here, above - 1, here - 1 }
      end
    end
  end
  volley.mesh { vertices = vertices, triangles = triangles, color = "#2c3248" }
  volley.plane { position = { 0, -10.5, 0 }, color = "#1c2236" }
  for i = 1, 120 do
    local distance, angle = 16 * math.sqrt(i), 2.4 * i
    local x, z = distance * math.cos(angle), distance * math.sin(angle)
    local size = volley.vec3(3, 14 + i * 7 % 23, 3)
    volley.box { position = { x, land.height(x, z), z }, size = size, color = "#59627f" }
  end
end

return land
