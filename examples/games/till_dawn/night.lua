-- The course of the night: its waves, its score and its sky.

local clearing = require("clearing")

local NIGHT_SECONDS = 100

---Each wave lasts an equal part of the night, and sends its packs one after another.
---@type { title: string, packs: table<string, integer>[] }[]
local WAVES = {
    { title = "Something stirs", packs = { { shade = 2 }, { shade = 2 }, { shade = 3 }, { shade = 3 } } },
    { title = "Imps! They want you", packs = { { imp = 3 }, { shade = 3 }, { imp = 4 }, { shade = 4 } } },
    { title = "Midnight", packs = { { brute = 1, shade = 2 }, { imp = 4 }, { shade = 5 }, { shade = 3, imp = 2 } } },
    { title = "The wood is full", packs = { { shade = 6 }, { brute = 1, imp = 3 }, { shade = 5 }, { imp = 5 } } },
    { title = "Hold on!", packs = { { brute = 2, shade = 3 }, { imp = 6 }, { shade = 7 }, { shade = 4, imp = 3 } } },
}
local PACKS = 4 * #WAVES

---@class Night: Component
local Night = component("night", {
    is_running = false,
    share = 0, -- How much of it has passed, from 0 to 1.
    packs = field.integer(0), -- How many have come.
    score = field.integer(0),
    news = "",
    news_age = 0,
})

---A save does not keep a coroutine. This one keeps its place in `packs`, and starts again on loading.
function Night:start()
    start(function()
        while self.packs < PACKS do
            wait_until(function()
                return self.is_running and self.share * PACKS >= self.packs
            end)
            local wave, number = WAVES[self.packs // 4 + 1], self.packs % 4 + 1
            self.packs = self.packs + 1
            if number == 1 then
                self:begin_wave(wave.title)
            end
            self:send_pack(wave.packs[number])
        end
    end)
end

---@param title string
function Night:begin_wave(title)
    self.news, self.news_age = title, 0
    sound.play("horn")
    world.broadcast("wave_began")
    for _ = world.count("keg") + 1, 3 do
        clearing.spawn("keg", clearing.anywhere(3.8, 6):with_y(world.random(6, 10)))
    end
end

---@param pack table<string, integer>
function Night:send_pack(pack)
    local angle = world.random(0, 2 * math.pi)
    for _, kind in ipairs({ "brute", "shade", "imp" }) do
        for _ = 1, pack[kind] or 0 do
            local place = clearing.point(angle + world.random(-0.3, 0.3), world.random(11, 12.5))
            world.spawn_template(kind, place, quat.facing(-place), self.object)
            particles.burst(place, 14, { color = vec4(1.5, 0.3, 3, 1), speed = 3, lifetime = 0.7, shape_size = 1 })
            wait(0.15)
        end
    end
end

---@param seconds number
function Night:tick(seconds)
    self.news_age = self.news_age + seconds
    if self.is_running then
        self.share = math.min(self.share + seconds / NIGHT_SECONDS, 1)
        self:brighten(math.max(self.share - 0.75, 0) * 2)
        if self.share == 1 then
            world.broadcast("night_ended", { won = true, reason = "The sun is up, and the fire still burns." })
        end
    end
end

---Turns the moon into the sun.
---@param dawn number From 0 to 1.
function Night:brighten(dawn)
    local sky = self.object.environment
    sky.sun.color = vec3(0.27, 0.39, 1):lerp(vec3(1, 0.66, 0.4), dawn)
    sky.sun.intensity = math.lerp(0.45, 1.3, dawn)
    sky.ambient.sky = vec3(0.058, 0.08, 0.21):lerp(vec3(0.36, 0.32, 0.42), dawn)
    sky.fog.color = vec3(0.021, 0.032, 0.107):lerp(vec3(0.8, 0.45, 0.32), dawn * dawn)
    sky.sky.horizon, sky.sky.ground = sky.fog.color, sky.fog.color
end

---@param scored ScoredMessage
function Night:on_scored(scored)
    self.score = self.score + (self.is_running and scored.points or 0)
end

---@param ending NightEndedMessage
function Night:on_night_ended(ending)
    if not self.is_running then
        return
    end
    if ending.won then
        self.score = self.score + 200 * world.get("hero").hero.hearts
        for monster in world.each("monster") do
            monster:send("hit", { damage = 99 })
        end
        start(function()
            for step = 1, 120 do
                self:brighten(0.5 + step / 240)
                wait()
            end
        end)
    end
    self.is_running = false
    states.replace("ending", { won = ending.won, reason = ending.reason, score = self.score })
end
