# The first script on the page, in a smaller window.
script=$(mktemp --suffix .lua)
sed -n '/^```lua/,/^```$/{/^```$/q;/^```/!p}' docs/view.md >"$script"
echo 'volley.window { size = { 800, 450 } }' >>"$script"
"$VOLLEY" run "$script" --headless --ticks 1 --screenshot docs/images/view.png
convert docs/images/view.png -colors 255 docs/images/view.png
rm "$script"
