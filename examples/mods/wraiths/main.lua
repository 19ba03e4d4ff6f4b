-- A sample mod for the adventure. It adds a monster, and the calls of quests/wraiths.json.
-- `adventure --mods examples/mods --annotations FILE` writes the types that this file uses.

---What a wraith has beside the components of any monster.
---@class Wraith
---@field flit_distance number The most metres by which it flits away.

component("wraith", { flit_distance = 5.0 })

-- Each wraith is a warlock with these changes. Each `vary` is drawn anew for each one.
template("wraith", {
    prefab = "monsters/warlock.json",
    wraith = { flit_distance = vary.between(4, 6) },
    quest_enemy = "wraith",
    behavior_tree = "wraith",
    transform = { scale = vary.times(1.0, 1.2) },
    fighter = { most_health = vary.integer(18, 26), blow = "wraiths/frost.json" },
    costume = { colors = { vec3(0.6, 0.9, 1), vec3(0.45, 0.8, 1), vec3(0.1, 0.3, 0.6), vec3(1) } },
    glow = { color = vec3(0.2, 0.7, 1.4) },
    overrides = { head = { model = { asset = "art/skeleton_head" } } },
})

---Returns where the hero is whom the game has given it as prey, if there is one.
---@param self Object
---@return vec3?
local function prey_of(self)
    local prey = self.monster.prey
    return prey and prey:world_position()
end

---Makes a test of whether the prey is that near.
---@param metres number
---@return fun(self: Object): boolean
local function prey_within(metres)
    return function(self)
        local prey = prey_of(self)
        return prey ~= nil and prey:distance(self:world_position()) < metres
    end
end

---@param self Object
local function flit(self)
    local here = self:world_position()
    world.spawn("wraiths/mist.json", here + vec3(0, 1, 0))
    self:teleport(navigation.random_point(here, self.wraith.flit_distance) or here)
end

---@param self Object
local function cast(self)
    self.fighter:face(prey_of(self) or self:world_position())
    self.fighter:swing()
end

behavior_tree("wraith", bt.priority({
    bt.cooldown(6, bt.sequence({ bt.condition("cornered", prey_within(2)), bt.instant("flit", flit) })),
    bt.sequence({ bt.condition("in range", prey_within(7)), bt.instant("cast", cast), bt.wait(1.5, 2.5) }),
    bt.go_to(prey_of),
    bt.go_to(function(self) return self.monster.lair end),
}))

quests.action("raise_wraiths", function()
    local crossroads = world.get("crossroads"):world_position()
    for _ = 1, 3 do
        world.spawn_template("wraith", navigation.random_point(crossroads, 3) or crossroads)
    end
    game.tell("A cold wind blows from the crossroads")
end)

quests.action("bless", function(call)
    for _, _, fighter in world.each("hero", "fighter") do
        fighter.most_health = fighter.most_health + call.with
    end
end)
