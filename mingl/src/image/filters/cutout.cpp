#include "image/filters/filters.hpp"
#include "image/pixel_rows.hpp"

#include <cmath>
#include <vector>

namespace mingl {
namespace {

template <typename Visit>
void for_each_row(const Level& level, const Visit& visit) {
    std::vector<glm::vec4> row(level.size.x);
    for (int y = 0; y < level.size.y; ++y) {
        read_pixels(level.format, level.at(0, y), row);
        visit(y, std::span(row));
    }
}

// Sorts by alpha. Texels of equal alpha, as fine regular patterns turn into, are ordered by an
// evenly scattering sequence, so that any share of them can pass.
std::uint64_t rank_of(float alpha, std::uint32_t x, std::uint32_t y) {
    const float clamped = alpha > 0.0F ? std::min(alpha, 1.0F) : 0.0F;
    const std::uint32_t scatter = x * 0xC13FA9A9U + y * 0x91E10DA5U;
    return std::uint64_t{std::bit_cast<std::uint32_t>(clamped)} << 32U | scatter;
}

float alpha_of(std::uint64_t rank) {
    return std::bit_cast<float>(static_cast<std::uint32_t>(rank >> 32U));
}

// Moves `threshold` to `cutoff` and keeps 0 and 1, with a margin that survives 8 bits.
float remapped(float alpha, bool passes, float threshold, float cutoff) {
    constexpr float margin = 1.0F / 255.0F;
    if (!(alpha > 0.0F)) {
        return 0.0F;
    }
    if (!passes) {
        return std::max(std::min(alpha / threshold * cutoff, cutoff - margin), 0.0F);
    }
    const float above = threshold < 1.0F ? (alpha - threshold) / (1.0F - threshold) : 1.0F;
    return std::min(std::max(glm::mix(cutoff, 1.0F, above), cutoff + margin), 1.0F);
}

// Which texels reach the cutoff, with a border of one texel that wraps around as a repeating
// texture does.
class PassMap {
public:
    PassMap(const Level& level, float cutoff)
        : pitch_(level.size.x + 2), passes_(pitch_ * (level.size.y + 2)) {
        for_each_row(level, [&](int y, std::span<const glm::vec4> row) {
            std::uint8_t* first = &passes_[index(0, y)];
            std::ranges::transform(row, first,
                                   [cutoff](const glm::vec4& texel) { return texel.a >= cutoff; });
            first[-1] = first[row.size() - 1];
            first[row.size()] = first[0];
        });
        std::copy_n(&passes_[index(-1, level.size.y - 1)], pitch_, &passes_[index(-1, -1)]);
        std::copy_n(&passes_[index(-1, 0)], pitch_, &passes_[index(-1, level.size.y)]);
    }

    [[nodiscard]] bool passes(int x, int y) const { return passes_[index(x, y)] != 0; }

    [[nodiscard]] bool any_near(int x, int y) const {
        const auto in_row = [&](int row) {
            return passes(x - 1, row) || passes(x, row) || passes(x + 1, row);
        };
        return in_row(y - 1) || in_row(y) || in_row(y + 1);
    }

private:
    [[nodiscard]] std::size_t index(int x, int y) const { return (y + 1) * pitch_ + (x + 1); }

    std::size_t pitch_;
    std::vector<std::uint8_t> passes_;
};

glm::vec3 color_around(const Level& level, const PassMap& map, glm::ivec2 center) {
    // The far side of the image is only a neighbour if the texture repeats, so it counts for
    // little.
    constexpr float wrapped_weight = 1e-3F;
    glm::vec4 sum(0.0F);
    for (int y = center.y - 1; y <= center.y + 1; ++y) {
        for (int x = center.x - 1; x <= center.x + 1; ++x) {
            if (map.passes(x, y)) {
                const glm::ivec2 inside = (glm::ivec2(x, y) + level.size) % level.size;
                glm::vec4 texel(0.0F);
                read_pixels(level.format, level.at(inside.x, inside.y), {&texel, 1});
                sum += glm::vec4(glm::vec3(texel), 1.0F) *
                       (inside == glm::ivec2(x, y) ? 1.0F : wrapped_weight);
            }
        }
    }
    return glm::vec3(sum) / sum.w;
}

}  // namespace

double coverage(const Level& level, float cutoff) {
    std::ptrdiff_t passing = 0;
    for_each_row(level, [&](int /*y*/, std::span<const glm::vec4> row) {
        passing += std::ranges::count_if(
            row, [cutoff](const glm::vec4& texel) { return texel.a >= cutoff; });
    });
    return static_cast<double>(passing) / (level.size.x * level.size.y);
}

void set_coverage(const Level& level, float cutoff, double share) {
    const int count = level.size.x * level.size.y;
    const long wanted = std::lround(share * count);
    if (wanted == 0 || wanted == std::lround(coverage(level, cutoff) * count)) {
        return;
    }
    std::vector<std::uint64_t> ranks;
    ranks.reserve(count);
    for_each_row(level, [&](int y, std::span<const glm::vec4> row) {
        for (int x = 0; x < level.size.x; ++x) {
            ranks.push_back(rank_of(row[x].a, x, y));
        }
    });
    std::ranges::nth_element(ranks, ranks.end() - wanted);
    const std::uint64_t lowest_passing = *(ranks.end() - wanted);
    for_each_row(level, [&](int y, std::span<glm::vec4> row) {
        for (int x = 0; x < level.size.x; ++x) {
            const bool passes = rank_of(row[x].a, x, y) >= lowest_passing;
            row[x].a = remapped(row[x].a, passes, alpha_of(lowest_passing), cutoff);
        }
        write_pixels(level.format, row, level.at(0, y));
    });
}

void bleed_colors(const Level& level, float cutoff) {
    const PassMap map(level, cutoff);
    for (int y = 0; y < level.size.y; ++y) {
        for (int x = 0; x < level.size.x; ++x) {
            if (!map.passes(x, y) && map.any_near(x, y)) {
                glm::vec4 texel(0.0F);
                read_pixels(level.format, level.at(x, y), {&texel, 1});
                texel = glm::vec4(color_around(level, map, {x, y}), texel.a);
                write_pixels(level.format, {&texel, 1}, level.at(x, y));
            }
        }
    }
}

}  // namespace mingl
