# The three examples, with Space pressed three times.
script=$(mktemp --suffix .lua)
for example in cannon:152 ricochet:152 turrets:400; do
  name=${example%:*}
  cat "examples/$name/main.lua" - >"$script" <<'LUA'
volley.task(function()
  for _ = 1, 3 do
    volley.wait(0.2)
    volley.input.press "space"
    volley.wait(0.05)
    volley.input.release "space"
    volley.wait(0.5)
  end
end)
LUA
  "$VOLLEY" run "$script" --headless --ticks "${example#*:}" --screenshot "docs/images/$name.png"
  convert "docs/images/$name.png" -resize 800x +dither -colors 255 "docs/images/$name.png"
done
rm "$script"
