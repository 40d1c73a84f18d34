# --record and --replay.
source "$(dirname "$0")/lib.sh"

game() {
  cat <<LUA
local volley = require "volley"
local state = volley.state { sum = 0 }
function volley.update()
  state.sum = state.sum + volley.random.number() * (volley.tick >= 40 and $1 or 1)
  print(volley.tick, state.sum, volley.args[1])
end
LUA
}

# The seed, the tick rate and the arguments come from the file.
game 1 >main.lua
expect 0 . --headless --ticks 300 --seed 7 --tick-rate 50 --record a.replay -- hard
mv out recorded
expect 0 . --headless --replay a.replay --simd baseline
cmp out recorded
is err "volley: a.replay: all 300 ticks match"
(($(stat -c %s a.replay) < 300 * 8 + 100)) || fail "a tick without input takes 7 bytes"

# A difference names its tick, and its likely cause.
game 2 >main.lua
expect 1 . --headless --replay a.replay
holds err "a.replay: the replay differs at tick 40"
holds err "have changed since it was recorded: main.lua"
game 2 >renamed.lua
expect 1 renamed.lua --headless --replay a.replay
holds err "recorded: renamed.lua"
(game 1 && echo "-- a comment") >main.lua
expect 0 . --headless --replay a.replay
holds err "all 300 ticks match, though these files have changed: main.lua"
echo 'local v = require "volley" function v.update() v.state.now = os.clock() end' >clock.lua
expect 0 clock.lua --headless --ticks 50 --record clock.replay
expect 1 clock.lua --headless --replay clock.replay
holds err "the scripts are the same"
echo "this is not Lua" >main.lua
expect 1 . --headless --replay a.replay
holds err "main.lua:1:"
holds err "have changed"

# An older file lasts until there is something to put in its place.
cp a.replay kept
expect 1 . --headless --ticks 5 --record a.replay
cmp a.replay kept
game 2 >main.lua
expect 0 . --headless --ticks 0 --record a.replay
cmp a.replay kept
expect 1 . --headless --replay a.replay --record a.replay
cmp a.replay kept
expect 1 . --headless --ticks 5 --record main.lua
is main.lua "$(game 2)"
expect 1 . --headless --ticks 5 --record missing/a.replay
is out ""
holds err "cannot record to missing/a.replay: No such file"
[ -z "$(find . -name '*.part')" ] || fail "a draft was left behind"

# Its input can be run, and recorded again, under other code.
expect 0 . --headless --replay a.replay --resimulate --record a.replay
expect 0 . --headless --replay a.replay
holds err "all 300 ticks match"
expect 0 . --headless --replay a.replay --ticks 100 --record short.replay
expect 0 . --headless --replay short.replay
holds err "all 100 ticks match"

# A disk that fills up fails the run, and what was written still plays.
status=0
(ulimit -f 1 && "$VOLLEY" . --headless --ticks 3000 --record full.replay 2>err >/dev/null) || status=$?
[ $status = 1 ] || fail "a full disk gave the status $status"
holds err "cannot record to full.replay: File too large"
expect 0 . --headless --replay full.replay
holds err truncated

# Files that are not whole.
head -c 1000 a.replay >cut.replay
expect 0 . --headless --replay cut.replay
holds err "cut.replay: the replay is truncated; playing the $(wc -l <out) ticks that are whole"
(($(wc -l <out) > 120)) || fail "1000 bytes hold more than 120 ticks"
damage() {
  cp a.replay bad.replay
  printf "$2" | dd of=bad.replay bs=1 seek="$1" conv=notrunc status=none
  expect 1 . --headless --replay bad.replay
  is out ""
}
damage 900 'oops'
holds err "bad.replay: the replay is corrupt near byte"
damage 8 '\2'
holds err "a version 2 replay, from a newer Volley"
expect 1 . --headless --replay main.lua
holds err "main.lua: it is not a Volley replay"
expect 1 . --headless --replay /dev/zero
holds err "not a Volley replay"
expect 1 . --headless --replay nothing.replay
holds err "nothing.replay: No such file"

# A run that is killed leaves all that it had played.
start . --headless --watch --record killed.replay
eventually grep -q '^20\s' log
kill -KILL "$game"
finish 137 2>/dev/null
expect 0 . --headless --replay killed.replay
holds err truncated
(($(wc -l <out) + 1 >= $(wc -l <log))) || fail "ticks were lost"

# Edits, an error, a broken save and a restart all play again, from any text that the run saw.
edited() {
  cat <<LUA
local volley = require "volley"
local state = volley.state { sum = 0 }
function volley.update()
  state.sum = state.sum + require "rate"
  print("$1", volley.tick, state.sum)
  $2
end
LUA
}
edited one "" >main.lua
echo "return 1" >rate.lua
start . --headless --watch --record edits.replay
await one
edited two "error 'boom'" | save main.lua
await boom
edited three "if volley.tick > 5 then volley.restart() end" | save main.lua
await "three	3	4"
echo "return 10" | save rate.lua
await "three	3	40"
echo "not yet (" | save main.lua
eventually eval '(($(sed -n "/near .not./,\$p" log | grep -c "three	0	10") > 1))'
edited four "" | save main.lua
await four
echo "broken (" | save main.lua
await "main.lua:2:"
echo "return 100" | save rate.lua
eventually eval '(($(grep -c main.lua:2: log) > 1))'
kill -INT "$game"
finish 130
grep -E '^(one|two|three|four)' log >recorded
expect 0 . --headless --replay edits.replay
cmp out recorded
edited one "" >main.lua
echo "return 1" >rate.lua
expect 0 . --headless --replay edits.replay
cmp out recorded
lacks err changed
edited five "state.sum = 0" >main.lua
expect 1 . --headless --replay edits.replay
holds out three
holds err "since it was recorded: main.lua"

# A run that ended in an error or a quit does so again.
edited one "if volley.tick == 9 then error 'boom' end" >main.lua
expect 1 . --headless --record failed.replay
expect 1 . --headless --replay failed.replay
holds err "main.lua:6: boom"
lacks err differs
edited one "if volley.tick == 9 then volley.quit(3) end" >main.lua
expect 3 . --headless --record quit.replay
expect 3 . --headless --replay quit.replay
edited one "" >main.lua
expect 1 . --headless --replay quit.replay
holds err "differs at tick 9"

# A version 1 file, with keys, the mouse, a restart, a tweak and a reload, opens for good.
expect 0 "$ROOT/tests/cli/replay-1" --headless --replay "$ROOT/tests/cli/replay-1/play.replay"
cmp out "$ROOT/tests/cli/replay-1/output"
grep -qE 'ticks match$|not checked$' err || fail "$(cat err)"

# The input of a file that another program wrote from the format's description.
echo 'local v = require "volley"
function v.update() if v.input.pressed "space" then print(v.tick, v.input.mouse()) end end' >main.lua
lua5.4 "$ROOT/tests/determinism/player.lua" 130 >foreign.replay
expect 0 . --headless --replay foreign.replay
is out "20	760.0	320.0
120	754.0	322.0"

# Two hours are recorded in no more memory than ten seconds.
measure() {
  echo "local v = require 'volley' function v.update()
    if v.tick == $1 then io.stderr:write 'there' repeat until false end end" >main.lua
  ASAN_OPTIONS=quarantine_size_mb=0 start . --headless --time-limit 0 --record long.replay
  await there
  kilobytes=$(awk '/VmHWM/ { print $2 }' "/proc/$game/status")
  kill -KILL "$game"
  finish 137 2>/dev/null
}
measure 600
short=$kilobytes
measure 432000
((kilobytes < short + 2000)) || fail "it grew from $short to $kilobytes kB"
