local volley = require "volley"
local test = require "volley.test"

test("project and ray agree with the canvas", function()
  volley.window { size = { 1920, 1080 } }
  local camera = volley.camera {}
  local x, y = camera:project { 1, 0, -5 }
  test.near({ x, y, 0 }, { 1147.06, 540, 0 }, 0.01)
  test.equal(camera:project { 1, 0, 5 }, nil)
  test.near(select(2, camera:ray(x, y)), volley.vec3(1, 0, -5):normalized(), 1e-9)
  test.equal(volley.screen.size(), 1920)
end)

test("an orthographic camera's rays are parallel", function()
  local camera = volley.camera { orthographic = 10, position = { 0, 0, 4 } }
  local origin, direction = camera:ray(640 + 72, 0)
  test.near(origin, { 1, 5, 4 })
  test.near(direction, { 0, 0, -1 })
end)

test("the last camera is shown, unless another is activated", function()
  local first, second = volley.camera {}, volley.camera {}
  test.ok(second.active and not first.active)
  first:activate()
  local third = volley.camera {}
  test.ok(first.active)
  first:destroy()
  test.ok(third.active)
end)

local function farthest_shaken(camera, ticks)
  local farthest = 0
  for _ = 1, ticks do
    test.ticks(1)
    local offset = camera.view_position - camera.world_position
    farthest = math.max(farthest, math.abs(offset.x), math.abs(offset.y), math.abs(offset.z))
  end
  return farthest
end

test("a shake starts from rest, keeps within its amplitude and dies", function()
  local camera = volley.camera {}
  camera:shake { amplitude = 0.5, decay = 0.5 }
  test.near(camera.view_position, { 0, 0, 0 }, 0)
  local farthest = farthest_shaken(camera, 30)
  test.ok(farthest > 0.25 and farthest <= 0.5)
  test.ok(farthest_shaken(camera, 30) <= 0.25)
  volley.wait(4)
  test.equal(farthest_shaken(camera, 5), 0)
end)

test("a shake is smooth", { tick_rate = 2000 }, function()
  local camera = volley.camera {}
  camera:shake { amplitude = 1, frequency = 10 }
  for _ = 1, 400 do
    local before = camera.view_position
    test.ticks(1)
    test.near(camera.view_position, before, 0.06)
  end
end)

test("shakes add up, and weaken away from their source", function()
  local camera = volley.camera {}
  camera:shake { amplitude = 1, source = { 31, 0, 0 } }
  test.equal(farthest_shaken(camera, 10), 0)
  camera:shake { amplitude = 1, source = { 15, 0, 0 }, decay = math.huge }
  test.near(farthest_shaken(camera, 600), 0.5 - 0.02, 0.02)
  for _ = 1, 100 do
    camera:shake { amplitude = 0.5, decay = math.huge }
  end
  test.ok(farthest_shaken(camera, 60) > 1)
  camera:stop_shaking()
  test.equal(farthest_shaken(camera, 1), 0)
end)

test("no shake pushes a camera through a wall", function()
  volley.box { position = { 0.5, 0, 0 }, size = { 0.01, 99, 99 } }
  local camera = volley.camera {}
  camera:shake { amplitude = 5, decay = math.huge }
  local rightmost = 0
  for _ = 1, 120 do
    test.ticks(1)
    rightmost = math.max(rightmost, camera.view_position.x)
  end
  test.near(rightmost, 0.495 - 0.4635 / 3)
end)

test("bad input is named", function()
  test.fails(function() volley.camera { fov = 180 } end, "fov must be")
  test.fails(function() volley.camera { near = 5, far = 2 } end, "far (2) must be greater")
  test.fails(function() volley.camera({}):shake { amplitud = 1 } end, "amplitude")
  test.fails(function() volley.window { size = { 0, 720 } } end, "size")
  test.fails(function() volley.window { sun = { 0, 0, 0 } } end, "sun must be")
end)
