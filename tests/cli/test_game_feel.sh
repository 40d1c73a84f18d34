# Saving a recoil profile, a spring and a sound in mid-play; and mouse look in a real window.
source "$(dirname "$0")/lib.sh"

cp "$ROOT/examples/shooting_range/sounds/pistol.wav" bang.wav
cat >main.lua <<'LUA'
local volley = require "volley"
local recoil = volley.recoil(require "profile")
local spring = volley.spring { target = 1000, frequency = 0.01, damping = 2 }
local bang = volley.sound { file = "bang.wav" }
local last = volley.state { pitch = 0, value = 0, shots = 0, duration = 0, frequency = 0 }

volley.every(0.1, function() recoil:kick() end)

function volley.update()
  if volley.tick > 0 and recoil.frequency ~= last.frequency then
    local is_whole = recoil.shots >= last.shots and recoil.pitch >= last.pitch
      and recoil.pitch < last.pitch + 1 and spring.value > last.value
    print(("%g Hz after %s"):format(recoil.frequency, is_whole and "no jump" or "a jump"))
  end
  if bang.duration ~= last.duration then print(("%.2f s long"):format(bang.duration)) end
  if recoil.shots == 5 and last.shots == 4 then print "firing" end
  last.pitch, last.value, last.shots = recoil.pitch, spring.value, recoil.shots
  last.duration, last.frequency = bang.duration, recoil.frequency
end
LUA
echo 'return { pattern = { { pitch = 1 } }, frequency = 2 }' >profile.lua

start run . --headless --watch
await firing
echo 'return { pattern = { { pitch = 0.5 }, { pitch = 0.7 } }, frequency = 5 }' | save profile.lua
await "5 Hz after"
holds log "5 Hz after no jump"

head -c 20 "$ROOT/examples/shooting_range/sounds/sniper.wav" | save bang.wav
await "bang.wav: it cannot be read as a WAV or Ogg sound"
save bang.wav <"$ROOT/examples/shooting_range/sounds/sniper.wav"
await "0.80 s long"

cat >look.lua <<'LUA'
local volley = require "volley"
volley.window { size = { 320, 180 } }
volley.sound({ file = "bang.wav", loop = true }):play()
volley.input.capture(true)
local turned = 0

function volley.update()
  turned = turned + volley.input.mouse_delta()
  if volley.tick == 30 then print "ready" end
  if turned > 3000 then volley.quit(7) end
end
LUA

# A captured mouse goes on turning beyond the edge of the screen.
start_display
start run look.lua
focus_window
await ready
turn_until_it_ends() {
  xdotool mousemove_relative 100 0
  ! kill -0 "$game" 2>/dev/null
}
eventually turn_until_it_ends
finish 7
