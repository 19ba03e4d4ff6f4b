#include "adventure/hud.hpp"

#include "adventure/monster.hpp"
#include "adventure/scenery.hpp"
#include "adventure/sculpt.hpp"
#include "common/stage.hpp"

#include <cstdio>

namespace adventure {
namespace {

using mingl::srgb;

const glm::vec4 parchment = srgb(0xF4ECD8);
const glm::vec4 gold_ink = srgb(0xFFD470);
const glm::vec4 blood = srgb(0xE84450);
const glm::vec4 night = srgb(0x080C18, 0.9F);

constexpr float chart_radius = 50.0F;  // Metres.

// The chart is turned as the isometric camera is. Its points go from -1 to 1.
glm::vec2 to_chart(glm::vec2 place) {
    return glm::vec2(place.x - place.y, place.x + place.y) / (std::sqrt(2.0F) * chart_radius);
}

glm::vec4 chart_color(const Level& level, glm::vec2 point) {
    const glm::vec2 place =
        glm::vec2(point.x + point.y, point.y - point.x) * chart_radius / std::sqrt(2.0F);
    const float height = level.on_ground(place).y;
    glm::vec4 color =
        glm::mix(srgb(0x10284C), srgb(0x24708C), glm::smoothstep(-2.5F, 0.0F, height));
    color = glm::mix(color, srgb(0xC8B484), glm::smoothstep(-0.1F, 0.1F, height));
    color = glm::mix(color, srgb(height > 1.6F ? 0x5C8850 : 0x40704C),
                     glm::smoothstep(0.4F, 0.6F, height));
    color =
        glm::mix(srgb(0xA88C60), color, glm::smoothstep(0.6F, 1.3F, level.road_distance(place)));
    color =
        glm::mix(srgb(0xD8D0C0), color, glm::smoothstep(0.3F, 0.9F, level.ruin_distance(place)));
    color =
        glm::mix(srgb(0x585860), color, glm::smoothstep(-1.1F, -0.5F, level.ruin_distance(place)));
    color = glm::mix(color, srgb(0xC8A050), glm::smoothstep(0.945F, 0.96F, glm::length(point)));
    color.a = 1.0F - glm::smoothstep(0.98F, 1.0F, glm::length(point));
    return color;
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
                              "Take the chalice"};
    constexpr std::array open{"", "Open the red gate", "Open the green gate", "Open the blue gate"};
    if (world.hero_state().has_chalice) {
        return "Carry the chalice home";
    }
    return (world.has_unused_key() ? open : find).at(world.hero_state().keys);
}

}  // namespace

Hud::Hud(examples::Stage& stage, const Level& level)
    : stage_(&stage),
      chart_(paint(256, [&](glm::vec2 uv) { return chart_color(level, 2.0F * uv - 1.0F); })),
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

void Hud::update(World& world, float seconds) {
    constexpr std::array finds{"A key!", "A shield: blows hurt less", "An axe: it bites deeper",
                               "The chalice!"};
    pain_ = std::max(pain_ - 2.5F * seconds, 0.0F);
    notice_seconds_ -= seconds;
    for (const News& news : world.news) {
        if (news.kind == News::hurt && news.object == world.hero) {
            pain_ = 1.0F;
        } else if (news.kind == News::took && news.item != Item::heart) {
            notice_ = finds.at(static_cast<std::size_t>(news.item));
            notice_seconds_ = 2.5F;
        }
    }
    for (int number = world.hero_state().keys; number < key_count; ++number) {
        if (glm::distance(world.level.ruins.at(number + 1).at_gate(1.0F),
                          world.hero_body().place()) < 2.0F) {
            notice_ = "Locked";
            notice_seconds_ = 1.0F;
        }
    }
}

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

void Hud::draw(World& world, const xgfx::Lightmap& fog, const xgfx::Camera& camera,
               float fraction) {
    begin();
    if (pain_ > 0.0F) {
        stage_->overlay().image(vignette_, {}, size_ * scale_,
                                {.tint = srgb(0xA01018, 0.35F * pain_)});
    }
    draw_monsters(world, fog, camera, fraction);
    draw_status(world);
    draw_chart(world, fog);
    if (notice_seconds_ > 0.0F) {
        caption(notice_, 82.0F, {glm::vec3(gold_ink), std::min(notice_seconds_, 1.0F)});
    }
}

void Hud::draw_status(World& world) {
    const Hero& hero = world.hero_state();
    const glm::vec4 missing = srgb(0x687088, 0.7F);
    bar({56.0F, 30.0F}, {210.0F, 16.0F}, world.hero_body().health_share(), blood);
    icon(heart_, {44.0F, 38.0F}, 46.0F, blood);
    for (int number = 0; number < key_count; ++number) {
        icon(key_, {78.0F + 34.0F * static_cast<float>(number), 78.0F}, 40.0F,
             number < hero.keys ? srgb(key_colors.at(number)) : missing);
    }
    icon(chalice_, {186.0F, 78.0F}, 40.0F, hero.has_chalice ? gold_ink : missing);
    if (world.ending() == Ending::none) {
        caption(quest_of(world), 38.0F, parchment);
    }
}

void Hud::draw_chart(World& world, const xgfx::Lightmap& fog) {
    constexpr float radius = 84.0F;
    const glm::vec2 center(size_.x - radius - 20.0F, radius + 20.0F);
    icon(chart_, center, 2.0F * radius, glm::vec4(1.0F));
    const auto mark = [&](glm::vec2 place, float size, const glm::vec4& color) {
        icon(disc_, center + to_chart(place) * radius, size, color);
    };
    world.objects.each<Monster, Body>([&](xgame::Object, Monster&, Body& body) {
        if (fog.is_visible(body.place())) {
            mark(body.place(), 6.0F, blood);
        }
    });
    mark(world.level.home, 9.0F, srgb(0x5890F0));
    mark(world.goal(), 13.0F + 3.0F * std::sin(6.0F * world.seconds_played()), gold_ink);
    mark(world.hero_body().place(), 10.0F, glm::vec4(1.0F));
}

void Hud::draw_monsters(World& world, const xgfx::Lightmap& fog, const xgfx::Camera& camera,
                        float fraction) {
    world.objects.each<Monster, Body>([&](xgame::Object, Monster& monster, Body& body) {
        const auto pixel =
            camera.pixel_of(body.drawn_at(fraction) + up(1.9F * monster.size + 0.25F),
                            stage_->window().device().size());
        if (pixel && monster.is_hunting && fog.is_visible(body.place())) {
            const glm::vec2 size(34.0F * monster.size, 4.0F);
            bar(*pixel / scale_ - size / 2.0F, size, body.health_share(), blood);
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

void Hud::draw_title(const Level& level, const xgame::Actions& actions) {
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
    hints_ += std::to_string(level.seed);
    add_keys({"forward", "left", "back", "right"}, "to walk");
    add_keys({"attack"}, "to attack");
    add_keys({"pause"}, "to pause");
    caption(hints_, size_.y - 32.0F, parchment);
}

void Hud::draw_ending(World& world) {
    const auto seconds = static_cast<int>(world.seconds_played());
    std::array<char, 80> line{};
    std::snprintf(line.data(), line.size(), "%d:%02d on island %u, and %d of %d monsters slain",
                  seconds / 60, seconds % 60, world.level.seed,
                  monster_count - static_cast<int>(world.objects.count<Monster>()), monster_count);
    banner(world.ending() == Ending::won ? "THE CHALICE IS HOME" : "YOU HAVE FALLEN", line.data());
}

}  // namespace adventure
