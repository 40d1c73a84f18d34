# The README's script, and the salvo example with its key pressed.
scratch=$(mktemp -d)
sed -n '/^```lua/,/^```$/{/^```$/q;/^```/!p}' README.md >"$scratch/readme.lua"
echo 'volley.window { size = { 960, 440 } }' >>"$scratch/readme.lua"
"$VOLLEY" run "$scratch/readme.lua" --headless --ticks 239 --screenshot docs/images/readme.png

cp examples/salvo/* "$scratch"
echo 'volley.input.press "space"' >>"$scratch/main.lua"
"$VOLLEY" run "$scratch" --headless --ticks 60 --screenshot docs/images/salvo.png
convert docs/images/salvo.png -resize 75% docs/images/salvo.png
rm -r "$scratch"
