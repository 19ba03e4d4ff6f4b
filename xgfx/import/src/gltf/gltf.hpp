#pragma once

// The pieces of the glTF reader. They trust no index or length that the file states.

#include "gltf/gltf_accessors.hpp"

namespace xgfx::importing::gltf {

/// The mode of a primitive that lists its triangles. The modes below it are points and lines.
inline constexpr int triangles_mode = 4;

/// What one value of a channel takes. A spline is cut into as many as 256 lines between two keys.
[[nodiscard]] inline double key_bytes(bool is_spline) {
    return is_spline ? 512 : sizeof(xanim::Key);
}

/// Throws if reading its accessors would take more than the budget. Call it before reading any.
void check_sizes(File& file);

/// By a node of the file, the nodes that draw the copies of its mesh.
using Copies = std::map<int, std::vector<int>>;

/// Fills in the model's nodes and cameras. The file's nodes keep their numbers.
[[nodiscard]] Copies read_nodes(File& file, ModelDesc& model);
/// Gives the lights of KHR_lights_punctual, in the file's order.
[[nodiscard]] std::vector<LightDesc> read_lights(const Json& root);
/// Gives the lumens to a watt with which the lights look as they did in other programs.
[[nodiscard]] double lumens_per_watt_to_save(const Json& root);
[[nodiscard]] MeshDesc read_mesh(File& file, const Json& mesh);
[[nodiscard]] std::vector<MaterialDesc> read_materials(File& file);
/// `model` has its nodes and meshes.
[[nodiscard]] xanim::ClipDesc read_clip(File& file, const Json& animation, const ModelDesc& model,
                                        const Copies& copies);

/// Also tells the job what saving would lose.
[[nodiscard]] GltfNotes read_notes(File& file, const ModelDesc& model);

[[nodiscard]] inline std::span<const Json> variants_of(const Json& root) {
    return list(extension(root, "KHR_materials_variants"), "variants");
}

/// A material of KHR_materials_pbrSpecularGlossiness.
struct Glossy {
    glm::vec4 diffuse;
    TextureSlot diffuse_map;
    glm::vec3 specular;
    float glossiness;
    TextureSlot specular_glossiness_map;
};

/// Sets the material's colour, metallic and roughness, with their maps, to look like `glossy`.
void convert_glossy(const Glossy& glossy, MaterialDesc& material);

}  // namespace xgfx::importing::gltf
