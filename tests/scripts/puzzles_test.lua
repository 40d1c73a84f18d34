-- `solve` and `analyze` from scripts. tests/core/rails checks them against exhaustive play.
local test = require "volley.test"
local volley = require "volley"

local function joined(list)
  return table.concat(list, " ")
end

local sidings = [[
    a   b
  S-<---<--X
    |   |
    Y   G  U--V
]]

test("a solution gives its pulls, route and steps, from the present levers", function()
  local track = volley.rails { map = sidings }
  local solution = track:solve { from = "S", to = "G" }
  test.equal(solution.pulls, 1)
  test.equal(joined(solution.route), "S a b 2:7s G")
  test.equal(solution.steps[1].lever .. solution.steps[1].index, "b3")
  test.equal(track:get "b", "main")
  track:toggle "a"
  test.equal(track:solve { from = "S", to = "G" }.pulls, 2)
  test.equal(joined(track:solve { from = "G", to = "G" }.route), "G")
end)

test("direction and at_end matter", function()
  local track = volley.rails { map = sidings }
  test.equal(select(2, track:solve { from = "X", to = "S" }), "unsolvable")
  test.equal(track:solve { from = "X", to = "S", direction = "backward" }.pulls, 0)
  test.equal(track:solve { from = "X", to = "Y", at_end = "reverse" }.pulls, 1)
  test.fails(function()
    track:solve { to = "nowhere" }
  end, 'no waypoint "nowhere"')
  test.fails(function()
    volley.rails { map = "S-X", puzzle = true }
  end, "there is no goal")
end)

test("an analysis gives traps and what is never reached", function()
  local track = volley.rails { map = sidings, puzzle = { from = "S", to = "G" } }
  local analysis = track:analyze()
  test.equal(analysis.solvable, true)
  test.equal(joined(analysis.unreachable), "U V")
  test.equal(analysis.trap_count, 2)
  test.equal(joined(analysis.traps[1].route) .. analysis.traps[1].toward, "S a bX")
  test.equal(joined(analysis.traps[2].route) .. analysis.traps[2].toward, "S aY")
  test.equal(analysis.traps[2].steps[1].lever, "a")
  test.equal(track:analyze { at_end = "reverse" }.trap_count, 0)
  test.equal(track:analyze { to = "U" }.solvable, false)
end)

---A line of switches; the other branch of each rejoins the line, or else is a dead end.
local function ladder(count, rejoins)
  local waypoints = { { name = "start", position = { -2, 0, 0 }, next = "s1" } }
  for i = 1, count do
    local onward = i < count and "s" .. i + 1 or "goal"
    waypoints[#waypoints + 1] =
      { name = "s" .. i, position = { 2 * i, 0, 0 }, next = "side" .. i, alt_next = onward }
    waypoints[#waypoints + 1] =
      { name = "side" .. i, position = { 2 * i + 1, 0, 1 }, next = rejoins and onward or nil }
  end
  waypoints[#waypoints + 1] = { name = "goal", position = { 2 * count + 2, 0, 0 } }
  waypoints[#waypoints + 1] = { name = "island", position = { 0, 0, 9 } }
  return volley.rails { waypoints = waypoints }
end

test("hundreds of levers are no trouble while the states are few", function()
  local analysis = ladder(300):analyze { to = "goal" }
  test.equal(analysis.pulls, 300)
  test.equal(analysis.trap_count, 300)
  test.equal(#analysis.traps, 100)
end)

test("past the limit the answer is too large, never unsolvable", function()
  local track = ladder(40, true)
  test.equal(track:solve { to = "goal" }.pulls, 0)
  test.equal(select(2, track:analyze { to = "goal" }), "too large")
  test.equal(select(2, ladder(40):solve { to = "goal", limit = 20 }), "too large")
end)

test("no pull is asked for on a link of no length", function()
  local track = volley.rails {
    waypoints = {
      { name = "a", next = "b" },
      { name = "b", position = { 1, 0, 0 }, next = "s" },
      { name = "s", position = { 1, 0, 0 }, next = "x", alt_next = "g" },
      { name = "x", position = { 2, 0, 0 } },
      { name = "g", position = { 2, 0, 1 } },
    },
  }
  test.equal(track:solve { to = "g" }.steps[1].index, 2)
  test.equal(track:solve { from = "b", to = "g" }, nil)
end)
