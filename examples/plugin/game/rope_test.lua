-- Run these with: volley test rope_test.lua --plugin rope.so

local test = require "volley.test"
local volley = require "volley"

for _, tick_rate in ipairs { 20, 60, 240 } do
  test(("one link is a pendulum at %d Hz"):format(tick_rate), { tick_rate = tick_rate }, function()
    local rope = volley.rope { length = 2, links = 1, drag = 0 }
    rope:push { 0.1, 0, 0 }
    test.ticks(tick_rate + 1)
    local omega = math.sqrt(9.81 / 2)
    -- The steps themselves take about 1% off the swing each second.
    test.near(rope.tip.x, 0.1 / omega * math.sin(omega * volley.time), 5e-4)
  end)
end

test("a rope that is let down meets the floor, and lies on it", function()
  local floor = volley.plane {}
  local touched
  local rope = volley.rope {
    position = { 0, 3.5, 0 },
    on_touch = function(body)
      touched = body
    end,
  }
  volley.wait(0.5)
  test.equal(touched, nil)
  for tick = 1, 120 do
    rope.position = { tick / 120, 3.5 - tick / 120, 0 }
    volley.wait()
  end
  volley.wait(3)
  test.equal(touched, floor)
  test.near(rope.tip.y, rope.radius, 0.02)
end)
