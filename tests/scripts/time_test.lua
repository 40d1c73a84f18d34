local test = require "volley.test"
local volley = require "volley"

test("the first tick is tick 0 at time 0", { tick_rate = 50 }, function()
  local seen = {}
  function volley.update(dt)
    seen[#seen + 1] = { volley.tick, volley.time, volley.dt, dt }
  end
  volley.wait()
  test.equal(seen, { { 0, 0, 0.02, 0.02 }, { 1, 0.02, 0.02, 0.02 } })
end)

test("one tick runs updates, timers and then events", function()
  local order = {}
  local function note(name)
    return function()
      order[#order + 1] = volley.tick == 0 and name or nil
    end
  end
  volley.salvo({ count = 1, duration = 0.002, on_hit = note "hit" }):fire({ 0, 0, 0 }, { 0, 0, 1 })
  volley.after(0.01, note "late timer")
  volley.after(0.005, note "timer")
  volley.node { on_update = note "object" }
  volley.update = note "update"
  volley.wait()
  test.equal(order, { "update", "object", "timer", "late timer", "hit" })
end)

for _, rate in ipairs { 3, 60, 144 } do
  test(("timers and waits never drift at %d Hz"):format(rate), { tick_rate = rate }, function()
    local times = {}
    volley.every(0.125, function(time)
      test.ok(time >= volley.time and time < volley.time + volley.dt)
      times[#times + 1] = time
    end)
    for _ = 1, 101 do
      volley.wait(0.1)
    end
    test.near(volley.now, 10.1, 1e-9)
    test.equal({ #times, times[1], times[80] }, { 80, 0.125, 10 })
  end)
end

test("timers and tasks stop when cancelled or when their owner dies", function()
  local owner, count = volley.node {}, 0
  local function add()
    count = count + 1
  end
  local function keep_adding()
    while true do
      volley.wait(0.1)
      add()
    end
  end
  local timer, task = volley.every(0.1, add), volley.task(keep_adding)
  volley.every(0.1, add, { owner = owner })
  volley.task(keep_adding, { owner = owner })
  local once = volley.after(0.1, add)
  volley.wait(0.25)
  test.equal({ count, once.alive }, { 9, false })
  timer:cancel()
  task:cancel()
  task:cancel()
  owner:destroy()
  volley.wait(1)
  test.equal(count, 9)
end)

test("a task starts at once, and may cancel itself or yield", function()
  local ticks = {}
  local task
  task = volley.task(function()
    ticks[1] = volley.tick
    coroutine.yield()
    ticks[2] = volley.tick
    task:cancel()
    volley.wait()
    ticks[3] = volley.tick
  end)
  test.equal(ticks, { 0 })
  test.ticks(5)
  test.equal(ticks, { 0, 1 })
end)

test("a timer that sets itself off at once lets the tick end", function()
  local count = 0
  local function again()
    count = count + 1
    volley.after(0, again)
  end
  again()
  volley.wait(0.1 + 1 / 120)
  test.equal(count, 8)
end)

test("only a task can wait", function()
  test.fails(coroutine.wrap(volley.wait), "only a task can wait")
  test.fails(function()
    volley.task(function()
      error "inside"
    end)
  end, "inside")
  test.fails(function()
    volley.every(0, print)
  end, "seconds must be a number above 0")
end)

test("at time_scale 0 nothing moves, and a key resumes the game", function()
  local rain = volley.salvo {}
  local fired, updates = 0, 0
  volley.every(0.1, function()
    fired = fired + 1
  end)
  function volley.update()
    updates = updates + 1
    if volley.input.pressed "p" then
      volley.time_scale = 1
    end
  end
  rain:fire({ 0, 0, 0 }, { 0, 0, -9 })
  test.ticks(10)
  volley.time_scale = 0
  volley.wait()
  local function snapshot()
    local positions = rain:positions()
    return { volley.time, volley.dt, fired, rain.in_flight, positions[1], positions[4] }
  end
  local frozen = snapshot()
  test.ticks(100)
  test.equal(snapshot(), frozen)
  test.equal(updates, 112)
  test.tap "p"
  volley.wait(1.2)
  test.equal(rain.hit_count, 12)
end)

test("time_scale scales dt from the next tick", function()
  volley.wait()
  volley.time_scale = 0.5
  test.equal(volley.dt, 1 / 60)
  test.ticks(121)
  test.equal(volley.dt, 1 / 120)
  test.near(volley.time, 2 / 60 + 1, 1e-12)
end)

test("synthetic keys are seen in the next tick, once", function()
  local input = volley.input
  local function seen()
    return { input.pressed "a", input.down "a", input.released "a", input.axis("a", "d") }
  end
  volley.wait()
  input.press "a"
  test.equal(seen(), { false, false, false, 0 })
  volley.wait()
  test.equal(seen(), { true, true, false, -1 })
  volley.wait()
  test.equal(seen(), { false, true, false, -1 })
  input.release "a"
  volley.wait()
  test.equal(seen(), { false, false, true, 0 })
  input.press "a"
  input.release "a"
  volley.wait()
  test.equal(seen(), { true, false, true, 0 })
  test.fails(function()
    input.down "Space"
  end, "there is no key named 'Space'; did you mean 'space'?")
end)
