// Adds up what a file's counts ask for, before any of it is allocated. An index that refers to
// nothing counts as nothing here; the reader names it later.

#include "gltf/gltf.hpp"

namespace xgfx::importing::gltf {
namespace {

using Attributes = std::map<std::string, int>;

bool is_in(const auto& list, int index) {
    return index >= 0 && static_cast<std::size_t>(index) < list.size();
}

double count_of(const tinygltf::Model& file, int accessor) {
    const std::size_t count = is_in(file.accessors, accessor) ? file.accessors[accessor].count : 0;
    check_element_count(count);
    return static_cast<double>(count);
}

double tile_bytes(const tinygltf::Model& file, const tinygltf::Primitive& primitive) {
    double vertices = 0.0;
    double vertex_bytes = sizeof(glm::vec3) + sizeof(xanim::Influence);
    const auto add = [&](const Attributes& attributes) {
        for (const auto& [name, accessor] : attributes) {
            vertices = std::max(vertices, count_of(file, accessor));
            vertex_bytes += sizeof(glm::vec4);
        }
    };
    add(primitive.attributes);
    std::ranges::for_each(primitive.targets, add);

    const double listed = primitive.indices >= 0 ? count_of(file, primitive.indices) : vertices;
    const double corners = primitive.mode == TINYGLTF_MODE_TRIANGLES ? listed : 3.0 * listed;
    if (!primitive.attributes.contains("NORMAL")) {  // Each corner then gets a vertex of its own.
        vertices = std::max(vertices, corners);
    }
    return vertices * vertex_bytes + corners * sizeof(std::uint32_t);
}

double channel_bytes(const tinygltf::Model& file, const tinygltf::AnimationSampler& sampler) {
    // A spline is cut into as many as 256 lines between two keys.
    constexpr double spline_value_bytes = 512.0;
    const double value_bytes =
        sampler.interpolation == "CUBICSPLINE" ? spline_value_bytes : sizeof(xanim::Key);
    return count_of(file, sampler.input) * sizeof(float) +
           count_of(file, sampler.output) * value_bytes;
}

std::size_t morph_count(const tinygltf::Mesh& mesh) {
    std::size_t count = mesh.weights.size();
    for (const tinygltf::Primitive& primitive : mesh.primitives) {
        count = std::max(count, primitive.targets.size());
    }
    return count;
}

}  // namespace

void check_sizes(const tinygltf::Model& file, Budget& budget) {
    std::vector<double> morph_counts;
    for (const tinygltf::Mesh& mesh : file.meshes) {
        morph_counts.push_back(static_cast<double>(morph_count(mesh)));
        for (const tinygltf::Primitive& primitive : mesh.primitives) {
            budget.spend(tile_bytes(file, primitive), "vertices");
        }
    }
    for (const tinygltf::Node& node : file.nodes) {
        if (is_in(morph_counts, node.mesh)) {
            budget.spend(morph_counts[node.mesh] * sizeof(xanim::Channel), "morph weights");
        }
    }
    for (const tinygltf::Skin& skin : file.skins) {
        budget.spend(count_of(file, skin.inverseBindMatrices) * sizeof(glm::mat4), "skins");
    }
    for (const tinygltf::Animation& animation : file.animations) {
        for (const tinygltf::AnimationChannel& channel : animation.channels) {
            if (is_in(animation.samplers, channel.sampler)) {
                budget.spend(channel_bytes(file, animation.samplers[channel.sampler]), "keys");
            }
        }
    }
}

}  // namespace xgfx::importing::gltf
