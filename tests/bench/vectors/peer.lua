-- Vectors as Lua 5.4 tables, with no checks, no constructor call and a scalar on the right only.
local setmetatable = setmetatable
local Vector = {}

function Vector.__add(a, b)
  return setmetatable({ x = a.x + b.x, y = a.y + b.y, z = a.z + b.z }, Vector)
end

function Vector.__mul(a, scale)
  return setmetatable({ x = a.x * scale, y = a.y * scale, z = a.z * scale }, Vector)
end

collectgarbage(arg[1])
require "loop"(function(x, y, z)
  return setmetatable({ x = x, y = y, z = z }, Vector)
end)
