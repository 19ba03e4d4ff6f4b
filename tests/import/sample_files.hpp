#pragma once

// Small files in each format, written as their specifications say.

#include <xgfx/import.hpp>

#include "gltf_writer.hpp"
#include "support/catch.hpp"
#include "xgfx/test_models.hpp"

namespace test {

/// One node, "Thing", with the triangle (0, 0, 0), (1, 0, 0), (0, 1, 0). Accessor 0 is its
/// positions.
[[nodiscard]] tools::GltfWriter gltf_triangle();
[[nodiscard]] nlohmann::json& first_primitive(tools::GltfWriter& file);
/// Adds a clip with one channel on node 0.
void add_animation(tools::GltfWriter& file, const char* path, const std::vector<float>& times,
                   int output, const char* interpolation = "LINEAR");
[[nodiscard]] xgfx::Model import_glb(const tools::GltfWriter& file,
                                     const xgfx::ImportOptions& options = {});

/// Each has a one-metre cube that stands on the ground, centred on the up axis, and rises by 2 m
/// in a clip of four seconds. The FBX and Collada files count in centimetres with Z up.
[[nodiscard]] tools::GltfWriter gltf_cube();
/// `more_objects` and `more_connections` go into those sections. The cube's model has the id 2.
[[nodiscard]] std::string fbx_cube(const std::string& more_objects = "",
                                   const std::string& more_connections = "");
[[nodiscard]] std::string collada_cube();
/// Each has a colour map at `reference`. FBX's may be embedded in a `video` with the id 22.
[[nodiscard]] tools::GltfWriter gltf_with_texture(const std::string& reference,
                                                  tools::GltfWriter file = gltf_triangle());
[[nodiscard]] std::string fbx_with_texture(const std::string& reference,
                                           const std::string& video = "");
[[nodiscard]] std::string collada_with_texture(const std::string& reference);
/// The FBX or Collada file as if Blender had written it.
[[nodiscard]] std::string signed_by_blender(const std::string& text);

[[nodiscard]] xgfx::Model import_text(std::string_view text, const char* name);
/// The box round the triangles, at `time` in the first clip if it is given.
[[nodiscard]] xcore::Aabb posed_box(const xgfx::Model& model, std::optional<float> time = {});

inline const glm::vec4 green(0, 1, 0, 1);

/// A 1 x 1 PNG file.
[[nodiscard]] xcore::Bytes png_of(std::uint32_t rgba);
[[nodiscard]] std::string base64(xcore::ByteView bytes);
[[nodiscard]] std::string replaced(std::string text, std::string_view from, std::string_view to);

}  // namespace test
