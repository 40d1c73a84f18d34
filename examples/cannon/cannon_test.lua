local test = require "volley.test"
local volley = require "volley"

require "main"

test("W and S pitch it, and Z toggles the preview", function()
  local cannon = volley.find "cannon"
  volley.input.press "w"
  test.ticks(30)
  volley.input.release "w"
  test.ticks(2)
  test.near(cannon.pitch, 48 + 30 * 0.5, 0.51)
  test.tap "z"
  test.ticks(2)
  test.equal(cannon.preview, false)
end)

test("the first shot hits a target", function()
  test.tap "space"
  test.within(4, function()
    return volley.state.score > 0
  end)
end)
