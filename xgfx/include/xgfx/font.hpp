#pragma once

#include <xcore/bytes.hpp>
#include <xcore/geometry/math.hpp>

#include <filesystem>
#include <memory>
#include <string_view>

namespace xgfx {

namespace detail {
class TrueType;
class Typesetter;
}  // namespace detail

/// A typeface at any size. Immutable and cheap to copy. A size is the pixels to an em, as in CSS;
/// one that is negative or not finite throws.
class Font {
public:
    /// The built-in font, with ASCII and Latin-1. It also stands in for what another font lacks.
    Font() = default;
    /// From a TrueType file, or the first font of a collection. Throws if the file is damaged or
    /// has PostScript outlines. The bytes are copied.
    explicit Font(xcore::ByteView bytes);

    /// The width of the longest line and the height of all lines, in pixels. `text` is UTF-8.
    [[nodiscard]] glm::vec2 measure(std::string_view text, float size) const;
    /// Pixels from one baseline to the next.
    [[nodiscard]] float line_height(float size) const;
    /// Pixels from the top of a line to its baseline.
    [[nodiscard]] float baseline(float size) const;

    /// Whether this font itself has the character.
    [[nodiscard]] bool has(char32_t character) const;

private:
    friend class detail::Typesetter;
    std::shared_ptr<const detail::TrueType> file_;
};

/// A relative path is also tried beside the executable. Errors name the file.
[[nodiscard]] Font load_font(const std::filesystem::path& path);

}  // namespace xgfx
