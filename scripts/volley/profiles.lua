-- Recoil profiles: plain tables of options for `volley.recoil`.
--
--   local profiles = require "volley.profiles"
--   local recoil = volley.recoil(profiles.with(profiles.rifle, { parent = head, follow = 0.02 }))

local profiles = {}

---A sharp flick that is home again in a third of a second.
profiles.pistol = {
  strength = { pitch = { 2.2, 3 }, yaw = { -0.6, 0.6 } },
  frequency = 3.6,
  damping = 0.7,
  follow = 0.012,
  stack = true,
  max = 7,
  bloom = { per_shot = 0.7, max = 2.5, recovery = 2.5 },
}

-- The rifle climbs for nine shots, pulls to the right, sweeps left, and comes back.
local rifle_yaws = {
  0.00, 0.05, -0.05, 0.10, 0.10, -0.10, -0.15, 0.05, 0.35, 0.70,
  0.80, 0.65, 0.35, -0.30, -0.75, -0.90, -0.95, -0.85, -0.70, -0.50,
  -0.20, 0.35, 0.70, 0.85, 0.80, 0.60, 0.25, -0.35, -0.55, -0.40,
}
local rifle_pitches = {
  0.55, 0.75, 0.95, 1.10, 1.15, 1.10, 0.95, 0.80, 0.55, 0.30,
  0.15, 0.15, 0.25, 0.30, 0.15, 0.05, -0.05, -0.05, 0.05, 0.20,
  0.30, 0.30, 0.15, 0.05, 0.00, 0.10, 0.25, 0.25, 0.10, 0.05,
}

---A spray of thirty shots that can be learnt, for a shot every 0.1 s; then a small random jitter.
profiles.rifle = {
  pattern = {},
  pattern_end = "random",
  strength = { pitch = { -0.15, 0.2 }, yaw = { -0.5, 0.5 } },
  frequency = 2,
  damping = 1,
  follow = 0.015,
  max = 14,
  bloom = { per_shot = 0.03, max = 0.45, recovery = 1.5 },
}

for shot, yaw in ipairs(rifle_yaws) do
  profiles.rifle.pattern[shot] = { yaw = yaw, pitch = rifle_pitches[shot] }
end

---A heavy shove that dips past the aim on its way back.
profiles.shotgun = {
  strength = { pitch = { 8, 10 }, yaw = { -2, 2 } },
  frequency = 2.2,
  damping = 0.55,
  follow = 0.02,
  bloom = { per_shot = 1.5, max = 3, recovery = 2 },
}

---A high kick that hangs for a moment, and sinks back with no overshoot.
profiles.sniper = {
  strength = { pitch = { 6, 7 }, yaw = { 0.3, 1.2 } },
  frequency = 1.3,
  damping = 1,
  follow = 0.025,
  recovery_delay = 0.12,
  bloom = { per_shot = 3, max = 3, recovery = 3.5 },
}

---@param value any
---@return boolean
local function is_nested_option(value)
  return type(value) == "table" and getmetatable(value) == nil and value[1] == nil
end

---A new table of options: a profile with some changed. Nested options merge; ranges and patterns
---are replaced whole. Neither argument is changed.
---@param profile table
---@param changes table
---@return table
function profiles.with(profile, changes)
  if type(profile) ~= "table" or type(changes) ~= "table" then
    error("profiles.with takes a profile and a table of changes", 2)
  end
  local merged = {}
  for key, value in pairs(profile) do
    merged[key] = value
  end
  for key, value in pairs(changes) do
    local merges = is_nested_option(value) and is_nested_option(profile[key])
    merged[key] = merges and profiles.with(profile[key], value) or value
  end
  return merged
end

return profiles
