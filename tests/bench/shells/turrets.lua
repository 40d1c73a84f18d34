-- A hundred turrets over the level solve and predict in every tick, with drag, wind and bounces.
local volley = require "volley"
local level = require "level"

local TURRETS, ROUNDS = 100, 60
local turrets, targets = {}, {}
for i = 1, TURRETS do
  local site = level.sites[i]
  turrets[i] = volley.cannon {
    position = site.position, yaw = site.yaw, pitch = 35, power = 300,
    drag = 0.1, wind = { 3, 0, 1 }, bounces = 2,
  }
  targets[i] = site.position + volley.vec3(25 * math.cos(i), 6, 25 * math.sin(i))
end

local lead = { velocity = volley.vec3(2, 0, -3) }
local clear = { velocity = lead.velocity, arc = "any", clear = true }

local function microseconds(call)
  local best = math.huge
  for _ = 1, 5 do
    local started = os.clock()
    for _ = 1, ROUNDS do
      for i = 1, TURRETS do
        call(turrets[i], targets[i])
      end
    end
    best = math.min(best, os.clock() - started)
  end
  return best * 1e6 / (ROUNDS * TURRETS)
end

local solve = microseconds(function(turret, target) assert(turret:solve(target, lead)) end)
local solve_clear = microseconds(function(turret, target) turret:solve(target, clear) end)
local predict = microseconds(function(turret) assert(#turret:predict().points > 1) end)
local row = "  from Lua: solve %.2f us, with clear %.2f us, predict %.2f us; 100 of both: %.2f ms"
print(row:format(solve, solve_clear, predict, (solve_clear + predict) * TURRETS / 1000))
volley.quit()
