-- A roller coaster: wagons, a vertical loop, and a camera on a spring arm.

local volley = require "volley"

local VIEW_YAW = -38
local LIFT_SPEED, GRAVITY = 6, 9.81
local COLORS = { "#ffd048", "#ff9638", "#fa544c", "#b080ff" }

local state = volley.state { is_riding = true, is_on_lift = true }

volley.window { title = "Coaster", sky = "#27498c", horizon = "#e8a888" }
volley.plane { color = "#3f6b4a" }

local track = volley.rails {
  name = "track",
  waypoints = require "layout",
  gauge = 1.1,
  color = "#f2f4f8",
  sleeper_color = "#d8453e",
}
volley.lever { track = track, lever = "fork" }

-- Pillars stand wherever the track is the right way up.
for _, link in ipairs(track:links()) do
  for t = 0.25, 1, 0.5 do
    local top, way = volley.bezier(link.points, t)
    if math.abs(way.y) < 0.8 and link.from ~= "top" and link.to ~= "top" then
      local middle = { top.x, top.y / 2 - 0.06, top.z }
      volley.box { position = middle, size = { 0.35, top.y, 0.35 }, color = "#dfe3ea" }
    end
  end
end
volley.box { position = { -16, 0.9, 26.4 }, size = { 16, 1.8, 3 }, color = "#8a6242" }

local cart = volley.cart {
  name = "cart",
  track = track,
  start = "station",
  color = "#48d8e8",
  on_waypoint = function(event)
    if event.name == "station" or event.name == "crest" then
      state.is_on_lift = event.name == "station"
    end
  end,
}
for i, color in ipairs(COLORS) do
  local wagon = volley.wagon { name = "wagon " .. i, cart = cart, spacing = 2.2, color = color }
  for _, z in ipairs { -0.35, 0.4 } do
    volley.capsule {
      parent = wagon,
      position = { 0, 1.4, z },
      radius = 0.27,
      height = 0.8,
      color = COLORS[i % #COLORS + 1],
      solid = false,
    }
    volley.sphere {
      parent = wagon,
      position = { 0, 1.98, z },
      radius = 0.21,
      color = "#f0c8a0",
      solid = false,
    }
  end
end

local arm = volley.spring_arm {
  parent = volley.find "wagon 2",
  position = { 0, 2.4, 0 },
  length = 7.5,
  yaw = VIEW_YAW,
  pitch = -12,
  turn_lag = 0.08,
  ignore_smaller_than = 0.5,
}
local tower = volley.camera { position = { 2, 28, 76 }, fov = 50 }
tower:look_at { 0, 8, 0 }
local chase = volley.camera { parent = arm, fov = 75 }

---What the drop from the crest has given it; or a gentle stop for the lift.
---@param dt number
local function speed_now(dt)
  if state.is_on_lift then
    return volley.damp(cart.speed, LIFT_SPEED, 0.3, dt)
  end
  local drop = math.max(track:point("crest").y - cart.position.y, 0)
  return math.sqrt(LIFT_SPEED ^ 2 + 2 * GRAVITY * drop)
end

function volley.update(dt)
  if volley.input.pressed "space" then
    cart:pull()
  end
  if volley.input.pressed "c" then
    state.is_riding = not state.is_riding
  end
  local camera = state.is_riding and chase or tower
  camera:activate()
  arm.yaw = volley.damp(arm.yaw, VIEW_YAW + 100 * volley.input.axis("right", "left"), 0.12, dt)
  cart.speed = speed_now(dt)

  local route = track:get "fork" == "main" and "the loop" or "the bypass"
  local text = ("%.0f km/h      Next: %s"):format(cart.speed * 3.6, route)
  volley.hud.text(text, 24, 20, { size = 24, background = "#140e16c0" })
  volley.hud.controls "Space  loop or bypass\nC  change the camera\nLeft, Right  look round"
end
