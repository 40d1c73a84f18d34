-- Turns the benchmarks' log, on the standard input, into tables in Markdown. Its lines are:
--   ROW|CASE|OURS|THEIRS                        one round of a headline row
--   bare|ROW|NS                                 the same work at its barest
--   budget|WHAT|VALUE|UNIT|LIMIT                one round; the limit may be empty
--   survey|SCENE|COUNT|MEAN|P99|WORST|BYTES     a tick in ms; from C, only the mean
--   drawing|WHAT|COUNT|GATHERING|WHOLE|CALLS    a frame in ms
--   threads|WHAT|ONE|TWO                        one round; a tick in ms

local ROWS = {
  { "missiles", "100,000 missiles", "LuaJIT", 2, 4 },
  { "shells", "100,000 shells, radius 0", "Embree", 3, 6 },
  { "spheres", "The same, radius 0.25", "Bullet", 15, 30 },
  { "targets", "Radius 0, 1,000 moving targets", "Embree", 2, 4 },
  { "rays", "Rays", "Embree", 0.8, 1.25 },
  { "casts", "Sphere casts", "Bullet", 23, 45 },
  { "building", "Building the tree (ms)", "Embree", 1, 2 },
  { "carts", "10,000 carts", "Godot 3", 15, 40 },
  { "springs", "100,000 vector springs", "LuaJIT", 3, 6 },
  { "vectors", "`p = p + v * dt`", "Lua tables", 2.5, 4 },
}
local COUNTS = { 1, 100, 10000, 100000, 1000000 }
local SCALED = {
  "shells",
  "bodies moved by a script",
  "waypoints of a new track",
  "labels that walls hide",
}

-- By kind: a list of groups, which is also keyed by their names. A group lists its lines' figures.
local log = setmetatable({}, {
  __index = function(kinds, kind)
    kinds[kind] = {}
    return kinds[kind]
  end,
})

for line in io.lines() do
  local kind, name, rest = line:match "^(.-)|(.-)|(.*)$"
  local figures = {}
  for field in (rest .. "|"):gmatch "(.-)|" do
    figures[#figures + 1] = tonumber(field) or field
  end
  local groups = log[kind]
  if not groups[name] then
    groups[name] = { name = name }
    table.insert(groups, groups[name])
  end
  table.insert(groups[name], figures)
end

local function number(value)
  local digits = value >= 100 and 0 or value >= 10 and 1 or value >= 0.1 and 2 or 3
  local text = ("%." .. (value == math.floor(value) and 0 or digits) .. "f"):format(value)
  return value >= 1000 and (text:reverse():gsub("%d%d%d", "%0,"):reverse():gsub("^,", "")) or text
end

local function print_row(cells)
  print("| " .. table.concat(cells, " | ") .. " |")
end

-- The titles are parted by bars.
local function print_head(titles)
  print("\n| " .. titles:gsub("|", " | ") .. " |")
  print("|" .. titles:gsub("[^|]+", "---") .. "|")
end

-- The least and the greatest of one column, or of a function of the figures.
local function range(group, column)
  local least, most = math.huge, -math.huge
  for _, figures in ipairs(group) do
    local value = type(column) == "function" and column(figures) or figures[column]
    least, most = math.min(least, value), math.max(most, value)
  end
  return least, most
end

local function gain(figures)
  return figures[2] / figures[1]
end

local function print_headlines()
  print_head "Scene|Case|Volley|Peer|Ratio|Rounds|Must|Goal|Reaches|Bare"
  for _, row in ipairs(ROWS) do
    local key, title, peer, must, goal = table.unpack(row)
    if #log[key] == 0 then
      print_row { title, "", "", peer .. ": missing, or not run" }
    end
    for i, case in ipairs(log[key]) do
      local ours, theirs = range(case, 1), range(case, 2)
      local ratio, lowest, highest = theirs / ours, range(case, gain)
      print_row {
        i == 1 and title or "",
        case.name,
        number(ours),
        (i == 1 and peer .. " " or "") .. number(theirs),
        "**" .. number(ratio) .. "×**",
        number(lowest) .. "–" .. number(highest),
        must .. "×",
        goal .. "×",
        ratio >= goal and "goal" or ratio >= must and "must" or "**neither**",
        log.bare[key] and number(ours / range(log.bare[key], 1)) .. "×" or "",
      }
    end
  end
end

local function at_count(scene, count)
  for _, figures in ipairs(scene or {}) do
    if figures[1] == count then
      return figures
    end
  end
end

local function print_budgets()
  print_head "Budget|Best|Worst|Limit|Holds"
  local function print_budget(name, best, worst, unit, limit)
    unit = unit == "x" and "×" or unit == "" and "" or " " .. unit
    local verdict = limit == "" and "" or best <= limit and "yes" or "**no**"
    worst = worst > best and number(worst) .. unit or ""
    limit = limit == "" and "" or number(limit) .. unit
    print_row { name, number(best) .. unit, worst, limit, verdict }
  end
  for _, budget in ipairs(log.budget) do
    local best, worst = range(budget, 1)
    print_budget(budget.name, best, worst, budget[1][2], budget[1][3])
  end
  for _, name in ipairs(SCALED) do
    local small, large = at_count(log.survey[name], 10000), at_count(log.survey[name], 100000)
    for _, measure in ipairs(small and large and { { "time", 2 }, { "memory", 5 } } or {}) do
      local ratio = large[measure[2]] / small[measure[2]]
      print_budget(("ten times the %s, %s"):format(name, measure[1]), ratio, ratio, "x", 12)
    end
  end
end

local function print_survey()
  print_head "ns for each|1|100|10,000|100,000|1,000,000|Mean, 99%, worst in ms|Bytes each"
  for _, scene in ipairs(log.survey) do
    local cells, largest = { scene.name }, scene[#scene]
    for _, count in ipairs(COUNTS) do
      local figures = at_count(scene, count)
      cells[#cells + 1] = figures and number(figures[2] * 1e6 / count) or ""
    end
    local count, mean, p99, worst, bytes = table.unpack(largest)
    cells[#cells + 1] = p99 and number(mean) .. ", " .. number(p99) .. ", " .. number(worst) or ""
    cells[#cells + 1] = bytes and number(bytes // count) or ""
    print_row(cells)
  end
end

local function print_drawing()
  print_head "Drawn|Count|Gathering (ms)|Whole frame (ms)|Draw calls"
  for _, kind in ipairs(log.drawing) do
    for i, figures in ipairs(kind) do
      local count, gathering, whole, calls = table.unpack(figures)
      local name = i == 1 and kind.name or ""
      print_row { name, number(count), number(gathering), number(whole), calls }
    end
  end
end

local function print_threads()
  print_head "A tick of|One thread (ms)|Two (ms)|Gain"
  for _, scene in ipairs(log.threads) do
    local one, two = range(scene, 1), range(scene, 2)
    print_row { scene.name, number(one), number(two), ("%.2f×"):format(one / two) }
  end
end

print_headlines()
print_budgets()
print_threads()
print_drawing()
print_survey()
