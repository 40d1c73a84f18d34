local volley = require "volley"
local test = require "volley.test"

test("only the springs below critical damping pass the target", function()
  require "main"
  local farthest = {}
  for _ = 1, 120 do
    test.ticks(1)
    for _, name in ipairs { "overshoots", "critical" } do
      farthest[name] = math.max(farthest[name] or -3, volley.find(name).value)
    end
  end
  test.near(farthest.overshoots, 3 + 6 * math.exp(-0.7 * math.pi / math.sqrt(1 - 0.49)), 0.01)
  test.ok(farthest.critical > 2.99 and farthest.critical < 3)

  volley.input.press "space"
  volley.input.press "k"
  volley.wait(4)
  test.near(volley.find("critical").value, -3)
end)
