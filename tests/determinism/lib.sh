# What `run` and `renew` share. Each takes a release build's folder, or else uses build/.
set -euo pipefail
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
root=$(cd "$here/../.." && pwd)
build=$(cd "${1:-$root/build}" && pwd)
work=$build/determinism
mkdir -p "$work"

# link_golden COMPILER FOLDER PROGRAM: golden.c, with the core that was built in that folder.
link_golden() {
  "$1" -std=c11 -O1 -ffp-contract=off -static -I"$root/runtime/include" $(pkg-config --cflags cglm) \
    "$here/golden.c" "$2/runtime/core/libvolley_core.a" -lm -o "$3"
}

# record_play VOLLEY EXAMPLE FILE
record_play() {
  lua5.4 "$here/player.lua" 600 |
    "$1" run "$2" --headless --replay /dev/stdin --resimulate --record "$3" >/dev/null
}
