local test = require "volley.test"
local volley = require "volley"

local function tap(key)
  volley.input.press(key)
  test.ticks(1)
  volley.input.release(key)
  test.ticks(1)
end

test("every level is solvable, and playing its solution wins it", { timeout = 300 }, function()
  require "main"
  local cart, state = volley.find "cart", volley.state {}
  for level, fewest in ipairs { 3, 3, 5 } do
    local solution, passed = assert(cart.track:solve()), 1
    test.equal(solution.pulls, fewest)
    cart.on_waypoint = function(event)
      passed = passed + 1
      test.equal(event.name, solution.route[passed])
    end
    for _, step in ipairs(solution.steps) do
      test.within(60, function()
        return passed == step.index - 1
      end)
      tap "space"
    end
    test.within(60, function()
      return state.outcome == "won"
    end)
    test.equal(state.level, level)
    tap "space"
  end
end)

test("the sprite follows the heading, and the first level has no traps", function()
  require "main"
  local cart, miner = volley.find "cart", volley.find "miner"
  test.within(10, function()
    return cart.heading == "south"
  end)
  test.ticks(2)
  test.equal(miner.frame, 5)
  test.equal(cart.track:analyze().trap_count, 0)
end)
