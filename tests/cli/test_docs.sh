# The manual's links lead somewhere, and its whole scripts run.
source "$(dirname "$0")/lib.sh"

for page in "$ROOT/README.md" "$ROOT"/docs/*.md; do
  for link in $(grep -oE '\]\([^)#: ]+[)#]' "$page" | sed -E 's/^..(.*).$/\1/' || true); do
    [ -e "$(dirname "$page")/$link" ] || fail "$page links to $link, which is missing"
  done
done

for page in "$ROOT/README.md" "$ROOT"/docs/{scripting,salvos,hot-reload,testing}.md; do
  awk -v name="$(basename "$page" .md)" '
    /^```$/ { file = "" }
    file { print > file }
    /^```lua$/ { file = name "-" NR ".lua" }' "$page"
done
for script in *.lua; do
  if grep -q volley.test "$script"; then
    expect 0 test "$script"
  else
    expect 0 run "$script" --headless --ticks 300
  fi
done
