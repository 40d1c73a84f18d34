-- A spring arm keeps the camera out of the walls, whatever you do.
local volley = require "volley"
require "level"
local input = volley.input

local SPEED = 5
local DEGREES_A_PIXEL = 0.15

local player = volley.capsule {
  name = "player", position = { 0, 0.9, 3 }, radius = 0.35, height = 1.8, color = "#4a86f0",
}
volley.box {
  parent = player, position = { 0, 0.5, -0.27 }, size = { 0.42, 0.14, 0.2 },
  color = "#e8ecf8", solid = false,
}

local arm = volley.spring_arm {
  name = "arm", parent = player, position = { 0, 0.6, 0 }, inherit_rotation = false,
  length = 4, pitch = -12, shoulder = { 0.5, 0.15, 0 }, lag = 0.08,
  ignore_smaller_than = 0.4,
}
local camera = volley.camera { name = "shoulder", parent = arm, fov = 62 }
local overhead = volley.camera { name = "overhead", fov = 45 }
if not volley.reloading then camera:activate() end

local velocity = volley.spring { value = { 0, 0, 0 }, half_life = 0.07 }
local facing = volley.spring { angle = true, frequency = 3 }

input.capture(true)

local function look(dt)
  local dx, dy = input.mouse_delta()
  local stick_x, stick_y = input.stick "right"
  local turn = 160 * dt
  arm.yaw = arm.yaw + dx * DEGREES_A_PIXEL + (input.axis("left", "right") + stick_x) * turn
  local pitch = arm.pitch - dy * DEGREES_A_PIXEL + (input.axis("down", "up") + stick_y) * turn
  arm.pitch = math.max(-89, math.min(60, pitch))
  arm.length = math.max(1.5, math.min(10, arm.length - 0.4 * input.wheel()))
end

local function walk(dt)
  local stick_x, stick_y = input.stick "left"
  local view = volley.quat { yaw = arm.yaw }
  local way = view.right * (input.axis("a", "d") + stick_x)
    + view.forward * (input.axis("s", "w") + stick_y)
  velocity.target = way / math.max(way:length(), 1) * SPEED
  if way:length() > 0 then facing.target = volley.facing(way).yaw end
  player:move(velocity.value * dt)
  player.rotation = { yaw = facing.value }
end

local function watch_from_overhead()
  if input.pressed "tab" then
    arm.debug = not arm.debug
    local shown = arm.debug and overhead or camera
    shown:activate()
  end
  overhead.position = player.position + volley.vec3(0, 15, 3)
  overhead:look_at(player)
end

function volley.update(dt)
  look(dt)
  walk(dt)
  watch_from_overhead()
  if input.pressed "q" then arm.shoulder = arm.shoulder:reflect { 1, 0, 0 } end
  if input.pressed "space" then camera:shake { amplitude = 0.25, angle = 2, decay = 0.3 } end

  local status = ("Arm %.2f m%s"):format(arm.current_length, arm.blocked and ", blocked" or "")
  volley.hud.text(status, 24, 18)
  volley.hud.controls [[
    W A S D  walk
    Mouse, arrows  look
    Wheel  change the length
    Q  swap shoulders
    Space  shake
    Tab  watch the arm from above
    Esc  free the pointer
  ]]
end
