#include <xgfx/overlay.hpp>
#include <xgfx/renderer.hpp>

#include <xcore/error.hpp>

#include "overlay/anchor.hpp"

namespace xgfx {
namespace {

/// A label and a number, written without allocating.
class Row {
public:
    /// With `decimals`, the number counts tenths, hundredths or the like.
    Row(std::string_view label, std::uint64_t number, int decimals = 0) : label_(label) {
        for (int digit = -decimals; digit <= 0 || number > 0; ++digit) {
            if (digit == 0 && decimals > 0) {
                letters_[--first_] = '.';
            } else if (digit > 0 && digit % 3 == 0) {
                letters_[--first_] = ',';
            }
            letters_[--first_] = static_cast<char>('0' + number % 10);
            number /= 10;
        }
    }

    [[nodiscard]] std::string_view label() const { return label_; }
    [[nodiscard]] std::string_view value() const {
        return {&letters_[first_], letters_.size() - first_};
    }

private:
    std::string_view label_;
    std::array<char, 32> letters_{};
    std::size_t first_ = letters_.size();
};

std::uint64_t rounded(double number) {
    return static_cast<std::uint64_t>(std::llround(std::min(number, 1e12)));
}

}  // namespace

void Overlay::stats(const RenderStats& stats, float frame_seconds, glm::vec2 position,
                    const TextOptions& options) {
    if (!std::isfinite(frame_seconds) || frame_seconds < 0.0F) {
        xcore::reject("a frame cannot take ", frame_seconds, " seconds");
    }
    const std::array rows{Row("Frame (ms)", rounded(frame_seconds * 1e5), 2),
                          Row("Frame rate", frame_seconds > 0 ? rounded(1 / frame_seconds) : 0),
                          Row("Objects", stats.objects_drawn), Row("Draw calls", stats.draw_calls),
                          Row("Triangles", stats.triangles)};

    // Wide enough for most numbers, so that the box does not twitch as they change.
    const Font& font = options.font;
    float width = font.measure("Triangles  00,000,000", options.size).x;
    for (const Row& row : rows) {
        width = std::max(width, font.measure(row.label(), options.size).x + options.size +
                                    font.measure(row.value(), options.size).x);
    }
    const float step = std::ceil(font.line_height(options.size));
    const float padding = std::round(options.size * 0.6F);
    const glm::vec2 size = glm::vec2(std::ceil(width), step * rows.size()) + 2.0F * padding;
    const glm::vec2 corner = glm::round(position - size * detail::share_of(options.anchor));
    quad(corner, size, {0.004F, 0.005F, 0.008F, 0.85F * options.color.a});

    TextOptions label = options;
    label.anchor = Anchor::top_left;
    TextOptions value = options;
    value.anchor = Anchor::top_right;
    float y = corner.y + padding;
    for (const Row& row : rows) {
        text(row.label(), {corner.x + padding, y}, label);
        text(row.value(), {corner.x + size.x - padding, y}, value);
        y += step;
    }
}

}  // namespace xgfx
