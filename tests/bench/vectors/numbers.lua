-- The same sums on plain numbers: the least that the interpreter can take.
local steps = 3000000
local x, y, z, vx, vy, vz, dt = 0.0, 0.0, 0.0, 1.0, 2.0, -3.0, 1 / 64
local started = os.clock()
for _ = 1, steps do
  x, y, z = x + vx * dt, y + vy * dt, z + vz * dt
end
print(("%.2f %.17g"):format((os.clock() - started) * 1e9 / steps, x + 2 * y + 4 * z))
