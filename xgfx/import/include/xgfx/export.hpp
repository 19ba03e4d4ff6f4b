#pragma once

// Writes glTF. Link xengine::import for this header.

#include <xgfx/import.hpp>

#include <xcore/fields/value.hpp>

namespace xgfx {

/// The file behind one of a model's images.
struct ImageSource {
    /// The image as the materials have it. For a file that is missing, it is a white texel of its
    /// own, which is never written.
    mingl::Image image{};
    std::string name{};
    /// The file's contents. If this is empty, the glTF file refers to `uri` and holds no copy.
    xcore::Bytes bytes{};
    std::string uri{};             ///< How a glTF file refers to it, unless it holds it.
    std::filesystem::path path{};  ///< Where that reference led, if anywhere.
};

/// The members of a glTF file's objects that a `ModelDesc` has no place for, such as `extras` and
/// the names of meshes. Each is null or a map in glTF's terms. The lists are numbered as those of
/// the description, and may be shorter.
struct GltfNotes {
    xcore::Value file{};  ///< It may have "asset", "scene" and "extras".
    /// A node's may also have those of its "camera" and its "light".
    std::vector<xcore::Value> nodes{};
    std::vector<xcore::Value> meshes{};
    std::vector<xcore::Value> materials{};
    std::vector<xcore::Value> skins{};
    std::vector<xcore::Value> clips{};
};

/// A model together with what it takes to write it back as it came.
struct ModelSource {
    ModelDesc desc{};
    std::vector<ImageSource> images{};  ///< An image that is not listed is encoded as PNG.
    GltfNotes notes{};
    /// A sentence for each thing in the file that none of the above holds.
    std::vector<std::string> losses{};
};

/// Reads a model file for a tool that changes and saves it. `name` and the errors are as for
/// `import_model`. The `extras` of a glTF file are in the notes, and not in the nodes.
[[nodiscard]] ModelSource import_model_source(xcore::ByteView bytes,
                                              const std::filesystem::path& name,
                                              const ImportOptions& options = {});

/// Both forms are one file.
enum class GltfForm {
    binary,  ///< A .glb file.
    text,    ///< A .gltf file, which has its data in base64.
};

/// A glTF file in memory.
struct EncodedGltf {
    xcore::Bytes bytes{};
    /// A sentence for each thing in the model that glTF cannot hold, such as toon shading.
    std::vector<std::string> losses{};
};

/// Returns a model as valid glTF 2.0. The same model always gives the same bytes. It throws an
/// `Error` for a description that `Model` would refuse.
[[nodiscard]] EncodedGltf encode_gltf(const ModelSource& source, GltfForm form = GltfForm::binary);

/// Writes `encode_gltf` as `xcore::write_file` does, so a failure throws and spares an old file.
/// The path must end in ".glb" or ".gltf". Each loss is logged as a warning.
void export_gltf(const ModelSource& source, const std::filesystem::path& path);
/// Writes a model that has no source, such as one that code has made.
void export_gltf(const ModelDesc& desc, const std::filesystem::path& path);

}  // namespace xgfx
