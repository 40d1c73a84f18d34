local test = require "volley.test"

test("a list with holes and fields has the length that its contents give", function()
  for _ = 1, 200 do
    local churned, fields = { a = 1, b = 2 }, { "a", "b", "c", {}, {} }
    for _ = 1, 40 do
      local key = math.random(2) == 1 and fields[math.random(5)] or math.random(9)
      churned[key] = math.random(3) > 1 or nil
    end
    local rebuilt = { x = 1, y = 2 }
    for i = 9, 1, -1 do
      rebuilt[i] = churned[i]
    end
    local length = #churned
    test.equal(length, #rebuilt)
    test.ok((length == 0 or churned[length]) and not churned[length + 1], "it is a border")
  end
end)

test("plain lists and packed values keep Lua's own length", function()
  test.equal(#{ 1, nil, 3 }, 3)
  test.equal(select("#", table.unpack(table.pack(nil, nil, 3))), 3)
end)

test("the greatest index does not wrap round", function()
  local sparse = { a = 1, b = 2, [math.maxinteger] = true }
  for bits = 0, 62 do
    sparse[1 << bits] = true
  end
  test.ok(sparse[#sparse], "it is a border")
end)
