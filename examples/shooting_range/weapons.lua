-- The four weapons. Change a profile and save while you fire: the view does not jump.
local profiles = require "volley.profiles"

---@class Weapon
---@field name string
---@field recoil table options for volley.recoil
---@field interval number seconds between shots
---@field is_automatic? boolean
---@field pellets? integer
---@field spread number degrees, before bloom
---@field shake number metres
---@field zoom number the field of view while aiming
---@field length number of the barrel, in metres
---@field color string of its holes

---@type Weapon[]
return {
  {
    name = "pistol", recoil = profiles.pistol, interval = 0.12,
    spread = 0.1, shake = 0.004, zoom = 50, length = 0.2, color = "#ffd84a",
  },
  {
    name = "rifle", recoil = profiles.rifle, interval = 0.1, is_automatic = true,
    spread = 0, shake = 0.002, zoom = 42, length = 0.5, color = "#ff6a3c",
  },
  {
    name = "shotgun", recoil = profiles.shotgun, interval = 0.7, pellets = 12,
    spread = 3, shake = 0.03, zoom = 55, length = 0.42, color = "#48d8e8",
  },
  {
    name = "sniper", recoil = profiles.with(profiles.sniper, { follow = 0.03 }), interval = 1.1,
    spread = 0, shake = 0.025, zoom = 16, length = 0.75, color = "#f070e0",
  },
}
