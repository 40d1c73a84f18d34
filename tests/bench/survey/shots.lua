-- Each scene keeps about `count` shots in flight.
local volley = require "volley"
local yard = require "yard"

-- Returns a step that tops the gun up, at a rate that suits flights of that many ticks.
local function keep_firing(gun, count, flight_ticks, from, to)
  gun.count = math.ceil(1.2 * count / flight_ticks)
  return function()
    if gun.in_flight < count then
      gun:fire(from, to)
    end
  end
end

local function with_positions(gun, step)
  local buffer
  return function()
    step()
    buffer = gun:positions(buffer)
  end
end

local function missiles(name, most, options, wrap)
  local function start(count)
    yard.build()
    local target = volley.sphere { position = { 0, 6, -20 }, radius = 1.5 }
    local salvo = volley.salvo(options)
    salvo.interval, salvo.speed = 0, 1
    local fire = keep_firing(salvo, count, 54, volley.vec3(0, 12, 20), target)
    local function step()
      target.position = { 8 * math.sin(volley.time), 6, -20 }
      fire()
    end
    return wrap and wrap(salvo, step) or step
  end
  return { name = name, most = most, warm_ticks = 70, start = start }
end

local function mortar(options)
  local cannon = volley.cannon(options)
  cannon:teleport { 0, 10, 0 }
  cannon.pitch, cannon.spread, cannon.power = 89, 70, 250
  return cannon
end

local function shells(name, most, flight_ticks, options, wrap)
  local function start(count)
    yard.build()
    local cannon = mortar(options)
    local step = keep_firing(cannon, count, flight_ticks)
    return wrap and wrap(cannon, step) or step
  end
  return { name = name, most = most, warm_ticks = flight_ticks + 60, start = start }
end

local function door_among_shells(count)
  yard.build()
  local door = volley.box { position = { 10, 2, 0 }, size = { 3, 4, 0.2 } }
  local fire = keep_firing(mortar {}, count, 240)
  return function()
    door.rotation = { yaw = 90 * math.sin(volley.time) }
    fire()
  end
end

local function door_among_sleepers(count)
  yard.build()
  local door = volley.box { position = { 10, 2.5, 0 }, size = { 3, 4, 0.2 } }
  local cannon = mortar { count = count, bounces = math.huge, restitution = 0, friction = 2 }
  cannon.lifetime = 1e5
  cannon:fire()
  return function()
    door.rotation = { yaw = 90 * math.sin(volley.time) }
  end
end

local function lone_shells(count)
  yard.build()
  local cannons = {}
  for i = 1, count do
    cannons[i] = volley.cannon { position = yard.spot(i, 10), yaw = i, pitch = 60, power = 200 }
  end
  return function()
    for i = volley.tick % 240 + 1, count, 240 do
      cannons[i]:fire()
    end
  end
end

local damage = 0
local function on_hit(hit)
  damage = damage + hit.position.y
end

return {
  missiles("homing missiles, with positions", 1e6, {}, with_positions),
  missiles("the same at a flight_speed", 1e5, { flight_speed = 50 }, with_positions),
  missiles("homing missiles with on_hit", 1e6, { on_hit = on_hit }),
  missiles("homing missiles with on_launch", 1e5, { on_launch = function() end }),
  missiles("homing missiles that collide", 1e5, { collide = true }),
  shells("shells", 1e6, 240, {}),
  shells("shells, with positions", 1e6, 240, {}, with_positions),
  shells("shells with on_hit", 1e6, 240, { on_hit = on_hit }),
  shells("shells with drag and 3 bounces", 1e6, 360, { drag = 0.2, bounces = 3 }),
  { name = "shells and a swinging door", most = 1e6, warm_ticks = 300, start = door_among_shells },
  { name = "resting shells and a door", most = 1e4, warm_ticks = 900, start = door_among_sleepers },
  { name = "cannons with a shell each", most = 1e5, warm_ticks = 240, start = lone_shells },
}
