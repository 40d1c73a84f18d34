picture=$(mktemp --suffix .bmp)
"$(dirname "$VOLLEY")/tests/embed" "$picture"
convert "$picture" -colors 255 docs/images/embed.png
rm "$picture"
