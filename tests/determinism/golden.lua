-- Leans on all that differs between runs in plain Lua, and prints one hash for the whole run.
local volley = require "volley"

local state = volley.state { sum = 0.0, hashes = "", order = {} }

local function mix(number)
  state.sum = (state.sum * 1.0009765625 + number) % 1000003
end

local bodies, keyed = { volley.plane {} }, { [ipairs {}] = 1, [utf8.codes ""] = 2, [print] = 3 }
for i = 1, 30 do
  local position = { math.random(-12, 12), 1, math.random(-12, 12) }
  bodies[#bodies + 1] = volley.box { position = position, rotation = { yaw = 31 * i } }
  for _, key in ipairs { bodies[#bodies], {}, "key " .. i, i * 0.37, coroutine.create(print) } do
    keyed[key] = math.random()
  end
end

local boss = volley.sphere { position = { 0, 3, -9 } }
local function on_hit(hit)
  mix(hit.point.x + hit.time)
end
local salvo = volley.salvo {
  count = 40, burst = 5, interval = 0.05, collide = true, on_hit = on_hit,
}
local cannon = volley.cannon {
  position = { 0, 4, 0 }, power = 120, count = 30, interval = 0.02, spread = 30,
  bounces = 3, drag = 0.1, on_hit = on_hit,
}
local spring = volley.spring { value = { 0, 0, 0 }, target = { 0, 0, 0 }, damping = 0.3 }

volley.every(0.7, function()
  salvo:fire({ 3, 1, 8 }, boss)
  cannon:fire()
  spring:impulse(volley.random.cone({ 0, 1, 0 }, 40))
end)

local function walk_tables()
  for _, value in pairs(keyed) do
    mix(value)
  end
  for _, value in next, keyed do
    mix(value)
  end
  local list = {}
  for i = 1, 300 do
    list[i] = { rank = math.random(5), index = i }
  end
  table.sort(list, function(a, b)
    return a.rank < b.rank
  end)
  state.order = { list[1].index, list[150].index, list[300].index, tostring(list) }
end

local function measure_holes()
  local holed, fields = {}, { "a", "b", "c", "d", {}, {}, print }
  for _ = 1, 80 do
    local key = math.random(2) == 1 and fields[math.random(#fields)] or math.random(10)
    holed[key] = math.random(3) > 1 or nil
    mix(#holed)
  end
end

local function do_sums(x)
  local turn = volley.facing { math.sin(x), 0.2, math.cos(x) }
  local results = {
    math.sin(x * 1e3), math.cos(x), math.tan(x), math.asin(x % 1), math.acos(x % 1),
    math.atan(x, 0.7), math.exp(x), math.log(x), math.log(x, 10), x ^ 1.7, 0.3 ^ x,
    (turn * spring.value):length(), volley.damp(x, 0, 0.3, 0.1),
  }
  for i, result in ipairs(results) do
    state[i] = result
  end
end

function volley.update(dt)
  walk_tables()
  measure_holes()
  do_sums(volley.time + math.random())
  boss.position = { 6 * math.sin(volley.time), 3, -9 }
  cannon:aim(boss)
  spring.target = boss.position * dt
  -- When the collector runs must not matter.
  if os.clock() * 1e6 % 16 < 1 then
    collectgarbage()
  end
  state.hashes = volley.hash()
  if volley.tick == 240 then
    print("lua " .. state.hashes)
    volley.quit()
  end
end
