// Writes the project's own character: make_character examples/assets/character.glb

#include <xgfx/export.hpp>

#include "clips.hpp"
#include "outfits.hpp"

#include <cstdio>
#include <set>

namespace character {
namespace {

xgfx::MaterialDesc make_material() {
    xcore::ByteWriter pixels(std::endian::big);
    for (const std::uint32_t color : paint_colors) {
        pixels.write(color << 8U | 0xFFU);
    }
    const mingl::Image palette({paint_colors.size(), 1}, mingl::PixelFormat::srgba8,
                               pixels.bytes());
    return {.color_map = {palette, {mingl::Filter::nearest, mingl::Filter::nearest, false}},
            .name = "Paint",
            .roughness = 0.75F};
}

// The joints are the first nodes, so their numbers are the same.
void add_skeleton(xgfx::ModelDesc& model) {
    std::vector<xanim::Bone>& skin = model.skins.emplace_back();
    for (int joint = 0; joint < joint_count; ++joint) {
        const JointInfo& info = rig.at(joint);
        model.nodes.push_back({info.name, info.parent, {offset_from_parent(joint)}});
        skin.push_back({skin.size(), xcore::to_affine(xcore::Transform{.position = -info.place})});
    }
}

// The UVs and weights are fractions that the writer can store in 16 and 8 bits.
xgfx::Tile make_tile(const Shape& shape, bool skinned) {
    xgfx::Tile tile{.indices = {shape.indices.begin(), shape.indices.end()}, .material = 0};
    for (const Vertex& vertex : shape.vertices) {
        constexpr std::size_t texel = 0x10000 / paint_colors.size();
        const std::size_t middle = static_cast<std::size_t>(vertex.paint) * texel + texel / 2;
        tile.positions.push_back(vertex.position);
        tile.uv0.push_back(glm::vec2(middle, 0x8000) / 65535.0F);
        if (skinned) {
            const bool shared = vertex.joints[0] != vertex.joints[1];
            tile.influences.push_back(
                {{vertex.joints[0], vertex.joints[1]},
                 shared ? glm::vec4(128, 127, 0, 0) / 255.0F : glm::vec4(1, 0, 0, 0)});
        }
    }
    return tile;
}

void add_parts(xgfx::ModelDesc& model) {
    std::set<std::string> filled_slots;
    for (const Part& part : make_parts()) {
        const bool is_weapon = part.slot == "Weapon";
        xgfx::ModelNode node{.name = part.slot + "." + part.style,
                             .mesh = static_cast<int>(model.meshes.size()),
                             .skin = is_weapon ? -1 : 0,
                             .extras = {{"slot", part.slot}},
                             .visible = filled_slots.insert(part.slot).second};
        if (is_weapon) {
            const float quarter_turn = std::sqrt(0.5F);
            node.parent = right_hand;
            node.transform = {{0.0F, -0.065F, 0.0F}, {quarter_turn, quarter_turn, 0.0F, 0.0F}};
        }
        model.nodes.push_back(std::move(node));
        model.meshes.push_back({{make_tile(part.shape, !is_weapon)}});
    }
}

xanim::ClipDesc make_clip(const Motion& motion) {
    constexpr int intervals = 24;
    xanim::ClipDesc clip{motion.name, {{hips, xanim::Property::position}}};
    for (std::size_t joint = hips; joint < joint_count; ++joint) {
        clip.channels.push_back({joint, xanim::Property::rotation});
    }
    for (int key = 0; key <= intervals; ++key) {
        const Stance stance = motion.stance(static_cast<float>(key % intervals) / intervals);
        const float time = motion.duration * static_cast<float>(key) / intervals;
        for (xanim::Channel& channel : clip.channels) {
            const glm::quat rotation = stance.rotation(static_cast<int>(channel.joint));
            channel.keys.push_back(
                {time, channel.property == xanim::Property::position
                           ? glm::vec4(stance.hips_position(), 0.0F)
                           : glm::vec4(rotation.x, rotation.y, rotation.z, rotation.w)});
        }
    }
    return clip;
}

xgfx::ModelDesc make_model() {
    xgfx::ModelDesc model{.materials = {make_material()}};
    add_skeleton(model);
    add_parts(model);
    for (const Motion& motion : make_motions()) {
        model.clips.push_back(make_clip(motion));
    }
    return model;
}

}  // namespace
}  // namespace character

int main(int argc, char** argv) {
    if (argc != 2 || argv[1][0] == '-') {
        std::fputs("usage: make_character FILE.glb\n", stderr);
        return 2;
    }
    try {
        xgfx::export_gltf(character::make_model(), argv[1]);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "make_character: %s\n", error.what());
        return 1;
    }
}
