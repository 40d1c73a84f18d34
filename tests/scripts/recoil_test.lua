local volley = require "volley"
local profiles = require "volley.profiles"
local test = require "volley.test"

local TEN_UP = { pitch = 10, yaw = 0 }

local function ones(count)
  local pattern = {}
  for i = 1, count do
    pattern[i] = { pitch = 1 }
  end
  return pattern
end

for _, rate in ipairs { 20, 60, 240 } do
  test(("a 10 degree kick settles alike at %d Hz"):format(rate), { tick_rate = rate }, function()
    local recoil = volley.recoil { strength = TEN_UP }
    local child = volley.node { parent = recoil }
    recoil:kick()
    test.ticks(rate // 10)
    test.near(recoil.pitch, 3.72, 0.01)
    test.near(child.forward.y, math.sin(math.rad(recoil.pitch)), 1e-12)
    test.ticks(rate // 10)
    test.near(recoil.pitch, -0.54, 0.01)
  end)
end

test("at 1,000 Hz the peak shows", { tick_rate = 1000 }, function()
  local recoil = volley.recoil { strength = TEN_UP }
  recoil:kick()
  local peak, peak_time = 0, 0
  for tick = 1, 100 do
    test.ticks(1)
    if recoil.pitch > peak then peak, peak_time = recoil.pitch, tick / 1000 end
  end
  test.near(peak, 8.22, 0.01)
  test.near(peak_time, 0.035, 0.0011)
end)

test("thirty kicks of a degree climb to 30, and return", { tick_rate = 25 }, function()
  local recoil = volley.recoil { pattern = ones(30) }
  for _ = 1, 30 do
    recoil:kick()
    volley.wait(0.1)
  end
  test.near(recoil.pitch, 30, 0.01)
  volley.wait(1.5)
  test.near(recoil.pitch, 0)
end)

test("a pattern stacks and holds unless it is told not to", function()
  local stacking = volley.recoil { pattern = ones(2), follow = 0 }
  local replacing = volley.recoil { pattern = ones(2), follow = 0, stack = false }
  local capped = volley.recoil { strength = TEN_UP, follow = 0, stack = true, max = 15 }
  for _, recoil in ipairs { stacking, replacing, capped, stacking, replacing, capped } do
    recoil:kick()
  end
  test.near({ stacking.pitch, replacing.pitch, capped.pitch }, { 2, 1, 15 })
  test.ok(stacking.stack == true and volley.recoil({}).stack == false)
  test.equal(stacking.recovery_delay, 0.15)
  test.equal(capped.recovery_delay, 0)
end)

test("a pattern ends as it is told, and restarts after a pause", function()
  for ending, third in pairs { last = 2, loop = 1, random = 10 } do
    local pattern = { { pitch = 1 }, { pitch = 2 } }
    local recoil = volley.recoil { pattern = pattern, pattern_end = ending, strength = TEN_UP }
    recoil:kick()
    recoil:kick()
    test.equal(select(2, recoil:kick()), third)
    recoil:kick()
    test.equal(recoil.shots, 4)
    volley.wait(0.5)
    test.equal(select(2, recoil:kick(0.5)), 0.5)
  end
end)

test("random kicks fill their ranges", function()
  local recoil, sum = volley.recoil {}, 0
  for _ = 1, 2000 do
    local yaw, pitch = recoil:kick()
    test.ok(math.abs(yaw) <= 3 and pitch >= 0 and pitch <= 20)
    sum = sum + pitch
  end
  test.near(sum / 2000, 10, 0.5)
end)

test("bloom grows to its cap, and cools after the hold", function()
  local bloom = { per_shot = 1, max = 2.5, recovery = 2 }
  local recoil = volley.recoil { bloom = bloom, recovery_delay = 0.25 }
  for _, expected in ipairs { 1, 2, 2.5 } do
    recoil:kick()
    test.equal(recoil.spread, expected)
  end
  test.ticks(45)
  test.near(recoil.spread, 1.5, 1e-9)
  test.ticks(60)
  test.equal(recoil.spread, 0)
end)

test("a cannon on it fires along its output, within its bloom", function()
  local bloom = { per_shot = 3, recovery = 0 }
  local recoil = volley.recoil { strength = TEN_UP, recovery_delay = 9, bloom = bloom }
  local aim, widest = volley.quat({ pitch = 10 }).forward, 0
  local cannon = volley.cannon {
    parent = recoil, count = 200, burst = 200, gravity = { 0, 0, 0 },
    on_launch = function(shot) widest = math.max(widest, shot.velocity:angle(aim)) end,
  }
  recoil:kick()
  volley.wait(0.5)
  cannon.spread = recoil.spread
  cannon:fire()
  test.ticks(2)
  test.near(widest, 2.95, 0.05)
end)

for pull, rest in pairs { [-4] = 0, [-10] = 0, [-13] = -3, [5] = 5 } do
  test(("after a pull of %d degrees the view rests at %d"):format(pull, rest), function()
    local recoil = volley.recoil { strength = TEN_UP, recovery_delay = 0.5 }
    recoil:kick()
    volley.wait(0.3)
    recoil:compensate(0, pull)
    test.near(recoil.pitch, 10)
    volley.wait(2)
    test.near(pull + recoil.pitch, rest)
    test.near(pull + select(2, recoil:rebase()), rest)
    test.near(recoil.pitch, 0)
  end)
end

test("each shipped profile kicks up and settles", function()
  test.equal(#profiles.rifle.pattern, 30)
  for _, name in ipairs { "pistol", "rifle", "shotgun", "sniper" } do
    local recoil = volley.recoil(profiles[name])
    recoil:kick()
    test.ticks(3)
    test.ok(recoil.pitch > 0.3 and recoil.spread > 0, name)
    volley.wait(2)
    test.near({ recoil.yaw, recoil.pitch, recoil.spread }, { 0, 0, 0 })
  end
end)

test("a profile is overridden in a copy", function()
  local changed = profiles.with(profiles.pistol, { strength = { pitch = 9 }, stack = false })
  test.equal(changed.strength.pitch, 9)
  test.equal(changed.strength.yaw, profiles.pistol.strength.yaw)
  test.equal(changed.stack, false)
  test.ok(profiles.pistol.stack and profiles.pistol.strength.pitch ~= 9)
end)

test("bad input is named", function()
  test.fails(function() volley.recoil { pattern = {} } end, "pattern")
  test.fails(function() volley.recoil { pattern = { { pich = 1 } } } end, "pitch")
  test.fails(function() volley.recoil { frequency = -1 } end, "frequency must be")
  test.fails(function() volley.recoil({}).pitch = 1 end, "pitch")
  test.fails(function() volley.recoil({}):compensate(0) end, "pitch must be")
end)
