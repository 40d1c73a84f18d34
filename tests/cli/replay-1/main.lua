-- The game of play.replay, as it was when that run ended. Neither may ever change.
local volley = require "volley"

local state = volley.state { score = 0 }
local ball = volley.sphere { name = "ball", radius = 0.5 }

function volley.update(dt)
  ball.position = ball.position + { volley.input.axis("a", "d") * dt, 0, 0 }
  if volley.input.pressed "space" then
    state.score = state.score + 1 * math.random(100)
    local x, y = volley.input.mouse()
    print(volley.tick, state.score, ball.radius, ball.position.x, volley.args[1], x, y)
  end
  if volley.input.pressed "r" then
    volley.restart()
  end
end
