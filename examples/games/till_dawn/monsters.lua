-- What comes out of the wood. Shades and brutes go for the fire, and imps for the hero.

local clearing = require("clearing")

---@class Monster: Component
local Monster = component("monster", {
    health = 2,
    damage = 1, -- To the fire. The hero loses one heart to any bite.
    reach = 1.4,
    wind_up = 0.6, -- The seconds for which it glows before it bites.
    sight = 2.2, -- It turns on a hero who is this near.
    embers = field.integer(1), -- How many it drops.
    is_steady = false, -- A blow does not throw it back.
    shove = vec3(), -- The velocity that the last blow has left it with.
})

template("shade", {
    prefab = "prefabs/monster.json",
    monster = {},
    transform = { scale = vary.between(0.9, 1.1) },
    nav_agent = { speed = vary.between(1.7, 2.3) },
    overrides = { body = { primitive = { color = vary.choice({ "#6a48c0", "#5450c4", "#8446b4" }) } } },
})

template("imp", {
    base = "shade",
    monster = { health = 1, reach = 1.1, sight = 100, embers = vary.choice({ 0, 1 }) },
    transform = { scale = vary.between(0.6, 0.7) },
    character = { radius = 0.28 },
    nav_agent = { speed = vary.between(3.4, 4.2) },
    overrides = { body = { primitive = { color = "#e04858" } } },
})

template("brute", {
    base = "shade",
    monster = { health = 6, damage = 2, reach = 2.1, wind_up = 1.1, embers = 5, is_steady = true },
    transform = { scale = 1.9 },
    character = { radius = 0.7, height = 2.2 },
    nav_agent = { speed = 1.4 },
    overrides = { body = { primitive = { color = "#2f8a84" } } },
})

---@param self Object
---@param other Object
---@return number
local function distance(self, other)
    return self.transform.position:distance(other.transform.position)
end

---Returns a branch that walks up to something, rears, and bites if that is still within reach.
---@param name string
---@param radius number How large the prey is.
---@return BehaviorNode
local function hunt(name, radius)
    ---@param self Object
    local function is_in_reach(self)
        return distance(self, world.get(name)) < self.monster.reach + radius
    end
    local rear_up = bt.action("rear up", function(self, _, elapsed, is_first)
        if is_first then
            self.transform.rotation = quat.facing((world.get(name).transform.position - self.transform.position):with_y(0))
            sound.play("growl", { at = self.transform.position, pitch = 1.4 / self.transform.scale.x, volume = 0.6 })
        end
        self.monster:glow(vec3(2, 0.2, 0.1) * elapsed)
        return elapsed < self.monster.wind_up and "running" or "success"
    end, function(self)
        self.monster:glow(vec3())
    end)
    local bite = bt.instant("bite", function(self)
        self.monster:glow(vec3())
        self.character.jump = 0.25
        if is_in_reach(self) then
            world.get(name):send("hit", { damage = self.monster.damage })
        end
    end)
    local walk = bt.go_to(function(self)
        local prey = world.get(name).transform.position
        return prey + (self.transform.position - prey):limited(radius + 0.5)
    end)
    local walk_up = bt.priority({ bt.condition("is in reach", is_in_reach), walk })
    return bt.sequence({ walk_up, rear_up, bite, bt.wait(0.5, 0.9) })
end

local reel = bt.action("reel", function(self, seconds)
    local monster = self.monster
    monster.shove = monster.shove:move_towards(vec3(), 28 * seconds)
    monster:glow(vec3(0.25) * monster.shove:length())
    self.nav_agent.velocity, self.character.velocity = vec3(), monster.shove
    return monster.shove:length() > 0 and "running" or "success"
end)

behavior_tree(
    "monster",
    bt.priority({
        bt.guard("is hit", function(self)
            return self.monster.shove:length() > 0
        end, reel),
        bt.condition("has won", function()
            return not world.get("clearing").night.is_running
        end),
        bt.guard("sees the hero", function(self)
            return distance(self, world.get("hero")) < math.max(self.monster.sight, self.monster.reach + 0.5)
        end, hunt("hero", 0)),
        hunt("fire", 0.8),
    })
)

---@return Object
function Monster:body()
    return assert(self.object:part("body"))
end

---@param color vec3
function Monster:glow(color)
    self:body().primitive.emissive = color
end

---It hops as it goes.
function Monster:tick()
    local hop = math.abs(math.sin(world.time() * 3 * self.object.nav_agent.speed + self.object.id))
    local transform = self:body().transform
    transform.position = vec3(0, 0.5 + 0.25 * hop, 0)
    transform.scale = vec3(1.08 - 0.12 * hop, 0.88 + 0.2 * hop, 1.08 - 0.12 * hop)
    if self.object.transform.position.y < -2 then
        self.object:kill() -- It has been thrown out of the world.
    end
end

---@param hit HitMessage
function Monster:on_hit(hit)
    local heart, size = self:body():world_position(), self.object.transform.scale.x
    self.health = self.health - hit.damage
    sound.play("hit", { at = heart, pitch_variation = 0.1 })
    particles.burst(heart, 14, { preset = "sparks", direction = hit.shove:with_y(6), size = 0.07 })
    if self.health > 0 then
        self.shove = self.is_steady and vec3() or hit.shove
        return
    end

    local color = self:body().primitive.color
    sound.play("pop", { at = heart, pitch = 1 / size, pitch_variation = 0.1 })
    particles.burst(heart, 26, {
        color = (color * 3):with_w(1),
        size = vec2(0.2, 0.5) * size,
        speed = vec2(2, 7),
        spread = 3.14,
        drag = 4,
        lifetime = vec2(0.4, 0.8),
    })
    for _ = 1, self.embers do
        clearing.spawn("ember", heart).ember.velocity = clearing.anywhere(0.5, 2.5):with_y(5)
    end
    world.broadcast("scored", { points = 50 + 50 * self.embers })
    self.object:kill()
end
