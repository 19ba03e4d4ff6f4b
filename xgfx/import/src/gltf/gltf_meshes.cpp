#include "gltf/gltf.hpp"
#include "tile_tools.hpp"

#include <numeric>

namespace xgfx::importing::gltf {
namespace {

// The vertex arrays of a primitive or a morph target, by name.
class Attributes {
public:
    /// What `decoded` has takes the place of the accessors that `stated` names.
    Attributes(File& file, const Json& stated, std::map<std::string, Accessor> decoded = {})
        : file_(&file), stated_(&stated), accessors_(std::move(decoded)) {}

    /// Gives null if there is no such attribute.
    const Accessor* find(const std::string& name) {
        const int index = whole_or(*stated_, name.c_str(), -1);
        return index >= 0 ? &accessors_.try_emplace(name, *file_, index).first->second : nullptr;
    }

    /// Gives no elements if there is no such attribute.
    template <typename T>
    std::vector<T> read(const std::string& name) {
        const Accessor* accessor = find(name);
        return accessor != nullptr ? accessor->as<T>() : std::vector<T>();
    }

private:
    File* file_;
    const Json* stated_;
    std::map<std::string, Accessor> accessors_;
};

constexpr int triangle_strip_mode = 5;
constexpr int triangle_fan_mode = 6;

std::vector<glm::vec4> read_colors(Attributes& attributes) {
    const Accessor* accessor = attributes.find("COLOR_0");
    if (accessor == nullptr || accessor->components() == 4) {
        return attributes.read<glm::vec4>("COLOR_0");
    }
    std::vector<glm::vec4> colors;
    for (const glm::vec3& color : accessor->as<glm::vec3>()) {
        colors.emplace_back(color, 1.0F);
    }
    return colors;
}

// Exporters write NaN where UVs have no area. A normal map can do without, so that is no fault.
template <typename T>
std::vector<T> read_tangents(Attributes& attributes, ImportJob& job) {
    try {
        return attributes.read<T>("TANGENT");
    } catch (const xcore::Error& error) {
        if (error.code() != xcore::ErrorCode::invalid_argument) {
            throw;
        }
        job.warn(xcore::concat("tangents are left out: ", error.what()));
        return {};
    }
}

std::vector<xanim::Influence> read_influences(Attributes& attributes, std::size_t vertices,
                                              ImportJob& job) {
    if (attributes.find("JOINTS_0") == nullptr) {
        return {};
    }
    WeightCollector collector(vertices);
    for (int set = 0;; ++set) {
        const Accessor* joints = attributes.find(xcore::concat("JOINTS_", set));
        if (joints == nullptr) {
            return collector.finish(job);
        }
        const Accessor* shares = attributes.find(xcore::concat("WEIGHTS_", set));
        if (shares == nullptr) {
            xcore::reject("it has JOINTS_", set, " but no WEIGHTS_", set);
        }
        if (joints->count() != vertices || shares->count() != vertices) {
            xcore::reject("it has ", joints->count(), " joints and ", shares->count(),
                          " weights for ", vertices, " vertices");
        }
        const std::vector<std::uint32_t> bones = joints->integers(4);
        const std::vector<float> weights = shares->floats(4);
        for (std::size_t index = 0; index < bones.size(); ++index) {
            collector.add(index / 4, bones[index], weights[index]);
        }
    }
}

std::vector<std::uint32_t> read_triangles(File& file, const Json& primitive, std::size_t vertices) {
    std::vector<std::uint32_t> corners;
    if (const int indices = whole_or(primitive, "indices", -1); indices >= 0) {
        corners = Accessor(file, indices).integers(1);
    } else {
        corners.resize(vertices);
        std::iota(corners.begin(), corners.end(), 0U);
    }
    const int mode = whole_or(primitive, "mode", triangles_mode);
    if (mode == triangles_mode) {
        return corners;
    }
    std::vector<std::uint32_t> triangles;
    for (std::size_t last = 2; last < corners.size(); ++last) {
        if (mode == triangle_strip_mode) {
            const std::size_t odd = last % 2;
            triangles.insert(triangles.end(),
                             {corners[last - 2 + odd], corners[last - 1 - odd], corners[last]});
        } else {
            triangles.insert(triangles.end(), {corners[0], corners[last - 1], corners[last]});
        }
    }
    return triangles;
}

void read_morph_targets(File& file, const Json& mesh, const Json& primitive, Tile& tile) {
    // Their names are not in the standard, but exporters have agreed on this place.
    const Json& names = member(member(mesh, "extras"), "targetNames");
    for (const Json& stated : list(primitive, "targets")) {
        const std::size_t index = tile.morph_targets.size();
        Attributes attributes(file, stated);
        MorphTarget& target = tile.morph_targets.emplace_back();
        target.positions = attributes.read<glm::vec3>("POSITION");
        target.normals = attributes.read<glm::vec3>("NORMAL");
        if (!tile.tangents.empty()) {
            target.tangents = read_tangents<glm::vec3>(attributes, file.job());
        }
        if (names.is_array() && index < names.size() && names[index].is_string()) {
            target.name = names[index].get<std::string>();
        }
    }
}

void read_variant_materials(File& file, const Json& primitive, Tile& tile) {
    const std::span<const Json> variants = variants_of(file.root());
    for (const Json& mapping : list(extension(primitive, "KHR_materials_variants"), "mappings")) {
        if (tile.variant_materials.empty()) {
            file.job().budget().spend(static_cast<double>(variants.size() * sizeof(int)),
                                      "variants");
            tile.variant_materials.resize(variants.size(), tile.material);
        }
        for (const int variant : wholes(mapping, "variants")) {
            element(variants, variant, "variant");
            tile.variant_materials[variant] = whole(mapping, "material");
        }
    }
}

Tile read_tile(File& file, const Json& mesh, const Json& primitive) {
    const bool is_packed = !extension(primitive, "KHR_draco_mesh_compression").is_null();
    DracoMesh decoded = is_packed ? decode_draco(file, primitive) : DracoMesh();
    Attributes attributes(file, member(primitive, "attributes"), std::move(decoded.attributes));
    Tile tile{.positions = attributes.read<glm::vec3>("POSITION"),
              .normals = attributes.read<glm::vec3>("NORMAL"),
              .uv0 = attributes.read<glm::vec2>("TEXCOORD_0"),
              .uv1 = attributes.read<glm::vec2>("TEXCOORD_1"),
              .colors = read_colors(attributes),
              .material = whole_or(primitive, "material", -1)};
    if (!tile.normals.empty()) {  // They would not fit normals that are made up.
        tile.tangents = read_tangents<glm::vec4>(attributes, file.job());
    }
    tile.influences = read_influences(attributes, tile.positions.size(), file.job());
    tile.indices = is_packed ? std::move(decoded.indices)
                             : read_triangles(file, primitive, tile.positions.size());
    read_morph_targets(file, mesh, primitive, tile);
    read_variant_materials(file, primitive, tile);
    return tile;
}

}  // namespace

MeshDesc read_mesh(File& file, const Json& mesh) {
    MeshDesc desc;
    for (const Json& primitive : list(mesh, "primitives")) {
        const int mode = whole_or(primitive, "mode", triangles_mode);
        if (mode > triangle_fan_mode) {
            xcore::reject("a primitive has the unknown mode ", mode);
        }
        if (mode < triangles_mode) {
            file.job().warn("its points and lines are left out");
        } else if (member(member(primitive, "attributes"), "POSITION").is_null()) {
            file.job().warn("primitives without positions are left out");
        } else if (Tile tile = read_tile(file, mesh, primitive); !tile.indices.empty()) {
            desc.tiles.push_back(std::move(tile));
        }
    }
    return desc;
}

}  // namespace xgfx::importing::gltf
