-- What is drawn over the night.

local hud = {}

---@param x number
---@param width number
---@param share number
---@param color string
---@param caption string
local function bar(x, width, share, color, caption)
    draw.box(x - 3, 47, width + 6, 22, { color = "#0b0e1acc", radius = 11, edge = "#58648c", edge_width = 1.5 })
    draw.box(x, 50, width * share, 16, { color = color, radius = 8 })
    draw.text(caption, x + width / 2, 44, { anchor = "bottom" })
end

---@param hero Hero
local function show_hero(hero)
    for heart = 1, 5 do
        local color = heart <= hero.hearts and "#ff5566" or "#1a1e30"
        draw.circle(14 + 34 * heart, 52, 13, { color = color, edge = "#ffd0d0aa", edge_width = 2 })
    end
    local over_head = camera.to_screen(hero.object.transform.position:with_y(2.5))
    if over_head and hero.embers > 0 then
        draw.text(("+%d"):format(hero.embers), over_head.x, over_head.y, { size = 26, color = "#ffb050", anchor = "bottom" })
    end
end

function hud.show()
    local night, fuel = world.get("clearing").night, world.get("fire").fire.fuel
    local size = draw.size()
    local is_low = fuel < 0.25
    local blinks = is_low and world.time() % 0.5 < 0.25
    bar(size.x / 2 - 230, 215, fuel, blinks and "#ff4030" or "#ffa040", is_low and "Feed the fire!" or "Fire")
    bar(size.x / 2 + 15, 215, night.share, "#8fa8ff", "Dawn")
    draw.text(tostring(night.score), size.x - 36, 52, { size = 40, color = "#f5be58", anchor = "right" })
    show_hero(world.get("hero").hero)

    local fade = math.clamp(3 - night.news_age, 0, 1)
    draw.text(night.news, size.x / 2, 110, { size = 48, color = vec4(1, 0.9, 0.7, fade), anchor = "top" })
    if night.share < 0.15 then
        local help = "%s strikes, and %s dashes. Knock the kegs at the monsters, and carry embers to the fire."
        draw.text(help:format(input.hint("attack"), input.hint("dash")), size.x / 2, size.y - 36, { anchor = "bottom" })
    end
end

return hud
