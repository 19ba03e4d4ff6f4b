#include "adventure/hud.hpp"

#include "adventure/art/art.hpp"
#include "adventure/chart.hpp"
#include "common/stage.hpp"

#include <cstdio>

namespace adventure {
namespace {

using mingl::srgb;

const glm::vec4 parchment = srgb(0xF4ECD8);
const glm::vec4 gold_ink = srgb(0xFFD470);
const glm::vec4 blood = srgb(0xE84450);
const glm::vec4 night = srgb(0x080C18, 0.9F);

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

void Hud::caption(std::string_view words, glm::vec2 center, float size, const glm::vec4& color) {
    const glm::vec2 extent(1.6F * xgfx::Font().measure(words, size).x + 2.0F * size, 1.6F * size);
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

void Hud::draw(xworld::QuestWidgets& widgets, const xgame::Actions& actions) {
    begin();
    const Object self = world_->hero();
    const float pain = 1.0F - 2.5F * world_->objects.get<const Fighter>(self).since_hurt;
    if (pain > 0.0F) {
        stage_->overlay().image(vignette_, {}, size_ * scale_,
                                {.tint = srgb(0xA01018, 0.35F * pain)});
    }
    // The way to what is on the other side of the dungeon's entrance leads through that.
    const glm::vec3 here = world_->place(self);
    markers_ = world_->quests.markers(here);
    for (xworld::QuestMarker& marker : markers_) {
        if (is_underground(marker.position) != is_underground(here)) {
            marker.position = world_->way_to(marker.position) + up(1.5F);
            marker.distance = glm::distance(here, marker.position);
        } else if (world_->objects.find<const xworld::QuestItem>(marker.object) != nullptr) {
            marker.position += up(1.3F);  // An item floats, and must not be covered.
        }
    }
    if (world_->quests.conversation(self) == nullptr) {
        widgets.markers_at(stage_->overlay(), session_->rig.camera(),
                           stage_->window().device().size(), markers_);
    }
    draw_monsters();
    draw_status();
    draw_friends();
    draw_chart();
    draw_captions(actions);
    if (world_->seconds() < first_seconds_ + 12.0) {
        draw_problems(0.3F * size_.y);
    }
}

void Hud::draw_status() {
    const glm::vec4 missing = srgb(0x687088, 0.7F);
    bar({56.0F, 30.0F}, {210.0F, 16.0F},
        world_->objects.get<const Fighter>(world_->hero()).health_share(), blood);
    icon(heart_, {44.0F, 38.0F}, 46.0F, blood);
    for (int number = 0; number < key_count; ++number) {
        const bool is_found = world_->quests.items(key_names.at(number) + "_key") > 0;
        icon(key_, {78.0F + 34.0F * static_cast<float>(number), 78.0F}, 40.0F,
             is_found ? srgb(key_colors.at(number)) : missing);
    }
    icon(chalice_, {186.0F, 78.0F}, 40.0F,
         world_->quests.items("chalice") > 0 ? gold_ink : missing);
}

// The bar of a hero who has fallen shows how soon he gets up.
void Hud::draw_friends() {
    float top = 118.0F;
    world_->objects.each<const Hero, const Fighter>(
        [&](Object object, const Hero& hero, const Fighter& fighter) {
            const glm::vec4 color(hero.color, 1.0F);
            const std::optional<glm::vec2> head = point_over(object);
            if (head && fighter.health == 0 && world_->voyage().is_under_way()) {
                bar(*head - glm::vec2(30.0F, 0.0F), {60.0F, 6.0F}, hero.rising, gold_ink);
            }
            if (object == world_->hero()) {
                return;
            }
            if (head) {
                caption(hero.name, *head - glm::vec2(0.0F, 18.0F), 16.0F, color);
            }
            text(hero.name, {28.0F, top}, 19.0F, color, xgfx::Anchor::left);
            bar({28.0F, top + 14.0F}, {130.0F, 8.0F}, fighter.health_share(), blood);
            top += 42.0F;
        });
}

void Hud::draw_captions(const xgame::Actions& actions) {
    const Object self = world_->hero();
    const auto& hero = world_->objects.get<const Hero>(self);
    const Voyage& voyage = world_->voyage();
    if (hero.notice_seconds > 0.0F) {
        caption(hero.notice, {size_.x / 2.0F, 82.0F}, 21.0F,
                {glm::vec3(gold_ink), std::min(hero.notice_seconds, 1.0F)});
    }
    hints_.clear();
    if (voyage.awaited > 0) {
        hints_ = xcore::concat("Waiting for players: ", world_->objects.count<Hero>(), " of ",
                               voyage.awaited);
    } else if (voyage.is_under_way() && !world_->stands(self)) {
        hints_ = "You get up sooner with a friend beside you";
    } else if (world_->quests.talker_near(self) && world_->quests.conversation(self) == nullptr) {
        add_hint(actions, {"talk"}, "to talk");
    }
    if (!hints_.empty()) {
        caption(hints_, {size_.x / 2.0F, size_.y - 120.0F}, 21.0F, parchment);
    }
}

void Hud::draw_problems(float top) {
    const xgfx::TextOptions style{.size = std::ceil(17.0F * scale_),
                                  .color = srgb(0xFFB080),
                                  .anchor = xgfx::Anchor::top,
                                  .wrap_width = 760.0F * scale_,
                                  .align = xgfx::TextAlign::center};
    const std::vector<std::string>& problems = world_->problems;
    for (std::size_t index = 0; index < std::min<std::size_t>(problems.size(), 4); ++index) {
        const glm::vec2 corner = glm::vec2(size_.x / 2.0F - 390.0F, top) * scale_;
        const float height = xgfx::measure_text(problems[index], style).y + 12.0F * scale_;
        stage_->overlay().quad(corner, {780.0F * scale_, height}, night);
        stage_->overlay().text(problems[index], corner + glm::vec2(390.0F, 6.0F) * scale_, style);
        top += height / scale_ + 4.0F;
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
    const glm::vec2 center(size_.x - radius - 20.0F, size_.y - radius - 20.0F);
    icon(chart_, center, 2.0F * radius, glm::vec4(1.0F));
    const auto mark = [&](const glm::vec3& place, float size, const glm::vec4& color) {
        if (is_underground(place) == is_underground(hero)) {
            icon(disc_, center + to_chart(world, place) * radius, size, color);
        }
    };
    world.objects.each<const Monster>([&](Object monster, const Monster& /*monster*/) {
        const glm::vec3 place = world.place(monster);
        if (session_->view->shows(place) && place.y > hero.y - 3.0F) {
            mark(place, 6.0F, blood);
        }
    });
    mark(world.way_to(world.island.on_ground(world.island.home)), 9.0F, srgb(0x5890F0));
    for (const xworld::QuestMarker& marker : markers_) {
        const auto pulse = static_cast<float>(std::sin(6.0 * world.seconds()));
        mark(marker.position, 13.0F + 3.0F * pulse, gold_ink);
    }
    world.objects.each<const Hero>([&](Object other, const Hero& its) {
        mark(world.way_to(world.place(other)), 9.0F, {its.color, 1.0F});
    });
    mark(hero, 10.0F, glm::vec4(1.0F));
}

std::optional<glm::vec2> Hud::point_over(Object figure) {
    const Transform pose = session_->view->mirror.transform(figure);
    const auto pixel = session_->rig.camera().pixel_of(
        pose.position + up(1.9F * pose.scale.y + 0.25F), stage_->window().device().size());
    const bool is_level = std::abs(pose.position.y - session_->hero_as_drawn().y) < 3.0F;
    return pixel && is_level ? std::optional(*pixel / scale_) : std::nullopt;
}

void Hud::draw_monsters() {
    world_->objects.each<const Monster, const Fighter>(
        [&](Object object, const Monster& monster, const Fighter& fighter) {
            const Transform pose = world_->world_transform(object);
            const auto head = monster.prey ? point_over(object) : std::nullopt;
            if (head && session_->view->shows(pose.position)) {
                const glm::vec2 size(34.0F * pose.scale.y, 4.0F);
                bar(*head - size / 2.0F, size, fighter.health_share(), blood);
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

void Hud::add_hint(const xgame::Actions& actions, std::initializer_list<const char*> names,
                   const char* deed) {
    hints_ += hints_.empty() ? "" : "  ·  ";
    for (const char* name : names) {
        const std::optional<mingl::Button> button = actions.hint(name);
        hints_ += button ? stage_->input().name_of(*button) : "?";
        hints_ += ' ';
    }
    hints_ += deed;
}

void Hud::draw_title(const xgame::Actions& actions) {
    banner("THE CHALICE", "Find the keys, open the gates, and carry the chalice home");
    draw_problems(228.0F);
    hints_ = "Island ";
    hints_ += std::to_string(world_->island.seed);
    add_hint(actions, {"forward", "left", "back", "right"}, "to walk");
    add_hint(actions, {"attack"}, "to attack");
    add_hint(actions, {"journal"}, "for the journal");
    add_hint(actions, {"pause"}, "to pause");
    caption(hints_, {size_.x / 2.0F, size_.y - 32.0F}, 21.0F, parchment);
}

void Hud::draw_ending() {
    const Voyage& voyage = world_->voyage();
    const auto seconds = static_cast<int>(voyage.seconds);
    std::array<char, 80> line{};
    std::snprintf(line.data(), line.size(), "%d:%02d on island %u, and %d of %d monsters slain",
                  seconds / 60, seconds % 60, world_->island.seed, voyage.slain,
                  voyage.slain + static_cast<int>(world_->objects.count<Monster>()));
    banner(voyage.ending == Ending::won ? "THE CHALICE IS HOME" : "YOU HAVE FALLEN", line.data());
}

}  // namespace adventure
