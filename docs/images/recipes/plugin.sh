# The build makes the example's plugin beside its tests.
"$VOLLEY" run examples/plugin/game --plugin "$(dirname "$VOLLEY")/tests/rope.so" \
  --headless --ticks 135 --screenshot docs/images/plugin.png
convert docs/images/plugin.png -resize 720x -colors 255 docs/images/plugin.png
