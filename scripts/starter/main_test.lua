-- Run these with `volley test .`. Each starts in a fresh game.

local test = require "volley.test"
local volley = require "volley"

require "main"

test("every missile of a salvo scores", function()
  test.tap "space"
  test.within(2, function()
    return volley.state.score == 10
  end)
end)

test("D walks to the right", function()
  volley.input.press "d"
  volley.wait(1)
  test.near(volley.find("player").position.x, 7, 0.2)
end)
