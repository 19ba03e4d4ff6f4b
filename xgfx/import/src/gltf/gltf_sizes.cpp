// Adds up what a file's counts ask for, before any of it is allocated. An index that refers to
// nothing counts as nothing here; the reader names it later.

#include "gltf/gltf.hpp"

namespace xgfx::importing::gltf {
namespace {

bool is_in(const auto& items, int index) {
    return index >= 0 && static_cast<std::size_t>(index) < items.size();
}

// The elements of the accessor that a member names.
double count_of(File& file, const Json& object, const char* name) {
    const int accessor = whole_or(object, name, -1);
    return is_in(list(file.root(), "accessors"), accessor)
               ? static_cast<double>(Accessor(file, accessor).count())
               : 0.0;
}

double tile_bytes(File& file, const Json& primitive) {
    const Json& own = member(primitive, "attributes");
    if (!own.is_object()) {
        xcore::reject("a primitive has no attributes");
    }
    double vertices = 0.0;
    double vertex_bytes = sizeof(glm::vec3) + sizeof(xanim::Influence);
    const auto add = [&](const Json& attributes) {
        for (const auto& entry : attributes.items()) {
            vertices = std::max(vertices, count_of(file, attributes, entry.key().c_str()));
            vertex_bytes += sizeof(glm::vec4);
        }
    };
    add(own);
    for (const Json& target : list(primitive, "targets")) {
        add(target);
        if (own.contains("TANGENT")) {  // A target without tangents has them worked out.
            vertex_bytes += sizeof(glm::vec3);
        }
    }

    const double listed =
        member(primitive, "indices").is_null() ? vertices : count_of(file, primitive, "indices");
    const double corners =
        whole_or(primitive, "mode", triangles_mode) == triangles_mode ? listed : 3.0 * listed;
    if (member(own, "NORMAL").is_null()) {  // Each corner then gets a vertex of its own.
        vertices = std::max(vertices, corners);
    }
    return vertices * vertex_bytes + corners * sizeof(std::uint32_t);
}

double channel_bytes(File& file, const Json& sampler) {
    const bool is_spline = text_or(sampler, "interpolation") == "CUBICSPLINE";
    return count_of(file, sampler, "input") * sizeof(float) +
           count_of(file, sampler, "output") * key_bytes(is_spline);
}

}  // namespace

void check_sizes(File& file) {
    Budget& budget = file.job().budget();
    const auto morph_counts = read_each(list(file.root(), "meshes"), "mesh", [&](const Json& mesh) {
        std::size_t count = list(mesh, "weights").size();
        for (const Json& primitive : list(mesh, "primitives")) {
            budget.spend(tile_bytes(file, primitive), "vertices");
            count = std::max(count, list(primitive, "targets").size());
        }
        return static_cast<double>(count);
    });
    for (const Json& node : list(file.root(), "nodes")) {
        if (const int mesh = whole_or(node, "mesh", -1); is_in(morph_counts, mesh)) {
            budget.spend(morph_counts[mesh] * sizeof(xanim::Channel), "morph weights");
        }
    }
    for (const Json& skin : list(file.root(), "skins")) {
        budget.spend(count_of(file, skin, "inverseBindMatrices") * sizeof(glm::mat4), "skins");
    }
    for (const Json& animation : list(file.root(), "animations")) {
        const std::span<const Json> samplers = list(animation, "samplers");
        for (const Json& channel : list(animation, "channels")) {
            if (const int sampler = whole_or(channel, "sampler", -1); is_in(samplers, sampler)) {
                budget.spend(channel_bytes(file, samplers[sampler]), "keys");
            }
        }
    }
}

}  // namespace xgfx::importing::gltf
