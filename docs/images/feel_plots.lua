-- Draws a plot for the pages on springs, recoil and the spring arm, from the running systems:
--   volley run docs/images/feel_plots.lua --headless --tick-rate 200 \
--     --screenshot docs/images/NAME.png -- NAME
local volley = require "volley"
local profiles = require "volley.profiles"
local hud = volley.hud

local COLORS = { "#ff6b6b", "#ffa94d", "#ffe066", "#69db7c", "#74c0fc" }
local TOP, HEIGHT = 44, 220
local INK = "#aab2cc"

volley.window { size = { 880, 312 }, sky = "#12152a" }
volley.camera { orthographic = 1, position = { 0, 1000, 0 } }

---@class Plot
---@field title string
---@field left number
---@field width number
---@field x number[] the least, the most, and the step between marks
---@field y number[]
---@field curves { name: string, sample: fun(): number, number? }[]

---@type table<string, fun(): Plot[]>
local figures = {}

figures["spring-dampings"] = function()
  local curves = {}
  for i, damping in ipairs { 0.15, 0.4, 0.7, 1, 2.5 } do
    local spring = volley.spring { target = 1, damping = damping }
    curves[i] = { name = "damping " .. damping, sample = function() return spring.value end }
  end
  local title = "Value by seconds, at 2 Hz"
  return { { title = title, left = 50, width = 800, x = { 0, 2, 0.25 }, y = { 0, 2, 0.5 }, curves = curves } }
end

function figures.recoil()
  local kicks = {}
  for i, name in ipairs { "pistol", "shotgun", "sniper" } do
    local recoil = volley.recoil(profiles[name])
    recoil:kick()
    kicks[i] = { name = name, sample = function() return recoil.pitch end }
  end
  local rifle = volley.recoil(profiles.rifle)
  volley.every(0.1, function()
    if volley.time < 3.05 then rifle:kick() end
  end)
  local spray = { name = "rifle", sample = function() return rifle.pitch, rifle.yaw end }
  return {
    { title = "Pitch in degrees by seconds, after one kick", left = 50, width = 480,
      x = { 0, 1, 0.2 }, y = { -2, 10, 2 }, curves = kicks },
    { title = "Pitch by yaw, over thirty shots", left = 590, width = 260,
      x = { -6, 6, 3 }, y = { 0, 12, 3 }, curves = { spray } },
  }
end

figures["spring-arm"] = function()
  local arm = volley.spring_arm { length = 5 }
  volley.after(0.25, function()
    local wall = volley.box { position = { 0, 0, 3.5 } }
    volley.after(0.5, function() wall:destroy() end)
  end)
  local camera = volley.camera { position = { 0, 50, 0 }, orthographic = 1 }
  camera:shake {}
  local length = { name = "current_length", sample = function() return arm.current_length end }
  local offset = { name = "default shake", sample = function() return camera.view_position.x end }
  return {
    { title = "Metres by seconds, with a wall from 0.25 to 0.75", left = 50, width = 370,
      x = { 0, 1.5, 0.25 }, y = { 0, 6, 1 }, curves = { length } },
    { title = "Metres to the right by seconds", left = 490, width = 360,
      x = { 0, 0.8, 0.2 }, y = { -0.1, 0.1, 0.05 }, curves = { offset } },
  }
end

---@param plot Plot
---@param x number
---@param y number
---@return number, number
local function pixel(plot, x, y)
  return plot.left + plot.width * (x - plot.x[1]) / (plot.x[2] - plot.x[1]),
    TOP + HEIGHT * (plot.y[2] - y) / (plot.y[2] - plot.y[1])
end

---@param plot Plot
local function draw_axes(plot)
  hud.text(plot.title, plot.left, 12, { size = 15 })
  for x = plot.x[1], plot.x[2] + 1e-9, plot.x[3] do
    local at = pixel(plot, x, 0)
    hud.rect(at // 1, TOP, 1, HEIGHT, "#2c3252")
    hud.text(("%g"):format(x), at, TOP + HEIGHT + 8, { size = 13, align = "center", color = INK })
  end
  for y = plot.y[1], plot.y[2] + 1e-9, plot.y[3] do
    local _, at = pixel(plot, 0, y)
    hud.rect(plot.left, at // 1, plot.width, 1, "#2c3252")
    local style = { size = 13, align = "right", valign = "middle", color = INK }
    hud.text(("%g"):format(y), plot.left - 8, at, style)
  end
end

local plots = assert(figures[volley.args[1]], "name a figure after --")()
local traces = {}

---@param plot Plot
local function trace_curves(plot)
  for i, curve in ipairs(plot.curves) do
    local trace = traces[curve] or {}
    traces[curve] = trace
    local y, x = curve.sample()
    if x or volley.time <= plot.x[2] then trace[#trace + 1] = { pixel(plot, x or volley.time, y) } end
    for k = 2, #trace do
      hud.line(trace[k - 1][1], trace[k - 1][2], trace[k][1], trace[k][2], COLORS[i])
    end
    local style = { size = 14, align = "right", color = COLORS[i] }
    hud.text(curve.name, plot.left + plot.width - 8, TOP - 14 + 19 * i, style)
  end
end

function volley.update()
  for _, plot in ipairs(plots) do
    draw_axes(plot)
    trace_curves(plot)
  end
  if volley.time > 3.1 then volley.quit() end
end
