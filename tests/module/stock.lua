-- Run by stock Lua 5.4, which has no volley.test.

local function fails(body, text)
  local succeeded, message = pcall(body)
  assert(not succeeded and message:find(text, 1, true), tostring(message))
end

local function census()
  local found = { [getmetatable("")] = true, [debug.gethook() or "no hook"] = true }
  for name, value in pairs(_G) do
    found[name] = value
    for key, member in pairs(type(value) == "table" and value ~= _G and value or {}) do
      found[name .. "." .. key] = member
    end
  end
  return found
end

math.randomseed(5)
local first_draw = math.random()
math.randomseed(5)
local before = census()
local volley = require "volley"

local hits, is_done = {}, false
local target = volley.sphere { position = { 0, 2, -15 } }
local salvo = volley.salvo {
  duration = 1,
  speed = 2,
  on_hit = function(hit)
    assert(hit.body == target)
    hits[#hits + 1] = hit.time
  end,
  on_done = function()
    is_done = true
  end,
}
salvo:fire({ 0, 0, 0 }, target)
assert(volley.step() == true and volley.tick == 1 and #salvo:positions() == 2)
collectgarbage()
volley.step(120)
assert(is_done and #hits == 12)
for i, time in ipairs(hits) do
  assert(math.abs(time - (0.5 + (i - 1) // 2 * 0.15)) < 1e-6)
end

local after = census()
for _, pair in ipairs { { before, after }, { after, before } } do
  for name, value in pairs(pair[1]) do
    assert(pair[2][name] == value, name)
  end
end
assert(getmetatable(_G) == nil and math.random() == first_draw)

-- Tasks, keys and profiles work, also when a coroutine does the stepping.
local woke
local start = volley.time
volley.task(function()
  volley.wait(0.25)
  woke = volley.now - start
end)
volley.input.press "space"
coroutine.wrap(volley.step)(30)
assert(math.abs(woke - 0.25) < 1e-9 and volley.input.down "space")
assert(volley.recoil(require("volley.profiles").pistol).max == 7)

-- An error comes out of step, after its tick has ended.
local tick = volley.tick
volley.after(0, function()
  error "a slip"
end)
fails(function()
  volley.step(5)
end, "a slip")
assert(volley.tick == tick + 1 and volley.step())

volley.after(0, function()
  volley.step()
end)
fails(volley.step, "cannot run a tick")
fails(function()
  volley.task(volley.step)
end, "cannot run a tick")
fails(function()
  volley.step(-1)
end, "ticks must be")
fails(function()
  volley.salvo { cuont = 1 }
end, "did you mean 'count'")
fails(function()
  volley.mesh { file = "level.obj" }
end, "cannot load such files")
fails(volley.restart, "needs the volley program")

package.loaded.volley = nil
assert(require "volley" == volley and target.alive)

volley.after(0.1, function()
  volley.quit(3)
end)
local goes_on, code = volley.step(1000)
assert(goes_on == false and code == 3 and volley.tick < tick + 20)
print "done"
