#pragma once

#include <mingl/device.hpp>

namespace mingl::detail {

/// Loads the current context's functions and asks what it can do. Throws if that is too little.
/// The features that depend on the back buffer are left to `find_srgb_features`.
[[nodiscard]] Caps start_driver(const DeviceOptions& options);

/// Throws unless `result`, from `glewInit`, means that the functions have been loaded.
void check_glew_result(unsigned result);

/// Throws an `Error` that names the feature if it is missing. `purpose` is what wanted it.
void require_feature(const Caps& caps, Feature feature, std::string_view purpose);

[[nodiscard]] bool has_extension(const Caps& caps, std::string_view extension);

/// Whether the driver lists `extension`, or has the version in which it became standard.
[[nodiscard]] bool has_feature(const Caps& caps, std::string_view extension, int standard_since);

}  // namespace mingl::detail
