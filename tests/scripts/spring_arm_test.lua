local volley = require "volley"
local test = require "volley.test"

local function wall_behind(distance)
  return volley.box { position = { 0, 0, distance + 0.5 }, size = { 40, 40, 1 } }
end

test("it pulls in within the tick, less its margin", function()
  local plain = volley.spring_arm { length = 5 }
  local wary = volley.spring_arm { length = 5, margin = 0.5 }
  local camera = volley.camera { parent = plain }
  test.ticks(2)
  test.ok(plain.current_length == 5 and not plain.blocked)
  wall_behind(3)
  test.ticks(1)
  test.near(plain.current_length, 2.75)
  test.near(wary.current_length, 2.25)
  test.near(camera.world_position, { 0, 0, 2.75 })
  test.ok(plain.blocked)
end)

for _, rate in ipairs { 20, 240 } do
  test(("it eases out on a critical spring at %d Hz"):format(rate), { tick_rate = rate }, function()
    local arm, wall = volley.spring_arm { length = 5 }, wall_behind(3)
    test.ticks(1)
    wall:destroy()
    test.ticks(rate // 5)
    test.near(arm.current_length, 5 - 2.25 * 3 * math.exp(-2))
  end)
end

test("the probe grows to hold the near plane", function()
  local arm = volley.spring_arm { length = 5 }
  local camera = volley.camera { parent = volley.recoil { parent = arm }, near = 0.3 }
  wall_behind(3)
  test.ticks(1)
  test.near(arm.current_radius, 0.4635)
  test.near(camera.view_position, { 0, 0, 3 - 0.4635 })
  arm.radius_scale = 2
  test.ticks(1)
  test.near(arm.current_radius, 0.927)
end)

test("a pivot or a shoulder in a wall leaves the camera on the player's side", function()
  volley.box { position = { 0.125, 0, 0 }, size = { 0.05, 20, 20 } }
  local near = volley.spring_arm {}
  local reaching = volley.spring_arm { position = { -0.5, 0, 0 }, shoulder = { 2, 0, 0 } }
  local player = volley.node { position = { -1, 0, 0 } }
  local buried = volley.spring_arm { parent = player, position = { 1.14, 0, 0 } }
  test.ticks(1)
  for _, arm in ipairs { near, reaching, buried } do
    test.near(arm.socket, { -0.15, 0, 3 })
  end
end)

test("it pitches through straight down with lag, and neither collapses nor rolls", function()
  local player = volley.node {}
  local arm = volley.spring_arm { parent = player, lag = 0.2, yaw = 30 }
  local camera = volley.camera { parent = arm }
  for pitch = -60, -120, -5 do
    arm.pitch = pitch
    test.ticks(1)
    test.near(camera.right, { math.sqrt(0.75), 0, 0.5 }, 1e-9)
    test.near(camera.world_position, camera.forward * -3, 1e-9)
  end
end)

for _, rate in ipairs { 20, 240 } do
  test(("lag trails all but a teleport at %d Hz"):format(rate), { tick_rate = rate }, function()
    local player = volley.node {}
    local arm = volley.spring_arm { parent = player, lag = 0.2 }
    test.ticks(1)
    for tick = 1, rate // 5 do
      player.position = { 6 * tick / rate, 0, 0 }
      test.ticks(1)
    end
    test.near(arm.socket, { 6 * 0.4 * math.exp(-2), 0, 3 }, 1e-9)
    player:teleport { 100, 0, 0 }
    test.ticks(1)
    test.near(arm.socket, { 100, 0, 3 }, 1e-9)
  end)
end

test("it can trail its parent's turns, or ignore them", function()
  local player = volley.node {}
  local trailing = volley.spring_arm { parent = player, turn_lag = 0.2 }
  local steady = volley.spring_arm { parent = player, inherit_rotation = false }
  test.ticks(1)
  player.rotation = { yaw = 90 }
  test.ticks(1)
  test.near(trailing.socket, { 0, 0, 3 }, 0.05)
  volley.wait(3)
  test.near(trailing.socket, { -3, 0, 0 })
  test.near(steady.socket, { 0, 0, 3 })
end)

test("its rig, filtered layers and bodies that are not solid let it through", function()
  local player = volley.capsule {}
  volley.box { parent = player, position = { 0, 0, 1 } }
  volley.box { position = { 0, 0, 1.5 }, solid = false }
  volley.box { position = { 0, 0, 2.5 }, layer = "glass" }
  local filtered = volley.spring_arm { parent = player, collide = { except = { "glass" } } }
  local ghost = volley.spring_arm { parent = player, collide = false }
  local plain = volley.spring_arm { parent = player }
  test.ticks(1)
  test.near({ filtered.current_length, ghost.current_length, plain.current_length }, { 3, 3, 1.75 })
end)

test("a pole may hide the player, but never holds the camera", function()
  local pole = volley.box { position = { 0, 0, 1.5 }, size = { 0.2, 9, 0.2 } }
  local arm = volley.spring_arm { ignore_smaller_than = 0.3 }
  test.ticks(1)
  test.equal(arm.current_length, 3)
  pole:teleport { 0, 0, 3.1 }
  test.ticks(1)
  test.near(arm.current_length, 2.75)
end)

test("it does not pump at a corner that it grazes", function()
  volley.box { position = { 1.25, 0, 2 }, size = { 2, 9, 1 } }
  local arm = volley.spring_arm { length = 6 }
  local lengths = {}
  for tick = 1, 60 do
    arm.position = { tick % 6 == 1 and 0.01 or -0.01, 0, 0 }
    test.ticks(1)
    lengths[tick] = arm.current_length
  end
  test.near(math.max(table.unpack(lengths)), math.min(table.unpack(lengths)), 1e-6)
  volley.wait(2)
  test.near(arm.current_length, 6)
end)

test("a shoulder does not take the camera round a corner, where it then stays still", function()
  volley.box { position = { -4.5, 0, 2.5 }, size = { 10, 9, 1 } }
  local arm = volley.spring_arm { shoulder = { 1.5, 0, 0 }, length = 6 }
  test.ticks(1)
  local first = arm.socket
  local toward_corner = math.atan(0.5, 2) + math.asin(0.25 / math.sqrt(4.25))
  test.near(first, { 1.5, 0, 1.5 / math.tan(toward_corner) })
  for _ = 1, 30 do
    test.ticks(1)
    test.near(arm.socket, first, 1e-4)
  end
end)

test("with time all but stopped, a lagging arm still follows", function()
  local arm = volley.spring_arm { lag = 0.2 }
  volley.time_scale = 1e-306
  test.ticks(2)
  arm.position = { 1000, 0, 0 }
  test.ticks(1)
  test.near(arm.socket, { 1000, 0, 3 })
end)

test("a pivot that pokes through a thin wall or a ceiling stays on the player's side", function()
  local player = volley.capsule { position = { 0, 0.9, 0 }, radius = 0.3 }
  volley.box { position = { 0.4, 0, 0 }, size = { 0.1, 20, 20 } }
  local ceiling = { { -50, 1.9, -50 }, { 50, 1.9, -50 }, { 0, 1.9, 50 } }
  volley.mesh { vertices = ceiling, triangles = { { 1, 2, 3 } } }
  local beside = volley.spring_arm { parent = player, position = { 0.9, 0, 0 } }
  local above = volley.spring_arm { parent = player, position = { 0, 1.4, 0 }, pitch = -20 }
  test.ticks(2)
  test.near(beside.socket.x, 0.35 - 0.25)
  test.near(above.socket.y, 1.9 - 0.25)
end)
