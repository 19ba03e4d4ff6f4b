#include "overlay/text/line_breaker.hpp"

#include <linebreak.h>

#include <mutex>

namespace xgfx::detail {
namespace {

// The spaces at which a line can break. They may hang past its end.
bool is_breaking_space(std::uint32_t character) {
    return character == U' ' || character == U'\t' || character == 0x1680 || character == 0x205F ||
           character == 0x3000 ||
           (character >= 0x2000 && character <= 0x200B && character != 0x2007);
}

// libunibreak 1.1 aborts on the regional indicators, a pair of which is a flag, and takes U+FFFF
// for the end of the text. These get stand-ins that break as they should.
void replace_unsafe_characters(std::span<std::uint32_t> text) {
    constexpr std::uint32_t ideograph = 0x4E00;
    constexpr std::uint32_t mark = 0x301;
    bool inside_flag = false;
    for (std::uint32_t& character : text) {
        const bool is_indicator = character >= 0x1F1E6 && character <= 0x1F1FF;
        if (is_indicator || character == 0xFFFF) {
            character = is_indicator && inside_flag ? mark : ideograph;
        }
        inside_flag = is_indicator && !inside_flag;
    }
}

}  // namespace

void LineBreaker::start(Paragraph& paragraph, float width, const std::string& language) {
    static std::once_flag initialized;
    std::call_once(initialized, init_linebreak);

    // Rounding must not break a line that was measured to be exactly this wide.
    room_ = width * 1.00001F + 0.001F;
    const std::span<const std::uint32_t> text = paragraph.characters();
    safe_text_.assign(text.begin(), text.end());
    replace_unsafe_characters(safe_text_);
    breaks_.resize(text.size());
    if (!text.empty()) {
        set_linebreaks_utf32(safe_text_.data(), text.size(), language.c_str(), breaks_.data());
    }
    places_.assign(text.size(), {});
    paragraph.shape_line(0, text.size());
    for (const TextGlyph& glyph : paragraph.glyphs()) {
        places_[glyph.cluster].advance += glyph.advance;
        places_[glyph.cluster].starts_cluster = true;
    }
}

// Goes by the widths that the clusters have in the unbroken paragraph. What is shown ends at
// `limit` or before, unless that would leave the line empty.
LineEnd LineBreaker::estimate(const Paragraph& paragraph, std::size_t first,
                              std::size_t limit) const {
    const std::span<const std::uint32_t> text = paragraph.characters();
    std::optional<LineEnd> after_word;
    std::optional<LineEnd> after_cluster;
    std::size_t shown = first;
    float pen = 0.0F;
    for (std::size_t place = first; place < text.size(); ++place) {
        pen = text[place] == U'\t' ? paragraph.next_tab_stop(pen) : pen + places_[place].advance;
        if (is_breaking_space(text[place])) {
            continue;
        }
        if (shown > first && !paragraph.continues_cluster(place)) {
            if (breaks_[place - 1] == LINEBREAK_ALLOWBREAK) {
                after_word = LineEnd{shown, place};
            } else if (places_[place].starts_cluster) {
                after_cluster = LineEnd{shown, place};
            }
        }
        const std::optional<LineEnd>& best = after_word ? after_word : after_cluster;
        if (best && (pen > room_ || place >= limit)) {
            return *best;
        }
        shown = place + 1;
    }
    return {pen > room_ || text.size() > limit ? shown : text.size(), text.size()};
}

// A line can come out wider than its estimate: it may gain a hyphen, or lose the kerning or the
// ligature that it had with the next. It then gives up its last word.
LineEnd LineBreaker::shape_next(Paragraph& paragraph, std::size_t first) const {
    LineEnd line = estimate(paragraph, first, places_.size());
    while (true) {
        line.width = paragraph.shape_line(first, line.shown);
        if (line.width <= room_ || line.shown == first) {
            return line;
        }
        const LineEnd shorter = estimate(paragraph, first, line.shown - 1);
        if (shorter.shown >= line.shown) {
            return line;
        }
        line = shorter;
    }
}

}  // namespace xgfx::detail
