local test = require "volley.test"
local volley = require "volley"

require "main"

test("the bank shot hits a target that the cannon cannot see", function()
  local from, target = volley.find("banker").position, volley.find "target"
  test.ok(volley.raycast(from, target.position - from).body ~= target)
  test.tap "space"
  test.within(2, function()
    return volley.state.hits == 1
  end)
end)

test("one shell bounces and the other slides", function()
  test.ok(#volley.find("bounce"):predict().hits > 5)
  test.equal(#volley.find("slide"):predict().hits, 1)
end)
