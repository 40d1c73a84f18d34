local volley = require "volley"

function volley.update()
  require "loop"(volley.vec3)
  volley.quit()
end
