-- Till Dawn. Monsters come out of the wood to put out your fire. Each that you slay drops embers,
-- which keep it burning. Run it with `play examples/games/till_dawn`.

game.set_name("Till Dawn")

input.action("up", { "W", "Up", "Left Stick Up" })
input.action("down", { "S", "Down", "Left Stick Down" })
input.action("left", { "A", "Left", "Left Stick Left" })
input.action("right", { "D", "Right", "Left Stick Right" })
input.action("attack", { "Space", "Left Mouse", "Pad A" })
input.action("dash", { "Left Shift", "Right Mouse", "Pad B" })
input.action("pause", { "Escape", "P", "Pad Start" })

message("hit", { damage = 1, shove = vec3() })
message("night_ended", { won = false, reason = "" })
message("scored", { points = field.integer(0) })
message("fed", {})
message("found_ember", {})
message("wave_began", {})

require("sounds")
require("fire")
require("hero")
require("kegs")
require("monsters")
require("night")
require("screens")

states.push("title")
