// Writes the project's own character: make_character examples/assets/character.glb

#include <mingl/image_files.hpp>
#include <xcore/files/files.hpp>
#include <xcore/geometry/transform.hpp>

#include "clips.hpp"
#include "gltf_writer.hpp"
#include "outfits.hpp"

#include <cstdio>
#include <set>

namespace character {
namespace {

using nlohmann::json;
using tools::GltfWriter;
using FourBytes = std::array<std::uint8_t, 4>;

json to_json(const glm::vec3& vector) {
    return {vector.x, vector.y, vector.z};
}

void write_material(GltfWriter& file) {
    xcore::ByteWriter pixels(std::endian::big);
    for (const std::uint32_t color : paint_colors) {
        pixels.write(color << 8U | 0xFFU);
    }
    const mingl::Image palette({paint_colors.size(), 1}, mingl::PixelFormat::srgba8,
                               pixels.bytes());
    constexpr int nearest = 9728;
    file.add("images", {{"bufferView", file.add_view(mingl::encode_png(palette))},
                        {"mimeType", "image/png"}});
    file.add("samplers", {{"magFilter", nearest}, {"minFilter", nearest}});
    file.add("textures", {{"source", 0}, {"sampler", 0}});
    const json surface{
        {"baseColorTexture", {{"index", 0}}}, {"metallicFactor", 0}, {"roughnessFactor", 0.75}};
    file.add("materials", {{"name", "Paint"}, {"pbrMetallicRoughness", surface}});
}

// The joints are the first nodes, so their numbers are the same.
void write_skeleton(GltfWriter& file) {
    json joints;
    std::vector<glm::mat4> inverse_binds;
    for (int joint = 0; joint < joint_count; ++joint) {
        const JointInfo& info = rig.at(joint);
        joints.push_back(file.add(
            "nodes", {{"name", info.name}, {"translation", to_json(offset_from_parent(joint))}}));
        if (info.parent >= 0) {
            file.document["nodes"][info.parent]["children"].push_back(joint);
        }
        inverse_binds.push_back(
            xcore::to_mat4(xcore::to_affine(xcore::Transform{.position = -info.place})));
    }
    file.add("skins",
             {{"joints", joints}, {"inverseBindMatrices", file.add_accessor(inverse_binds)}});
    file.add("scenes", {{"nodes", {root}}});
    file.document["scene"] = 0;
}

int write_mesh(GltfWriter& file, const Shape& shape, bool skinned) {
    std::vector<glm::vec3> positions;
    std::vector<std::array<std::uint16_t, 2>> uvs;
    std::vector<FourBytes> joints;
    std::vector<FourBytes> weights;
    for (const Vertex& vertex : shape.vertices) {
        constexpr std::size_t texel = 0x10000 / paint_colors.size();
        positions.push_back(vertex.position);
        uvs.push_back(
            {static_cast<std::uint16_t>(static_cast<std::size_t>(vertex.paint) * texel + texel / 2),
             0x8000});
        const bool shared = vertex.joints[0] != vertex.joints[1];
        joints.push_back({vertex.joints[0], shared ? vertex.joints[1] : root});
        weights.push_back(shared ? FourBytes{128, 127} : FourBytes{255});
    }
    json attributes;
    attributes["POSITION"] = file.add_accessor(positions);
    attributes["TEXCOORD_0"] = file.add_accessor<std::uint16_t>(uvs, true);
    if (skinned) {
        attributes["JOINTS_0"] = file.add_accessor<std::uint8_t>(joints);
        attributes["WEIGHTS_0"] = file.add_accessor<std::uint8_t>(weights, true);
    }
    const json primitive{{"attributes", attributes},
                         {"indices", file.add_accessor<std::uint16_t>(shape.indices)},
                         {"material", 0}};
    return file.add("meshes", {{"primitives", json::array({primitive})}});
}

void write_parts(GltfWriter& file) {
    std::set<std::string> filled_slots;
    for (const Part& part : make_parts()) {
        const bool is_weapon = part.slot == "Weapon";
        json node{{"name", part.slot + "." + part.style},
                  {"mesh", write_mesh(file, part.shape, !is_weapon)},
                  {"extras", {{"slot", part.slot}}}};
        if (!filled_slots.insert(part.slot).second) {
            node["extensions"]["KHR_node_visibility"]["visible"] = false;
        }
        if (is_weapon) {
            const float quarter_turn = std::sqrt(0.5F);
            node["translation"] = {0.0, -0.065, 0.0};
            node["rotation"] = {quarter_turn, 0.0, 0.0, quarter_turn};
        } else {
            node["skin"] = 0;
        }
        const int index = file.add("nodes", node);
        (is_weapon ? file.document["nodes"][right_hand]["children"]
                   : file.document["scenes"][0]["nodes"])
            .push_back(index);
    }
    file.document["extensionsUsed"] = {"KHR_node_visibility"};
}

void write_motion(GltfWriter& file, const Motion& motion) {
    constexpr int intervals = 24;
    std::vector<float> times;
    std::vector<glm::vec3> hips_positions;
    std::array<std::vector<glm::quat>, joint_count> rotations;
    for (int key = 0; key <= intervals; ++key) {
        const Stance stance = motion.stance(static_cast<float>(key % intervals) / intervals);
        times.push_back(motion.duration * static_cast<float>(key) / intervals);
        hips_positions.push_back(stance.hips_position());
        for (int joint = 0; joint < joint_count; ++joint) {
            rotations.at(joint).push_back(stance.rotation(joint));
        }
    }

    json animation{{"name", motion.name}};
    const int input = file.add_accessor(times);
    const auto add_channel = [&](int joint, const char* path, int output) {
        animation["channels"].push_back({{"sampler", animation["samplers"].size()},
                                         {"target", {{"node", joint}, {"path", path}}}});
        animation["samplers"].push_back({{"input", input}, {"output", output}});
    };
    add_channel(hips, "translation", file.add_accessor(hips_positions));
    for (int joint = hips; joint < joint_count; ++joint) {
        add_channel(joint, "rotation", file.add_accessor(rotations.at(joint)));
    }
    file.add("animations", animation);
}

xcore::Bytes make_file() {
    GltfWriter file;
    write_material(file);
    write_skeleton(file);
    write_parts(file);
    for (const Motion& motion : make_motions()) {
        write_motion(file, motion);
    }
    return file.glb();
}

}  // namespace
}  // namespace character

int main(int argc, char** argv) {
    if (argc != 2 || argv[1][0] == '-') {
        std::fputs("usage: make_character FILE.glb\n", stderr);
        return 2;
    }
    try {
        xcore::write_file(argv[1], character::make_file());
    } catch (const std::exception& error) {
        std::fprintf(stderr, "make_character: %s\n", error.what());
        return 1;
    }
}
