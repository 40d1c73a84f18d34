-- A top-down puzzle: ride the cart, and pull levers to reach the gold.
-- `volley check examples/mine_cart` proves every level solvable.

local volley = require "volley"
local levels = require "levels"
local scenery = require "scenery"

local SPEED, HURRY = 4, 12
local LEVEL_SPACING = 20
local FRAMES = {
  north = 1,
  northeast = 2,
  east = 3,
  southeast = 4,
  south = 5,
  southwest = 6,
  west = 7,
  northwest = 8,
}

local state = volley.state { level = 1, pulls = 0, outcome = false }

volley.window { title = "Mine cart", sky = "#1c161a", sun = { -0.3, 0.35, 1 } }

local tracks, middles = {}, {}
for i, level in ipairs(levels) do
  tracks[i] = volley.rails {
    name = level.title,
    map = level.map,
    legend = level.legend,
    plane = "xy",
    gauge = 0.52,
    position = { 0, -LEVEL_SPACING * i, 0 },
    puzzle = { from = "S", to = "G" },
  }
  middles[i] = scenery.decorate(tracks[i])
end

local camera = volley.camera { orthographic = 16 }
local view = volley.spring { value = middles[state.level], frequency = 1.2 }

local cart = volley.cart {
  name = "cart",
  track = tracks[state.level],
  visible = false,
  on_end = function(event)
    state.outcome = event.name == "G" and "won" or "stuck"
  end,
}
local miner = volley.sprite {
  name = "miner",
  parent = cart,
  position = { 0, 1, 0 },
  image = "sprites/cart.png",
  columns = 8,
  height = 1.8,
}

---@param level integer
local function begin(level)
  state.level, state.pulls, state.outcome = level, 0, false
  tracks[level]:reset()
  cart.track = tracks[level]
  cart:place()
end

local function act()
  if state.outcome then
    begin(state.outcome == "won" and state.level % #levels + 1 or state.level)
  elseif cart:pull() then
    state.pulls = state.pulls + 1
  end
end

local function draw_hud()
  local level = levels[state.level]
  local plate = "#140e16e0"
  local title = ("%d  %s      Pulls: %d"):format(state.level, level.title, state.pulls)
  volley.hud.text(title, 24, 20, { size = 24, color = "#ffd870", background = plate })
  local news =
    { won = "Gold! Press Space to go on", stuck = "A dead end. Press Space to try again" }
  volley.hud.text(news[state.outcome] or level.hint, 1256, 696, {
    size = state.outcome and 30 or 18,
    align = "right",
    valign = "bottom",
    background = plate,
  })
  volley.hud.controls "Space  pull the next lever\nF  hurry\nR  start again\nH  show the solution"
end

function volley.update()
  local input = volley.input
  if input.pressed "space" or input.pressed "pad_a" then
    act()
  elseif input.pressed "r" then
    begin(state.level)
  end
  cart.speed = input.down "f" and HURRY or SPEED
  cart.track.overlay = input.down "h"
  miner.frame = FRAMES[cart.heading]
  view.target = middles[state.level]
  camera.position = view.value + volley.vec3(0, 0, 20)
  draw_hud()
end
