-- Makes this folder's sounds. Run it here: lua5.4 generate.lua

local RATE = 22050

---@class Bang
---@field seconds number
---@field thump number the pitch that the boom starts at, in Hz
---@field brightness number from 0 to 1: how much of the noise's top is kept
---@field decay number seconds

---@type table<string, Bang>
local bangs = {
  pistol = { seconds = 0.25, thump = 260, brightness = 0.7, decay = 0.04 },
  rifle = { seconds = 0.22, thump = 190, brightness = 0.5, decay = 0.035 },
  shotgun = { seconds = 0.55, thump = 110, brightness = 0.3, decay = 0.1 },
  sniper = { seconds = 0.8, thump = 140, brightness = 0.85, decay = 0.14 },
}

---A burst of noise that dulls as it dies, over a boom that falls in pitch.
---@param bang Bang
---@return string
local function samples_of(bang)
  local samples, noise, phase = {}, 0, 0
  math.randomseed(1)
  for i = 1, math.floor(bang.seconds * RATE) do
    local time = i / RATE
    local level = math.exp(-time / bang.decay) * (1 - time / bang.seconds)
    noise = noise + (2 * math.random() - 1 - noise) * bang.brightness * (0.15 + 0.85 * level)
    phase = phase + 2 * math.pi * bang.thump * (0.3 + 0.7 * level) / RATE
    local raw = (2.2 * noise + math.sin(phase)) * level
    samples[i] = string.pack("<i2", math.floor(32000 * raw / math.sqrt(1 + raw * raw)))
  end
  return table.concat(samples)
end

for name, bang in pairs(bangs) do
  local data = samples_of(bang)
  local file = assert(io.open(name .. ".wav", "wb"))
  file:write(string.pack("<c4I4c4", "RIFF", 36 + #data, "WAVE"))
  file:write(string.pack("<c4I4I2I2I4I4I2I2", "fmt ", 16, 1, 1, RATE, 2 * RATE, 2, 16))
  file:write(string.pack("<c4s4", "data", data))
  assert(file:close())
end
