-- Pairs the functions and classes of one run of the top level with those of the next, so that
-- whatever play has made can be given the new ones.

local native = require "runtime.native"

---Which functions and tables the top level made, and how they hung together before play began.
---@class runtime.Chart
---@field roots { name: string, value: any }[]
---@field parts table<any, table<any, any>> For each function or table, its parts by key.
---@field modules table<table, true>

local code = {}

-- Code lies near the roots. These keep a level's bulk data from slowing a reload.
local MOST_CHARTED = 20000
local MOST_LISTED = 200

-- The key of a table's metatable among its parts.
local METATABLE = {}

---@return runtime.Chart
function code.empty_chart()
  return { roots = {}, parts = {}, modules = {} }
end

---@param value any
---@return boolean
local function may_be_code(value)
  if type(value) == "function" then
    return debug.getinfo(value, "S").what ~= "C"
  end
  return type(value) == "table"
end

---@param value function|table
---@param since integer
---@return table<any, any>
local function parts_of(value, since)
  local parts = {}
  local function add(key, part)
    if native.birth(part) > since and may_be_code(part) then
      parts[key] = part
    end
  end
  if type(value) == "function" then
    for i = 1, debug.getinfo(value, "u").nups do
      add(debug.getupvalue(value, i))
    end
    return parts
  end
  add(METATABLE, debug.getmetatable(value))
  for key, part in native.raw_next, value do
    if type(key) == "string" or (type(key) == "number" and key <= MOST_LISTED) then
      add(key, part)
    end
  end
  return parts
end

---Adds roots, and all that they reach of what was made after the birth `since`.
---@param chart runtime.Chart
---@param roots { name: string, value: any }[]
---@param since integer
function code.chart(chart, roots, since)
  local queue = {}
  for _, root in ipairs(roots) do
    local is_lasting_table = type(root.value) == "table" and root.name:find "^_G%."
    if may_be_code(root.value) and (is_lasting_table or native.birth(root.value) > since) then
      chart.roots[#chart.roots + 1] = root
      queue[#queue + 1] = root.value
    end
  end
  for i = 1, MOST_CHARTED + #queue do
    local value = queue[i]
    if value == nil then
      break
    elseif not chart.parts[value] then
      chart.parts[value] = parts_of(value, since)
      for _, part in pairs(chart.parts[value]) do
        queue[#queue + 1] = part
      end
    end
  end
end

---@alias runtime.Follow fun(path: string, line: integer): integer?

---Whether `new` is written where `old` was. It decides between two names for one function.
---@param old any
---@param new any
---@param follow runtime.Follow
---@return boolean
local function is_in_same_place(old, new, follow)
  if type(old) ~= "function" then
    return false
  end
  local was, is = debug.getinfo(old, "S"), debug.getinfo(new, "S")
  return was.source == is.source and follow(was.source:sub(2), was.linedefined) == is.linedefined
end

---@param before runtime.Chart
---@param after runtime.Chart
---@param follow runtime.Follow
---@return table<any, any> successors
local function pair(before, after, follow)
  local successors, queue = {}, {}
  local function offer(old, new)
    if type(old) ~= type(new) or rawequal(successors[old], new) then
      return
    end
    local rival = successors[old]
    if not rival then
      queue[#queue + 1] = old
    end
    if not rival or is_in_same_place(old, new, follow) and not is_in_same_place(old, rival, follow) then
      successors[old] = new
    end
  end
  local new_roots = {}
  for _, root in ipairs(after.roots) do
    new_roots[root.name] = root.value
  end
  for _, root in ipairs(before.roots) do
    offer(root.value, new_roots[root.name])
  end
  for _, old in ipairs(queue) do
    local new_parts = after.parts[successors[old]] or {}
    for key, part in pairs(before.parts[old] or {}) do
      offer(part, new_parts[key])
    end
  end
  return successors
end

---Functions, classes and modules are replaced wherever they are held. Any other table may hold
---values from play, so it is replaced only where it serves as a class.
---@param before runtime.Chart
---@param after runtime.Chart
---@param follow runtime.Follow
---@return table<any, any> anywhere
---@return table<any, any> as_class
function code.successors(before, after, follow)
  local as_class = pair(before, after, follow)
  local anywhere = {}
  for old, new in native.raw_next, as_class do
    if type(old) == "function" or before.modules[old] or rawget(old, "__index") ~= nil then
      anywhere[old] = new
    end
  end
  return anywhere, as_class
end

return code
