local test = require "volley.test"
local volley = require "volley"

require "main"

test("the turrets down drones, in a wind from either side", function()
  volley.wait(5)
  local downed = volley.state.downed
  test.ok(downed >= 4)
  volley.state.wind = -15
  volley.wait(5)
  test.ok(volley.state.downed >= downed + 4)
end)
