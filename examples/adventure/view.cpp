#include "adventure/view.hpp"

#include <mingl/color.hpp>

#include "adventure/gear.hpp"
#include "adventure/scenery.hpp"

namespace adventure {
namespace {

using mingl::srgb;

constexpr glm::vec3 firelight{1.55F, 0.72F, 0.02F};
// A lamp is this far above the ground, well over its fire, so that a brazier shades only its foot.
constexpr float lamp_height = 2.3F;

// The sun and the sky give things their shape, and the lightmap turns that into dusk. A weaker
// sun lets the shadows of lamps show.
xgfx::Environment dusk(const xgfx::Camera& camera, bool shadows, bool has_lamps) {
    const glm::vec3 haze = srgb(0x485888);
    const bool sees_far = camera.projection == xgfx::Projection::perspective;
    return {.sun = {.direction = {0.5F, -0.72F, -0.5F},
                    .color = {1.0F, 0.94F, 0.86F},
                    .intensity = has_lamps ? 0.33F : 0.85F,
                    .shadows = shadows,
                    .shadow_distance = 45.0F},
            .ambient = {.sky = {0.3F, 0.34F, 0.44F}, .ground = {0.24F, 0.22F, 0.24F}},
            .background = {haze, 1.0F},
            .fog = sees_far ? std::optional(xgfx::Fog{haze, 28.0F, 110.0F}) : std::nullopt,
            .tone_curve = true};
}

std::shared_ptr<xgfx::Lightmap> make_lightmap(const Level& level) {
    auto lightmap =
        std::make_shared<xgfx::Lightmap>(xgfx::LightmapOptions{.size = glm::ivec2(map_size),
                                                               .origin = map_corner,
                                                               .ambient = {0.42F, 0.5F, 0.72F},
                                                               .fog_of_war = true,
                                                               .remembered_brightness = 0.66F,
                                                               .unseen_brightness = 0.4F});
    for (const Prop& prop : level.props) {
        if (prop.is_masonry() && prop.height() > 1.7F) {
            lightmap->set_blocker(Level::cell_of(prop.place));
        }
    }
    return lightmap;
}

std::uint32_t glow_of(const Pickup& pickup) {
    if (pickup.item == Item::key) {
        return key_colors.at(pickup.number);
    }
    return pickup.item == Item::heart ? 0xFF4060 : 0xFFD870;
}

}  // namespace

View::View(World& world, mingl::Tier tier)
    : has_lamps_(tier == mingl::Tier::gl3),
      lightmap_(make_lightmap(world.level)),
      finishes_{scene_.add_material({}), scene_.add_material({.shading = xgfx::Shading::unlit})},
      effects_(scene_),
      landscape_(scene_, world.level),
      cast_(scene_, effects_, finishes_, world),
      fader_({.layers = fading_layer}),
      eyes_(lightmap_->add_viewer({.radius = 20.0F})),
      heart_(item_mesh(Item::heart)) {
    const Level& level = world.level;
    scene_.set_lightmap(lightmap_);
    scene_.set_effects({.bloom = xgfx::Bloom{.strength = 0.5F, .radius = 0.2F, .threshold = 1.0F},
                        .tone_curve = xgfx::ToneCurve::filmic});
    add_scenery(scene_, finishes_.matt, level);

    add_fire({}, 0.4F);
    for (const Prop& prop : level.props) {
        if (prop.kind == PropKind::brazier) {
            add_fire(level.on_ground(prop.place) + up(1.25F), 0.85F);
            effects_.add_soot(level.on_ground(prop.place), 2.0F);
        } else if (prop.kind == PropKind::campfire) {
            add_fire(level.on_ground(prop.place) + up(0.15F), 1.15F);
            effects_.add_soot(level.on_ground(prop.place), 3.2F);
        }
    }
    home_ = add_treasure({Item::chalice, level.on_ground(level.home)}, {});
    lightmap_->remove(home_.light);
    scene_.set_position(home_.swaying, up(1.2F));
    const xgfx::Mesh portcullis = portcullis_mesh();
    world.objects.each<Gate>([&](xgame::Object object, const Gate& gate) {
        const Ruin& ruin = level.ruins.at(gate.key + 1);
        gates_.push_back({object, scene_.add(portcullis, finishes_.matt,
                                             {level.on_ground(ruin.at_gate()),
                                              facing(heading_of(ruin.outward))})});
    });
}

void View::add_fire(const glm::vec3& position, float size) {
    const xgfx::Node flames = effects_.add_flames({.position = position, .scale = glm::vec3(size)});
    const xgfx::Node lamp = scene_.add_light({});
    scene_.set_visible(lamp, has_lamps_);
    fires_.push_back({position, size, flames, lamp, lightmap_->add_light({})});
}

View::Token View::add_treasure(const Pickup& pickup, xgame::Object object) {
    const xgfx::Node node = scene_.add_empty({pickup.position});
    const bool is_heart = pickup.item == Item::heart;
    const xgfx::Node swaying = scene_.add(
        is_heart ? heart_ : item_mesh(pickup.item, pickup.number), finishes_.unlit,
        {.scale = glm::vec3(pickup.item == Item::chalice ? 2.2F : 1.6F), .parent = node});
    const glm::vec4 color = srgb(glow_of(pickup), 0.5F);
    effects_.add_halo(color, swaying);
    if (pickup.item == Item::key || pickup.item == Item::chalice) {
        effects_.add_beacon(color, node);
    }
    scene_.set_casts_shadow(node, false);
    scene_.set_hidden_in_fog(node, is_heart);
    const glm::vec3 light = is_heart ? glm::vec3(0.0F) : 0.9F * glm::vec3(color);
    return {object, node, swaying, lightmap_->add_light({flat(pickup.position), 4.0F, light})};
}

void View::react(World& world, const News& news) {
    cast_.react(world, news);
    const Pickup* pickup = world.objects.find<Pickup>(news.object);
    if (news.kind == News::dropped && pickup != nullptr) {
        pickups_.push_back(add_treasure(*pickup, news.object));
    } else if (news.kind == News::took) {
        effects_.play(Effect::glitter, news.position + up(1.0F));
    } else if (news.kind == News::burst) {
        effects_.play(Effect::blast, news.position);
    } else if (news.kind == News::won) {
        effects_.play(Effect::fireworks, news.position + up(1.5F));
    } else if (news.kind == News::stomped || news.kind == News::opened) {
        effects_.play(Effect::shockwave, news.position + up(0.15F));
        effects_.play(Effect::dust, news.position + up(0.4F));
        effects_.leave(Mark::crack, news.position, 3.0F);
    }
}

// Where there are lamps, the lightmap adds only the glow that bounces into their shadows.
void View::burn(const Fire& fire, float ground, bool shadows) {
    const auto seed = static_cast<std::uint32_t>(&fire - fires_.data());
    const float flicker = 1.0F + 0.1F * noise({9.0F * time_, 0.0F}, seed);
    const float reach = 3.5F + 4.5F * fire.size;
    const float glow = (has_lamps_ ? 0.55F : 1.0F) * (0.25F + 0.85F * fire.size);
    lightmap_->set_light(fire.light, {flat(fire.position), reach, firelight * glow * flicker});
    scene_.set_position(fire.lamp, raised(flat(fire.position), ground + lamp_height));
    scene_.set_light(fire.lamp, {.color = {1.0F, 0.44F, 0.1F},
                                 .intensity = 12.0F * fire.size * fire.size * flicker,
                                 .range = 1.2F * reach,
                                 .shadows = shadows});
}

void View::show_pickups(World& world) {
    scene_.set_visible(home_.node, world.hero_state().has_chalice);
    scene_.set_visible(home_.swaying, world.ending() == Ending::won);
    std::erase_if(pickups_, [&](const Token& token) {
        scene_.set_position(token.swaying, up(1.0F + 0.12F * std::sin(2.5F * time_)));
        scene_.set_rotation(token.swaying, facing(turn / 8.0F + 0.8F * std::sin(1.7F * time_)));
        const bool is_taken = !world.objects.alive(token.object);
        if (is_taken) {
            scene_.remove(token.node);
            lightmap_->remove(token.light);
        }
        return is_taken;
    });
}

void View::show_gates(World& world, float seconds) {
    for (const Token& gate : gates_) {
        const glm::vec3 position = scene_.transform(gate.node).position;
        if (!world.objects.alive(gate.object) && position.y > floor_height - 2.7F) {
            scene_.set_position(gate.node, position - up(5.0F * seconds));
        }
    }
}

void View::show_bolts(World& world, const xgame::Frame& frame) {
    world.objects.each<Bolt>([&](xgame::Object, const Bolt& bolt) {
        if (frame.seconds > 0.0F) {
            effects_.play(Effect::bolt,
                          bolt.position + bolt.velocity * (frame.fraction - 1.0F) / tick_rate);
        }
    });
}

void View::show_destination(World& world) {
    const xgame::Path& path = world.hero_state().path;
    const auto destination = path.finished() ? std::nullopt : std::optional(path.points.back());
    if (destination && !destination_) {
        effects_.play(Effect::marker, world.level.on_ground(*destination) + up(0.15F));
    }
    destination_ = destination;
}

void View::update(World& world, const xgfx::Camera& camera, const xgame::Frame& frame,
                  bool shadows) {
    scene_.set_environment(dusk(camera, shadows, has_lamps_));
    for (const News& news : world.news) {
        react(world, news);
    }
    const float before = std::exchange(time_, time_ + frame.seconds);
    const glm::vec3 hero = world.hero_body().drawn_at(frame.fraction);
    for (const Fire& fire : std::span(fires_).subspan(1)) {
        if (before == 0.0F || glm::distance(fire.position, hero) < 24.0F) {
            burn(fire, world.level.on_ground(flat(fire.position)).y, shadows);
        }
    }
    lightmap_->set_position(eyes_, flat(hero));
    landscape_.update(scene_, time_);
    show_pickups(world);
    show_gates(world, frame.seconds);
    show_bolts(world, frame);
    show_destination(world);
    cast_.update(world, frame);
    scene_.update(frame.seconds, xgfx::AnimationFocus{.camera = camera, .distance = 200.0F});

    // After the update, which moves his hand.
    fires_.front().position = scene_.world_matrix(cast_.light()).position();
    burn(fires_.front(), hero.y, shadows);
    scene_.set_position(fires_.front().flames, fires_.front().position);
    scene_.set_visible(fires_.front().flames, !world.hero_state().has_chalice);
}

void View::clear_the_view(const xgfx::CameraRig& rig, bool is_at_his_back, float seconds) {
    fader_.update(scene_, rig.camera(), is_at_his_back ? cast_.hero() : xgfx::Node(), seconds);
    if (hero_opacity_ != rig.target_opacity()) {
        hero_opacity_ = rig.target_opacity();
        scene_.set_opacity(cast_.hero(), hero_opacity_);
    }
}

}  // namespace adventure
