#!/usr/bin/env bash
# `volley check` on rail puzzles.
source "$(dirname "$0")/lib.sh"

# game MAP [OPTIONS]
game() {
  printf 'local volley = require "volley"\nvolley.rails { name = "mine", %s map = [[\n%s\n]] }\n' \
    "${2-puzzle = true,}" "$1" >main.lua
}

sidings='  a
S-<--X
  |
  G  U-V'

game "$sidings"
expect 0 check .
holds out 'track "mine": solvable in 1 pull, with 1 trap'
holds out 'route: S > a > G'
holds out 'pull:  a before a'
holds out 'warning: trap: the goal is lost for good once the cart passes "a" toward "X"'
holds out 'warning: never reached: U, V'

game "$sidings" 'puzzle = { at_end = "reverse" },'
expect 0 check .
holds out 'with no traps'
lacks out 'warning: trap'

game "$sidings" 'puzzle = { from = "S", to = "U" },'
expect 1 check .
holds out 'error: unsolvable: no pulls bring a cart from "S" to "U"'
holds out 'sets off forward and stops at dead ends'

game "$sidings" 'puzzle = { to = "U", limit = 1 },'
expect 0 check .
holds out 'warning: too large'
lacks out 'unsolvable'

game "$sidings" ''
expect 0 check .
lacks out 'track'

game "$sidings" 'puzzle = { to = "nowhere" },'
expect 1 check .
holds err 'main.lua:2: rails: puzzle: the track has no waypoint "nowhere"'

game 'S-?-G'
expect 1 check .
holds err 'main.lua:2: rails: map row 1, column 3'

# One unsolvable track among others fails the check.
game 'S- -G'
echo 'volley.rails { map = "S-G", puzzle = true }' >>main.lua
expect 1 check .
holds out 'track 2: solvable in 0 pulls'
