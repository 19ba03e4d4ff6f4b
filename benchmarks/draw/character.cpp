#include "draw/draw_scene.hpp"
#include "draw/modelling.hpp"
#include "swaying_chains.hpp"

#include <xgfx/shapes.hpp>

namespace bench {
namespace {

// A bone of the guard, and the solid that it carries.
struct Limb {
    int parent;
    glm::vec3 joint;  // At rest, in the model.
    float length;     // Downwards from the joint, if it is negative.
    float radius;
    int part;
    float swing;  // Radians about X, to either side of `bend`.
    float bend = 0.0F;
};

enum Part : std::uint8_t { tunic, skin, hose, leather, steel };

std::vector<Limb> guard_limbs() {
    std::vector<Limb> limbs{{-1, {0.0F, 1.05F, 0.0F}, -0.3F, 0.19F, leather, 0.02F},
                            {0, {0.0F, 0.95F, 0.0F}, 0.58F, 0.21F, tunic, 0.04F},
                            {1, {0.0F, 1.5F, 0.0F}, 0.28F, 0.11F, skin, 0.08F},
                            {2, {0.0F, 1.66F, 0.0F}, 0.17F, 0.125F, steel, 0.0F}};
    for (const float side : {-1.0F, 1.0F}) {
        const auto hip = static_cast<int>(limbs.size());
        limbs.insert(
            limbs.end(),
            {{0, {0.1F * side, 0.92F, 0.0F}, -0.48F, 0.09F, hose, 0.45F * side, -0.2F},
             {hip, {0.1F * side, 0.5F, 0.0F}, -0.4F, 0.07F, hose, -0.3F * side, 0.35F},
             {hip + 1, {0.1F * side, 0.18F, 0.02F}, -0.18F, 0.085F, leather, 0.1F * side},
             {1, {0.25F * side, 1.46F, 0.0F}, -0.34F, 0.07F, tunic, -0.4F * side},
             {hip + 3, {0.26F * side, 1.16F, 0.0F}, -0.28F, 0.05F, skin, -0.2F * side, -0.7F},
             {hip + 4, {0.26F * side, 0.91F, 0.0F}, -0.12F, 0.055F, leather, 0.1F, -0.5F}});
    }
    limbs.push_back({9, {-0.26F, 0.85F, 0.0F}, -0.75F, 0.025F, steel, 0.0F, -1.2F});  // A sword.
    return limbs;
}

void add_limb(xgfx::Tile& tile, const Limb& limb, std::uint16_t bone) {
    std::vector<glm::vec2> profile;
    for (int ring = -6; ring <= 6; ++ring) {
        const float along = static_cast<float>(ring) / 6.0F;
        profile.emplace_back(limb.radius * std::sqrt(1.0F - along * along * along * along),
                             (limb.length + along * std::abs(limb.length)) / 2.0F);
    }
    add_lathe(tile, profile, 12, limb.joint);
    const auto parent = static_cast<std::uint16_t>(std::max(limb.parent, 0));
    tile.influences.resize(tile.positions.size(), {{bone, parent}, {0.9F, 0.1F, 0.0F, 0.0F}});
}

}  // namespace

xgfx::ModelDesc make_guard() {
    xgfx::ModelDesc desc{.skins = {{}}, .clips = {{.name = "march"}}};
    for (const glm::vec3 color : {glm::vec3(0.6F, 0.05F, 0.04F),
                                  {0.8F, 0.5F, 0.35F},
                                  {0.1F, 0.15F, 0.35F},
                                  {0.2F, 0.1F, 0.05F},
                                  {0.6F, 0.65F, 0.7F}}) {
        desc.meshes.push_back({{xgfx::Tile{.material = static_cast<int>(desc.materials.size())}}});
        desc.materials.push_back({.color = {color, 1.0F}, .specular = 0.0F});
    }
    const std::vector<Limb> limbs = guard_limbs();
    for (const Limb& limb : limbs) {
        const auto bone = static_cast<std::uint16_t>(desc.nodes.size());
        const glm::vec3 offset =
            limb.joint - (limb.parent < 0 ? glm::vec3(0.0F) : limbs[limb.parent].joint);
        desc.nodes.push_back({.parent = limb.parent, .transform = {offset}});
        desc.skins[0].push_back({bone, xcore::to_affine(xcore::Transform{-limb.joint})});
        add_limb(desc.meshes[limb.part].tiles[0], limb, bone);
        xanim::Channel position{bone, xanim::Property::position};
        xanim::Channel rotation{bone, xanim::Property::rotation};
        for (int key = 0; key <= 60; ++key) {
            const float time = static_cast<float>(key) / 30.0F;
            const float angle =
                limb.bend + limb.swing * std::sin(2.0F * std::numbers::pi_v<float> * time);
            position.keys.push_back({time, {offset, 0.0F}});
            rotation.keys.push_back({time, {std::sin(angle / 2), 0.0F, 0.0F, std::cos(angle / 2)}});
        }
        desc.clips[0].channels.insert(desc.clips[0].channels.end(), {position, rotation});
    }
    for (int part = tunic; part <= steel; ++part) {
        desc.nodes.push_back({.mesh = part, .skin = 0});
    }
    return desc;
}

xgfx::ModelDesc make_character() {
    const std::vector<xanim::Joint> joints = chains(48);
    // 32 triangles.
    const xgfx::Mesh knuckle = xgfx::sphere_mesh({.radius = 0.09F, .segments = 8, .rings = 3});
    const xgfx::Tile& source = knuckle.tiles().front();

    xgfx::ModelDesc desc{
        .materials = {{.specular = 0.0F}}, .skins = {{}}, .clips = {swaying(joints, 1)}};
    xgfx::Tile tile{.material = 0};
    std::vector<xcore::Affine> rest;
    for (const xanim::Joint& joint : joints) {
        const auto own = static_cast<std::uint16_t>(rest.size());
        const auto parent = static_cast<std::uint16_t>(std::max(joint.parent, 0));
        rest.push_back((joint.parent < 0 ? xcore::Affine() : rest[parent]) *
                       xcore::to_affine(joint.rest));
        desc.nodes.push_back({.parent = joint.parent, .transform = joint.rest});
        desc.skins[0].push_back({own, xcore::inverse(rest.back())});
        for (const std::uint32_t index : source.indices) {
            tile.indices.push_back(static_cast<std::uint32_t>(tile.positions.size()) + index);
        }
        for (std::size_t vertex = 0; vertex < source.positions.size(); ++vertex) {
            tile.positions.push_back(source.positions[vertex] + rest.back().position());
            tile.normals.push_back(source.normals[vertex]);
            tile.influences.push_back({{own, parent}, {0.75F, 0.25F, 0.0F, 0.0F}});
        }
    }
    desc.meshes.push_back({{tile}});
    desc.nodes.push_back({.mesh = 0, .skin = 0});
    return desc;
}

}  // namespace bench
