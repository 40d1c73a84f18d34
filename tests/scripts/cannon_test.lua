local test = require "volley.test"
local volley = require "volley"

local ZERO = volley.vec3(0, 0, 0)

local function hits_of(cannon)
  local hits = {}
  function cannon.on_hit(hit)
    hits[#hits + 1] = hit
  end
  return hits
end

test("a prediction has the muzzle, a point a step, and the last impact", function()
  local ground = volley.plane {}
  local cannon = volley.cannon { pitch = 45, radius = 0 }
  local path = cannon:predict()
  test.equal(#path.points, 74)
  test.near(path.points[1], ZERO)
  test.near(path.points[74], { 0, 0, -254.842 })
  test.near(path.hits[1].time, 7.208)
  test.equal(path.hits[1].body, ground)
  test.equal(#cannon:predict { step = 0.5, steps = 4 }.points, 5)
  test.equal(#cannon:predict { bounces = 1 }.hits, 2)
  cannon.collide = false
  test.equal(#cannon:predict().points, 151)
  test.equal(#cannon:predict { step = 0.001 }.points, 15001)
end)

for _, rate in ipairs { 20, 60, 240 } do
  test(("groups leave on time at %d Hz"):format(rate), { tick_rate = rate }, function()
    volley.box { position = { 0, 0, -10.6 }, size = { 9, 9, 1 } }
    local done
    local cannon = volley.cannon { count = 5, burst = 2, interval = 0.013, gravity = ZERO }
    function cannon.on_done()
      done = true
    end
    local hits = hits_of(cannon)
    local start = volley.now
    cannon:fire()
    volley.wait(1)
    test.equal(#hits, 5)
    for _, hit in ipairs(hits) do
      test.near(hit.time - start, 0.2 + (hit.index - 1) // 2 * 0.013, 1e-9)
      test.equal(hit.shooter, cannon)
    end
    test.ok(done and cannon.in_flight == 0 and cannon.hit_count == 5)
  end)
end

test("cooldown, cancel and clear", function()
  local cannon = volley.cannon { count = 9, interval = 0.1, cooldown = 0.5 }
  local fire = cannon:fire()
  test.equal(cannon:fire(), nil)
  volley.wait(0.25)
  fire:cancel()
  volley.wait(1)
  test.equal(cannon.in_flight, 3)
  local shot = cannon:shots()[1]
  cannon:clear()
  test.ok(cannon.in_flight == 0 and #cannon:positions() == 0 and not shot.alive)
end)

test("handles follow their shells while others end", function()
  local cannon = volley.cannon { count = 200, spread = 30, gravity = ZERO, lifetime = 1 }
  local velocities, expired = {}, 0
  function cannon.on_launch(shot)
    velocities[shot] = shot.velocity
  end
  function cannon.on_expire(shot)
    expired = expired + 1
    test.near(shot.position, velocities[shot], 1e-9)
  end
  cannon:fire()
  test.ticks(30)
  for _, shot in ipairs(cannon:shots()) do
    if shot.index % 3 == 0 then
      shot:destroy()
    end
  end
  local positions = cannon:positions()
  for i, shot in ipairs(cannon:shots()) do
    test.near(positions[i], velocities[shot] * 0.5, 1e-5)
    test.ok(velocities[shot]:angle { 0, 0, -1 } <= 30)
  end
  volley.wait(1)
  test.equal(expired, 134)
end)

test("what rides on a shell is not in its way", function()
  volley.box { position = { 0, 0, -30 } }
  local cannon = volley.cannon { gravity = ZERO }
  function cannon.on_launch(shot)
    volley.sphere { parent = shot, position = { 0, 0, -1 } }
  end
  local hits = hits_of(cannon)
  cannon:fire()
  volley.wait(1)
  test.near(hits[1].position, { 0, 0, -29.4 })
  test.equal(#volley.all(), 1)
end)

for _, carrier in ipairs { "cannon", "salvo" } do
  test(("a body that rides on a %s's shot can be shot down"):format(carrier), function()
    local function load(shot)
      volley.sphere { name = "pigeon", radius = 0.1, parent = shot }
    end
    local from, to = volley.vec3(-20, 0, -50), volley.vec3(20, 0, -50)
    if carrier == "cannon" then
      volley.cannon {
        position = from, yaw = 90, gravity = ZERO, power = 200, on_launch = load,
      }:fire()
    else
      local straight = { distance = 0 }
      volley.salvo {
        count = 1, duration = 2, speed = 1, start_offset = straight, end_offset = straight,
        on_launch = load,
      }:fire(from, to)
    end
    local cannon = volley.cannon { radius = 0, gravity = ZERO }
    local hits = hits_of(cannon)
    cannon:fire()
    volley.wait(1.1)
    test.equal(hits[1].body.name, "pigeon")
  end)
end

for _, motion in ipairs { "sinks", "tilts" } do
  test(("a shell rides quietly on a slab that %s"):format(motion), function()
    local slab = volley.box { size = { 4, 1, 4 } }
    local rests = 0
    local cannon = volley.cannon {
      position = { 1, 1, 0 }, power = 0, bounces = math.huge, friction = 1,
      on_rest = function() rests = rests + 1 end,
    }
    local function drive(ticks)
      for _ = 1, ticks do
        if motion == "sinks" then
          slab.position = slab.position - volley.vec3(0, 0.5 * volley.dt, 0)
        else
          slab.rotation = volley.quat { roll = 6.7 * (volley.time - 2) }
        end
        test.ticks(1)
      end
    end
    cannon:fire()
    test.ticks(120)
    drive(60)
    local hits, settled = cannon.hit_count, rests
    drive(120)
    test.equal(cannon.hit_count, hits)
    test.equal(rests, settled)
    -- It does not turn with the slab, so its point of contact moves round it.
    local along = 1 - cannon.radius * math.rad(slab.up:angle { 0, 1, 0 })
    test.near(cannon:shots()[1].position, slab.position + slab.right * along + slab.up * 0.6, 0.005)
  end)
end

test("a floor that grows or jumps lifts a resting shell", function()
  local floor = volley.box { size = { 9, 1, 9 } }
  local cannon = volley.cannon { position = { 0, 1, 0 }, power = 0, bounces = math.huge }
  cannon:fire()
  volley.wait(2)
  for i = 1, 60 do
    floor.size = { 9, 1 + i / 60, 9 }
    test.ticks(1)
  end
  floor:teleport { 0, 0.3, 0 }
  volley.wait(1)
  test.near(cannon:shots()[1].position, { 0, 1.4, 0 })
end)

test("an endless piercer hits each of a heap once", function()
  for i = 1, 30 do
    volley.sphere { position = { 0, 0, -10 - i * 0.01 }, radius = 2 }
  end
  local cannon = volley.cannon { gravity = ZERO, pierce = math.huge }
  cannon:fire()
  volley.wait(1)
  test.ok(cannon.hit_count == 30 and cannon.in_flight == 1)
end)

test("later groups leave from where the mount then is", { tick_rate = 20 }, function()
  local truck = volley.node {}
  local cannon = volley.cannon { parent = truck, count = 3, interval = 0.02 }
  local starts = {}
  function cannon.on_launch(shot)
    starts[shot.index] = shot.position.x
  end
  test.ticks(2)
  truck.position = { 0.5, 0, 0 }
  cannon:fire()
  test.ticks(2)
  test.near(starts, { 0.5, 0.2, 0.4 })
end)

test("it turns at its speed, within its limits", function()
  local cannon = volley.cannon { yaw_limits = { -10, 20 }, pitch = 99, turn_speed = 60 }
  test.equal(cannon.pitch, 90)
  for _ = 1, 30 do
    cannon:turn(5, -0.5)
    cannon:turn(1, 0)
    test.ticks(1)
  end
  test.near(cannon.yaw, 20)
  test.near(cannon.pitch, 75)
end)

test("rigs stack, and never hit themselves", function()
  local hull = volley.box { size = 4 }
  local turret = volley.cannon { parent = hull, yaw = 90, pitch = 30 }
  local gun = volley.cannon { parent = turret, pitch = 15, barrel = 1 }
  test.near(gun.aim_direction, volley.vec3(1, 1, 0):normalized())
  turret.carries = "turret"
  test.near(gun.muzzle, { math.cos(math.rad(15)), math.sin(math.rad(15)), 0 })
  volley.box { parent = hull, position = { 6, 0, 0 }, size = { 1, 20, 20 } }
  test.equal(#gun:predict().hits, 0)
end)

test("solve gives angles, or a reason", function()
  local cannon = volley.cannon {}
  local low, high = cannon:solve { 0, 0, -100 }, cannon:solve({ 0, 0, -100 }, { arc = "high" })
  test.near({ low.pitch, low.time, low.yaw }, { 11.552, 2.041, 0 })
  test.near({ high.pitch, high.time, high.yaw }, { 78.448, 9.987, 0 })
  test.equal(select(2, cannon:solve { 0, 0, -300 }), "range")
  test.equal(select(2, cannon:solve(cannon.muzzle)), "range")
  volley.box { position = { 0, 0, -50 }, size = 30 }
  test.equal(select(2, cannon:solve({ 0, 0, -100 }, { clear = true })), "blocked")
  cannon.pitch_limits = { 20, 60 }
  test.equal(select(2, cannon:aim { 0, 0, -100 }), "limits")
end)

for _, order in ipairs { "before", "after" } do
  test(("a moving mount leads a target that moves %s it aims"):format(order), function()
    local truck = volley.node {}
    local target = volley.sphere { position = { 0, 9, -40 }, radius = 0.01 }
    local cannon = volley.cannon {
      parent = truck, radius = 0, barrel = 1, drag = 0.3, wind = { 9, 0, 2 }, inherit_velocity = 1,
      yaw = 170, cooldown = 9,
    }
    local function drive()
      truck.position = truck.position + volley.vec3(-4, 0, 0) * volley.dt
      target.position = target.position + volley.vec3(6, 1, 2) * volley.dt
    end
    local hits = hits_of(cannon)
    for _ = 1, 240 do
      if order == "before" then
        drive()
      end
      if cannon:aim(target) then
        cannon:fire()
      end
      if order == "after" then
        drive()
      end
      test.ticks(1)
    end
    test.equal(hits[1].body, target)
  end)
end

test("a throw lands on its point", function()
  volley.plane {}
  local cannon = volley.cannon { position = { 1, 2, 3 }, radius = 0 }
  local hits = hits_of(cannon)
  local start = volley.now
  cannon:fire { velocity = volley.launch_velocity(cannon.muzzle, { 9, 0, -7 }, { time = 1.5 }) }
  cannon:fire { velocity = volley.launch_velocity(cannon.muzzle, { -4, 0, 0 }, { apex = 10 }) }
  volley.wait(4)
  test.near(hits[1].point, { 9, 0, -7 })
  test.near(hits[1].time - start, 1.5)
  test.near(hits[2].point, { -4, 0, 0 })
  test.near(hits[2].velocity.y, -math.sqrt(2 * 9.81 * 12))
end)

test("shells stand still with time, and feel a change of gravity", function()
  local cannon = volley.cannon {}
  cannon:fire()
  test.ticks(59)
  volley.time_scale = 0
  test.ticks(1)
  local shot = cannon:shots()[1]
  local held = shot.position
  test.ticks(9)
  test.equal(shot.position, held)
  volley.time_scale, volley.gravity = 1, ZERO
  test.ticks(61)
  test.near(shot.position, { 0, -9.81 * 1.5, -100 }, 1e-9)
end)

test("bad input is a named error", function()
  local cannon = volley.cannon { lifetime = math.huge, collide = false }
  test.fails(function() volley.cannon { mass = 0 } end, "mass")
  test.fails(function() volley.cannon { mass = 1e-9 } end, "power / mass")
  test.fails(function() volley.cannon { pitch_limits = { 10, -10 } } end, "smaller first")
  test.fails(function() cannon.bounces = 1.5 end, "bounces")
  test.fails(function() cannon:predict { step = 1e-9 } end, "at most 100000 points")
  test.fails(function() cannon:solve(ZERO, { arc = "hihg" }) end, "high")
  test.fails(function() volley.launch_velocity(ZERO, ZERO, {}) end, "a time or an apex")
  test.fails(function() volley.launch_velocity(ZERO, { 0, 5, 0 }, { apex = 2 }) end, "apex")
end)
