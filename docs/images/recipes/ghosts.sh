# One salvo in a loop. As the first pass ends its arc is made wider, and the second has ghosts.
game=$(mktemp -d)
cp examples/salvo/* "$game"
cat >>"$game/main.lua" <<'LUA'
volley.window { size = { 960, 540 } }
volley.hud.controls = function() end
volley.after(1.85, function() print "ending" end)
LUA
lua5.4 tests/determinism/player.lua 120 >"$game/play.replay"
"$VOLLEY" run "$game" --headless --watch --replay "$game/play.replay" --resimulate --loop 12:120 \
  --ticks 216 --gif docs/images/ghosts.gif | {
  read -r
  sed -i 's/distance = 8/distance = 14/' "$game/main.lua"
  cat >/dev/null
}
rm -r "$game"
