# The tweak panel in a real window: drag a slider, save, copy, and replay the whole of it.
source "$(dirname "$0")/lib.sh"

script() {
  printf '%s\r\n' \
    'local volley = require "volley"' \
    'local DAMPING = 1' \
    'local bob = volley.spring {' \
    "  frequency =  $1, -- not 2.0" \
    '  damping = DAMPING,' \
    '}' \
    'print(volley.reloading and "reloaded" or "loaded")' \
    'local last' \
    'function volley.update()' \
    '  local x, y = volley.input.mouse()' \
    '  local now = ("at %.0f %.0f: %g Hz, %g"):format(x, y, bob.frequency, bob.damping)' \
    '  if now ~= last then print(now) end' \
    '  last = now' \
    '  if volley.input.pressed "mouse_left" then print "the game saw a click" end' \
    '  if volley.input.pressed "q" then volley.quit() end' \
    'end'
}

# The game hears where the pointer is, which shows that a frame has seen all that came before.
point() {
  xdotool mousemove --window "$window" "$1" "$2"
  await "at $1 $2:"
}

click() {
  point "$1" "$2"
  xdotool click 1
  point "$1" $(($2 + 1))
}

# drag X Y DISTANCE
drag() {
  point "$1" "$2"
  xdotool mousedown 1
  point "$1" $(($2 + 1))
  point $(($1 + $3)) $(($2 + 2))
  xdotool mouseup 1
  point $(($1 + $3)) $(($2 + 3))
}

script 2 >main.lua
chmod 640 main.lua
start_display
start run . --record take
await loaded
focus_window
point 100 100
xdotool key F1
click 1000 96

drag 1100 262 50
await "3 Hz, 1"
drag 1100 286 -50
await "3 Hz, 0.5"
script 2 | cmp - main.lua || fail "the script changed before it was saved"

click 920 622
await reloaded
script 3 | cmp - main.lua || fail "the script is not as it should be: $(cat main.lua)"
[ "$(stat -c %a main.lua)" = 640 ] || fail "the script lost its permissions"

click 1020 622
xclip -out -selection clipboard >copied
holds copied "volley.spring { damping = 0.5 }"

xdotool key q
finish 0
lacks log "the game saw a click"
holds log "these tweaks were not saved"

expect 0 run . --headless --replay take
holds out "3 Hz, 0.5"
