-- Powder kegs. A blow sends one flying and lights its fuse.

local BLAST_RADIUS = 4

---@class Keg: Component
local Keg = component("keg", { is_lit = false, fuse_seconds = 0.75 })

---@param hit HitMessage
function Keg:on_hit(hit)
    physics.add_impulse(self.object, (hit.shove * 0.8):with_y(4) * self.object.rigid_body.mass)
    self.object.rigid_body.angular_velocity = vec3(0, 1, 0):cross(hit.shove)
    self.object.emitter.emitting, self.is_lit = true, true
    sound.play("hiss", { at = self.object.transform.position, pitch = 1.4 })
end

---@param seconds number
function Keg:tick(seconds)
    self.fuse_seconds = self.fuse_seconds - (self.is_lit and seconds or 0)
    if self.fuse_seconds <= 0 then
        self:explode()
    end
end

function Keg:explode()
    local place = self.object.transform.position
    self.object:kill()
    sound.play("boom", { at = place, min_distance = 12 })
    camera.shake(0.6)
    particles.burst(place, 70, { preset = "fire", spread = 3.14, speed = vec2(3, 13), drag = 4, size = vec2(1, 1.8) })
    particles.burst(place, 80, { preset = "sparks", spread = 1.6, speed = vec2(6, 15), size = 0.09 })
    particles.burst(place, 10, { preset = "smoke", spread = 1.6, speed = 3, drag = 2, lifetime = 2 })

    local flash = { color = "#ffc080", intensity = 90, range = 12 }
    world.create({ transform = { position = place:with_y(2) }, light = flash, flash = {} })
    for _, kind in ipairs({ "monster", "keg" }) do
        for object in world.each(kind) do
            local way = object.transform.position - place
            if way:length() < BLAST_RADIUS then
                object:send("hit", { damage = 6, shove = way:with_y(0):normalized() * 12 })
            end
        end
    end
end

---@class Flash: Component
local Flash = component("flash", {})

---@param seconds number
function Flash:tick(seconds)
    local light = self.object.light
    light.intensity = light.intensity * math.exp(-9 * seconds)
    if light.intensity < 1 then
        self.object:kill()
    end
end
