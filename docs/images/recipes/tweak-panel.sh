# The panel exists only in a window, so this one is played with a pointer on a virtual display.
source tests/cli/lib.sh

point() {
  xdotool mousemove --window "$window" "$1" "$2" sleep 1
}

drag() {
  point "$1" "$2"
  xdotool mousedown 1 sleep 1
  point $(($1 + $3)) "$2"
  xdotool mouseup 1 sleep 1
}

start_display
start run "$ROOT/examples/shooting_range"
focus_window
xdotool sleep 2 key F1 sleep 1
point 1000 144
xdotool click 1 sleep 1
drag 1100 334 30
drag 1100 358 -45
grab shot.png
convert shot.png -strip -resize 960x +dither -colors 255 "$ROOT/docs/images/tweak-panel.png"
