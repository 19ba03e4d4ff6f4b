#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace mingl {

/// How much of OpenGL is in use. Later ones can do more.
enum class Tier { fixed, gl2, gl3 };

[[nodiscard]] std::string_view to_string(Tier tier);
/// The tier called "fixed", "gl2" or "gl3".
[[nodiscard]] std::optional<Tier> parse_tier(std::string_view name);

/// What a device can do.
struct Caps {
    Tier tier = Tier::gl3;
    std::string renderer{};                 ///< The driver's name for the hardware.
    int version = 0;                        ///< 33 for OpenGL 3.3.
    bool forward_compatible_core = false;   ///< The kind of modern context that macOS has.
    std::vector<std::string> extensions{};  ///< Sorted.
    int max_texture_size = 0;
    int max_texture_units = 0;      ///< Textures that one program can read.
    float max_anisotropy = 1.0F;    ///< 1 if there is no anisotropic filtering.
    bool srgb_framebuffer = false;  ///< The back buffer takes linear colour and encodes it.
};

}  // namespace mingl
