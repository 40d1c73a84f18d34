# What a run writes never takes the place of what it reads.
source "$(dirname "$0")/lib.sh"

echo 1,2 >level.csv
cat >main.lua <<'LUA'
local volley = require "volley"
local state = volley.state { sum = 0 }
volley.read "level.csv"
volley.spring {}
function volley.update() state.sum = state.sum + 1 end
LUA
cp main.lua original.lua
expect 0 . --headless --ticks 100 --record play.replay
cp play.replay kept.replay

for flag in --gif --screenshot; do
  expect 1 . --headless --replay play.replay "$flag" ./play.replay
  holds err "uses that file for something else"
done
expect 1 . --headless --ticks 3 --record level.csv
expect 1 plot . --output level.csv
is level.csv 1,2

expect 1 . --headless --replay play.replay --loop 200:300 --record play.replay
holds err "--loop starts after the end"

# A game that now quits early neither passes its replay nor cuts it short.
echo 'volley.quit()' >>main.lua
expect 1 . --headless --replay play.replay
holds err "differs at tick 0"
expect 1 . --headless --replay play.replay --resimulate --record play.replay
holds err "100 ticks of its input left"
cmp play.replay kept.replay

# A quit code is no failure of the recording.
echo 'volley.after(1, function() volley.quit(3) volley.restart() end)' | cat original.lua - >main.lua
expect 3 . --headless --record play.replay
expect 3 . --headless --replay play.replay
sed -i 's/sum + 1/sum + 2/' main.lua
expect 3 . --headless --replay play.replay --resimulate --record play.replay
expect 3 . --headless --replay play.replay
holds err "ticks match"
