-- A ball rolls through a curtain of ropes. Run it with --plugin rope.so.

local volley = require "volley"

volley.plane {}
volley.camera { position = { 6, 3.5, 8 }, fov = 42 }:look_at { 0, 2, 0 }
local beam = volley.box { position = { 0, 4.2, 0 }, size = { 5.6, 0.2, 0.2 }, color = "brown" }
local ball = volley.sphere { position = { 0, 1.1, -3.5 }, radius = 1.1, color = "blue" }

local ropes = {}
for i = 1, 15 do
  ropes[i] = volley.rope {
    parent = beam,
    position = { (i - 8) * 0.36, 0, 0 },
    length = 3.8,
    links = 24,
    on_touch = function(body)
      ropes[i].color = body == ball and "cyan" or "red"
    end,
  }
end

function volley.update()
  ball.position = { 1.4 * math.sin(0.5 * volley.time), 1.1, -3.5 * math.cos(volley.time) }
  if volley.input.pressed "space" then
    for i, rope in ipairs(ropes) do
      rope:push { 0, 0, 6 * math.sin(0.6 * i) }
    end
  end
  volley.hud.controls "Space  shake the ropes"
end
