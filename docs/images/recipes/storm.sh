"$VOLLEY" run examples/storm --headless --ticks 1000 --screenshot docs/images/storm.png >/dev/null
convert docs/images/storm.png -resize 800x450 -colors 255 docs/images/storm.png
