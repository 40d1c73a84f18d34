-- The levels. Redraw one and save: the window says whether it can still be solved.
-- S is the start and G the gold. A switch points at its stem, and the letter beside it names it.

---@class mine_cart.Level
---@field title string
---@field hint string
---@field map string
---@field legend table<string, string|table>

local opens_the_gate = { forward = "alt", backward = "alt", lever = "gate" }

---@type mine_cart.Level[]
return {
  {
    title = "Loops",
    hint = "The arrows show where you will go next",
    legend = { a = "yellow", b = "cyan", c = "pink" },
    map = [[
              a
      +---S---<-----+   +-----+
      |       |     |   |     |
      |       +-----+---v     |
      |             |   |  b  |
      +---<---------+   +--<--+
          |      c         |
          +------>---------+
                 |
                 +-----G
    ]],
  },
  {
    title = "Turning back",
    hint = "Square switches throw themselves, and the plate opens the gate",
    legend = {
      a = "yellow",
      b = { name = "cyan", state = "alt" },
      c = { name = "pink", state = "alt" },
      g = { name = "gate", manual = false },
      r = { name = "orange", manual = false, auto = { forward = "toggle" } },
      p = { name = "plate", auto = opens_the_gate },
    },
    map = [[
        G--+   |
           |   |  a        +--p--+
      +-S-->--->--<--+     |     |
      |    g   c  |  |     |     |
      |           |  |  b  |     |
      |           +--+--<--<-----+
      |              |  |  r
      +--------------+  |
                        +----
    ]],
  },
  {
    title = "Shared levers",
    hint = "One lever works every switch of its colour",
    legend = {
      r = "red",
      g = "green",
      b = "blue",
      B = { name = "remote", lever = "blue", manual = false },
    },
    map = [[
            r       g
      +-S---<-------<---------+
      |     |       |   r     |
      |     |       +---<-----v
      |     |    b      |     |
      |     v---->------+     |
      |     |    |      B     |
      +-----<----<------>-----+
                  g     |
            G----->-----+
                  |
    ]],
  },
}
