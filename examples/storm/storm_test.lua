local test = require "volley.test"
local volley = require "volley"

require "main"

test("the storm doubles each second, until a key takes over", function()
  test.ticks(180)
  test.near(volley.state.wanted, 8000, 100)
  test.ok(volley.find("mortar 1").in_flight > 100)
  volley.input.press "down"
  test.ticks(30)
  volley.input.release "down"
  test.ticks(60)
  test.near(volley.state.wanted, 4000, 200)
end)
