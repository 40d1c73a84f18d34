game=$(mktemp -d)
"$VOLLEY" init "$game" >/dev/null
echo 'require("volley").input.press "space"' >>"$game/main.lua"
"$VOLLEY" run "$game" --headless --ticks 52 --screenshot docs/images/starter.png
convert docs/images/starter.png -resize 720x -colors 255 docs/images/starter.png
rm -r "$game"
