-- The game's states: the title, the night itself, the menus and the ending.

local clearing = require("clearing")
local hud = require("hud")

local GOLD = "#f5be58"

local function apply_settings()
    sound.set_volume("music", settings.get("music", 0.7))
    sound.set_volume("effects", settings.get("effects", 1))
    game.set_fullscreen(settings.get("fullscreen", false))
end

---A button that clicks.
---@param label string
---@return boolean
local function button(label)
    local is_pressed = ui.button(label)
    if is_pressed then
        sound.play("click")
    end
    return is_pressed
end

---Takes the camera slowly round the fire.
---@param angle number
local function circle_the_fire(angle)
    local to_the_left = clearing.point(angle - math.pi / 2, 1.9)
    camera.look(clearing.point(angle, 8.5):with_y(2.7) + to_the_left, to_the_left:with_y(1.2), { glide = 1.5 })
end

---@class Title: GameState
---@field angle number
---@field has_save boolean
local Title = state("title")

function Title:enter()
    apply_settings()
    clearing.reset()
    sound.music("dusk")
    self.angle, self.has_save = 0, game.saved("night") ~= nil
end

---@param seconds number
function Title:frame(seconds)
    self.angle = self.angle + 0.12 * seconds
    circle_the_fire(0.35 * math.sin(self.angle))
    if states.current() ~= "title" then
        return
    end
    draw.text("Till Dawn", 80, 210, { size = 104, color = GOLD, anchor = "bottom_left" })
    draw.text("Slay what comes out of the wood, and feed\nits embers to the fire until the sun is up.", 84, 215)
    ui.panel({ anchor = "left", offset = vec2(68, 70), width = 340, background = false }, function()
        if button("Play") then
            states.replace("playing")
        end
        if self.has_save and button("Continue") then
            game.load("night")
        end
        if button("Options") then
            states.push("options")
        end
        if button("Quit") then
            game.quit()
        end
    end)
    local best = ("Best night: %d"):format(settings.get("best", 0))
    draw.text(best, 84, draw.size().y - 50, { color = GOLD, anchor = "bottom_left" })
end

function Title:on_restored()
    states.replace("playing")
end

---@class Playing: GameState
local Playing = state("playing")

function Playing:enter()
    world.get("clearing").night.is_running = true
    camera.follow(world.get("hero"), { distance = 16, pitch = 0.85, lag = 0.25, glide = 0.8 })
    sound.music("battle")
end

function Playing:tick()
    if input.pressed("pause") or input.interrupted() then
        states.push("paused")
    end
end

function Playing:frame()
    hud.show()
end

---@class Paused: GameState
---@field has_shown? boolean The press that opened it is over.
---@field problem? string
local Paused = state("paused", { pauses = true, overlay = true })

function Paused:frame()
    if states.current() ~= "paused" then
        return
    end
    ui.panel({ title = "Paused", width = 360, modal = true }, function()
        if button("Go on") or ui.back() or input.pressed("pause") and self.has_shown then
            states.pop()
        end
        if button("Options") then
            states.push("options")
        end
        if button("Save and leave") then
            game.save("night")
        end
        if self.problem then
            ui.label(self.problem, { color = "#ff8878" })
        end
    end)
    self.has_shown = true
end

---@param done SaveDoneMessage
function Paused:on_save_done(done)
    self.problem = done.problem
    if not done.problem then
        states.clear()
        states.push("title")
    end
end

---@class Options: GameState
local Options = state("options", { pauses = true, overlay = true })

function Options:frame()
    ui.panel({ title = "Options", width = 680, modal = true }, function()
        settings.set("music", (ui.slider("Music", settings.get("music", 0.7))))
        settings.set("effects", (ui.slider("Effects", settings.get("effects", 1))))
        settings.set("fullscreen", (ui.toggle("Full screen", settings.get("fullscreen", false))))
        ui.key_binders({ "up", "down", "left", "right", "attack", "dash" })
        if button("Back") or ui.back() then
            states.pop()
        end
    end)
    apply_settings()
end

---@class Ending: GameState
---@field result { won: boolean, reason: string, score: integer }
---@field is_best boolean
---@field age number
local Ending = state("ending")

---@param result { won: boolean, reason: string, score: integer }
function Ending:enter(result)
    self.result, self.age = result, 0
    self.is_best = result.score > settings.get("best", 0)
    if self.is_best then
        settings.set("best", result.score)
    end
    sound.music()
    sound.play(result.won and "won" or "lost")
    camera.follow(world.get("hero"), { distance = 11, pitch = 0.55 })
end

---The menu comes late, so that a player who is still striking does not press a button.
---@param seconds number
function Ending:frame(seconds)
    self.age = self.age + seconds
    camera.turn(0.1 * seconds)
    local color = self.result.won and GOLD or "#ff8878"
    draw.text(self.result.won and "Dawn" or "Darkness", draw.size().x / 2, 60, { size = 104, color = color, anchor = "top" })
    if self.age < 1.5 then
        return
    end
    ui.panel({ anchor = "bottom", offset = vec2(0, -20), width = 480 }, function()
        ui.label(self.result.reason, { align = "center" })
        local score = ("%d points%s"):format(self.result.score, self.is_best and ", your best!" or "")
        ui.label(score, { size = 32, color = GOLD, align = "center" })
        ui.row(function()
            if button("Again") then
                clearing.reset()
                states.replace("playing")
            end
            if button("Title") then
                states.replace("title")
            end
        end)
    end)
end
