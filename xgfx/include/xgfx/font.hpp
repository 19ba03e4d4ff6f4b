#pragma once

#include <xcore/bytes.hpp>
#include <xcore/geometry/math.hpp>

#include <filesystem>
#include <memory>
#include <string_view>
#include <vector>

namespace xgfx {

namespace detail {
class Typeface;
struct FontAccess;
}  // namespace detail

/// A typeface at any size, with its fallbacks. It is immutable and cheap to copy, and any thread
/// may use it. A size is the pixels to an em, as in CSS; one that is negative or not finite throws.
class Font {
public:
    /// Makes the built-in font, which has ASCII and Latin-1. It is also the last fallback of every
    /// other font.
    Font() = default;
    /// Reads a TrueType, OpenType, WOFF or WOFF2 file, or the first font of a collection. The bytes
    /// are copied. Throws if the file is damaged or of another kind.
    explicit Font(xcore::ByteView bytes);

    /// Returns a font that takes from `fallback` what this one and its earlier fallbacks lack. A
    /// letter and its marks always come from one typeface. Lines keep this font's height.
    [[nodiscard]] Font with_fallback(const Font& fallback) const;

    /// Returns the width of the longest line and the height of all lines, in pixels. `text` is
    /// UTF-8. To measure wrapped text, use `measure_text`.
    [[nodiscard]] glm::vec2 measure(std::string_view text, float size) const;
    /// Returns the pixels from one baseline to the next.
    [[nodiscard]] float line_height(float size) const;
    /// Returns the pixels from the top of a line to its baseline.
    [[nodiscard]] float baseline(float size) const;

    /// Tells whether this font, or a fallback that it was given, has the character.
    [[nodiscard]] bool has(char32_t character) const;

private:
    friend struct detail::FontAccess;
    std::shared_ptr<const std::vector<std::shared_ptr<const detail::Typeface>>> typefaces_;
};

/// Reads a font file. A relative path is also tried beside the executable. Errors name the file.
[[nodiscard]] Font load_font(const std::filesystem::path& path);

}  // namespace xgfx
