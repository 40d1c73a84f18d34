local test = require "volley.test"
local volley = require "volley"

---Rides one lap, and returns how far over the cart and its last wagon turned.
local function lap()
  local cart, wagon = volley.find "cart", volley.find "wagon 4"
  local lowest_up, wagon_lowest_up = 1, 1
  repeat
    local up, before = cart.up, cart.waypoint
    test.ticks(1)
    test.ok(cart.up:angle(up) < 6, "the cart jolted after " .. before)
    lowest_up = math.min(lowest_up, cart.up.y)
    wagon_lowest_up = math.min(wagon_lowest_up, wagon.up.y)
  until cart.waypoint == "station" and before ~= "station"
  test.near(cart.up, { 0, 1, 0 }, 0.02)
  return lowest_up, wagon_lowest_up
end

test("the train goes over the loop, and then round it", { timeout = 120 }, function()
  require "main"
  local cart_up, wagon_up = lap()
  test.ok(cart_up < -0.99 and wagon_up < -0.99)
  volley.input.press "space"
  test.ok(lap() > 0.5)
end)
