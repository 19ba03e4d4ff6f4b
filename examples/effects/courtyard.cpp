#include "effects/courtyard.hpp"

#include <xgfx/shapes.hpp>

#include <mingl/color.hpp>

#include "common/noise.hpp"
#include "effects/meshes.hpp"
#include "effects/pictures.hpp"

#include <glm/gtc/constants.hpp>

namespace effects {
namespace {

using examples::Random;
using mingl::srgb;
using xgfx::Node;
using xgfx::Scene;

constexpr float quarter = glm::half_pi<float>();
constexpr glm::vec3 firelight{1.0F, 0.48F, 0.16F};
constexpr glm::vec3 breeze{0.5F, 0.4F, -0.1F};
constexpr xgfx::Layers orrery_layer = 2;

// From the orrery to the pillars at its sides and behind it.
constexpr float half_width = 1.5F * bay;
constexpr float far_end = -2.0F * bay;
constexpr std::array<glm::vec3, 3> braziers{
    {{-2.6F, 0, 0.8F}, {2.6F, 0, -1.2F}, {-6.0F, 0, -1.6F}}};

// The top of the cloth stays on its pole, and waves run down to its hem.
constexpr const char* flutter = R"(
    void move_vertex(inout Vertex vertex) {
        float phase = 7.0 * vertex.uv0.y + 3.0 * vertex.uv0.x - 3.5 * vertex.time + vertex.origin.z;
        float slack = vertex.uv0.y;
        vertex.position += slack * (vertex.normal * 0.1 * sin(phase) + vec3(0.2 * slack, 0.0, 0.0));
        vertex.normal.y += 0.35 * slack * cos(phase);
    })";

glm::quat pitch(float angle) {
    return glm::angleAxis(angle, glm::vec3(1, 0, 0));
}

glm::quat yaw(float angle) {
    return glm::angleAxis(angle, glm::vec3(0, 1, 0));
}

glm::quat roll(float angle) {
    return glm::angleAxis(angle, glm::vec3(0, 0, 1));
}

xgfx::MaterialDesc stone(const StoneMaps& maps, std::uint32_t color) {
    return {.color = srgb(color),
            .color_map = {maps.color},
            .roughness = 0.8F,
            .normal_map = {maps.normals}};
}

void add_sky(Scene& scene) {
    scene.set_environment(
        {.sun = {.intensity = 0.0F, .shadows = false},
         .sky = xgfx::Sky{.panorama = dusk_panorama(), .intensity = 0.6F},
         .fog = xgfx::Fog{.color = {0.13F, 0.08F, 0.14F}, .start = 20.0F, .end = 160.0F},
         .tone_curve = true});
    scene.add(hills_mesh(), scene.add_material({.color = srgb(0x28342C)}));
}

// Each bay is a node, because the tiers below `gl3` give a node only four lamps.
void add_paving(Scene& scene) {
    xgfx::MaterialDesc wet = stone(masonry_maps({4, 4}), 0x60646C);
    wet.roughness = 1.0F;
    wet.metallic_roughness_map = {wetness_picture()};
    wet.normal_scale = 0.2F;
    wet.ior = 1.8F;
    const xgfx::Material material = scene.add_material(wet);
    const xgfx::Mesh mesh = floor_mesh();
    for (int z = -3; z <= 3; ++z) {
        for (int x = -2; x <= 2; ++x) {
            const glm::vec3 place = glm::vec3(x, 0, z) + glm::vec3(0, 0, 0.5F);
            scene.set_casts_shadow(scene.add(mesh, material, {bay * place}), false);
        }
    }
}

// What the arcades are built of.
struct Kit {
    xgfx::Material masonry;
    xgfx::Material rock;
    xgfx::Mesh block = xgfx::box_mesh();
    xgfx::Mesh pillar = pillar_mesh();
    xgfx::Mesh arch = wall_mesh(true);
    xgfx::Mesh wall = wall_mesh(false);
};

// Adds a pillar, and the arch on its right. With `has_walk` there is a roofed walk behind them.
void add_bay(Scene& scene, const Kit& kit, const xgfx::Placement& placement, bool has_walk) {
    const Node root = scene.add_empty(placement);
    const auto add_block = [&](glm::vec3 center, glm::vec3 size, float angle = 0.0F) {
        return scene.add(kit.block, kit.rock, {center, roll(angle), size, root});
    };
    scene.add(kit.pillar, kit.rock, {.position = {-bay / 2, 0, 0}, .parent = root});
    add_block({-bay / 2, 0.11F, 0}, {0.76F, 0.22F, 0.76F});
    add_block({-bay / 2, pillar_height - 0.07F, 0}, {0.8F, 0.14F, 0.8F});
    add_block({0, wall_height, 0}, {bay, 0.2F, 0.8F});
    for (int index = -6; index <= 6; ++index) {
        const float angle = static_cast<float>(index) * 2.0F * quarter / 13.0F;
        const glm::vec3 center =
            glm::vec3(0, pillar_height, 0) + roll(angle) * glm::vec3(0, arch_radius - 0.02F, 0);
        const Node block = add_block(center, {0.35F, 0.34F, index % 2 == 0 ? 0.62F : 0.56F}, angle);
        scene.set_tint(block, index % 2 == 0 ? glm::vec4(1.0F) : srgb(0xD8A898));
    }
    scene.add(kit.arch, kit.masonry, {.position = {0, 0, 0.25F}, .parent = root});
    scene.add(kit.arch, kit.masonry, {{0, 0, -0.25F}, yaw(2.0F * quarter), glm::vec3(1), root});
    if (has_walk) {
        scene.add(kit.wall, kit.masonry, {.position = {0, 0, -bay}, .parent = root});
        add_block({0, wall_height - 0.2F, -bay / 2}, {bay, 0.2F, bay});
    }
}

void add_cloister(Scene& scene) {
    const Kit kit{scene.add_material(stone(masonry_maps({5, 10}), 0xB8B0A4)),
                  scene.add_material(stone(rock_maps(), 0xBCB8B0))};
    for (int index = -2; index <= 2; ++index) {
        const float along = bay * static_cast<float>(index);
        add_bay(scene, kit, {{-half_width, 0, along + bay / 2}, yaw(quarter)}, true);
        add_bay(scene, kit, {{half_width, 0, along + bay / 2}, yaw(-quarter)}, true);
        if (std::abs(index) < 2) {
            add_bay(scene, kit, {{along, 0, far_end}}, false);
        } else {
            scene.add(kit.wall, kit.masonry, {{along, 0, far_end}});
        }
        scene.add(kit.wall, kit.masonry, {{along, 0, 3.0F * bay}, yaw(2.0F * quarter)});
        scene.add(kit.block, kit.rock,
                  {.position = {along, 0.35F, far_end - bay}, .scale = {bay, 0.7F, 0.4F}});
    }
    scene.add(pedestal_mesh(), kit.rock);
}

// Ivy hangs over the arches, and cypresses stand outside. Both are heaps of one cut-out card.
void add_plants(Scene& scene) {
    const xgfx::Material leaves = scene.add_material({.color = srgb(0x68A044),
                                                      .color_map = {leaves_picture()},
                                                      .alpha_mode = xgfx::AlphaMode::cutout,
                                                      .double_sided = true,
                                                      .roughness = 0.6F});
    const xgfx::Mesh card = xgfx::plane_mesh();
    Random random(1);
    const auto add_card = [&](const glm::vec3& position, float size) {
        const glm::vec3 angles{random.between(0.8F, 2.2F), random.between(-1.2F, 1.2F),
                               random.between(0.0F, 6.3F)};
        const Node node =
            scene.add(card, leaves,
                      {position, yaw(angles.y) * pitch(angles.x) * yaw(angles.z), glm::vec3(size)});
        scene.set_tint(node, glm::vec4(glm::vec3(random.between(0.5F, 1.2F)), 1.0F));
    };
    for (int strand = 0; strand < 150; ++strand) {
        const float along = random.between(-1.0F, 1.0F);
        const float side = strand % 3 == 0 ? -1.0F : 1.0F;
        glm::vec3 place = strand % 3 == 2
                              ? glm::vec3(along * half_width, 0, far_end + 0.45F)
                              : glm::vec3(side * (half_width - 0.45F), 0, along * 4.0F - 2.0F);
        const float length =
            (0.7F + 1.3F * examples::noise({place.x, place.z}, 3)) * random.between(0.2F, 1.0F);
        for (place.y = wall_height + 0.1F; place.y > wall_height - length; place.y -= 0.16F) {
            add_card(place, 0.6F);
        }
    }
    for (const glm::vec3 tree : {glm::vec3(-9, 10, -17), {-6.5F, 12, -19}, {2.5F, 11, -18}}) {
        for (int index = 0; index < 300; ++index) {
            const float share = random.between(0.0F, 1.0F);
            const glm::vec2 out = random.in_disc(1.3F * (1.0F - share * share));
            add_card({tree.x + out.x, tree.y * share - 1.0F, tree.z + out.y}, 1.8F - 1.1F * share);
        }
    }
}

void add_banners(Scene& scene, xgfx::Material brass) {
    const xgfx::Material cloth =
        scene.add_material({.color_map = {banner_picture()},
                            .alpha_mode = xgfx::AlphaMode::cutout,
                            .double_sided = true,
                            .surface_function = {.vertex_source = flutter, .vertex_reach = 0.3F}});
    const xgfx::Mesh banner = banner_mesh();
    const xgfx::Mesh pole = xgfx::cylinder_mesh({.radius = 0.025F, .height = 1.3F, .segments = 8});
    for (const glm::vec2 place : {glm::vec2(-1, -3), {1, -3}, {-1, 0}}) {
        const glm::vec3 top(place.x * (half_width - 0.95F), 4.2F, place.y);
        scene.add(banner, cloth, {top});
        scene.add(pole, brass, {top + glm::vec3(0.1F * place.x, 0, 0), roll(quarter)});
    }
}

// The bulbs light nothing. They are far brighter than white, so they bloom.
void add_garlands(Scene& scene) {
    const xgfx::Material glow = scene.add_material({.emissive = 14.0F * firelight});
    const xgfx::Material cord = scene.add_material({.color = srgb(0x181410)});
    const xgfx::Mesh bulb = xgfx::sphere_mesh({.radius = 0.04F, .segments = 8, .rings = 5});
    const xgfx::Mesh link = xgfx::box_mesh({1.0F, 0.012F, 0.012F});
    for (const float z : {far_end + 0.6F, far_end + bay}) {
        const auto point = [z](int index) {
            const float across = static_cast<float>(index) / 9.0F;
            return glm::vec3(across * half_width, 3.7F + 0.9F * across * across, z);
        };
        for (int index = -9; index < 9; ++index) {
            const glm::vec3 step = point(index + 1) - point(index);
            const glm::vec3 middle = point(index) + 0.5F * step;
            const Node node = scene.add_empty({middle});
            scene.add(link, cord,
                      {{}, roll(std::atan2(step.y, step.x)), {glm::length(step), 1, 1}, node});
            scene.add(bulb, glow, {.position = {0, -0.05F, 0}, .parent = node});
            scene.set_casts_shadow(node, false);
        }
    }
}

void add_decals(Scene& scene, Node parent) {
    const mingl::Image stain = stain_picture();
    Random random(2);
    const auto add_stain = [&](glm::vec3 place, float size, glm::vec4 color, float roughness) {
        scene.add_decal(
            {.size = {size, 0.6F, size}, .color = color, .image = stain, .roughness = roughness},
            {place, yaw(random.between(0.0F, 6.3F)), glm::vec3(1), parent});
    };
    for (const glm::vec3 place : braziers) {
        add_stain(place, 2.4F, srgb(0x0C0A08, 0.95F), 0.9F);  // Soot.
    }
    for (const glm::vec3 place :
         {glm::vec3(-4.3F, 0, 0), {-4, 0, -3}, {4.3F, 0, -3}, {1, 0, 0.5F}}) {
        add_stain(place, 1.8F, srgb(0x3C5C1C, 0.85F), 0.9F);  // Moss.
    }
    scene.add_decal({.size = {4.4F, 0.1F, 4.4F},
                     .color = srgb(0x206080),
                     .image = dial_picture(),
                     .emissive = {0.05F, 0.6F, 1.3F}},
                    {.parent = parent});
}

}  // namespace

Courtyard::Courtyard(Scene& scene)
    : particles_(scene.add_empty()),
      decals_(scene.add_empty()),
      billboards_(scene.add_empty()),
      iron_(scene.add_material({.color = srgb(0x6C625C), .metallic = 1.0F, .roughness = 0.45F})),
      brass_(scene.add_material({.color = srgb(0xFFD284), .metallic = 1.0F, .roughness = 0.3F})) {
    add_sky(scene);
    add_paving(scene);
    add_cloister(scene);
    add_plants(scene);
    add_banners(scene, brass_);
    add_garlands(scene);
    add_decals(scene, decals_);
    for (const glm::vec3& foot : braziers) {
        add_brazier(scene, foot);
    }
    add_orrery(scene);
    add_lantern(scene, {half_width, pillar_height + 1.15F, -0.5F * bay});
}

void Courtyard::add_brazier(Scene& scene, const glm::vec3& foot) {
    const Node bowl = scene.add(brazier_mesh(), iron_, {foot});
    scene.add(xgfx::sphere_mesh({.segments = 12, .rings = 6}),
              scene.add_material({.color = srgb(0x100804), .emissive = {5.0F, 0.9F, 0.1F}}),
              {.position = {0, 0.96F, 0}, .scale = {0.62F, 0.2F, 0.62F}, .parent = bowl});
    const auto above = [&](float height, Node parent) {
        return xgfx::Placement{.position = foot + glm::vec3(0, height, 0), .parent = parent};
    };

    xgfx::EmitterDesc flames = xgfx::fire_emitter();
    flames.prewarm = true;
    flames.color *= glm::vec4(1.5F, 1.2F, 1.2F, 1.0F);
    flames.sort_offset = 1.0F;
    scene.add_emitter(flames, above(1.0F, particles_));

    xgfx::EmitterDesc smoke = xgfx::smoke_emitter();
    smoke.prewarm = true;
    smoke.rate = 5.0F;
    smoke.wind = breeze;
    scene.set_opacity(scene.add_emitter(smoke, above(1.9F, particles_)), 0.4F);

    xgfx::EmitterDesc sparks = xgfx::spark_emitter();
    sparks.prewarm = true;
    sparks.rate = 24.0F;
    sparks.shape_size = glm::vec3(0.4F);
    sparks.lifetime = {1.0F, 2.4F};
    sparks.speed = {1.0F, 2.6F};
    sparks.gravity = {0.0F, 0.2F, 0.0F};
    sparks.wind = breeze;
    sparks.turbulence = 0.7F;
    scene.add_emitter(sparks, above(1.2F, particles_));

    // Particles neither give light nor show in reflections, so a lamp and a billboard do.
    fires_.push_back(
        {scene.add_light({.color = firelight, .range = 11.0F, .shadows = true}, above(1.55F, {})),
         scene.add_reflection_billboard(
             {.size = {0.6F, 1.1F}, .color = {6.0F, 2.2F, 0.3F, 1.0F}, .image = flame_picture()},
             above(1.45F, billboards_))});
}

void Courtyard::add_orrery(Scene& scene) {
    const Node orrery = scene.add_empty({orrery_center});
    scene.add(xgfx::sphere_mesh({.radius = 0.42F, .segments = 48, .rings = 24}),
              scene.add_material({.roughness = 0.03F,
                                  .transmission = 1.0F,
                                  .thickness = 0.3F,
                                  .attenuation_color = {0.7F, 0.92F, 1.0F}}),
              {.parent = orrery});
    scene.add(xgfx::sphere_mesh({.radius = 0.12F}),
              scene.add_material({.emissive = {3.0F, 1.3F, 0.25F}}), {.parent = orrery});
    scene.add(xgfx::cylinder_mesh({.radius = 0.035F, .height = 0.5F}), brass_,
              {.position = {0, -0.66F, 0}, .parent = orrery});
    scene.add(hoop_mesh(0.88F, 0.1F), brass_, {.rotation = pitch(quarter), .parent = orrery});

    // Each hoop carries two planets round.
    const xgfx::Mesh ball = xgfx::sphere_mesh({.radius = 0.11F});
    const auto add_wheel = [&](float radius, glm::quat tilt, float speed, glm::vec3 glow) {
        const Node hoop = scene.add(hoop_mesh(radius, 0.07F), brass_, {.parent = orrery});
        const xgfx::Material planet =
            scene.add_material({.color = srgb(0x202020), .emissive = glow});
        for (const float side : {-radius, radius}) {
            scene.add(ball, planet, {.position = {side, 0, 0}, .parent = hoop});
        }
        wheels_.push_back({hoop, tilt, speed});
    };
    add_wheel(0.58F, roll(1.0F) * pitch(0.7F), 9.0F, {3.0F, 0.15F, 0.05F});
    add_wheel(0.74F, roll(-0.6F) * pitch(0.5F) * yaw(-1.9F), -8.0F, {0.03F, 1.3F, 0.2F});
    add_wheel(1.25F, roll(0.25F) * pitch(0.3F) * yaw(-0.9F), 7.0F, {0.05F, 0.6F, 3.0F});

    // The brass and the glass mirror the courtyard, and not only the sky.
    scene.set_layers(orrery, orrery_layer);
    scene.add_probe(
        {.size = glm::vec3(2.8F), .fade = 0.2F, .diffuse = false, .layers = ~orrery_layer},
        {orrery_center});
}

// Its lamp throws the pattern of its cut-out sides over the walls.
void Courtyard::add_lantern(Scene& scene, const glm::vec3& hook) {
    lantern_ = scene.add_empty({hook});
    const auto below = [&](float metres) {
        return xgfx::Placement{.position = {0, -metres, 0}, .parent = lantern_};
    };
    scene.add(xgfx::cylinder_mesh({.radius = 0.012F, .segments = 6}), iron_, below(0.5F));
    scene.add(xgfx::box_mesh({0.4F, 0.5F, 0.4F}),
              scene.add_material({.color = srgb(0x181410),
                                  .color_map = {lattice_picture()},
                                  .shading = xgfx::Shading::unlit,
                                  .alpha_mode = xgfx::AlphaMode::cutout,
                                  .double_sided = true}),
              below(1.25F));
    const Node flame = scene.add(xgfx::sphere_mesh({.radius = 0.07F}),
                                 scene.add_material({.emissive = {24, 15, 6}}), below(1.25F));
    scene.set_casts_shadow(flame, false);
    scene.add_light(
        {.color = {1.0F, 0.7F, 0.4F}, .intensity = 4.0F, .range = 8.0F, .shadows = true},
        below(1.25F));
}

void Courtyard::show(Scene& scene, const Shown& shown) const {
    scene.set_visible(particles_, shown.particles);
    scene.set_visible(decals_, shown.decals);
    scene.set_visible(billboards_, shown.reflection_billboards && shown.particles);
}

void Courtyard::update(Scene& scene, const xgfx::Camera& camera, float seconds) {
    time_ += seconds;
    for (const Wheel& wheel : wheels_) {
        scene.set_rotation(wheel.node, wheel.tilt * yaw(wheel.speed * time_));
    }
    scene.set_rotation(lantern_, roll(0.4F * std::sin(2.8F * time_ - 0.6F)) * yaw(0.5F));
    std::uint32_t seed = 0;
    for (const Fire& fire : fires_) {
        // A lamp that flickers without moving keeps its shadows, which then cost no draws.
        xgfx::LightDesc lamp = scene.light(fire.lamp);
        lamp.intensity = 5.5F + 0.8F * examples::noise({8.0F * time_, 0.0F}, ++seed);
        scene.set_light(fire.lamp, lamp);
        const glm::vec3 to_eye = camera.position - scene.transform(fire.billboard).position;
        scene.set_rotation(fire.billboard, yaw(std::atan2(to_eye.x, to_eye.z)));
    }
    scene.update(seconds);
}

}  // namespace effects
