# Saving files under a game that runs in real time.
source "$(dirname "$0")/lib.sh"

# A script as people save it: a BOM, a shebang, CRLF and Korean, under a name to match.
as_saved() {
  printf '\xef\xbb\xbf#!/usr/bin/env volley\r\n-- 미사일 일제 사격\r\n%s\r\n' "$1"
}
folder="내 게임"
mkdir "$folder"
main="$folder/첫 장면.lua"
module="$folder/적 유닛.lua"
script='local volley, enemy = require "volley", require "적 유닛"; local s = volley.state { ticks = 0 }
print("loaded", enemy.name, s.ticks > 0)
function volley.update() s.ticks = s.ticks + 1; enemy.think(s.ticks) end'

# A game that is broken from the start waits for a good save.
as_saved "$script" >"$main"
start "$main" --headless --watch
await "첫 장면.lua:3: module '적 유닛' not found"
as_saved 'return { name = "A", think = function(n) if n == 3 then print "ticking" end end }' | save "$module"
await $'loaded\tA\tfalse'
await ticking

# A broken module leaves the old game running; one that fails in play pauses it.
as_saved 'return {{' | save "$module"
await "$module:4: "
as_saved 'return { name = "B", think = function(n) print("failing", n); error "in play" end }' | save "$module"
await "$module:3: in play"
await "$main:5: in "
paused_at=$(sed -n 's/^failing\t//p' log)
as_saved 'local seen; return { name = "C", think = function(n) seen = seen or not print("resumed", n) end }' | save "$module"
await $'resumed\t'"$((paused_at + 1))"
[ "$(grep -c '^failing' log)" = 1 ] || fail "the game ran on after an error: $(cat log)"
[ "$(grep -c '^loaded' log)" = 3 ] || fail "a save did not load exactly once: $(cat log)"
kill -INT "$game"
finish 130

# A model and a data file reload too.
printf 'v -1 1 -1\nv 1 1 -1\nv 0 1 1\nf 1 2 3\n' >floor.obj
echo first >word.txt
cat >main.lua <<'LUA'
local volley = require "volley"
volley.mesh { file = "floor.obj" }
io.write(volley.raycast({ 0, 9, 0 }, { 0, -1, 0 }, 20).distance, " ", volley.read "word.txt")
LUA
start . --headless --watch
await "8.0 first"
printf 'v -1 3 -1\nv 1 3 -1\nv 0 3 1\nf 1 2 3\n' | save floor.obj
await "6.0 first"
echo second | save word.txt
await "6.0 second"
echo "not a model" | save floor.obj
await "main.lua:2: mesh: floor.obj: "
printf 'v -1 5 -1\nv 1 5 -1\nv 0 5 1\nf 1 2 3\n' | save floor.obj
await "4.0 second"
kill "$game"
finish 130

# A suspended game plays on as if unbroken.
cat >main.lua <<'LUA'
local volley = require "volley"
volley.after(0.1, function() print "started" end)
volley.after(1, function() print(volley.hash()); volley.quit() end)
volley.salvo {}:fire({ 0, 0, 0 }, { 0, 0, -9 })
LUA
expect 0 . --headless
start . --headless --watch
await started
kill -STOP "$game"
sleep 0.3
kill -CONT "$game"
finish 0
is log "$(cat out)"
