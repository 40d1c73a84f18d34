local test = require "volley.test"
local volley = require "volley"

require "main"

test("a salvo takes 24 health within two seconds", function()
  test.tap "space"
  test.within(2, function()
    return volley.state.health == 76
  end)
end)
