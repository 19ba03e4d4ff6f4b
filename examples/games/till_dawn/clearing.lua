-- The place where the game is played. The fire is at the origin.

local clearing = { radius = 11 }

---Returns the point on the ground at that angle and distance from the fire.
---@param angle number
---@param distance number
---@return vec3
function clearing.point(angle, distance)
    return vec3(math.sin(angle), 0, math.cos(angle)) * distance
end

---Returns a random point on the ground between two distances from the fire.
---@param nearest number
---@param farthest number
---@return vec3
function clearing.anywhere(nearest, farthest)
    return clearing.point(world.random(0, 2 * math.pi), world.random(nearest, farthest))
end

---Spawns a prefab that goes when the clearing does.
---@param prefab string
---@param position vec3
---@param rotation? quat
---@return Object
function clearing.spawn(prefab, position, rotation)
    return world.spawn("prefabs/" .. prefab .. ".json", position, rotation, world.get("clearing"))
end

---Replaces all that is there with a clearing at nightfall.
function clearing.reset()
    local old = world.find("clearing")
    if old then
        world.unload_level(old)
    end
    local level = world.load_level("clearing.json")

    for step = 1, 10 do
        local place = clearing.point(step * math.pi / 5, 1.05)
        world.create({
            parent = { object = level },
            transform = { position = place:with_y(0.08), rotation = quat.facing(place) },
            primitive = { shape = "sphere", size = vec3(0.6, 0.4, 0.42), color = "#77788a" },
        })
    end
    for step = 1, 5 do
        local place = clearing.point(step * math.pi / 3, 7.5)
        clearing.spawn("stone", place, quat.facing(place:with_z(0) * -0.08 + vec3(0, 0, 1)))
    end
    for _ = 1, 70 do
        clearing.spawn("tuft", clearing.anywhere(3, 13), quat.euler(0, world.random(0, 6), 0))
    end
    for step = 1, 110 do
        local place = clearing.point(step * 2.4, 12.8 + step / 11) -- The golden angle leaves no gaps.
        local hides_the_view = place.z > 8
        clearing.spawn("pine", place).transform.scale = vec3(world.random(0.9, 1.4) * (hides_the_view and 0.55 or 1))
    end
end

return clearing
