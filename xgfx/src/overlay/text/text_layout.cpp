#include <xgfx/text_layout.hpp>

#include <xcore/error.hpp>

#include "overlay/anchor.hpp"
#include "overlay/text/line_breaker.hpp"

namespace xgfx {

using namespace detail;

namespace {

constexpr std::size_t longest_text = std::size_t{16} << 20U;

void check_layout_arguments(std::string_view text, const TextOptions& options) {
    for (const auto& [name, pixels] :
         {std::pair("size", options.size),
          std::pair("wrap width", options.wrap_width.value_or(0.0F))}) {
        if (!std::isfinite(pixels) || pixels < 0.0F) {
            xcore::reject("the ", name, " of text cannot be ", pixels,
                          ", which is negative or not finite");
        }
    }
    if (text.size() > longest_text) {
        xcore::fail(xcore::ErrorCode::too_large, "the text has ", text.size(),
                    " bytes; the limit is ", longest_text);
    }
}

// The share of a line's spare room that lies to its left.
float share_on_the_left(const TextOptions& options, bool right_to_left) {
    const float start = right_to_left ? 1.0F : 0.0F;
    const float anchor = share_of(options.anchor).x;
    switch (options.align) {
    case TextAlign::left:
        return 0.0F;
    case TextAlign::center:
        return 0.5F;
    case TextAlign::right:
        return 1.0F;
    case TextAlign::start:
        return start;
    case TextAlign::end:
        return 1.0F - start;
    default:
        return options.wrap_width && anchor == 0.0F ? start : anchor;
    }
}

}  // namespace

void TextLayout::set(std::string_view text, const TextOptions& options) {
    // Each thread keeps its working memory, so that layout takes no lock and stops allocating.
    thread_local Paragraph paragraph;
    thread_local LineBreaker breaker;

    check_layout_arguments(text, options);
    options_ = options;
    lines_.clear();
    glyphs_.clear();
    glyphs_.reserve(64);  // Room for a label to grow.
    for (std::optional<std::size_t> start = 0; start;) {
        std::size_t begin = *start;
        start = paragraph.read(text, begin, options);
        const std::size_t count = paragraph.characters().size();
        if (options.wrap_width) {
            breaker.start(paragraph, *options.wrap_width, options.language);
        }
        std::size_t first = 0;
        do {
            const LineEnd line = options.wrap_width
                                     ? breaker.shape_next(paragraph, first)
                                     : LineEnd{count, count, paragraph.shape_line(0, count)};
            lines_.push_back({.begin = begin,
                              .end = paragraph.byte_of(line.next),
                              .width = line.width,
                              .first_glyph = glyphs_.size(),
                              .glyph_count = paragraph.glyphs().size(),
                              .right_to_left = paragraph.right_to_left()});
            for (TextGlyph glyph : paragraph.glyphs()) {
                glyph.cluster = paragraph.byte_of(glyph.cluster);
                glyphs_.push_back(glyph);
            }
            first = line.next;
            begin = lines_.back().end;
        } while (first < count);
    }
    align_lines();
}

void TextLayout::align_lines() {
    const glm::vec2 anchor = share_of(options_.anchor);
    const float line_height = options_.font.line_height(options_.size);
    const float baseline = options_.font.baseline(options_.size);
    const float block_width =
        options_.wrap_width.value_or(std::ranges::max(lines_, {}, &TextLine::width).width);
    size_ = {0.0F, line_height * static_cast<float>(lines_.size())};
    top_left_.y = -anchor.y * size_.y;

    float row = 0.0F;
    for (TextLine& line : lines_) {
        const float share = share_on_the_left(options_, line.right_to_left);
        line.origin = {(share - anchor.x) * block_width - share * line.width,
                       top_left_.y + baseline + row++ * line_height};
        for (TextGlyph& glyph : std::span(glyphs_).subspan(line.first_glyph, line.glyph_count)) {
            glyph.position += line.origin;
        }
    }
    // An empty line has no width to enclose, and may lie on the other side of the block.
    const auto left_of = [](const TextLine& line) {
        return std::pair(line.width == 0.0F, line.origin.x);
    };
    top_left_.x = std::ranges::min(lines_, {}, left_of).origin.x;
    for (const TextLine& line : lines_) {
        if (line.width > 0.0F) {
            size_.x = std::max(size_.x, line.origin.x - top_left_.x + line.width);
        }
    }
}

glm::vec2 measure_text(std::string_view text, const TextOptions& options) {
    thread_local TextLayout layout;
    layout.set(text, options);
    const glm::vec2 size = layout.size();
    layout.set({});  // Lets go of the font.
    return size;
}

}  // namespace xgfx
