# The first script on the page, in a smaller window.
script=$(mktemp --suffix .lua)
sed -n '/^```lua/,/^```$/{/^```$/q;/^```/!p}' docs/bodies.md >"$script"
echo 'volley.window { size = { 800, 380 } }' >>"$script"
"$VOLLEY" run "$script" --headless --ticks 1 --screenshot docs/images/bodies.png
convert docs/images/bodies.png +dither -colors 255 docs/images/bodies.png
rm "$script"
