-- The fire, and the embers that feed it.

local BURN_RATE = 0.026 -- The share of a full fire that burns in a second.
local EMBER_FUEL = 0.04

---@class Fire: Component
local Fire = component("fire", { fuel = field.number(0.8, { min = 0, max = 1 }) })

---@param amount number
function Fire:add_fuel(amount)
    self.fuel = math.clamp(self.fuel + amount, 0, 1)
end

---@param seconds number
function Fire:tick(seconds)
    if world.get("clearing").night.is_running then
        self:add_fuel(-BURN_RATE * seconds)
        if self.fuel == 0 then
            world.broadcast("night_ended", { reason = "The fire has gone out." })
        end
    end
    local flames = world.get("flames")
    flames.transform.scale = vec3(0.5 + 1.7 * self.fuel)
    flames.emitter.emitting = self.fuel > 0
    world.get("firelight").light.intensity = 36 * math.sqrt(self.fuel)
end

---@param hit HitMessage
function Fire:on_hit(hit)
    self:add_fuel(-0.04 * hit.damage)
    sound.play("hiss", { at = vec3(), pitch_variation = 0.1 })
    particles.burst(vec3(0, 0.8, 0), 6, { preset = "smoke", lifetime = 1.5 })
end

function Fire:on_fed()
    self:add_fuel(EMBER_FUEL)
    particles.burst(vec3(0, 0.8, 0), 16, { preset = "sparks", size = 0.07 })
end

---@class Ember: Component
local Ember = component("ember", { velocity = vec3(), age = 0 })

---It hops out of its monster, lies glowing for a while, and flies to the hero once he is near.
---@param seconds number
function Ember:tick(seconds)
    local transform, hero = self.object.transform, world.get("hero")
    local to_hero = hero.transform.position:with_y(0.9) - transform.position
    self.age = self.age + seconds
    if self.age > 0.4 and to_hero:length() < 3 then
        self.velocity = self.velocity:move_towards(to_hero:normalized() * 13, 70 * seconds)
    elseif transform.position.y > 0.35 or self.velocity.y > 0 then
        self.velocity = self.velocity - vec3(0, 16 * seconds, 0)
    else
        self.velocity = vec3()
    end
    transform.position = transform.position + self.velocity * seconds
    transform.scale = vec3(math.clamp((15 - self.age) / 3, 0.1, 1))

    if self.age > 0.4 and to_hero:length() < 0.6 then
        hero:send("found_ember")
        self.object:kill()
    elseif self.age > 15 then
        self.object:kill()
    end
end
