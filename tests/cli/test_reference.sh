# The stubs and the reference in the repository are those that the program would write now.
source "$(dirname "$0")/lib.sh"

expect 0 stubs stubs
expect 0 reference reference.md
diff -ru "$ROOT/scripts/stubs" stubs && diff -u "$ROOT/docs/reference.md" reference.md ||
  fail "the stubs or the reference are stale: run docs/make-reference"

holds reference.md '| `interval` | `number` from 0 up (s) | `0.15` |'

# They replace what they once wrote, and nothing else.
echo "an edit" >>reference.md
expect 0 reference reference.md
lacks reference.md "an edit"
echo "my notes" >notes.md
expect 1 reference notes.md
holds err "notes.md is there already"
is notes.md "my notes"
