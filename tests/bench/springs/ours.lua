local volley = require "volley"
local scene = require "scene"

local springs = {}
local started

function volley.update()
  if volley.tick == 0 then
    for i = 1, scene.count do
      local frequency, damping = scene.tuning(i, volley.args[1])
      local value, target = scene.ends(i)
      springs[i] =
        volley.spring { value = value, target = target, frequency = frequency, damping = damping }
    end
  elseif volley.tick == 1 then
    started = os.clock()
  elseif volley.tick == 1 + scene.ticks then
    local seconds, sum = os.clock() - started, 0
    for _, spring in ipairs(springs) do
      sum = sum + spring.value:dot(spring.value)
    end
    scene.report("volley", seconds, sum)
    volley.quit()
  end
end
