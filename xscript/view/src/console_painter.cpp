#include "console_painter.hpp"

#include <mingl/color.hpp>

namespace xscript::detail {
namespace {

glm::vec4 ink_of(LineKind kind) {
    constexpr std::array<std::uint32_t, 6> inks{0xF5BE58, 0x9FE0C0, 0xE9EDF5,
                                                0x8B96AF, 0xFFD98A, 0xFF8878};
    return mingl::srgb(inks.at(static_cast<std::size_t>(kind)));
}

}  // namespace

void ConsolePainter::begin(xgfx::Overlay& overlay, const mingl::Frame& frame) {
    overlay_ = &overlay;
    window_ = frame.size;
    style_.size =
        std::round(std::max(std::min(window_.x, window_.y) / 42.0F, 13.0F * frame.display_scale));
    margin_ = style_.size;
}

void ConsolePainter::panel(const Transcript& transcript, std::size_t hidden,
                           xgfx::detail::TextEditor& editor, bool shows_caret) {
    const float height = std::round(0.55F * window_.y);
    const float field = std::round(2.1F * style_.size);
    overlay_->box({-2.0F * margin_, height - margin_}, {window_.x + 4.0F * margin_, 1.5F * margin_},
                  {.color = {0.0F, 0.0F, 0.0F, 0.6F}, .blur = 1.5F * margin_});
    overlay_->quad({0.0F, 0.0F}, {window_.x, height - field}, mingl::srgb(0x11151F, 0.995F));
    overlay_->quad({0.0F, height - field}, {window_.x, field}, mingl::srgb(0x1F2638));
    overlay_->quad({0.0F, height}, {window_.x, std::ceil(style_.size / 10.0F)},
                   ink_of(LineKind::typed));
    history(transcript, hidden, height - field - std::round(0.5F * margin_));
    prompt(editor, shows_caret, height - field, field);
    overlay_->set_clip({});
}

// From the newest line upwards, so only those that show are laid out.
void ConsolePainter::history(const Transcript& transcript, std::size_t hidden, float bottom) {
    const auto& lines = transcript.lines();
    xgfx::TextOptions options = style_;
    options.anchor = xgfx::Anchor::bottom_left;
    options.align = xgfx::TextAlign::left;
    options.wrap_width = std::max(window_.x - 3.0F * margin_, margin_);
    float pen = bottom;
    for (std::size_t index = lines.size() - hidden; index-- > 0 && pen > 0.0F;) {
        const TranscriptLine& line = lines[index];
        if (line.kind == LineKind::typed) {
            overlay_->text(">", {margin_, pen}, options);
        }
        layout_.set(line.text, options);
        overlay_->text(layout_, {2.0F * margin_, pen}, ink_of(line.kind));
        pen -= std::ceil(layout_.size().y);
    }
    if (hidden > 0 && bottom > margin_) {
        const float share = static_cast<float>(hidden) / static_cast<float>(lines.size());
        overlay_->box({window_.x - 0.6F * margin_, (1.0F - share) * (bottom - 2.0F * margin_)},
                      {0.3F * margin_, 2.0F * margin_},
                      {.color = ink_of(LineKind::hint), .radius = margin_});
    }
}

void ConsolePainter::prompt(xgfx::detail::TextEditor& editor, bool shows_caret, float top,
                            float height) {
    xgfx::TextOptions options = style_;
    options.anchor = xgfx::Anchor::left;
    options.color = ink_of(LineKind::typed);
    const float middle = top + height / 2.0F;
    overlay_->text(">", {margin_, middle}, options);

    const float width = std::max(window_.x - 3.0F * margin_, 0.0F);
    editor.lay_out(options);
    editor.follow_caret(width);
    overlay_->set_clip(
        mingl::Rect{glm::ivec2(2.0F * margin_ - 1.0F, top), glm::ivec2(width + 4.0F, height)});
    const float left = 2.0F * margin_ - editor.scroll();
    const float half = std::round(0.65F * style_.size);
    for (const auto& grapheme : editor.selection()) {
        overlay_->quad({left + std::min(grapheme.start, grapheme.end), middle - half},
                       {std::abs(grapheme.end - grapheme.start), 2.0F * half},
                       mingl::srgb(0x434E6B));
    }
    overlay_->text(editor.layout(), {left, middle}, ink_of(LineKind::printed));
    if (shows_caret) {
        overlay_->quad({std::round(left + editor.caret_x()), middle - half},
                       {std::ceil(style_.size / 10.0F), 2.0F * half}, options.color);
    }
}

void ConsolePainter::banner(std::string_view title, std::string_view text, std::string_view hint) {
    const float width = std::max(std::min(window_.x - 4.0F * margin_, 48.0F * margin_), margin_);
    const float row = std::ceil(style_.font.line_height(style_.size));
    xgfx::TextOptions options = style_;
    options.wrap_width = width;
    layout_.set(text, options);

    const glm::vec2 size(width + 2.0F * margin_, layout_.size().y + row + 1.5F * margin_);
    const glm::vec2 corner(std::round((window_.x - size.x) / 2.0F), margin_);
    const glm::vec2 pen = corner + glm::vec2(margin_, std::round(0.6F * margin_));
    overlay_->box(corner, size,
                  {.color = mingl::srgb(0x2A1216, 0.98F),
                   .radius = 0.5F * margin_,
                   .edge = ink_of(LineKind::error),
                   .edge_width = 1.5F});
    options.color = ink_of(LineKind::error);
    overlay_->text(title, pen, options);
    options.color = ink_of(LineKind::hint);
    options.align = xgfx::TextAlign::right;
    if (width > 30.0F * margin_) {
        overlay_->text(hint, pen, options);
    }
    overlay_->text(layout_, {pen.x, pen.y + row + 0.25F * margin_}, ink_of(LineKind::printed));
}

}  // namespace xscript::detail
