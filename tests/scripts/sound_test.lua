local volley = require "volley"
local test = require "volley.test"

test("WAV and Ogg load and play with no audio device", function()
  for _, file in ipairs { "sounds/bang.wav", "sounds/bang.ogg" } do
    local sound = volley.sound { file = file }
    test.near(sound.duration, 0.25)
    sound:play()
    sound:play { volume = 0.5, position = { 1, 2, 3 } }
    test.equal(sound.play_count, 2)
  end
end)

test("bad input is named, and the sound keeps its file", function()
  test.fails(function() volley.sound {} end, "file")
  test.fails(function() volley.sound { file = "sounds/none.wav" } end, "sounds/none.wav")
  local sound = volley.sound { file = "sounds/bang.wav" }
  test.fails(function() sound.file = "sound_test.lua" end, "WAV or Ogg")
  test.fails(function() sound.volume = 2 end, "volume must be")
  test.near(sound.duration, 0.25)
end)
