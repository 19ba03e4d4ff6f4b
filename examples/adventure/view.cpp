#include "adventure/view.hpp"

#include "adventure/art/art.hpp"

namespace adventure {
namespace {

using mingl::srgb;

// The sun and the sky give things their shape, and the lightmap turns that into dusk. A weaker
// sun lets the shadows of lamps show.
xgfx::Environment dusk(bool sees_far, bool shadows, bool has_lamps) {
    const glm::vec3 haze = srgb(0x485888);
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

// A little cold light keeps the shapes that no torch reaches.
xgfx::Environment gloom(bool sees_far) {
    const glm::vec3 dark = srgb(0x0C0E18);
    return {.sun = {.direction = {-0.2F, -0.8F, -0.55F},
                    .color = {0.4F, 0.55F, 1.0F},
                    .intensity = 0.09F,
                    .shadows = false},
            .ambient = {.sky = {0.05F, 0.06F, 0.11F}, .ground = {0.06F, 0.045F, 0.04F}},
            .background = {dark, 1.0F},
            .fog = sees_far ? std::optional(xgfx::Fog{dark, 18.0F, 55.0F}) : std::nullopt,
            .tone_curve = true};
}

std::shared_ptr<xgfx::Lightmap> make_lightmap(const Island& island) {
    auto lightmap =
        std::make_shared<xgfx::Lightmap>(xgfx::LightmapOptions{.size = glm::ivec2(map_size),
                                                               .origin = map_corner,
                                                               .ambient = {0.42F, 0.5F, 0.72F},
                                                               .fog_of_war = true,
                                                               .remembered_brightness = 0.66F,
                                                               .unseen_brightness = 0.4F});
    for (const Prop& prop : island.props) {
        if (prop.is_masonry() && prop.height() > 1.7F) {
            lightmap->set_blocker(Island::cell_of(prop.place));
        }
    }
    return lightmap;
}

// The character's texture is a row of sixteen colours. This is the same row in a costume's five.
mingl::Image palette_of(std::vector<glm::vec3> colors) {
    constexpr std::array row{0, 0, 2, 4, 2, 3, 2, 4, 1, 2, 1, 2, 5, 6, 1, 3};
    colors.resize(5, colors.back());
    colors.insert(colors.end(), {srgb(0x7A5030), srgb(0x4A3020)});
    return paint(16, [&](glm::vec2 uv) {
        return glm::vec4(colors.at(row.at(static_cast<std::size_t>(uv.x * 16))), 1.0F);
    });
}

}  // namespace

View::View(World& world, xoal::Mixer* mixer, bool has_lamps)
    : mirror(world, {.mixer = mixer}),
      world_(&world),
      has_lamps_(has_lamps),
      lightmap_(make_lightmap(world.island)),
      sea_(add_landscape(mirror, world.island)) {
    add_gear(mirror);
    add_scenery(mirror, world.island);
    add_stencils(mirror);
    scene_->set_lightmap(lightmap_);
    scene_->set_effects({.bloom = xgfx::Bloom{.strength = 0.5F, .radius = 0.2F, .threshold = 1.0F},
                         .tone_curve = xgfx::ToneCurve::filmic});
}

void View::dress(Object object, const Costume& costume, xgfx::Node instance) {
    const auto asset = world_->assets.load<xgfx::Model>(
        world_->objects.get<const xworld::Model>(object).asset, "model");
    const xgfx::Model& model = asset.get();
    auto paint = std::ranges::find(paints_, costume.colors, &decltype(paints_)::value_type::first);
    if (paint == paints_.end() && !costume.colors.empty() && !model.materials().empty()) {
        xgfx::MaterialDesc desc = model.materials().front();
        desc.color_map.image = palette_of(costume.colors);
        paint = paints_.insert(paint, {costume.colors, scene_->add_material(desc)});
    }
    for (const xgfx::ModelNode& node : model.nodes()) {
        if (node.mesh >= 0) {
            const xgfx::Node part = scene_->part(instance, node.name);
            scene_->set_visible(part, std::ranges::count(costume.parts, node.name) > 0);
            scene_->set_material(part,
                                 paint != paints_.end() ? paint->second : scene_->material(part));
        }
    }
    if (const auto* hero = world_->objects.find<const Hero>(object)) {
        scene_->set_ghost(instance, glm::vec4(hero->color, 0.6F));
        // He holds his torch up.
        scene_->set_rotation(scene_->joint(instance, "Arm.L"),
                             facing(0.35F) * pitched(-0.4F) * rolled(0.3F));
        scene_->set_rotation(scene_->joint(instance, "Forearm.L"), pitched(-1.2F));
    } else {
        scene_->set_hidden_in_fog(instance, true);
    }
}

// Whoever is hit flashes red.
void View::show_figures(float seconds) {
    world_->objects.each<const Costume>([&](Object object, const Costume& costume) {
        const xgfx::Node instance = mirror.instance(object);
        Figure& figure = figures_[world_->objects.id_of(object)];
        if (instance && (instance != figure.instance || costume.parts.size() != figure.parts)) {
            dress(object, costume, instance);
            figure = {instance, costume.parts.size()};
        }
        const auto* fighter = world_->objects.find<const Fighter>(object);
        const bool is_hit = fighter != nullptr && fighter->since_hurt < 0.05F;
        if (instance && (is_hit || figure.flash > 0.0F)) {
            figure.flash = is_hit ? 1.0F : std::max(figure.flash - 6.0F * seconds, 0.0F);
            scene_->set_tint(instance, 1.0F + figure.flash * glm::vec4(2.0F, 0.6F, 0.4F, 0.0F));
        }
    });
}

void View::show_stonework() {
    stonework_.update([&](Object object, const Stonework* box, const Stonework* /*before*/) {
        xgfx::Node& wall = walls_[world_->objects.id_of(object)];
        if (scene_->contains(wall)) {
            scene_->remove(wall);
        }
        if (box != nullptr) {
            wall = scene_->add_empty({.parent = mirror.node(object)});
            for (const xgfx::Mesh& mesh : stonework_meshes(*box)) {
                scene_->add(mesh, matt_, {.parent = wall});
            }
            scene_->set_tint(wall, {box->color, 1.0F});
        }
    });
}

// Where a fire has a lamp too, the lightmap adds only the glow that bounces into its shadows.
void View::show_glows() {
    xgame::Objects& objects = world_->objects;
    std::erase_if(glows_, [&](const auto& glow) {
        const bool has_gone = !objects.with_id(glow.first);
        if (has_gone) {
            lightmap_->remove(glow.second);
        }
        return has_gone;
    });
    const glm::vec3 hero = world_->place(world_->hero());
    objects.each<const Glow>([&](Object object, const Glow& glow) {
        const glm::vec3 place = mirror.transform(object).position;
        xgfx::MapLightHandle& light = glows_[objects.id_of(object)];
        if (light && glm::distance(place, hero) > 24.0F) {
            return;
        }
        light = light ? light : lightmap_->add_light({});
        float strength = is_underground(place) ? 0.0F : 1.0F;
        if (objects.find<const xworld::Light>(object) != nullptr) {
            strength *= (has_lamps_ ? 0.55F : 1.0F) *
                        (1.0F + 0.1F * noise({9.0F * time_, 0.0F}, object.index));
        }
        lightmap_->set_light(light, {flat(place), glow.radius, glow.color * strength});
    });
    lightmap_->set_position(eyes_, flat(hero));
}

void View::update(const xgame::Frame& frame, const xgfx::Camera& camera) {
    if (!mirror.instance(world_->hero())) {
        mirror.wait();
    }
    if (const bool is_below = is_underground(world_->place(world_->hero()));
        is_below != is_below_) {
        is_below_ = is_below;
        scene_->set_lightmap(is_below ? nullptr : lightmap_);
    }
    time_ += frame.seconds;
    scene_->set_position(sea_[0], up(0.04F * std::sin(1.1F * time_) - 0.02F));
    scene_->set_position(sea_[1], raised(1.5F * way_of(0.2F * time_), 0.005F));
    show_figures(frame.seconds);
    show_stonework();
    show_glows();
    mirror.update(frame, xgfx::AnimationFocus{.camera = camera, .distance = 200.0F});
    ragdolls_.update(mirror, frame);
}

bool View::shows(const glm::vec3& place) const {
    return is_underground(place) == is_below_ && place.y < ceiling_ &&
           (is_below_ || lightmap_->is_visible(flat(place)));
}

void View::frame_for(const xgfx::CameraRig& rig, float ceiling, bool is_at_his_back, bool shadows,
                     float seconds) {
    const bool sees_far = rig.camera().projection == xgfx::Projection::perspective;
    scene_->set_environment(is_below_ ? gloom(sees_far) : dusk(sees_far, shadows, has_lamps_));
    ceiling_ = ceiling;
    // A floor takes all that is fixed to it along. Whatever moves between floors is a prefab.
    const Object dungeon = world_->find("dungeon");
    const auto cut = [&](Object object, const auto& /*component*/) {
        const auto* parent = world_->objects.find<const xworld::Parent>(object);
        if (parent == nullptr || parent->object == dungeon) {
            const glm::vec3 place = world_->place(object);
            const bool is_low = place.y < ceiling || object == dungeon;
            scene_->set_visible(mirror.node(object), is_underground(place) == is_below_ && is_low);
        }
    };
    world_->objects.each<const xworld::Instance>(cut);
    world_->objects.each<const Storey>(cut);
    world_->objects.each<const xworld::Light>([&](Object object, const xworld::Light& /*light*/) {
        scene_->set_visible(mirror.node(object), has_lamps_ || is_below_);
    });

    const xgfx::Node hero = mirror.instance(world_->hero());
    fader_.update(*scene_, rig.camera(), is_at_his_back ? hero : xgfx::Node(), seconds);
    if (hero_opacity_ != rig.target_opacity()) {
        hero_opacity_ = rig.target_opacity();
        scene_->set_opacity(hero, hero_opacity_);
    }
}

}  // namespace adventure
