#include "adventure/hud.hpp"

#include "adventure/art/art.hpp"
#include "common/stage.hpp"

#include <cstdio>

namespace adventure {
namespace {

using mingl::srgb;

const glm::vec4 parchment = srgb(0xF4ECD8);
const glm::vec4 gold_ink = srgb(0xFFD470);
const glm::vec4 blood = srgb(0xE84450);
const glm::vec4 night = srgb(0x080C18, 0.9F);

// The metres that the chart shows round its middle.
constexpr float island_radius = 50.0F;
constexpr float dungeon_radius = 24.0F;

// The chart is turned as the isometric camera is. Its points go from -1 to 1.
glm::vec2 to_chart(World& world, const glm::vec3& place) {
    const bool is_below = is_underground(place);
    const glm::vec2 offset =
        is_below ? flat(place - world.place(world.get("dungeon"))) : flat(place);
    return glm::vec2(offset.x - offset.y, offset.x + offset.y) /
           (std::sqrt(2.0F) * (is_below ? dungeon_radius : island_radius));
}

// It shows the first thing that is below `ceiling`. Lower floors are darker.
glm::vec4 dungeon_color(World& world, glm::vec2 offset, float ceiling) {
    const glm::vec3 top = raised(flat(world.place(world.get("dungeon"))) + offset,
                                 std::min(ceiling, dungeon_height + 5.0F));
    const auto floor = world.solids.raycast({top, up(-1.0F)}, 20.0F, {.layers = ground_layer});
    const auto wall = world.solids.raycast({top, up(-1.0F)}, floor ? floor->distance : 20.0F,
                                           {.layers = masonry_layer});
    if (wall) {
        return srgb(wall->distance < 6.0F ? 0xD8D0C0 : 0x706C70);
    }
    return floor ? glm::mix(srgb(0x80705C), srgb(0x302C34),
                            glm::smoothstep(4.0F, 9.0F, floor->distance))
                 : srgb(0x0C0E18);
}

glm::vec4 island_color(const Island& island, glm::vec2 place) {
    const float height = island.on_ground(place).y;
    glm::vec4 color =
        glm::mix(srgb(0x10284C), srgb(0x24708C), glm::smoothstep(-2.5F, 0.0F, height));
    color = glm::mix(color, srgb(0xC8B484), glm::smoothstep(-0.1F, 0.1F, height));
    color = glm::mix(color, srgb(height > 1.6F ? 0x5C8850 : 0x40704C),
                     glm::smoothstep(0.4F, 0.6F, height));
    color =
        glm::mix(srgb(0xA88C60), color, glm::smoothstep(0.6F, 1.3F, island.road_distance(place)));
    color =
        glm::mix(srgb(0xD8D0C0), color, glm::smoothstep(0.3F, 0.9F, island.ruin_distance(place)));
    color =
        glm::mix(srgb(0x585860), color, glm::smoothstep(-1.1F, -0.5F, island.ruin_distance(place)));
    return color;
}

mingl::Image make_chart(World& world, std::optional<float> ceiling) {
    return paint(ceiling ? 160 : 256, [&](glm::vec2 uv) {
        const glm::vec2 point = 2.0F * uv - 1.0F;
        const glm::vec2 turned = glm::vec2(point.x + point.y, point.y - point.x) / std::sqrt(2.0F);
        const glm::vec4 inside = ceiling ? dungeon_color(world, dungeon_radius * turned, *ceiling)
                                         : island_color(world.island, island_radius * turned);
        const glm::vec3 color =
            glm::mix(inside, srgb(0xC8A050), glm::smoothstep(0.945F, 0.96F, glm::length(point)));
        return glm::vec4(color, 1.0F - glm::smoothstep(0.98F, 1.0F, glm::length(point)));
    });
}

// White with a dark edge, from the distance to the outline of a shape between -1 and 1.
mingl::Image make_icon(float (*distance)(glm::vec2 point)) {
    return paint(64, [distance](glm::vec2 uv) {
        const float outside = distance(2.0F * uv - 1.0F);
        return glm::vec4(glm::vec3(1.0F - glm::smoothstep(-0.03F, 0.03F, outside)),
                         1.0F - glm::smoothstep(0.08F, 0.15F, outside));
    });
}

float box(glm::vec2 point, glm::vec2 center, glm::vec2 half) {
    const glm::vec2 outside = glm::abs(point - center) - half;
    return std::max(outside.x, outside.y);
}

float disc(glm::vec2 point) {
    return glm::length(point) - 0.75F;
}

float heart(glm::vec2 point) {
    const glm::vec2 turned =
        glm::vec2(std::abs(point.x) - point.y, -std::abs(point.x) - point.y) * 0.707F;
    return std::min(box(turned, {-0.1F, -0.1F}, {0.45F, 0.45F}),
                    glm::distance(turned, {0.35F, -0.1F}) - 0.45F);
}

float key(glm::vec2 point) {
    return std::min({std::abs(glm::distance(point, {0.0F, -0.42F}) - 0.3F) - 0.11F,
                     box(point, {0.0F, 0.35F}, {0.1F, 0.48F}),
                     box(point, {0.2F, 0.73F}, {0.22F, 0.09F}),
                     box(point, {0.17F, 0.4F}, {0.17F, 0.09F})});
}

float chalice(glm::vec2 point) {
    return std::min({std::max(glm::distance(point, {0.0F, -0.5F}) - 0.62F, -0.75F - point.y),
                     box(point, {0.0F, 0.35F}, {0.09F, 0.35F}),
                     box(point, {0.0F, 0.72F}, {0.42F, 0.1F})});
}

const char* quest_of(World& world) {
    constexpr std::array find{"Find the red key", "Find the green key", "Find the blue key",
                              "Go down into the dungeon"};
    constexpr std::array open{"", "Open the red gate", "Open the green gate", "Open the blue gate"};
    const Quest& quest = world.quest();
    if (quest.has_chalice) {
        return "Carry the chalice home";
    }
    if (is_underground(world.place(world.hero()))) {
        return "Take the chalice";
    }
    return (quest.gates_opened < quest.keys ? open : find).at(quest.keys);
}

}  // namespace

Hud::Hud(examples::Stage& stage, Session& session)
    : stage_(&stage),
      session_(&session),
      chart_(make_chart(session.world, {})),
      disc_(make_icon(disc)),
      heart_(make_icon(heart)),
      key_(make_icon(key)),
      chalice_(make_icon(chalice)),
      vignette_(paint(64,
                      [](glm::vec2 uv) {
                          return glm::vec4(
                              1, 1, 1,
                              glm::smoothstep(0.35F, 0.8F, glm::distance(uv, glm::vec2(0.5F))));
                      })),
      ribbon_(paint(64, [](glm::vec2 uv) {
          return glm::vec4(1, 1, 1, glm::smoothstep(0.0F, 0.3F, 0.5F - std::abs(uv.x - 0.5F)));
      })) {}

void Hud::begin() {
    const glm::vec2 pixels = glm::max(stage_->window().device().size(), 1);
    scale_ = std::min(pixels.x / 900.0F, pixels.y / 720.0F);
    size_ = pixels / scale_;
}

void Hud::text(std::string_view words, glm::vec2 position, float size, const glm::vec4& color,
               xgfx::Anchor anchor) {
    stage_->overlay().text(words, position * scale_,
                           {.size = std::ceil(size * scale_),
                            .color = color,
                            .anchor = anchor,
                            .shadow = {0.0F, 0.0F, 0.0F, 0.85F * color.a}});
}

void Hud::caption(std::string_view words, float height, const glm::vec4& color) {
    constexpr float size = 21.0F;
    const glm::vec2 center(size_.x / 2.0F, height);
    const glm::vec2 extent(1.6F * xgfx::Font().measure(words, size).x + 60.0F, 36.0F);
    stage_->overlay().image(ribbon_, (center - extent / 2.0F) * scale_, extent * scale_,
                            {.tint = {glm::vec3(night), night.a * color.a}});
    text(words, center, size, color);
}

void Hud::icon(const mingl::Image& image, glm::vec2 center, float size, const glm::vec4& tint) {
    stage_->overlay().image(image, (center - size / 2.0F) * scale_, glm::vec2(size * scale_),
                            {.tint = tint});
}

void Hud::bar(glm::vec2 corner, glm::vec2 size, float share, const glm::vec4& color) {
    xgfx::Overlay& overlay = stage_->overlay();
    const float rim = std::min(size.y / 4.0F, 3.0F);
    overlay.quad((corner - rim) * scale_, (size + 2.0F * rim) * scale_, night);
    overlay.quad(corner * scale_, size * glm::vec2(share, 1.0F) * scale_, color);
    overlay.quad(corner * scale_, size * glm::vec2(share, 0.35F) * scale_,
                 {1.0F, 1.0F, 1.0F, 0.12F});
}

void Hud::draw() {
    begin();
    const float pain = 1.0F - 2.5F * world_->objects.get<const Fighter>(world_->hero()).since_hurt;
    if (pain > 0.0F) {
        stage_->overlay().image(vignette_, {}, size_ * scale_,
                                {.tint = srgb(0xA01018, 0.35F * pain)});
    }
    draw_monsters();
    draw_status();
    draw_chart();
    if (const auto& hero = world_->objects.get<const Hero>(world_->hero());
        hero.notice_seconds > 0.0F) {
        caption(hero.notice, 82.0F, {glm::vec3(gold_ink), std::min(hero.notice_seconds, 1.0F)});
    }
}

void Hud::draw_status() {
    const Quest& quest = world_->quest();
    const glm::vec4 missing = srgb(0x687088, 0.7F);
    bar({56.0F, 30.0F}, {210.0F, 16.0F},
        world_->objects.get<const Fighter>(world_->hero()).health_share(), blood);
    icon(heart_, {44.0F, 38.0F}, 46.0F, blood);
    for (int number = 0; number < key_count; ++number) {
        icon(key_, {78.0F + 34.0F * static_cast<float>(number), 78.0F}, 40.0F,
             number < quest.keys ? srgb(key_colors.at(number)) : missing);
    }
    icon(chalice_, {186.0F, 78.0F}, 40.0F, quest.has_chalice ? gold_ink : missing);
    if (quest.ending == Ending::none) {
        caption(quest_of(*world_), 38.0F, parchment);
    }
}

void Hud::draw_chart() {
    World& world = *world_;
    const glm::vec3 hero = world.place(world.hero());
    const auto ceiling = is_underground(hero) ? std::optional(session_->ceiling()) : std::nullopt;
    if (std::exchange(charted_ceiling_, ceiling) != ceiling) {
        chart_ = make_chart(world, ceiling);
    }
    constexpr float radius = 84.0F;
    const glm::vec2 center(size_.x - radius - 20.0F, radius + 20.0F);
    icon(chart_, center, 2.0F * radius, glm::vec4(1.0F));
    const auto mark = [&](const glm::vec3& place, float size, const glm::vec4& color) {
        icon(disc_, center + to_chart(world, place) * radius, size, color);
    };
    world.objects.each<const Monster>([&](Object monster, const Monster& /*monster*/) {
        const glm::vec3 place = world.place(monster);
        if (session_->view->shows(place) && place.y > hero.y - 3.0F) {
            mark(place, 6.0F, blood);
        }
    });
    mark(world.way_to(world.island.on_ground(world.island.home)), 9.0F, srgb(0x5890F0));
    mark(world.goal(), 13.0F + 3.0F * std::sin(6.0F * world.quest().seconds), gold_ink);
    mark(hero, 10.0F, glm::vec4(1.0F));
}

void Hud::draw_monsters() {
    const float height = session_->hero_as_drawn().y;
    world_->objects.each<const Monster, const Fighter>(
        [&](Object object, const Monster& monster, const Fighter& fighter) {
            const Transform pose = session_->view->mirror.transform(object);
            const auto pixel = session_->rig.camera().pixel_of(
                pose.position + up(1.9F * pose.scale.y + 0.25F), stage_->window().device().size());
            if (pixel && monster.hunt_seconds > 0.0F && session_->view->shows(pose.position) &&
                std::abs(pose.position.y - height) < 3.0F) {
                const glm::vec2 size(34.0F * pose.scale.y, 4.0F);
                bar(*pixel / scale_ - size / 2.0F, size, fighter.health_share(), blood);
            }
        });
}

void Hud::banner(const char* heading, const char* line) {
    begin();
    const glm::vec2 center = size_ * glm::vec2(0.5F, 0.0F) + glm::vec2(0.0F, 140.0F);
    const glm::vec2 half(480.0F, 74.0F);
    const auto ribbon = [&](float top, float height, const glm::vec4& tint) {
        stage_->overlay().image(ribbon_, (center + glm::vec2(-half.x, top)) * scale_,
                                glm::vec2(2.0F * half.x, height) * scale_, {.tint = tint});
    };
    ribbon(-half.y, 2.0F * half.y, night);
    ribbon(-half.y, 2.0F, gold_ink);
    ribbon(half.y, 2.0F, gold_ink);
    text(heading, center - glm::vec2(0.0F, 22.0F), 60.0F, gold_ink);
    text(line, center + glm::vec2(0.0F, 40.0F), 22.0F, parchment);
}

void Hud::draw_title(const xgame::Actions& actions) {
    banner("THE CHALICE", "Find the keys, open the gates, and carry the chalice home");
    const auto add_keys = [&](std::initializer_list<const char*> names, const char* deed) {
        hints_ += "   ·   ";
        for (const char* name : names) {
            const std::optional<mingl::Button> button = actions.hint(name);
            hints_ += button ? stage_->input().name_of(*button) : "?";
            hints_ += ' ';
        }
        hints_ += deed;
    };
    hints_ = "Island ";
    hints_ += std::to_string(world_->island.seed);
    add_keys({"forward", "left", "back", "right"}, "to walk");
    add_keys({"attack"}, "to attack");
    add_keys({"pause"}, "to pause");
    caption(hints_, size_.y - 32.0F, parchment);
}

void Hud::draw_ending() {
    const Quest& quest = world_->quest();
    const auto seconds = static_cast<int>(quest.seconds);
    std::array<char, 80> line{};
    std::snprintf(line.data(), line.size(), "%d:%02d on island %u, and %d of %d monsters slain",
                  seconds / 60, seconds % 60, world_->island.seed, quest.slain,
                  quest.slain + static_cast<int>(world_->objects.count<Monster>()));
    banner(quest.ending == Ending::won ? "THE CHALICE IS HOME" : "YOU HAVE FALLEN", line.data());
}

}  // namespace adventure
