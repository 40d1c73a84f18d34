-- `volley test`: the library that test files require as "volley.test", and what the host calls to
-- list a file's tests and to run one.

local volley = require "volley"

---@class runtime.TestOptions
---@field tick_rate? number Hz.
---@field seed? integer
---@field timeout? number Seconds of ticks after which it fails; 120 by default.

---@alias runtime.TestCase { name: string, options: runtime.TestOptions, body: fun() }

---@type runtime.TestCase[]
local cases = {}

local is_running = false

local LIMITS = { tick_rate = { 1, 10000 }, seed = { 0, 2 ^ 53 }, timeout = { 0, math.huge } }

---@class volley.test
---@overload fun(name: string, options: runtime.TestOptions|fun(), body?: fun())
local test = {}

---@param name string
---@param options runtime.TestOptions|fun()
---@param body? fun()
local function declare(_, name, options, body)
  if is_running then
    error "test: a test cannot be declared inside another; declare each at the top level"
  elseif body == nil then
    options, body = {}, options --[[@as fun()]]
  end
  if type(name) ~= "string" or type(options) ~= "table" or type(body) ~= "function" then
    error "test: expected a name, perhaps a table of options, and a function"
  end
  for key, value in pairs(options) do
    local limits = LIMITS[key]
    if not limits then
      error(("test: %s is an unknown option (there are seed, tick_rate, timeout)"):format(key))
    end
    local is_within = type(value) == "number" and value >= limits[1] and value <= limits[2]
    if not is_within then
      error(("test: %s must be from %g to %g, not %s"):format(key, limits[1], limits[2], value))
    end
  end
  cases[#cases + 1] = { name = name, options = options, body = body }
end

---@param value any
---@param depth? integer
---@return string
local function show(value, depth)
  if type(value) == "string" then
    return ("%q"):format(value)
  elseif math.type(value) == "float" then
    return ("%.17g"):format(value)
  elseif type(value) ~= "table" or (depth or 0) > 2 then
    return tostring(value)
  end
  local parts = {}
  for key, item in pairs(value) do
    local is_listed = key == #parts + 1
    parts[#parts + 1] = (is_listed and "" or tostring(key) .. " = ") .. show(item, (depth or 0) + 1)
  end
  return "{ " .. table.concat(parts, ", ") .. " }"
end

---@param message string?
---@param format string
---@param ... any
local function fail(message, format, ...)
  error((message and message .. ": " or "") .. format:format(...))
end

---@param a any
---@param b any
---@param met table<table, table> The pairs being compared, so that cycles end.
---@return boolean
local function are_equal(a, b, met)
  if a == b or type(a) ~= "table" or type(b) ~= "table" or met[a] == b then
    return a == b or (b ~= nil and met[a] == b)
  end
  met[a] = b
  for key, item in pairs(a) do
    if not are_equal(item, b[key], met) then
      return false
    end
  end
  for key in pairs(b) do
    if a[key] == nil then
      return false
    end
  end
  return true
end

---Fails unless the value is true or like it.
---@generic T
---@param value T
---@param message? string
---@return T
function test.ok(value, message)
  if not value then
    fail(message, "expected a true value, got %s", show(value))
  end
  return value
end

---Fails unless the two are equal; tables are compared by their contents.
---@param actual any
---@param expected any
---@param message? string
function test.equal(actual, expected, message)
  if not are_equal(actual, expected, {}) then
    fail(message, "expected %s, got %s", show(expected), show(actual))
  end
end

---Fails unless two numbers, or two vectors, are within the tolerance of each other.
---@param actual number|volley.Vector
---@param expected number|volley.Vector
---@param tolerance? number 0.001 by default.
---@param message? string
function test.near(actual, expected, tolerance, message)
  local distance = math.huge
  if type(actual) == "number" and type(expected) == "number" then
    distance = actual == expected and 0 or math.abs(actual - expected)
  elseif actual ~= nil and type(actual) ~= "number" and type(expected) ~= "number" then
    distance = volley.vec3(actual):distance(expected)
  end
  local is_near = distance <= (tolerance or 1e-3)
  if not is_near then
    fail(message, "expected %s within %g, got %s", show(expected), tolerance or 1e-3, show(actual))
  end
end

---Fails unless the function raises an error whose message holds this text.
---@param body fun()
---@param text? string
---@return string message
function test.fails(body, text)
  local succeeded, message = pcall(body)
  if succeeded then
    fail(nil, "expected an error, but there was none")
  elseif not tostring(message):find(text or "", 1, true) then
    fail(nil, "expected an error that says %s, got %s", show(text), show(message))
  end
  return tostring(message)
end

---Waits this many ticks.
---@param count integer
function test.ticks(count)
  for _ = 1, count do
    volley.wait()
  end
end

---Presses a key for one tick, and waits until the game has seen it come up again.
---@param key string
function test.tap(key)
  volley.input.press(key)
  volley.wait()
  volley.input.release(key)
  volley.wait()
end

---Waits until the condition holds, and fails if it does not within that many seconds.
---@param seconds number
---@param condition fun(): any
---@param message? string
---@return number waited
function test.within(seconds, condition, message)
  local start = volley.now
  local holds = condition()
  while not holds and volley.time - start <= seconds - 1e-9 do
    volley.wait()
    holds = condition()
  end
  -- The condition may itself have waited.
  if not holds or volley.now - start > seconds + volley.dt then
    fail(message, "it did not happen within %g s", seconds)
  end
  return volley.now - start
end

local testing = { library = setmetatable(test --[[@as table]], { __call = declare }) }

---@return string lines For each test: its tick rate, seed and name. -1 is the default.
function testing.list()
  local rows = {}
  for i, case in ipairs(cases) do
    local options, name = case.options, case.name:gsub("%c", " ")
    rows[i] = ("%.17g %.17g %s\n"):format(options.tick_rate or -1, options.seed or -1, name)
  end
  return table.concat(rows)
end

---@type { case: runtime.TestCase, task: volley.task, has_passed: boolean, tick_length: number }
local current

---Starts a test, before the first tick.
---@param listed string Its number, a space and its name.
function testing.start(listed)
  local number, name = listed:match "^(%d+) (.*)$"
  local case = cases[tonumber(number)]
  if not case or case.name:gsub("%c", " ") ~= name then
    error("the file declares other tests at this seed or tick rate", 0)
  end
  is_running = true
  current = { case = case, tick_length = volley.dt > 0 and volley.dt / volley.time_scale or 1 / 60 }
  current.task = volley.task(function()
    case.body()
    current.has_passed = true
  end)
end

---@param ending? string How the game has ended, if it has.
---@return string status "running", "passed", or why it has failed.
function testing.status(ending)
  local timeout = current.case.options.timeout or 120
  local failure
  if current.has_passed then
    return "passed"
  elseif ending then
    failure = ("the game %s before the test's end"):format(ending)
  elseif not current.task.alive then
    failure = "the test was cancelled before its end"
  elseif volley.tick * current.tick_length > timeout then
    failure = ("the test did not end within %g s; a longer one takes a timeout"):format(timeout)
  else
    return "running"
  end
  local place = debug.getinfo(current.case.body, "S")
  return ("%s:%d: %s"):format(place.source:sub(2), place.linedefined, failure)
end

return testing
