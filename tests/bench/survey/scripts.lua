-- Each scene does one thing `count` times in a tick.
local volley = require "volley"

local function field_reads(count)
  local cannon, sum = volley.cannon {}, 0
  return function()
    for _ = 1, count do
      sum = sum + cannon.yaw
    end
  end
end

local function field_writes(count)
  local cannon = volley.cannon {}
  return function()
    for i = 1, count do
      cannon.yaw = i % 90
    end
  end
end

local function position_reads(count)
  local box, sum = volley.box {}, 0
  return function()
    for _ = 1, count do
      sum = sum + box.position.x
    end
  end
end

local function position_writes(count)
  local box, places = volley.box {}, { volley.vec3(1, 2, 3), volley.vec3(3, 2, 1) }
  return function()
    for i = 1, count do
      box.position = places[i % 2 + 1]
    end
  end
end

local calls = 0
local function note_call()
  calls = calls + 1
end

local function on_updates(count)
  for _ = 1, count do
    volley.node { on_update = note_call }
  end
end

local function timers(count)
  for _ = 1, count do
    volley.every(1 / 60, note_call)
  end
end

local function wait_for_ever()
  while true do
    volley.wait()
  end
end

local function tasks(count)
  for _ = 1, count do
    volley.task(wait_for_ever)
  end
end

-- The tables live on, so the collector must mark them all, while 1,000 of them make garbage.
local function live_tables(count)
  local all, velocity, at = {}, volley.vec3(1, 0, 0), 0
  for i = 1, count do
    all[i] = { position = volley.vec3(i, 0, 0), health = 100 }
  end
  return function(dt)
    for _ = 1, math.min(count, 1000) do
      at = at % count + 1
      all[at].position = all[at].position + velocity * dt
    end
  end
end

return {
  { name = "reads of a number", most = 1e6, start = field_reads },
  { name = "writes of a number", most = 1e6, start = field_writes },
  { name = "reads of position.x", most = 1e6, start = position_reads },
  { name = "writes of a position", most = 1e6, start = position_writes },
  { name = "on_update callbacks", most = 1e6, start = on_updates },
  { name = "timers that fire", most = 1e6, start = timers },
  { name = "tasks that wake", most = 1e5, start = tasks },
  { name = "live tables, 1,000 making garbage", most = 1e6, samples = 3000, start = live_tables },
}
