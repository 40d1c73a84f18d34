local volley = require "volley"
local test = require "volley.test"

test("the player walks through both doorways, and the camera touches nothing", function()
  require "main"
  local player, arm, camera = volley.find "player", volley.find "arm", volley.find "shoulder"
  local shortest = arm.length
  volley.input.press "w"
  volley.input.press "space"
  test.within(8, function()
    shortest = math.min(shortest, arm.current_length)
    test.equal(#volley.overlap(camera.view_position, 0.24, { ignore = { player } }), 0)
    return player.position.z < -22
  end)
  test.ok(shortest < 3.5)
  test.near(arm.current_length, arm.length, 0.1)
end)
