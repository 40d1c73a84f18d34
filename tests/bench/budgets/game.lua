-- Writes a game of 2,000 lines: 500 declarations, and 300 functions of five lines.
print 'local volley = require "volley"\nlocal rules = {}'
for i = 1, 500 do
  print(("volley.box { position = { %d, 1, %d }, size = { 1, %d, 1 } }"):format(i % 25 * 3, i // 25 * 3, 1 + i % 4))
end
for i = 1, 300 do
  print(("function rules.rule_%d(enemy, dt)\n  enemy.health = enemy.health - %d * dt\n  return enemy.health > 0\nend\n"):format(i, i))
end
print "volley.state { rules = rules }"
print [[
local has_spoken = false
function volley.update()
  if not has_spoken then
    print("running", VERSION)
  end
  has_spoken = true
end]]
