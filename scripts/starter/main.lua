-- Pelt the drones. Change a number and save while you play: the game carries on with it.

local volley = require "volley"
local hud, input = volley.hud, volley.input

local WALKING_SPEED = 7
local DRONE_COLORS = { "red", "yellow", "green", "cyan", "purple" }

-- What is kept here outlasts a save.
local state = volley.state { score = 0 }

volley.plane {}
local camera = volley.camera { position = { 0, 5, 11 }, fov = 50 }
camera:look_at { 0, 2, -6 }

local player = volley.capsule { name = "player", position = { 0, 0.9, 0 }, color = "blue" }

local drones = {}
for i, color in ipairs(DRONE_COLORS) do
  local size = volley.spring { value = 1, target = 1, frequency = 3, damping = 0.3 }
  drones[i] = volley.sphere {
    radius = 0.7,
    color = color,
    data = { size = size },
    on_update = function(drone)
      local angle = 0.5 * volley.time + 2 * math.pi * i / #DRONE_COLORS
      drone.position = { 8 * math.cos(angle), 3 + math.sin(3 * angle), 3 * math.sin(angle) - 12 }
      drone.scale = math.max(size.value, 0.1)
    end,
  }
end

local missiles = volley.salvo {
  count = 10,
  interval = 0.08,
  burst = 2,
  speed = 1,
  cooldown = 0.5,
  min_height = 0.3,
  on_hit = function(hit)
    state.score = state.score + 1
    hit.body.data.size:impulse(-8)
    camera:shake { amplitude = 0.03 }
  end,
}

function volley.update(dt)
  local way = volley.vec3(input.axis("a", "d"), 0, input.axis("w", "s"))
  player:move(way:normalized() * WALKING_SPEED * dt)
  if input.pressed "space" then
    missiles:fire(player, drones)
  end
  hud.text("Score  " .. state.score, 640, 32, { align = "center", size = 32 })
  hud.controls "W A S D  walk\nSpace  fire\nF1  tweak"
end
