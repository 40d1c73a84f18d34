# The plots on the pages about springs, recoil and the spring arm.
game=docs/images/recipes/feel.lua
"$VOLLEY" plot "$game" --only spring --output docs/images/spring-dampings.svg
"$VOLLEY" plot "$game" --only recoil --output docs/images/recoil.svg
"$VOLLEY" plot "$game" --trace arm.current_length,camera.view_position.x --tick-rate 200 \
  --ticks 300 --output docs/images/spring-arm.svg
