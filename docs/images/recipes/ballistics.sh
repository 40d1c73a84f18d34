# Both solutions for one target, in a vacuum and in the air, seen from the side.
script=$(mktemp --suffix .lua)
cat >"$script" <<'LUA'
local volley = require "volley"
volley.window { size = { 800, 450 }, sky = "#12152a" }
volley.camera { position = { 14, 9, 50 }, orthographic = 21 }
volley.box { position = { 14, -1.1, 0 }, size = { 50, 2, 2 }, color = "#434b63" }
local target = volley.sphere { position = { 24, 3, 0 }, radius = 0.4, color = "red" }
for _, air in ipairs { { 0, "blue" }, { 0.08, "orange" } } do
  for _, arc in ipairs { "low", "high" } do
    local cannon = volley.cannon {
      position = { 0, 0.5, 0 }, power = 195, drag = air[1], wind = { -4, 0, 0 },
      color = air[2], preview = true, visible = false,
    }
    local aim = assert(cannon:solve(target, { arc = arc }))
    cannon.yaw, cannon.pitch = aim.yaw, aim.pitch
  end
end
function volley.update()
  volley.hud.text("vacuum", 780, 20, { color = "blue", align = "right" })
  volley.hud.text("drag 0.08, head wind 4 m/s", 780, 48, { color = "orange", align = "right" })
end
LUA
"$VOLLEY" run "$script" --headless --ticks 1 --screenshot docs/images/ballistics.png
convert docs/images/ballistics.png +dither -colors 255 docs/images/ballistics.png
rm "$script"
