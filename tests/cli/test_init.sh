# volley init.
source "$(dirname "$0")/lib.sh"

expect 0 init "deep/my game/"
holds out "wrote  deep/my game/main.lua"
expect 0 test "deep/my game"
holds out "2 passed"

# It never overwrites a file, nor writes through a link.
mkdir old
echo "-- mine" >old/main.lua
ln -s ../elsewhere old/main_test.lua
expect 0 init old
holds out "kept   old/main.lua"
is old/main.lua "-- mine"
[ ! -e elsewhere ] || fail "it wrote through a link"
holds old/.luarc.json ".stubs"
echo "-- edited" >>old/.stubs/volley.lua
expect 0 init old
lacks out "wrote"
holds old/.stubs/volley.lua "-- edited"

touch file
expect 1 init file
holds err "file/main.lua: Not a directory"
expect 2 init
expect 2 init ""
