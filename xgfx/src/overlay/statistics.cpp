#include <xgfx/overlay.hpp>
#include <xgfx/renderer.hpp>

#include <xcore/error.hpp>
#include <xcore/profile.hpp>

#include "overlay/anchor.hpp"

namespace xgfx {
namespace {

/// A number with commas between its thousands, written without allocating.
class Figure {
public:
    explicit Figure(double number, int decimals = 0) {
        auto digits = std::llround(std::min(number * std::pow(10.0, decimals), 1e15));
        for (int digit = -decimals; digit <= 0 || digits > 0; ++digit) {
            if (digit == 0 && decimals > 0) {
                letters_[--first_] = '.';
            } else if (digit > 0 && digit % 3 == 0) {
                letters_[--first_] = ',';
            }
            letters_[--first_] = static_cast<char>('0' + digits % 10);
            digits /= 10;
        }
    }
    explicit Figure(std::size_t count) : Figure(static_cast<double>(count)) {}

    [[nodiscard]] std::string_view text() const {
        return {&letters_[first_], letters_.size() - first_};
    }

private:
    std::array<char, 32> letters_{};
    std::size_t first_ = letters_.size();
};

/// A label, and up to two columns that are aligned to the right.
struct StatsRow {
    std::string_view label;
    std::string_view last{};
    std::string_view before_last{};
    int indent = 0;
};

// Long times lose their decimals, to stay inside their column.
Figure milliseconds(double seconds) {
    return Figure(seconds * 1e3, seconds < 1.0 ? 2 : 0);
}

template <typename Visit>
void for_each_stats_row(const RenderStats& stats, double frame_seconds, const Visit& visit) {
    visit({"Frame (ms)", milliseconds(frame_seconds).text()});
    visit({"Frame rate", Figure(frame_seconds > 0 ? 1 / frame_seconds : 0).text()});
    visit({"Objects", Figure(stats.objects_drawn).text()});
    visit({"Occluded", Figure(stats.objects_occluded).text()});
    visit({"Draw calls", Figure(stats.draw_calls).text()});
    visit({"Triangles", Figure(stats.triangles).text()});
    if (!xcore::profile_times().empty()) {
        visit({""});
        visit({"Time (ms)", "GPU", "CPU"});
    }
    for (const xcore::ProfileTime& time : xcore::profile_times()) {
        const Figure gpu = milliseconds(time.gpu_seconds.value_or(0.0));
        visit({time.name, time.gpu_seconds ? gpu.text() : "", milliseconds(time.cpu_seconds).text(),
               time.depth});
    }
}

}  // namespace

void Overlay::stats(const RenderStats& stats, float frame_seconds, glm::vec2 position,
                    const TextOptions& options) {
    if (!std::isfinite(frame_seconds) || frame_seconds < 0.0F) {
        xcore::reject("a frame cannot take ", frame_seconds, " seconds");
    }
    const auto width_of = [&options](std::string_view words) {
        return options.font.measure(words, options.size).x;
    };
    const float indent = std::round(options.size * 0.75F);

    // Wide enough for most numbers, so that the box does not twitch as they change.
    const float column = std::ceil(width_of("000.00") + indent);
    float width = width_of("Triangles  00,000,000");
    float rows = 0.0F;
    for_each_stats_row(stats, frame_seconds, [&](const StatsRow& row) {
        const float figures =
            row.before_last.empty() ? options.size + width_of(row.last) : 2.0F * column;
        width = std::max(width,
                         indent * static_cast<float>(row.indent) + width_of(row.label) + figures);
        ++rows;
    });
    const float step = std::ceil(options.font.line_height(options.size));
    const float padding = std::round(options.size * 0.6F);
    const glm::vec2 size = glm::vec2(std::ceil(width), step * rows) + 2.0F * padding;
    const glm::vec2 corner = glm::round(position - size * detail::share_of(options.anchor));
    quad(corner, size, {0.004F, 0.005F, 0.008F, 0.85F * options.color.a});

    TextOptions label = options;
    label.anchor = Anchor::top_left;
    label.wrap_width = std::nullopt;
    TextOptions value = label;
    value.anchor = Anchor::top_right;
    const float right = corner.x + size.x - padding;
    float y = corner.y + padding;
    for_each_stats_row(stats, frame_seconds, [&](const StatsRow& row) {
        text(row.label, {corner.x + padding + indent * static_cast<float>(row.indent), y}, label);
        text(row.before_last, {right - column, y}, value);
        text(row.last, {right, y}, value);
        y += step;
    });
}

}  // namespace xgfx
