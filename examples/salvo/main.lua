-- A missile salvo against a moving target. Change a number below and save: the next salvo
-- differs, and the boss keeps its health.

local volley = require "volley"

local state = volley.state { health = 100 }

volley.camera { position = { 13, 6.5, 11 }, fov = 48 }:look_at { -1, 2.6, -5 }
volley.mesh { file = "arena.obj" }
volley.plane {}

local player = volley.capsule { position = { 0, 0.9, 0 }, color = "blue" }
local boss = volley.sphere { position = { 0, 2.5, -14 }, radius = 1.5, color = "red" }
local health = volley.label { parent = boss, offset = { 0, 2.2, 0 }, bar = 1 }

local rain = volley.salvo {
  count = 12,
  interval = 0.15,
  burst = 2,
  speed = 1,
  start_offset = { distance = 8, right = { -1, 1 }, up = { 0.3, 1.2 }, forward = { -1, -0.8 } },
  end_offset = { distance = 6, right = { -1, 1 }, up = { 0.2, 1 }, forward = { 0.8, 1 } },
  on_hit = function()
    state.health = math.max(0, state.health - 2)
  end,
  on_done = function()
    if state.health == 0 then
      state.health = 100
    end
  end,
}

function volley.update()
  if volley.input.pressed "space" or volley.input.pressed "pad_a" then
    rain:fire(player, boss)
  end
  boss.position = { 6 * math.sin(0.8 * volley.time), 2.5 + 0.5 * math.sin(2 * volley.time), -14 }
  health.bar = state.health / 100
  health.text = ("Boss  %d"):format(state.health)
  volley.hud.controls "Space  fire a salvo\nSave main.lua  change the next one"
end
