# --gif.
source "$(dirname "$0")/lib.sh"

cat >main.lua <<'LUA'
local volley = require "volley"
volley.window { size = { 320, 200 } }
function volley.update()
  volley.hud.rect(0, 0, 320, 200, "#204060")
  volley.hud.rect(4 * volley.tick, 80, 40, 40, "#f0a010")
end
LUA

# color FRAME X Y
color() {
  convert a.gif -coalesce -format "%[hex:p{$2,$3}]\n" info: | sed -n "$(($1 + 1))s/^\(......\).*/\1/p"
}

# A second of play is a second of pictures, at any tick rate.
for rate in 10 60; do
  expect 0 . --headless --tick-rate $rate --ticks $rate --gif a.gif
  [ "$(identify -format '%W %H %T\n' a.gif | uniq -c | xargs)" = "25 320 200 4" ] || fail "$(identify a.gif)"
done
[ "$(color 0 20 100) $(color 0 210 100)" = "F0A010 204060" ] || fail "the first frame is wrong"
[ "$(color 20 20 100) $(color 20 210 100)" = "204060 F0A010" ] || fail "frame 20 is not tick 48"

expect 0 . --headless --ticks 1 --gif a.gif --gif-width 160
[ "$(identify -format '%w %h' a.gif) $(color 0 10 50)" = "160 100 F0A010" ] || fail "$(identify a.gif)"

# A scene of many colours is close to its screenshot.
expect 0 "$ROOT/examples/salvo" --headless --ticks 1 --gif b.gif --screenshot b.png
convert b.png -scale 50% -alpha off half.png
difference=$(convert b.gif half.png -compose difference -composite -format '%[fx:round(255*mean)]' info:)
((difference <= 2)) || fail "its pixels are off by $difference on average"

# Drawing a game changes nothing in it.
lua5.4 "$ROOT/tests/determinism/player.lua" 40 >input.replay
for name in cannon third_person; do
  expect 0 "$ROOT/examples/$name" --headless --replay input.replay --resimulate --record drawn.replay --gif b.gif
  expect 0 "$ROOT/examples/$name" --headless --replay drawn.replay
done

# A failure leaves the older file.
cp a.gif kept
(ulimit -f 1 && expect 1 "$ROOT/examples/salvo" --headless --ticks 30 --gif a.gif)
holds err "cannot save a.gif: File too large"
expect 1 . --headless --ticks 1 --gif missing/a.gif
holds err "cannot save missing/a.gif"
cp main.lua script
expect 1 . --headless --ticks 1 --gif main.lua
expect 1 . --headless --ticks 1 --screenshot main.lua
cmp main.lua script
echo "broken (" >main.lua
expect 1 . --headless --ticks 1 --gif a.gif
cmp a.gif kept
[ -z "$(find . -name '*.part')" ] || fail "a draft was left behind"
