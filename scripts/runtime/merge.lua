-- Reload's rule for tables of values, `volley.state` and an object's `data`: what was rewritten
-- takes effect, what was deleted goes, and the rest keeps its live value.

local merge = {}

---A function that was written both times: whether it is another is known only once old code has
---been paired with new.
---@class runtime.Doubt
---@field live table
---@field key any
---@field old function
---@field new function

---Keeps what was written, since play changes the original.
---@generic T
---@param value T
---@param copies? table
---@return T
function merge.copy(value, copies)
  if type(value) ~= "table" then
    return value
  end
  copies = copies or {}
  if not copies[value] then
    local copy = {}
    copies[value] = copy
    for key, item in next, value do
      copy[key] = merge.copy(item, copies)
    end
  end
  return copies[value]
end

---@param old any
---@param new any
---@param seen table<table, true>
---@return boolean
local function is_same(old, new, seen)
  if type(old) ~= "table" or type(new) ~= "table" then
    local are_code = type(old) == "function" and type(new) == "function"
    return are_code or old == new or (old ~= old and new ~= new)
  elseif seen[old] then
    return true
  end
  seen[old] = true
  for key, item in next, old do
    if not is_same(item, rawget(new, key), seen) then
      return false
    end
  end
  for key in next, new do
    if old[key] == nil then
      return false
    end
  end
  return true
end

---A list of plain values, such as an inventory, is one value.
---@param value table
---@return boolean
local function is_plain_list(value)
  local count = 0
  for _, item in next, value do
    if type(item) == "table" or type(item) == "function" then
      return false
    end
    count = count + 1
  end
  return count > 0 and count == rawlen(value)
end

---@param live table
---@param key any
---@param old any What was written last time.
---@param new any
---@param doubts runtime.Doubt[]
---@param seen? table<table, true>
function merge.entry(live, key, old, new, doubts, seen)
  local current = rawget(live, key)
  local are_tables = type(new) == "table" and type(current) == "table"
  if are_tables and (old == nil or type(old) == "table") and not is_plain_list(new) then
    merge.tables(current, old or {}, new, doubts, seen)
  elseif type(old) == "function" and type(new) == "function" then
    doubts[#doubts + 1] = { live = live, key = key, old = old, new = new }
  elseif not is_same(old, new, {}) then
    rawset(live, key, new)
  end
end

---@param live table
---@param old table
---@param new table
---@param doubts runtime.Doubt[]
---@param seen? table<table, true>
function merge.tables(live, old, new, doubts, seen)
  seen = seen or {}
  if seen[new] or rawequal(live, new) then
    return
  end
  seen[new] = true
  for key, item in next, new do
    merge.entry(live, key, old[key], item, doubts, seen)
  end
  for key in next, old do
    if rawget(new, key) == nil then
      rawset(live, key, nil)
    end
  end
end

---@param doubts runtime.Doubt[]
---@param successors table<any, any>
function merge.settle(doubts, successors)
  for _, doubt in ipairs(doubts) do
    if (successors[doubt.old] or doubt.old) ~= doubt.new then
      rawset(doubt.live, doubt.key, doubt.new)
    end
  end
end

return merge
