-- Turrets on a moving platform lead a hundred and twenty drones through a wind. `aim` allows for
-- the drag, the wind, the platform's motion and the drone's, so the script only picks targets.

local volley = require "volley"

local DRONES, TURRETS, HEALTH = 120, 4, 4

local state = volley.state { wind = 8, downed = 0 }

volley.camera { position = { 0, 10, 35 }, fov = 48 }:look_at { 0, 7.5, -10 }
volley.plane {}

local platform = volley.box { name = "platform", position = { 0, 0.4, 12 }, size = { 12, 0.8, 4 } }

---Sends a drone in from one side, on a new course.
---@param drone volley.Object
local function enter(drone)
  local side = math.random() < 0.5 and -1 or 1
  drone:teleport { 48 * side, volley.random.range(4, 20), volley.random.range(-34, -4) }
  drone.data.velocity = volley.vec3(-side * volley.random.range(3, 7), 0, 0)
  drone.data.health = HEALTH
end

local drones = {}
for index = 1, DRONES do
  local name = "drone " .. index
  local drone = volley.sphere { name = name, layer = "drone", radius = 0.55, color = "red" }
  drones[index] = drone
  drone.data.label = volley.label { parent = drone, offset = { 0, 1.1, 0 }, bar = 1, size = 8 }
  if not drone.data.health then
    enter(drone)
    drone.position = { volley.random.range(-45, 45), drone.position.y, drone.position.z }
  end
end

---@param hit volley.ShotHit
local function damage(hit)
  local drone = hit.body
  if drone and drone.layer == "drone" then
    drone.data.health = drone.data.health - 1
    if drone.data.health == 0 then
      state.downed = state.downed + 1
      enter(drone)
    end
  end
end

local turrets = {}
for index = 1, TURRETS do
  turrets[index] = volley.cannon {
    name = "turret " .. index,
    parent = platform,
    position = { 3 * (index - (TURRETS + 1) / 2), 1, 0 },
    pitch_limits = { 0, 85 },
    turn_speed = 140,
    barrel = 1.4,
    power = 420,
    drag = 0.35,
    inherit_velocity = 1,
    cooldown = 0.22,
    lifetime = 3,
    on_hit = damage,
  }
end

---Keeps a turret on one drone until it is down or out of reach.
---@param turret volley.cannon
local function engage(turret)
  local target = turret.data.target or drones[math.random(DRONES)]
  local aligned, why_not = turret:aim(target, { velocity = target.data.velocity })
  local is_lost = why_not or math.abs(target.position.x) > 30
  turret.data.target = not is_lost and target or nil
  if aligned and not is_lost then
    turret:fire()
  end
end

function volley.update(dt)
  state.wind = math.max(-20, math.min(20, state.wind + 10 * dt * volley.input.axis("a", "d")))
  platform.position = { 12 * math.sin(0.4 * (volley.time + dt)), 0.4, 12 }
  for _, drone in ipairs(drones) do
    drone.position = drone.position + drone.data.velocity * dt
    if math.abs(drone.position.x) > 50 then
      enter(drone)
    end
    drone.data.label.bar = drone.data.health / HEALTH
  end
  for _, turret in ipairs(turrets) do
    turret.wind = { state.wind, 0, 0 }
    if volley.input.pressed "z" then
      turret.preview = not turret.preview
    end
    engage(turret)
  end
  volley.gizmo.arrow({ 0, 0.1, 14.6 }, { state.wind / 3, 0.1, 14.6 }, "blue")
  local status = ("Wind %.0f m/s    Downed %d"):format(state.wind, state.downed)
  volley.hud.text(status, 640, 24, { align = "center" })
  volley.hud.controls "A D  change the wind\nZ  previews"
end
