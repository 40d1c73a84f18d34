-- Writes rolling terrain of a million triangles, as OBJ.
local CELLS = 708
for z = 0, CELLS do
  for x = 0, CELLS do
    io.write(("v %d %.3f %d\n"):format(x, 5 * math.sin(x / 9) * math.cos(z / 11), z))
  end
end
for z = 0, CELLS - 1 do
  for corner = z * (CELLS + 1) + 1, z * (CELLS + 1) + CELLS do
    local below = corner + CELLS + 1
    io.write(("f %d %d %d\n"):format(corner, below, corner + 1))
    io.write(("f %d %d %d\n"):format(corner + 1, below, below + 1))
  end
end
