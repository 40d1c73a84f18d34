local volley = require "volley"
local test = require "volley.test"

test("anchors ahead, behind and beside", function()
  volley.window { size = { 1920, 1080 } }
  volley.camera {}
  test.near(volley.label({ offset = { 1, 0, -5 } }):screen(), 1147.06, 0.01)
  test.equal(volley.label({ offset = { 1, 0, 5 } }):screen(), nil)
  test.equal(volley.label({ offset = { 1, 0, 0 } }):screen(), nil)
end)

test("its offset stays upright as its parent tumbles", function()
  local camera = volley.camera {}
  local parent = volley.node { position = { 0, 0, -5 }, rotation = { roll = 90 } }
  local x, y = volley.label({ parent = parent, offset = { 0, 1, 0 } }):screen()
  test.near(x, 640)
  test.near(y, select(2, camera:project { 0, 1, -5 }))
end)

test("walls hide it, but not its own rig or the camera's", function()
  local player = volley.capsule {}
  volley.camera { parent = player }
  local owner = volley.sphere { position = { 0, 0, -9 }, radius = 2 }
  local label = volley.label { parent = volley.node { parent = owner }, text = "x", occlude = true }
  local plain = volley.label { parent = owner, text = "x" }
  test.ticks(1)
  test.ok(label:screen())
  volley.box { position = { 0, 0, -4 } }
  test.ticks(1)
  test.ok(plain:screen() and not label:screen())
end)

test("it is hidden beyond max_distance, and when it is not visible", function()
  volley.camera {}
  test.ok(volley.label({ position = { 0, 0, -9.9 }, max_distance = 10 }):screen())
  test.equal(volley.label({ position = { 0, 0, -10.1 }, max_distance = 10 }):screen(), nil)
  test.equal(volley.label({ position = { 0, 0, -1 }, visible = false }):screen(), nil)
end)

test("a clamped label stays on the canvas, on the side to turn to", function()
  volley.camera {}
  local function clamped(position)
    local x, y = volley.label({ position = position, clamp = true }):screen()
    return { x, y, 0 }
  end
  test.near(clamped { 0, 0, -5 }, { 640, 360, 0 })
  test.near(clamped { 99, 0, -5 }, { 1264, 360, 0 })
  test.near(clamped { 1, 0, 5 }, { 1264, 360, 0 })
  test.near(clamped { -1, 0, 0 }, { 16, 360, 0 })
  test.near(clamped { 0, 99, -5 }, { 640, 16, 0 })
  test.near(clamped { 0, 0, 5 }, { 640, 704, 0 })
end)

test("the HUD and gizmos change no result, and name bad input", function()
  local before = volley.hash()
  volley.hud.text(12, 0, 0, "red")
  volley.hud.rect(0, 0, 5, 5, { 1, 0, 0 })
  volley.hud.circle(0, 0, 5, { color = "#fff", outline = 1 })
  volley.hud.controls ""
  volley.hud.crosshair()
  volley.gizmo.path({ { 0, 0, 0 }, volley.vec3(1, 0, 0) }, { color = "red" })
  volley.gizmo.sphere({ 0, 0, 0 }, 1, { 0, 1, 0 })
  test.equal(volley.hash(), before)
  test.fails(function() volley.hud.text(nil, 0, 0) end, "text must be")
  test.fails(function() volley.hud.text("x", 0 / 0, 0) end, "x must be")
  test.fails(function() volley.hud.text("x", 0, 0, { algin = "left" }) end, "align")
  test.fails(function() volley.gizmo.line({ 0, 0, 0 }, 3) end, "to must be")
  test.fails(function()
    while true do
      volley.hud.text(("x"):rep(1000), 0, 0)
    end
  end, "in one tick")
end)
