-- A cannon whose preview is its flight: a shell lands on every ring that the dotted arc shows.
-- Change `power`, `drag`, `wind` or `restitution` and save; shells in the air fly on.

local volley = require "volley"

local state = volley.state { score = 0 }

volley.camera { position = { 21, 9, 8 }, fov = 44 }:look_at { -1, 3, -9.5 }
volley.plane {}
volley.box { position = { 0, 1.5, -9 }, size = { 7, 3, 0.6 } }
volley.box { position = { 0, 4, -32 }, size = { 12, 8, 0.8 }, restitution = 0.9 }

for index, z in ipairs { -14, -20, -26 } do
  volley.sphere {
    name = "target " .. index,
    layer = "target",
    position = { 0, 1 + index, z },
    radius = 0.8,
    color = "red",
  }
end

local cannon = volley.cannon {
  name = "cannon",
  position = { 0, 0.6, 3 },
  pitch = 48,
  pitch_limits = { 0, 85 },
  yaw_limits = { -60, 60 },
  turn_speed = 30,
  barrel = 1.6,
  power = 160,
  radius = 0.16,
  drag = 0.05,
  bounces = 3,
  restitution = 0.6,
  cooldown = 0.15,
  preview = true,
  on_hit = function(hit)
    local body = hit.body
    if body and body.layer == "target" then
      state.score = state.score + 1
      body.color = "yellow"
      volley.after(0.4, function()
        body.color = "red"
      end, { owner = body })
    end
  end,
}

function volley.update()
  local input = volley.input
  cannon:turn(input.axis("a", "d"), input.axis("s", "w"))
  if input.down "space" or input.pressed "space" then
    cannon:fire()
  end
  if input.pressed "z" then
    cannon.preview = not cannon.preview
  end
  local status = ("Pitch %.1f°    Hits %d"):format(cannon.pitch, state.score)
  volley.hud.text(status, 640, 24, { align = "center" })
  volley.hud.controls "W S  pitch\nA D  yaw\nSpace  fire\nZ  preview"
end
