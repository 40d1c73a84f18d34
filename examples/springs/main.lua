-- Five springs that differ only in damping chase one target. Edit a number and save.
local volley = require "volley"
local hud, input = volley.hud, volley.input

local DAMPINGS = {
  { ratio = 0.15, color = "#ff6b6b", name = "rings" },
  { ratio = 0.4, color = "#ffa94d", name = "bounces" },
  { ratio = 0.7, color = "#ffe066", name = "overshoots" },
  { ratio = 1, color = "#69db7c", name = "critical" },
  { ratio = 2.5, color = "#74c0fc", name = "creeps" },
}
local REACH = 3 -- metres from the middle to each end
local HISTORY = 300 -- ticks of curve
local PLOT = { x = 290, y = 490, width = 960, height = 208 }

local state = volley.state { frequency = 1.2, target = REACH, is_automatic = true, samples = {} }

volley.plane {}
volley.camera({ position = { -1, 19, 22 }, fov = 20 }):look_at { -1, -1.3, 0 }
local marker = volley.box { size = { 0.06, 0.04, 7.4 }, position = { REACH, 0.03, -0.6 } }

local lanes = {}
for i, damping in ipairs(DAMPINGS) do
  local z = 1.4 * i - 4.8
  lanes[i] = {
    z = z,
    spring = volley.spring { name = damping.name, value = -REACH, damping = damping.ratio },
    ball = volley.sphere { position = { -REACH, 0.4, z }, radius = 0.4, color = damping.color },
  }
  volley.box { position = { 0, 0.01, z }, size = { 4.4 * REACH, 0.02, 0.5 }, color = "#565e7e" }
  local text = ("%g  %s"):format(damping.ratio, damping.name)
  volley.label { position = { -8, 0.1, z }, text = text, color = damping.color, size = 16 }
end

---@param target number
local function retarget(target)
  state.target = target
  marker:teleport { target, 0.03, -0.6 }
end

volley.every(2.5, function()
  if state.is_automatic then retarget(state.target > 0 and -REACH or REACH) end
end)

local function steer(dt)
  if input.pressed "space" then retarget(state.target > 0 and -REACH or REACH) end
  if input.down "mouse_left" then
    local origin, direction = volley.screen.ray(input.mouse())
    local hit = volley.raycast(origin, direction, 100)
    if hit then retarget(math.max(-REACH, math.min(REACH, hit.point.x))) end
  end
  if input.pressed "space" or input.pressed "mouse_left" or input.pressed "k" then
    state.is_automatic = false
  end
  state.frequency = math.max(0.2, math.min(6, state.frequency + input.axis("down", "up") * dt))
end

local function record()
  local sample = { target = state.target }
  for i, lane in ipairs(lanes) do
    sample[i] = lane.spring.value
  end
  table.insert(state.samples, 1, sample)
  state.samples[HISTORY + 1] = nil
end

---@param key string|integer
---@param color string
local function draw_curve(key, color)
  local last_x, last_y
  for age, sample in ipairs(state.samples) do
    local x = PLOT.x + PLOT.width - 12 - (PLOT.width - 24) * (age - 1) / (HISTORY - 1)
    local height = math.max(-1, math.min(1, (sample[key] or 0) / (2.4 * REACH)))
    local y = PLOT.y + PLOT.height / 2 * (1 - height)
    if last_x then hud.line(last_x, last_y, x, y, color) end
    last_x, last_y = x, y
  end
end

function volley.update(dt)
  steer(dt)
  for _, lane in ipairs(lanes) do
    lane.spring.target = state.target
    lane.spring.frequency = state.frequency
    if input.pressed "k" then lane.spring:impulse(state.target > 0 and -30 or 30) end
    lane.ball.position = { lane.spring.value, 0.4, lane.z }
  end
  record()

  hud.rect(PLOT.x, PLOT.y, PLOT.width, PLOT.height, { color = "#0a0c18c0", corner = 6 })
  draw_curve("target", "#6b7390")
  for i, damping in ipairs(DAMPINGS) do
    draw_curve(i, damping.color)
  end
  hud.text(("Damping ratios at %.2f Hz"):format(state.frequency), 24, 18, { size = 24 })
  hud.controls [[
    Space  flip the target
    Drag  move it
    K  kick the springs
    Up, Down  frequency
  ]]
end
