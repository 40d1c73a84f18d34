local volley = require "volley"
local test = require "volley.test"

test("the rifle writes its pattern on the wall, and the view comes back", function()
  require "main"
  volley.input.press "mouse_left"
  test.within(4, function() return volley.find("rifle").shots == 30 end)
  volley.input.release "mouse_left"
  volley.wait(2)

  local holes = volley.state.holes
  test.equal(#holes, 30)
  test.near(holes[1].position, { 0, 1.7, -14 }, 0.1)
  test.ok(holes[13].position.x > 0.4 and holes[22].position.x < -0.3)
  test.ok(holes[30].position.y > 3.5)
  test.near(volley.find("eye").forward, { 0, 0, -1 })
end)

test("each key picks its weapon, and C clears the wall", function()
  require "main"
  for slot, name in ipairs { "pistol", "rifle", "shotgun", "sniper" } do
    volley.input.press(tostring(slot))
    volley.input.press "space"
    test.ticks(3)
    volley.input.release "space"
    test.equal(volley.find(name).shots, 1)
    volley.wait(1.5)
  end
  test.equal(#volley.state.holes, 1 + 1 + 12 + 1)
  volley.input.press "c"
  test.ticks(2)
  test.equal(#volley.state.holes, 0)
end)
