-- A million shells, each colliding with the land. The storm doubles until it gets there, and shows
-- what it costs. Try it with --threads 4, or with --headless, where it prints its figures.

local land = require "land"
local volley = require "volley"

local FEWEST, MOST = 1000, math.tointeger(volley.args[1]) or 1000000
local FLIGHT_TICKS = 420
local COLORS = { "#ff5a28", "#ffa02e", "#ff3c8c", "#9a5cff", "#2e9bff", "#2ee6c0" }

local state = volley.state { wanted = FEWEST, doubling = 1 }

land.build()
local camera = volley.camera { fov = 45, far = 2000 }

local mortars = {}
for i, color in ipairs(COLORS) do
  local angle = 2 * math.pi * i / #COLORS
  local x, z = 95 * math.cos(angle), 95 * math.sin(angle)
  mortars[i] = volley.cannon {
    name = "mortar " .. i,
    position = { x, land.height(x, z) + 2, z },
    spread = 7,
    radius = 0,
    barrel = 3,
    color = color,
    trail = false,
    flash = 0,
  }
end

-- Only shown, never acted on, so the storm is the same on every machine.
local tick_times = {}

---@return integer
local function count_shells()
  local count = 0
  for _, mortar in ipairs(mortars) do
    count = count + mortar.in_flight
  end
  return count
end

---@param shells integer
local function fire(shells)
  local due = math.min(1.2 * state.wanted / FLIGHT_TICKS, state.wanted - shells)
  local share = math.ceil(due / #mortars)
  for i, mortar in ipairs(mortars) do
    mortar.yaw = 60 * i + 70 * volley.time
    mortar.pitch = 70 + 5 * math.sin(0.7 * volley.time + i)
    mortar.power = 385 + 25 * math.sin(1.9 * volley.time + 2 * i)
    -- The fewer they are, the larger they are drawn.
    mortar.size = 45 / state.wanted ^ (1 / 3)
    if share > 0 then
      mortar.count = share
      mortar:fire()
    end
  end
end

---@param number integer
---@return string
local function with_commas(number)
  return (tostring(number):reverse():gsub("%d%d%d", "%0,"):reverse():gsub("^,", ""))
end

---@param shells integer
local function show_figures(shells)
  local stats = volley.stats()
  tick_times[volley.tick % 60 + 1] = stats.tick_time * 1000
  local total, worst = 0, 0
  for _, time in pairs(tick_times) do
    total, worst = total + time, math.max(worst, time)
  end
  local headline = with_commas(shells) .. " shells"
  local mean = total / math.min(volley.tick + 1, 60)
  local memory = stats.memory / 2 ^ 20
  local costs = ("%.2f ms a tick, %.2f at worst; %.0f MiB"):format(mean, worst, memory)
  volley.hud.text(headline, 640, 64, { size = 40, align = "center" })
  volley.hud.text(costs, 640, 116, { align = "center" })
  if volley.tick % 120 == 119 then
    print(headline .. ": " .. costs)
  end
end

function volley.update(dt)
  local steering = volley.input.axis("down", "up")
  if steering ~= 0 then
    state.doubling = 0
  end
  local growth = 2 ^ ((state.doubling + 2 * steering) * dt)
  state.wanted = math.max(FEWEST, math.min(state.wanted * growth, MOST))

  local shells = count_shells()
  fire(shells)
  show_figures(shells)

  camera.position = { 270 * math.sin(0.06 * volley.time), 95, 270 * math.cos(0.06 * volley.time) }
  camera:look_at { 0, 32, 0 }
  volley.hud.controls "Up, Down  more or fewer shells\nF2  profiler"
end
