-- It takes Volley's short cuts in arithmetic, by which it is bound: each spring's step is worked
-- out once, springs that are tuned alike share theirs, and only the offset from the target moves.
local ffi = require "ffi"
local scene = require "scene"

local count, tunings = scene.count, arg[1]
local states = ffi.new("struct { double x, y, z, vx, vy, vz; }[?]", count)
local steps = ffi.new("struct { double a, b, c, d; }[?]", count)

for i = 0, count - 1 do
  local frequency, damping = scene.tuning(i + 1, tunings)
  local value, target = scene.ends(i + 1)
  local omega, dt = 2 * math.pi * frequency, 1 / 60
  local rate = omega * math.sqrt(1 - damping * damping)
  local decay = math.exp(-damping * omega * dt)
  local cosine, sine = decay * math.cos(rate * dt), decay * math.sin(rate * dt) / rate
  local braking = damping * omega * sine
  steps[i] = { cosine + braking, sine, -omega * omega * sine, cosine - braking }
  states[i] = { value[1] - target[1], value[2] - target[2], value[3] - target[3], 0, 0, 0 }
end

local function advance(s, a, b, c, d)
  local x, y, z, vx, vy, vz = s.x, s.y, s.z, s.vx, s.vy, s.vz
  s.x, s.y, s.z = a * x + b * vx, a * y + b * vy, a * z + b * vz
  s.vx, s.vy, s.vz = c * x + d * vx, c * y + d * vy, c * z + d * vz
end

local ticks = {}

function ticks.alike(all, step)
  local a, b, c, d = step[0].a, step[0].b, step[0].c, step[0].d
  for i = 0, count - 1 do
    advance(all[i], a, b, c, d)
  end
end

function ticks.distinct(all, step)
  for i = 0, count - 1 do
    local own = step[i]
    advance(all[i], own.a, own.b, own.c, own.d)
  end
end

ticks[tunings](states, steps)
local started = os.clock()
for _ = 1, scene.ticks do
  ticks[tunings](states, steps)
end
local seconds, sum = os.clock() - started, 0
for i = 0, count - 1 do
  local s, _, target = states[i], scene.ends(i + 1)
  sum = sum + (s.x + target[1]) ^ 2 + (s.y + target[2]) ^ 2 + (s.z + target[3]) ^ 2
end
scene.report("luajit", seconds, sum)
