-- Runs the top level, the first time and after each save. The host has taken a snapshot, and
-- restores it if this raises an error.

local Declarations = require "runtime.declarations"
local code = require "runtime.code"
local lines = require "runtime.lines"
local merge = require "runtime.merge"
local modules = require "runtime.modules"
local native = require "runtime.native"
local volley = require "volley"

local G = native.globals

---All that is remembered of one run of the top level.
---@class runtime.Run
---@field declarations runtime.Declarations
---@field texts table<string, string>
---@field sources table<string, string[]>
---@field chart runtime.Chart
---@field roots { name: string, value: any }[] Those not yet charted.
---@field tasks volley.Object[]
---@field settings string[] The fields of `volley` that it set.
---@field defaults table<any, any[]> What each `volley.state` wrote under each key.
---@field functions table<string, function> The global functions that it defined.
---@field late_modules string[] Those first required during play.
---@field sets_update boolean

local loader = {}

---@type runtime.Run?
local latest

local is_loading = false

---@type table<string, any>
local standard_globals = {}
for name, value in next, G do
  standard_globals[name] = value
end

---@param run runtime.Run
---@param name string
---@param value any
local function add_root(run, name, value)
  run.roots[#run.roots + 1] = { name = name, value = value }
end

---@param run runtime.Run
---@param old_defaults table<any, any[]>
---@return runtime.Hooks
local function hooks_for(run, old_defaults)
  local declarations = run.declarations
  return {
    declare = function(kind, options)
      return declarations:declare(kind, options, run.sources)
    end,
    assigned = function(object, field)
      declarations:note_assignment(object, field)
    end,
    setting = function(name)
      run.settings[#run.settings + 1] = name
    end,
    task = function(task)
      run.tasks[#run.tasks + 1] = task
    end,
    state = function(defaults)
      for key, value in next, defaults do
        local written = run.defaults[key] or {}
        run.defaults[key] = written
        written[#written + 1] = merge.copy(value)
        add_root(run, ("state.%s#%d"):format(key, #written), value)
        merge.entry(volley.state, key, (old_defaults[key] or {})[#written], value, declarations.doubts)
      end
    end,
  }
end

---Runs `body` as top-level code of that run.
---@param run runtime.Run
---@param hooks runtime.Hooks
---@param is_reload boolean
---@param body fun(): any
---@return any
local function as_top_level(run, hooks, is_reload, body)
  local since = native.birth {}
  local _ <close> = setmetatable({}, {
    __close = function()
      is_loading = false
      native.end_loading()
    end,
  })
  is_loading = true
  native.begin_loading(hooks, is_reload)
  local result = body()
  add_root(run, "volley.update", volley.update)
  for name, value in next, G do
    if type(name) == "string" and not rawequal(value, standard_globals[name]) then
      add_root(run, "_G." .. name, value)
      run.functions[name] = type(value) == "function" and native.birth(value) > since and value
        or run.functions[name]
    end
  end
  code.chart(run.chart, run.roots, since)
  run.roots = {}
  return result
end

---@param run runtime.Run
---@param previous runtime.Run?
---@param on_edit? fun(path: string) Needed if there is a previous run.
---@return runtime.Observer
local function observer_for(run, previous, on_edit)
  local function run_module(name, body)
    local value = body()
    add_root(run, "require " .. name, value)
    if type(value) == "table" then
      run.chart.modules[value] = true
    end
    return value
  end
  return {
    source = function(path, text)
      local is_unchanged = previous and previous.texts[path] == text
      run.texts[path] = text
      run.sources[path] = previous and is_unchanged and previous.sources[path] or lines.split(text)
      if previous and previous.texts[path] and not is_unchanged then
        assert(on_edit)(path)
      end
    end,
    locals = function(path, locals)
      for _, variable in ipairs(is_loading and locals or {}) do
        add_root(run, path .. " " .. variable.name, variable.value)
      end
    end,
    module = function(name, body)
      if is_loading then
        return run_module(name, body)
      end
      run.late_modules[#run.late_modules + 1] = name
      return as_top_level(run, hooks_for(run, {}), false, function()
        return run_module(name, body)
      end)
    end,
  }
end

---Undoes what the last run did that the next will do again, if it still wants it.
---@param previous runtime.Run
local function retract(previous)
  for _, task in ipairs(previous.tasks) do
    task:destroy()
  end
  for _, name in ipairs(previous.settings) do
    volley[name] = nil
  end
  if previous.sets_update then
    rawset(volley, "update", nil)
  end
  for name, defined in pairs(previous.functions) do
    if rawget(G, name) == defined then
      rawset(G, name, standard_globals[name])
    end
  end
  debug.setmetatable(G, nil)
end

---@param run runtime.Run
---@param previous runtime.Run?
local function run_scripts(run, previous)
  modules.run_file(native.script, table.unpack(native.args))
  for _, name in ipairs(previous and previous.late_modules or {}) do
    if not G.package.loaded[name] and modules.find(name) then
      run.late_modules[#run.late_modules + 1] = name
      modules.require(name)
    end
  end
  run.sets_update = volley.update ~= nil
end

---A plan must outlast a rollback, so the host keeps it as text.
---@param plan runtime.Plan
---@return string
local function encode(plan)
  local parts = { "plan" }
  for new, old in pairs(plan) do
    parts[#parts + 1] = new .. "=" .. old
  end
  return table.concat(parts, " ")
end

---@param text string
---@return runtime.Plan
local function decode(text)
  local plan = {}
  for new, old in text:gmatch "(%d+)=(%d+)" do
    plan[tonumber(new)] = tonumber(old)
  end
  return plan
end

---@param run runtime.Run
---@param previous runtime.Run
---@param follow runtime.Follow
local function hand_over(run, previous, follow)
  for key in pairs(previous.defaults) do
    if not run.defaults[key] then
      volley.state[key] = nil
    end
  end
  local anywhere, as_class = code.successors(previous.chart, run.chart, follow)
  merge.settle(run.declarations.doubts, anywhere)
  run.declarations:finish()
  native.replace(anywhere, as_class)
end

---@param previous runtime.Run?
---@param plan string?
---@param saved string[]
---@return runtime.Run
local function new_run(previous, plan, saved)
  local has_new_assets = false
  for _, path in ipairs(saved) do
    has_new_assets = native.expire_assets(path) or has_new_assets
  end
  local olds = previous and previous.declarations
  return {
    declarations = Declarations.new(olds, plan and decode(plan), has_new_assets),
    texts = {},
    sources = {},
    chart = code.empty_chart(),
    roots = {},
    tasks = {},
    settings = {},
    defaults = {},
    functions = {},
    late_modules = {},
    sets_update = false,
  }
end

---@param plan string? What an earlier try returned.
---@param saved string[] The files that have changed.
---@return string? plan If the declarations should have been matched otherwise.
function loader.load(plan, saved)
  local previous = latest
  local run = new_run(previous, plan, saved)
  local moves = {}
  local function follow(path, line)
    if moves[path] then
      return moves[path][line]
    end
    return line
  end
  modules.observer = observer_for(run, previous, function(path)
    moves[path] = lines.follow(assert(previous).sources[path], run.sources[path])
    run.declarations:relocate(follow)
  end)
  modules.forget()
  if previous then
    run.declarations:relocate(follow)
    retract(previous)
  end
  as_top_level(run, hooks_for(run, previous and previous.defaults or {}), previous ~= nil, function()
    run_scripts(run, previous)
  end)

  local better = run.declarations:better_plan()
  if better then
    return encode(better)
  end
  latest = run
  modules.observer = observer_for(run)
  if previous then
    hand_over(run, previous, follow)
  else
    run.declarations:finish()
  end
  if run.declarations.has_new_assets then
    native.refresh_assets()
  end
end

---Nil for an object that was made in play.
---@param object volley.Object
---@return runtime.Declaration?
function loader.declaration_of(object)
  return latest and latest.declarations.by_object[object]
end

---All of them, in order, with those whose objects are dead.
---@return runtime.Declaration[]
function loader.declarations()
  return latest and latest.declarations.list or {}
end

---The exact bytes of a script that is running.
---@param path string
---@return string?
function loader.text_of(path)
  return latest and latest.texts[path]
end

return loader
