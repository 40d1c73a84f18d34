-- First person, with four recoil profiles. The holes show each one's pattern.
local volley = require "volley"
local profiles = require "volley.profiles"
local range = require "range"
local weapons = require "weapons"
local hud, input = volley.hud, volley.input

local FOV = 65
local DEGREES_A_PIXEL = 0.1
local WALKING_SPEED = 4

local state = volley.state { yaw = 0, pitch = 0, weapon = 2, ready_at = 0 }

local player = volley.capsule { position = { 0, 0.9, -2 }, height = 1.8, visible = false }
local head = volley.node { parent = player, position = { 0, 0.8, 0 } }

-- One recoil for each weapon, in a chain, so that each settles by itself after a switch.
local recoils, sounds = {}, {}
for i, weapon in ipairs(weapons) do
  local place = { name = weapon.name, parent = recoils[i - 1] or head }
  recoils[i] = volley.recoil(profiles.with(weapon.recoil, place))
  sounds[i] = volley.sound { file = "sounds/" .. weapon.name .. ".wav", volume = 0.6 }
end

local camera = volley.camera { name = "eye", parent = recoils[#recoils], fov = FOV, near = 0.05 }
local zoom = volley.spring { value = FOV, target = FOV, frequency = 4 }
local slide = volley.spring { frequency = 7, damping = 0.6 }
local gun = volley.node { parent = camera }
local barrel = volley.box { parent = gun, color = "#9aa3bd", solid = false }
local casing = volley.box { parent = gun, size = { 0.05, 0.06, 0.18 }, solid = false }
volley.box {
  parent = gun, position = { 0, -0.07, 0.05 }, rotation = { pitch = 15 },
  size = { 0.035, 0.12, 0.05 }, color = "#8a6f55", solid = false,
}

input.capture(true)

local function look(dt)
  local dx, dy = input.mouse_delta()
  local stick_x, stick_y = input.stick "right"
  local sensitivity = camera.fov / FOV
  local yaw = sensitivity * (dx * DEGREES_A_PIXEL + 140 * stick_x * dt)
  local pitch = sensitivity * (-dy * DEGREES_A_PIXEL + 100 * stick_y * dt)
  local recoil = recoils[state.weapon]
  recoil:compensate(yaw, pitch)
  local kept_yaw, kept_pitch = recoil:rebase()
  state.yaw = state.yaw + yaw + kept_yaw
  state.pitch = math.max(-85, math.min(85, state.pitch + pitch + kept_pitch))
  player.rotation = { yaw = state.yaw }
  head.rotation = { pitch = state.pitch }
end

local function walk(dt)
  local stick_x, stick_y = input.stick "left"
  local way = player.right * (input.axis("a", "d") + stick_x)
    + player.forward * (input.axis("s", "w") + stick_y)
  player:move(way / math.max(way:length(), 1) * WALKING_SPEED * dt)
end

---@param weapon Weapon
local function fire(weapon)
  local recoil = recoils[state.weapon]
  for _ = 1, weapon.pellets or 1 do
    local direction = volley.random.cone(camera.forward, weapon.spread + recoil.spread)
    local hit = volley.raycast(camera.world_position, direction, 200, { ignore = { player } })
    if hit then range.add_hole(hit, weapon.color) end
  end
  recoil:kick()
  camera:shake { amplitude = weapon.shake, decay = 0.08 }
  slide:impulse(2 + 150 * weapon.shake)
  sounds[state.weapon]:play()
  state.ready_at = volley.time + weapon.interval
end

local function handle_weapon()
  for i in ipairs(weapons) do
    if input.pressed(tostring(i)) then state.weapon = i end
  end
  if input.pressed "pad_y" then state.weapon = state.weapon % #weapons + 1 end
  local weapon = weapons[state.weapon]
  local pulls = weapon.is_automatic and input.down or input.pressed
  local is_ready = volley.time > state.ready_at - volley.dt / 2
  if is_ready and (pulls "mouse_left" or pulls "space" or pulls "pad_righttrigger") then
    fire(weapon)
  end
  zoom.target = (input.down "mouse_right" or input.trigger "left" > 0.5) and weapon.zoom or FOV
  camera.fov = zoom.value
  gun.position = { 0.24, -0.22, slide.value - 0.55 }
  casing.color = weapon.color
  barrel.size = { 0.026, 0.026, weapon.length }
  barrel.position = { 0, 0.01, -weapon.length / 2 }
end

local function draw_hud()
  local held = weapons[state.weapon]
  hud.crosshair { spread = held.spread + recoils[state.weapon].spread }
  for i, weapon in ipairs(weapons) do
    hud.text(i .. "  " .. weapon.name, 325 + 126 * i, 24, {
      align = "center", size = 18,
      color = weapon == held and "#10121c" or weapon.color,
      background = weapon == held and weapon.color or "#0a0c18aa",
    })
  end
  hud.controls [[
    Mouse  look; left fires, right zooms
    W A S D  walk
    1 to 4  change weapon
    C  clear the holes
    Esc  free the pointer
  ]]
end

function volley.update(dt)
  look(dt)
  walk(dt)
  handle_weapon()
  if input.pressed "c" then range.clear_holes() end
  draw_hud()
end
