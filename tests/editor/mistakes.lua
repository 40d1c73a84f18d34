-- The editor must warn about each line that ends with "wrong", and about no other.
local profiles = require "volley.profiles"
local test = require "volley.test"
local volley = require "volley"

local salvo = volley.salvo { start_offset = { distance = 2 }, trail = { 0.2, width = 1 } }
local ball = volley.sphere { position = { 0, 1, 0 }, rotation = { yaw = 3 }, color = "red" }
local cannon = volley.cannon { parent = ball, collide = { ignore = { ball } }, bounces = math.huge }

volley.salvo { cuont = 3 } -- wrong
volley.salvo { start_offset = { distnace = 2 } } -- wrong
volley.salvo { collide = { layer = { "wall" } } } -- wrong
volley.salvo { count = "many" } -- wrong
volley.salvo { axes = "world" } -- wrong
volley.salvo { in_flight = 3 } -- wrong
volley.sphere { rotation = { jaw = 3 } } -- wrong
volley.slavo {} -- wrong
volley.rope { lenght = 2 } -- wrong
volley.hud.text("hello", 0, 0, { colour = "red" }) -- wrong
volley.after(1, print, { onwer = ball }) -- wrong
volley.input.presed "a" -- wrong
volley.recoil(profiles.rifel) -- wrong
test.eqaul(1, 1) -- wrong
cannon:predict { setps = 3 } -- wrong
salvo:fier(ball, ball) -- wrong
salvo:fire(ball) -- wrong
salvo.sped = 3 -- wrong
print(ball.radious) -- wrong
print((ball.position + { 0, 1, 0 }):normalised()) -- wrong
print((ball.world_rotation * volley.vec3(0, 0, 1)).w) -- wrong

volley.salvo {
  on_hit = function(hit)
    print(hit.point:distance(ball.position), hit.body.radius, hit.body.data.health)
    print(hit.piont) -- wrong
  end,
}

salvo:fire(ball, { 0, 0, -9 })
salvo:fire({ x = 0, y = 0, z = 0 }, volley.overlap(ball.position, 3))
salvo.start_offset.distance = 9
ball.position = 2 * ball.position - volley.vec3(1, 0, 0)
ball.rotation = ball.world_rotation * volley.quat { pitch = 3 }
volley.state { score = 0 }.score = #salvo:positions() + volley.time
volley.recoil(profiles.with(profiles.rifle, { parent = ball })):kick()
test("a test", { seed = 3 }, function()
  test.near(salvo:positions()[1], { 0, 0, 0 })
end)
