#include "image/filters/filters.hpp"
#include "image/pixel_layout.hpp"
#include "image/pixel_rows.hpp"

#include <vector>

namespace mingl {
namespace {

// What one source texel gives to one target texel, along one side.
struct Tap {
    int source;
    int target;
    float weight;
};

// Sorted by target.
std::vector<Tap> taps_between(int from, int to) {
    std::vector<Tap> taps;
    for (int target = 0; target < to; ++target) {
        if (to <= from) {
            // In these units a source texel is `to` long, and a target texel `from`.
            const int begin = target * from;
            const int end = begin + from;
            for (int source = begin / to; source * to < end; ++source) {
                const int overlap = std::min(end, (source + 1) * to) - std::max(begin, source * to);
                taps.push_back(
                    {source, target, static_cast<float>(overlap) / static_cast<float>(from)});
            }
        } else {
            const double center = std::clamp((target + 0.5) * from / to - 0.5, 0.0, from - 1.0);
            const auto source = static_cast<int>(center);
            const auto past = static_cast<float>(center - source);
            taps.push_back({source, target, 1.0F - past});
            if (past > 0.0F) {
                taps.push_back({source + 1, target, past});
            }
        }
    }
    return taps;
}

struct Sum {
    glm::vec4 color{0.0F};  // Weighted red, green and blue, and then the weight.
    float alpha = 0.0F;
};

void add_row(std::span<const glm::vec4> row, float row_weight, std::span<const Tap> taps,
             bool weigh_by_alpha, std::span<Sum> sums) {
    // Above 0, so that an area that is all clear keeps its colour.
    const float least_opacity = weigh_by_alpha ? 1e-6F : 1.0F;
    for (const Tap& tap : taps) {
        const glm::vec4& texel = row[tap.source];
        const float weight = tap.weight * row_weight;
        const float opacity = std::min(1.0F, std::max(least_opacity, texel.a));
        Sum& sum = sums[tap.target];
        sum.color += glm::vec4(glm::vec3(texel), 1.0F) * (weight * opacity);
        sum.alpha += weight * texel.a;
    }
}

glm::vec3 unit_normal(glm::vec3 stored) {
    const glm::vec3 direction = stored * 2.0F - 1.0F;
    const float length = glm::length(direction);
    // Normals that cancel out leave only rounding errors, which point anywhere.
    return (length > 0.01F ? direction / length : glm::vec3(0, 0, 1)) * 0.5F + 0.5F;
}

}  // namespace

void resample(const ConstLevel& source, const Level& target, const MipmapOptions& options) {
    const bool normal_map = options.normal_map;
    const PixelFormat format = normal_map ? linear_twin(source.format) : source.format;
    const bool normalize = normal_map && layout_of(format).channels >= 3;
    const std::vector<Tap> across = taps_between(source.size.x, target.size.x);
    const std::vector<Tap> down = taps_between(source.size.y, target.size.y);
    std::vector<glm::vec4> source_row(source.size.x);
    std::vector<glm::vec4> target_row(target.size.x);
    std::vector<Sum> sums(target.size.x);
    auto tap = down.begin();
    int loaded_row = -1;
    for (int y = 0; y < target.size.y; ++y) {
        std::ranges::fill(sums, Sum());
        for (; tap != down.end() && tap->target == y; ++tap) {
            if (tap->source != loaded_row) {
                loaded_row = tap->source;
                read_light(format, source.at(0, loaded_row), source_row);
            }
            add_row(source_row, tap->weight, across, options.alpha_is_opacity && !normal_map, sums);
        }
        std::ranges::transform(sums, target_row.begin(), [normalize](const Sum& sum) {
            const glm::vec3 color = glm::vec3(sum.color) / sum.color.w;
            return glm::vec4(normalize ? unit_normal(color) : color, sum.alpha);
        });
        write_light(format, target_row, target.at(0, y));
    }
}

}  // namespace mingl
