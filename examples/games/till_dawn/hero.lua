-- The knight, whom the player steers.

local clearing = require("clearing")

local SPEED = 5.5
local DASH_SPEED = 17
local REACH = 2.3

---@class Hero: Component
local Hero = component("hero", {
    hearts = field.integer(5),
    embers = field.integer(0), -- Those that he carries.
    fed = field.integer(0), -- Every eighth that he gives to the fire heals him.
    dash = vec3(),
    attack_wait = 0, -- These four count seconds down to 0.
    dash_wait = 0,
    feed_wait = 0,
    safe = 0,
})

---@param seconds number
function Hero:tick(seconds)
    for _, timer in ipairs({ "attack_wait", "dash_wait", "feed_wait", "safe" }) do
        self[timer] = math.max(self[timer] - seconds, 0)
    end
    self.object.model.tint = self.safe % 0.2 > 0.1 and vec4(3, 1.5, 1.5, 1) or vec4(1)
    world.get("satchel").emitter.rate = 12 * math.min(self.embers, 8)
    if not world.get("clearing").night.is_running then
        self.object.character.velocity = vec3()
        return
    end

    self:move(camera.direction(input.vector("left", "right", "down", "up")), seconds)
    if input.held("attack") and self.attack_wait == 0 then
        self.attack_wait = 0.38
        start(self.attack, self)
    end
    if self.embers > 0 and self.feed_wait == 0 and self.object.transform.position:length() < 2.8 then
        self:feed_the_fire()
    end
end

function Hero:feed_the_fire()
    self.embers, self.fed, self.feed_wait = self.embers - 1, self.fed + 1, 0.09
    world.get("fire"):send("fed")
    world.broadcast("scored", { points = 25 })
    sound.play("feed", { pitch = 0.8 + 0.6 * world.get("fire").fire.fuel })
    if self.fed % 8 == 0 then
        self:heal()
    end
end

function Hero:heal()
    if self.hearts < 5 then
        self.hearts = self.hearts + 1
        sound.play("heal")
        particles.burst(self.object.transform.position, 24, { color = vec4(4, 0.5, 0.8, 1), shape_size = 1, speed = 2 })
    end
end

---@param way vec3
---@param seconds number
function Hero:move(way, seconds)
    local position = self.object.transform.position
    if input.pressed("dash") and self.dash_wait == 0 then
        self.dash = (way:length() > 0 and way:normalized() or self:front()) * DASH_SPEED
        self.dash_wait = 0.8
        sound.play("dash")
        particles.burst(position, 8, { preset = "smoke", size = 0.9, lifetime = 0.6, spread = 1.5 })
    end
    self.dash = self.dash:move_towards(vec3(), 45 * seconds)

    local velocity = self:is_dashing() and self.dash or way * SPEED * (self.attack_wait > 0.15 and 0.6 or 1)
    local goal = (position:with_y(0) + velocity * seconds):limited(clearing.radius)
    self.object.character.velocity = (goal - position:with_y(0)) / seconds
    self.object.character.turn_rate = self.attack_wait > 0.15 and 0 or 18
end

---@return vec3
function Hero:front()
    return self.object.transform.rotation * vec3(0, 0, 1)
end

---@return boolean
function Hero:is_dashing()
    return self.dash:length() > SPEED
end

---Returns the monsters and the kegs that are this near, the nearest first.
---@param reach number
---@return { object: Object, way: vec3 }[]
function Hero:targets(reach)
    local found = {}
    for _, kind in ipairs({ "monster", "keg" }) do
        for object in world.each(kind) do
            local way = (object.transform.position - self.object.transform.position):with_y(0)
            if way:length() < reach then
                found[#found + 1] = { object = object, way = way }
            end
        end
    end
    table.sort(found, function(one, other)
        return one.way:length() < other.way:length()
    end)
    return found
end

---Turns to the nearest foe, and strikes all that are in front once the sword has come down.
function Hero:attack()
    local nearest = self:targets(REACH + 1)[1]
    if nearest and nearest.way:length() > 0.1 then
        self.object.transform.rotation = quat.facing(nearest.way)
    end
    self.object.animation:play_once("Attack", { speed = 2.8, fade = 0.05, layer = 1 })
    sound.play("swing", { pitch_variation = 0.12 })
    wait(0.12)

    local chest, front = self.object.transform.position:with_y(0.9), self:front()
    for step = -4, 4 do
        local way = quat.euler(0, step * 0.28, 0) * front
        local glint = { direction = way, spread = 0.15, speed = 4, lifetime = 0.2, color = vec4(1, 1.6, 3, 1) }
        particles.burst(chest + way * 1.2, 3, glint)
    end
    for _, target in ipairs(self:targets(REACH)) do
        if target.object.alive and target.way:dot(front) > -0.8 then
            target.object:send("hit", { damage = 1, shove = (target.way + front):normalized() * 9 })
            camera.shake(0.07)
        end
    end
end

function Hero:on_hit()
    if self.safe > 0 or self:is_dashing() or self.hearts == 0 then
        return
    end
    self.hearts, self.safe = self.hearts - 1, 1.5
    sound.play("hurt")
    camera.shake(0.35)
    if self.hearts == 0 then
        self.object:add("ragdoll", { velocity = vec3(0, 3, -2) })
        world.broadcast("night_ended", { reason = "You have fallen." })
    end
end

function Hero:on_found_ember()
    self.embers = self.embers + 1
    sound.play("ember", { pitch = 2 ^ (math.min(self.embers, 12) / 12) / 1.5 })
end

Hero.on_wave_began = Hero.heal
