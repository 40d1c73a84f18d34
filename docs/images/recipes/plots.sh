"$VOLLEY" plot examples/salvo --output docs/images/plot-salvo.svg
"$VOLLEY" plot examples/ricochet --only bounce --output docs/images/plot-cannon.svg
"$VOLLEY" plot examples/mine_cart --only "Shared levers" --output docs/images/plot-track.svg
