#include "gltf/gltf.hpp"
#include "tile_tools.hpp"

#include <numeric>

namespace xgfx::importing::gltf {
namespace {

using Attributes = std::map<std::string, int>;

// Empty if there is no such attribute.
template <typename T>
std::vector<T> read_attribute(const tinygltf::Model& file, const Attributes& attributes,
                              const char* name) {
    const auto found = attributes.find(name);
    return found != attributes.end() ? read_as<T>(file, found->second) : std::vector<T>();
}

std::vector<glm::vec4> read_colors(const tinygltf::Model& file, const Attributes& attributes) {
    const auto found = attributes.find("COLOR_0");
    if (found == attributes.end() || component_count(file, found->second) == 4) {
        return read_attribute<glm::vec4>(file, attributes, "COLOR_0");
    }
    std::vector<glm::vec4> colors;
    for (const glm::vec3& color : read_as<glm::vec3>(file, found->second)) {
        colors.emplace_back(color, 1.0F);
    }
    return colors;
}

// Exporters write NaN where UVs have no area. A normal map can do without, so that is no fault.
std::vector<glm::vec4> read_tangents(const tinygltf::Model& file, const Attributes& attributes,
                                     ImportJob& job) {
    try {
        return read_attribute<glm::vec4>(file, attributes, "TANGENT");
    } catch (const xcore::Error& error) {
        job.warn(xcore::concat("tangents are left out: ", error.what()));
        return {};
    }
}

std::vector<xanim::Influence> read_influences(const tinygltf::Model& file,
                                              const Attributes& attributes, std::size_t vertices,
                                              ImportJob& job) {
    if (!attributes.contains("JOINTS_0")) {
        return {};
    }
    WeightCollector collector(vertices);
    for (int set = 0; attributes.contains(xcore::concat("JOINTS_", set)); ++set) {
        const auto weights_accessor = attributes.find(xcore::concat("WEIGHTS_", set));
        if (weights_accessor == attributes.end()) {
            xcore::reject("it has JOINTS_", set, " but no WEIGHTS_", set);
        }
        const auto bones = read_integers(file, attributes.at(xcore::concat("JOINTS_", set)), 4);
        const auto weights = read_floats(file, weights_accessor->second, 4);
        if (bones.size() != 4 * vertices || weights.size() != 4 * vertices) {
            xcore::reject("it has ", bones.size() / 4, " joints and ", weights.size() / 4,
                          " weights for ", vertices, " vertices");
        }
        for (std::size_t index = 0; index < bones.size(); ++index) {
            collector.add(index / 4, bones[index], weights[index]);
        }
    }
    return collector.finish(job);
}

std::vector<std::uint32_t> as_triangle_list(std::vector<std::uint32_t> corners, int mode) {
    if (mode == TINYGLTF_MODE_TRIANGLES) {
        return corners;
    }
    std::vector<std::uint32_t> list;
    for (std::size_t last = 2; last < corners.size(); ++last) {
        if (mode == TINYGLTF_MODE_TRIANGLE_FAN) {
            list.insert(list.end(), {corners[0], corners[last - 1], corners[last]});
        } else {
            const std::size_t odd = last % 2;
            list.insert(list.end(),
                        {corners[last - 2 + odd], corners[last - 1 - odd], corners[last]});
        }
    }
    return list;
}

// Not in the standard, but what exporters have agreed on.
void name_morph_targets(const tinygltf::Mesh& mesh, Tile& tile) {
    if (!mesh.extras.Has("targetNames")) {
        return;
    }
    const tinygltf::Value& names = mesh.extras.Get("targetNames");
    for (std::size_t index = 0; index < std::min(names.ArrayLen(), tile.morph_targets.size());
         ++index) {
        tile.morph_targets[index].name = names.Get(static_cast<int>(index)).Get<std::string>();
    }
}

Tile read_tile(const tinygltf::Model& file, const tinygltf::Primitive& primitive, ImportJob& job) {
    const Attributes& attributes = primitive.attributes;
    Tile tile{.positions = read_attribute<glm::vec3>(file, attributes, "POSITION"),
              .normals = read_attribute<glm::vec3>(file, attributes, "NORMAL"),
              .uv0 = read_attribute<glm::vec2>(file, attributes, "TEXCOORD_0"),
              .uv1 = read_attribute<glm::vec2>(file, attributes, "TEXCOORD_1"),
              .colors = read_colors(file, attributes),
              .material = primitive.material};
    if (!tile.normals.empty()) {  // They would not fit normals that are made up.
        tile.tangents = read_tangents(file, attributes, job);
    }
    tile.influences = read_influences(file, attributes, tile.positions.size(), job);
    for (const Attributes& target : primitive.targets) {
        tile.morph_targets.push_back({read_attribute<glm::vec3>(file, target, "POSITION"),
                                      read_attribute<glm::vec3>(file, target, "NORMAL")});
    }

    std::vector<std::uint32_t> corners;
    if (primitive.indices >= 0) {
        corners = read_integers(file, primitive.indices, 1);
    } else {
        corners.resize(tile.positions.size());
        std::iota(corners.begin(), corners.end(), 0U);
    }
    tile.indices = as_triangle_list(std::move(corners), primitive.mode);
    return tile;
}

}  // namespace

MeshDesc read_mesh(const tinygltf::Model& file, const tinygltf::Mesh& mesh, ImportJob& job) {
    MeshDesc desc;
    for (const tinygltf::Primitive& primitive : mesh.primitives) {
        if (primitive.mode > TINYGLTF_MODE_TRIANGLE_FAN) {
            xcore::reject("a primitive has the unknown mode ", primitive.mode);
        }
        if (primitive.mode < TINYGLTF_MODE_TRIANGLES) {
            job.warn("its points and lines are left out");
        } else if (!primitive.attributes.contains("POSITION")) {
            job.warn("primitives without positions are left out");
        } else if (Tile tile = read_tile(file, primitive, job); !tile.indices.empty()) {
            name_morph_targets(mesh, tile);
            desc.tiles.push_back(std::move(tile));
        }
    }
    return desc;
}

}  // namespace xgfx::importing::gltf
