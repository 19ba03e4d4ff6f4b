#pragma once

// A cooked model is stored as the engine uses it. It loads many times faster than the file that it
// was made from, and needs no `xengine::import`.

#include <xgfx/model.hpp>

#include <xcore/model_outline.hpp>

#include <filesystem>

namespace xgfx {

struct LoadOptions {
    /// Accepts materials with a `SurfaceFunction`. Its GLSL can hang a graphics driver, so set this
    /// only for files that you trust.
    bool allow_surface_functions = false;
};

/// Reads a cooked model, whatever its file's ending is. A relative path is also tried beside the
/// executable. Throws an `Error` that names the file and the cause if it is not cooked, is damaged
/// or is of a newer version.
[[nodiscard]] Model load_model(const std::filesystem::path& path, const LoadOptions& options = {});

/// Reads a cooked model from memory, which need not outlive it. `name` stands for it in errors.
[[nodiscard]] Model load_model(xcore::ByteView bytes, std::string_view name,
                               const LoadOptions& options = {});

/// Returns the contents of a cooked file that holds all of the model. Equal models give equal
/// bytes. Throws if a material shows a dynamic image or a view target, which belong to a scene.
[[nodiscard]] xcore::Bytes cook_model(const Model& model);

/// Returns what `xcore::read_model_outline` would read from the cooked model.
[[nodiscard]] xcore::ModelOutline outline_of(const Model& model);

}  // namespace xgfx
