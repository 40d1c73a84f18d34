-- Random puzzles of 500 two-way waypoints, with 16 levers on 24 switches, some shared and some
-- automatic. The hardest question is an island for a goal, since every state must then be searched.
local volley = require "volley"

local WAYPOINTS, SWITCHES, LEVERS, PUZZLES = 500, 24, 16, 40

---Joins the switches' 72 ports in random pairs, each through a run of plain waypoints.
local function random_waypoints(throw_share)
  local waypoints, ports = {}, {}
  local function add(waypoint)
    waypoint.name = #waypoints + 1
    waypoint.position = { math.random() * 100, 0, math.random() * 100 }
    waypoints[#waypoints + 1] = waypoint
    return waypoint
  end
  for i = 1, SWITCHES do
    local trailing = math.random() < throw_share and "throw" or "pass"
    local switch = add { lever = (i - 1) % LEVERS + 1, trailing = trailing }
    if i > LEVERS and i % 2 == 0 then
      switch.manual, switch.auto = false, { forward = "toggle" }
    end
    for _, slot in ipairs { "prev", "next", "alt_next" } do
      table.insert(ports, math.random(#ports + 1), { waypoint = switch, slot = slot })
    end
  end
  for i = 1, #ports, 2 do
    local last, slot = ports[i].waypoint, ports[i].slot
    for _ = 1, (WAYPOINTS - 1 - #waypoints) // ((#ports - i + 1) // 2) do
      local plain = add { prev = last.name }
      last[slot], last, slot = plain.name, plain, "next"
    end
    local far = ports[i + 1]
    last[slot], far.waypoint[far.slot] = far.waypoint.name, last.name
  end
  add {}
  return waypoints
end

local worst = {}

local function time(name, track, method, goal)
  local best, result, reason = math.huge, nil, nil
  for _ = 1, 3 do
    local started = os.clock()
    result, reason = track[method](track, { from = 1, to = goal })
    best = math.min(best, os.clock() - started)
    volley.wait()
  end
  assert(reason ~= "too large")
  worst[name] = math.max(worst[name] or 0, best * 1000)
  worst.states = math.max(worst.states or 0, result and result.states or 0)
end

volley.task(function()
  for i = 1, PUZZLES do
    local track = volley.rails { waypoints = random_waypoints(i % 4 / 4) }
    for _, goal in ipairs { math.random(SWITCHES + 1, WAYPOINTS - 1), WAYPOINTS } do
      local kind = goal == WAYPOINTS and "an island" or "a goal"
      time("solve for " .. kind, track, "solve", goal)
      time("analyze for " .. kind, track, "analyze", goal)
    end
    track:destroy()
  end
  print(("puzzle: the worst of %d, with up to %d states"):format(PUZZLES, worst.states))
  for _, kind in ipairs { "a goal", "an island" } do
    for _, budget in ipairs { { "solve", 100 }, { "analyze", 1000 } } do
      local name = budget[1] .. " for " .. kind
      print(("budget|%s, 500 waypoints|%.2f|ms|%d"):format(name, worst[name], budget[2]))
    end
  end
  volley.quit()
end)
