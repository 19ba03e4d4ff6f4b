#pragma once

#include <xgfx/font.hpp>

#include <cstdint>
#include <optional>
#include <span>
#include <string>

namespace xgfx {

/// The point of a block of text that goes to the given position.
enum class Anchor {
    top_left,
    top,
    top_right,
    left,
    center,
    right,
    bottom_left,
    bottom,
    bottom_right
};

/// Where each line lies within its block.
enum class TextAlign {
    automatic,  ///< On the anchor's side. Wrapped text with an anchor on the left uses `start`.
    left,
    center,
    right,
    start,  ///< On the side from which the paragraph is read: the right for Arabic.
    end,    ///< On the other side.
};

/// The direction of a paragraph as a whole. Its words run in the directions of their own scripts.
enum class TextDirection {
    automatic,  ///< That of the paragraph's first letter, or left to right if it has none.
    left_to_right,
    right_to_left,
};

struct TextOptions {
    /// Pixels to an em. Whole numbers up to 128 are sharpest; others are scaled from the atlas.
    float size = 16.0F;
    glm::vec4 color{1.0F};
    Anchor anchor = Anchor::top_left;
    glm::vec4 shadow{0.0F};  ///< The colour of a copy that lies below and to the right.
    Font font{};
    /// Makes the block this many pixels wide, and breaks the lines that would be longer. Without
    /// it, the block is as wide as its longest line.
    std::optional<float> wrap_width{};
    TextAlign align = TextAlign::automatic;
    TextDirection direction = TextDirection::automatic;
    /// A BCP 47 tag such as "ja" or "sr", for fonts whose letters differ between languages.
    std::string language{};
};

/// A shape that stands for one character, for several as in a ligature, or for a part of one.
struct TextGlyph {
    glm::vec2 position{0.0F};  ///< Where its origin is drawn.
    float advance = 0.0F;      ///< The pixels of its line that it takes up.
    /// The byte of the text at which its cluster starts. A cluster is what cannot be divided, such
    /// as a letter with its marks, or a ligature.
    std::size_t cluster = 0;
    bool right_to_left = false;
    std::uint32_t index = 0;                     ///< Its number within the typeface.
    const detail::Typeface* typeface = nullptr;  ///< What `Overlay` draws it from.
};

struct TextLine {
    std::size_t begin = 0;   ///< Its first byte in the text.
    std::size_t end = 0;     ///< The byte after its last, before the newline if it has one.
    glm::vec2 origin{0.0F};  ///< The left end of its baseline.
    float width = 0.0F;      ///< The spaces at which it was wrapped do not count.
    std::size_t first_glyph = 0;
    std::size_t glyph_count = 0;
    bool right_to_left = false;  ///< The direction of its paragraph.
};

/// Text that has been shaped, wrapped and aligned, to be inspected or given to `Overlay::text`. It
/// needs no device. Positions are pixels from the anchor, with Y down.
class TextLayout {
public:
    /// Makes a layout with no lines.
    TextLayout() = default;
    explicit TextLayout(std::string_view text, const TextOptions& options = {}) {
        set(text, options);
    }

    /// Lays out other UTF-8 text, reusing the layout's memory. The text is not kept. Throws for a
    /// size or a wrap width that is negative or not finite, and for more than 16 MiB of text.
    void set(std::string_view text, const TextOptions& options = {});

    [[nodiscard]] const TextOptions& options() const { return options_; }
    /// Returns the corner of the smallest box round all lines.
    [[nodiscard]] glm::vec2 top_left() const { return top_left_; }
    /// Returns the width and the height of that box.
    [[nodiscard]] glm::vec2 size() const { return size_; }
    /// Returns the lines from top to bottom. Empty text has one.
    [[nodiscard]] std::span<const TextLine> lines() const { return lines_; }
    /// Returns the glyphs line by line, each line from left to right.
    [[nodiscard]] std::span<const TextGlyph> glyphs() const { return glyphs_; }

private:
    void align_lines();

    TextOptions options_;
    glm::vec2 top_left_{0.0F};
    glm::vec2 size_{0.0F};
    std::vector<TextLine> lines_;
    std::vector<TextGlyph> glyphs_;
};

/// Returns the `size` that a layout of the text would have. Any thread may call it.
[[nodiscard]] glm::vec2 measure_text(std::string_view text, const TextOptions& options);

}  // namespace xgfx
