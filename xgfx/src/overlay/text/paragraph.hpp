#pragma once

#include "overlay/text/bidi_resolver.hpp"
#include "overlay/text/shaper.hpp"

namespace xgfx::detail {

/// The text between two newlines, ready to be shaped a line at a time. It is cut into runs that
/// each have one direction, one script and one typeface, since HarfBuzz shapes no more at once.
/// Lengths are in pixels, and places in the paragraph count characters.
class Paragraph {
public:
    Paragraph() {
        reserve_working_lists(characters_, bytes_, levels_, styles_, runs_, shaped_, line_);
    }

    /// Reads `text` from the byte `start` to the next newline. Returns the byte after that, or
    /// nothing if the text ended first. The font of `options` must outlive the paragraph's use.
    std::optional<std::size_t> read(std::string_view text, std::size_t start,
                                    const TextOptions& options);

    /// Shapes the characters from `first` up to `end` as one line, which starts at (0, 0).
    /// Returns its width.
    float shape_line(std::size_t first, std::size_t end);
    /// The glyphs of that line from left to right. Their clusters are places in the paragraph.
    [[nodiscard]] std::span<const TextGlyph> glyphs() const { return line_; }

    [[nodiscard]] std::span<const std::uint32_t> characters() const { return characters_; }
    /// Whether the character is a mark or the like, which belongs to the one before it.
    [[nodiscard]] bool continues_cluster(std::size_t place) const;
    /// Where a character, or the paragraph's end, is in the text.
    [[nodiscard]] std::size_t byte_of(std::size_t place) const { return bytes_[place]; }
    [[nodiscard]] bool right_to_left() const { return right_to_left_; }
    /// The first tab stop beyond `pen`.
    [[nodiscard]] float next_tab_stop(float pen) const;

private:
    /// What all characters of a run share, beside their level.
    struct Style {
        const Typeface* typeface = nullptr;
        hb_script_t script = HB_SCRIPT_COMMON;
        friend bool operator==(const Style&, const Style&) = default;
    };
    struct Run {
        FriBidiLevel level;
        std::size_t first_glyph;  // In `shaped_`.
        std::size_t end_glyph;
    };

    void choose_typefaces();
    void find_scripts();
    [[nodiscard]] std::size_t end_of_run(std::size_t first, std::size_t limit) const;
    void shape_run(std::size_t first, std::size_t end);
    void shape_runs(std::size_t first, std::size_t end);
    void reorder_runs();

    Typefaces typefaces_;
    float size_ = 0.0F;
    hb_language_t language_ = nullptr;
    bool right_to_left_ = false;

    std::vector<std::uint32_t> characters_;
    std::vector<std::size_t> bytes_;
    std::vector<FriBidiLevel> levels_;
    std::vector<Style> styles_;

    std::vector<Run> runs_;
    std::vector<TextGlyph> shaped_;  // Run by run in reading order, each placed from its own pen.
    std::vector<TextGlyph> line_;

    BidiResolver bidi_;
    Shaper shaper_;
};

}  // namespace xgfx::detail
