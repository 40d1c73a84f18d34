#!/usr/bin/env bash
# The profiler, volley.stats() and threads: none may change a result.
source "$(dirname "$0")/lib.sh"

cat >main.lua <<'LUA'
local volley = require "volley"
volley.plane {}
local door = volley.box { position = { 2, 1, 0 }, size = { 3, 2, 0.2 } }
local cannon = volley.cannon { position = { 0, 1, 0 }, pitch = 80, spread = 60, power = 40, count = 9000 }
cannon.bounces, cannon.pierce, cannon.drag = 2, 1, 0.1
function cannon.on_hit(hit)
  volley.state.trace = (31 * (volley.state.trace or 0) + hit.index) % 1000003
end
volley.task(function()
  while true do
    volley.wait()
  end
end)
function volley.update()
  door.rotation = { yaw = 3 * volley.tick }
  if volley.tick % 15 == 0 then
    cannon:fire()
  end
  if volley.tick == 59 then
    local stats, positions = volley.stats(), cannon:positions()
    assert(stats.tick_time > 0 and stats.memory > 1e6 and stats.script_memory < stats.memory)
    print("result", volley.hash(), #positions, positions[#positions], cannon.hit_count > 9000)
  end
end
LUA

expect 0 run . --headless --ticks 60
holds out true
lacks out "In each tick"
plain=$(cat out)

expect 0 run . --headless --ticks 60 --threads 3
is out "$plain"
expect 2 run . --headless --threads 0
holds err "--threads must be a whole number from 1 to 64, not '0'"

expect 0 run . --headless --ticks 60 --profile
holds out "$plain"
holds out "The last 60 ticks"
holds out "on_hit  main.lua:6"
holds out "task  main.lua:9"
grep -Eq '^  update  main.lua:14 +1\.0 ' out || fail "no row for update: $(cat out)"
grep -Eq '^  shells +[0-9.]+$' out || fail "no row for shells: $(cat out)"
grep -Eq '^  cannon +[0-9]{5} +1$' out || fail "the shells are not counted: $(cat out)"
