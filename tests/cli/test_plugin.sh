# Plugins: what one gets for nothing, and how a bad one is refused.
source "$(dirname "$0")/lib.sh"

built=$(dirname "$VOLLEY")/tests
cp "$built/rope.so" "$built"/faulty/*.so .
cp -r "$ROOT/examples/plugin/game" .

expect 0 test game --plugin rope.so
holds out "4 passed"

cat >two.lua <<'LUA'
local volley = require "volley"
print(volley.answer(), volley.lamp {}.brightness, volley.rope { length = 5 }.tip)
volley.rope { lenght = 2 }
LUA
expect 1 run two.lua --headless --plugin rope.so --plugin "$PWD/NONE.so"
holds out $'42\t2.0\t(0, -5, 0)'
holds err "two.lua:3: rope: lenght is an unknown option; did you mean 'length'?"

# The hash, and so a replay, covers its private state.
cat >push.lua <<'LUA'
local volley = require "volley"
local rope = volley.rope {}
volley.after(0.5, function() rope:push { tonumber(volley.read "speed"), 0, 0 } end)
LUA
echo 1 >speed
expect 0 run push.lua --headless --ticks 60 --plugin rope.so --record tape
expect 0 run push.lua --headless --plugin rope.so --replay tape
echo 2 >speed
expect 1 run push.lua --headless --plugin rope.so --replay tape
holds err "tick 30"

# A reload keeps the swing, and a failed one takes back its push.
script() {
  echo "local volley = require 'volley'
        local rope = volley.rope { name = 'rope', drag = $1, links = 1, length = 1000 }
        $2" | save live.lua
}
script 0 "rope:push { 5, 0, 0 } volley.after(0.1, function() print 'swinging' end)"
start run live.lua --headless --watch --plugin rope.so
await swinging
script 0.01 "rope:push { 0, 0, 99 } error 'a slip'"
await "a slip"
script 0.02 "volley.task(function()
               volley.wait(0.1) print('now', rope.drag, rope.tip.x > 0.5, rope.tip.z) volley.quit()
             end)"
finish 0
holds log $'now\t0.02\ttrue\t0.0'

expect 0 reference rope.md --plugin rope.so --plugin NONE.so
holds rope.md '| `links` | `integer` from 1 to 64 | `16` | The number of straight pieces. |'
holds rope.md '`answer()`'
lacks rope.md "raycast"
expect 0 stubs stubs --plugin rope.so
holds stubs/volley.lua "function volley.rope(options) end"

# refused FILE TEXT
refused() {
  for command in run check test; do
    expect 1 "$command" game --headless --plugin "$1"
    cat out err >both
    holds both "plugin $1: "
    holds both "$2"
  done
}
echo "This is a text file, and it is long enough to have had the header of a library." >text.so
head -c 2000 rope.so >cut.so
refused absent.so "No such file"
refused text.so "it cannot be loaded"
refused cut.so "the file is cut short"
refused game "it cannot be loaded"
refused NO_ENTRY.so "no Volley plugin"
refused OLD_VERSION.so "it was built for Volley 0.0.1+12345678"
refused OTHER_HEADERS.so "build it again"
refused MISSING_SYMBOL.so "vl_no_such_function"
refused TAKEN_TYPE.so "the name 'salvo' is already taken"
refused TAKEN_FUNCTION.so "the name 'raycast' is already taken"
refused BAD_SIZE.so "record_size"
refused BAD_OFFSET.so "the row 'brightness' reaches past the end"
refused NO_HEAD.so "must begin by including vl_object_options"
refused NO_CHOICES.so "the row 'brightness' needs its choices"
expect 1 check game --plugin rope.so --plugin rope.so
holds err "the name 'rope' is already taken"

# The walk-through quotes the very code that was built.
sed -n '/^```c$/,/^```$/{/^```/!p}' "$ROOT/docs/extending.md" >quoted
holds quoted "VL_PLUGIN(rope)"
! grep -vxFf "$ROOT/examples/plugin/rope.c" quoted || fail "docs/extending.md misquotes rope.c"
