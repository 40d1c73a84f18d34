local test = require "volley.test"
local volley = require "volley"

local function keys_of(iterator, subject)
  local keys = {}
  for key in iterator, subject do
    keys[#keys + 1] = key
  end
  return keys
end

test("nothing reaches outside the game", function()
  test.equal(keys_of(pairs(os)), { "clock", "date", "difftime", "time" })
  test.equal(keys_of(pairs(io)), { "flush", "stderr", "stdout", "write" })
  test.equal(keys_of(pairs(debug)), { "traceback" })
  test.equal({ string.dump, package.loadlib, ("").dump }, {})
  test.equal(load "return io.open, os.execute, debug.getregistry"(), nil)
  test.ok(select(2, load("\27Lua", "x", "b")):find "binary chunk")
  test.equal({ getmetatable(volley.node {}), getmetatable(volley.vec3()) }, { {}, {} })
  test.fails(function()
    volley.read "../CMakeLists.txt"
  end, "outside the game's folder")
  test.fails(function()
    require "runtime.native"
  end, "module 'runtime.native' not found")
  test.ok(volley.read("sandbox_test.lua"):find "^local test")
end)

test("pairs and next go by value, then by creation", function()
  local big = 1 << 53
  local expected = { -big, -0.5, 1, 2, big, big + 1, "", "a", "a\0", "b", false, true }
  table.insert(expected, print)
  for i = 1, 200 do
    local makers = { coroutine.create, volley.vec3, volley.node, load, table.pack }
    local arguments = { print, { 0, 0, 0 }, {}, "", 0 }
    table.insert(expected, (makers[i % 5 + 1](arguments[i % 5 + 1])))
    if i % 20 == 0 then
      collectgarbage()
    end
  end
  local subject = {}
  for i = 1, #expected do
    subject[expected[i * 100 % #expected + 1]] = true
  end
  for _, keys in ipairs { keys_of(pairs(subject)), keys_of(next, subject) } do
    test.equal(#keys, #expected)
    for i, key in ipairs(keys) do
      test.ok(rawequal(key, expected[i]), "key " .. i)
    end
  end
end)

test("a walk skips what is deleted during it, and sees what was added before it", function()
  for _, walk in ipairs {
    pairs,
    function(subject)
      return next, subject
    end,
  } do
    for _, keys in ipairs { { 1, 2, 3, 4 }, { "a", "b", "c", "d" } } do
      local subject, seen = {}, {}
      for _, key in ipairs(keys) do
        subject[key] = true
      end
      for key in walk(subject) do
        seen[#seen + 1] = key
        subject[key], subject[keys[3]] = nil, nil
      end
      test.equal(seen, { keys[1], keys[2], keys[4] })
      subject.x, subject.y = 1, 2
      test.equal(keys_of(walk(subject)), { "x", "y" })
    end
  end
end)

test("sort is stable, and survives a senseless order", function()
  local items = {}
  for i = 1, 1000 do
    items[i] = { key = math.random(20), place = i }
  end
  table.sort(items, function(a, b)
    return a.key < b.key
  end)
  for i = 2, #items do
    local a, b = items[i - 1], items[i]
    test.ok(a.key < b.key or (a.key == b.key and a.place < b.place))
  end
  local numbers = { 5, 3, 4, 1, 2 }
  table.sort(numbers, function()
    return true
  end)
  table.sort(numbers)
  test.equal(numbers, { 1, 2, 3, 4, 5 })
end)

test("tostring shows no address", function()
  local first, second = {}, {}
  test.equal({ tostring(first), ("%s"):format(second), tostring(first) }, {
    "table: 0x1",
    "table: 0x2",
    "table: 0x1",
  })
end)

test("the calendar follows the game", function()
  volley.wait(61)
  test.equal(os.date "%Y-%m-%d %H:%M:%S", "2000-01-01 00:01:01")
  test.equal(os.time { year = 2024, month = 2, day = 29, hour = 0 }, 1709164800)
end)

test("finalizers and loaded chunks still work", function()
  local finalized = {}
  local class = {
    __gc = function(self)
      finalized[#finalized + 1] = self.name
    end,
  }
  test.equal(getmetatable(setmetatable({ name = "x" }, class)), class)
  collectgarbage()
  collectgarbage()
  test.equal(finalized, { "x" })
  test.equal({ load "return _G"(), load("return x", "x", "t", { x = 5 })() }, { _G, 5 })
end)
