#pragma once

// Link xengine::import for this header.

#include <xgfx/model.hpp>

#include <mingl/image_processing.hpp>
#include <xcore/bytes.hpp>
#include <xcore/files/file_reader.hpp>

#include <filesystem>

namespace xgfx {

struct ImportOptions {
    float scale = 1.0F;  ///< Applied after the conversion to metres.
    /// More folders for the model and for the textures and other files that it refers to.
    std::vector<std::filesystem::path> search_paths{};
    /// Lets the model refer to files outside its folder and the search paths, as "../skin.png".
    bool allow_outside_folder = false;
    /// Compress the textures, with their smaller levels, to a quarter or an eighth, each in a
    /// format that suits its use. Those that come compressed stay as they are.
    std::optional<mingl::Quality> compress_textures{};
    /// Also reads 3DS, DirectX, MD5 and the other formats that Assimp knows. A damaged file in one
    /// of those can crash the program, so set it only for files that you trust.
    bool allow_rare_formats = false;
};

/// Reads glTF, FBX, Collada, OBJ, PLY or STL, in metres with Y up. It also reads a cooked model.
/// A relative path is also tried beside the executable. A missing texture gives a warning and a
/// placeholder; any other fault throws an `Error` that names the file and the cause.
[[nodiscard]] Model import_model(const std::filesystem::path& path,
                                 const ImportOptions& options = {});

/// The same from memory. `name` is the path that the file would have: it appears in errors, its
/// ending tells the format, and its folder, if it has one, is searched for textures.
[[nodiscard]] Model import_model(xcore::ByteView bytes, const std::filesystem::path& name,
                                 const ImportOptions& options = {});

/// As `import_model`, but gives plain data that a game can change before it makes a `Model` of it.
/// Some faults in the file show only then.
[[nodiscard]] ModelDesc import_model_desc(const std::filesystem::path& path,
                                          const ImportOptions& options = {});

/// Imports the model at `path` in a tree of files, such as an archive. It reads the model and all
/// that it refers to through `files`, and nothing from the disk. A reference may lead anywhere in
/// the tree, so `search_paths` and `allow_outside_folder` have no effect.
[[nodiscard]] Model import_model_from(const xcore::FileReader& files, std::string_view path,
                                      const ImportOptions& options = {});

/// Imports a model as `import_model_from` does, and returns it cooked. A file that is cooked
/// already is returned as it is. Any number of threads may call it at once.
[[nodiscard]] xcore::Bytes cook_asset(std::string_view path, const xcore::FileReader& files);

}  // namespace xgfx
