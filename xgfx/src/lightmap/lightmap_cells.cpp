#include "lightmap/lightmap_cells.hpp"

#include <mingl/color.hpp>

namespace xgfx {
namespace {

// What white is in the sums.
constexpr int white = 16384;

// The table below has an entry for every fourth value, up to where it reaches 255.
constexpr int table_step = 4;
constexpr int brightest = 5 * white;
using GammaTable = std::array<std::uint8_t, brightest / table_step + 1>;

// White falls midway between 127 and 128. It must round up, whatever the last bit of `pow` is.
constexpr float rounding = 0.501F;

const GammaTable& gamma_table() {
    static const GammaTable table = [] {
        GammaTable made{};
        for (std::size_t index = 0; index < made.size(); ++index) {
            const float shown =
                mingl::linear_to_srgb(static_cast<float>(index * table_step) / white);
            made[index] = static_cast<std::uint8_t>(std::min(shown * 127.5F + rounding, 255.0F));
        }
        return made;
    }();
    return table;
}

glm::uvec3 to_sum(const glm::vec3& light) {
    return glm::ivec3(light * static_cast<float>(white));
}

}  // namespace

LightmapCells::LightmapCells(const LightmapOptions& options)
    : has_fog_(options.fog_of_war),
      unseen_level_(static_cast<int>(std::lround(options.unseen_brightness * 255.0F))),
      remembered_level_(static_cast<int>(std::lround(options.remembered_brightness * 255.0F))),
      ambient_(to_sum(options.ambient)),
      lights_({glm::ivec2(0), options.size}),
      views_(lights_.area()),
      memory_(lights_.area()),
      texels_(lights_.area()),
      changes_(options.size) {
    touched_.reserve(xcore::detail::ChangeLog::capacity);
    static_cast<void>(encode(texels_.area()));
}

void LightmapCells::apply_light(const Patch& patch, const glm::vec3& color, Change change) {
    // Conversion rounds towards zero, so the opposite colour gives exactly the opposite amounts.
    const glm::vec3 signed_color = change == Change::add ? color : -color;
    for_each_cell(patch.area(),
                  [&](glm::ivec2 cell) { lights_[cell] += to_sum(signed_color * patch[cell]); });
    touch(patch.area());
}

void LightmapCells::apply_view(const Patch& patch, Change change) {
    const int sign = change == Change::add ? 1 : -1;
    for_each_cell(patch.area(), [&](glm::ivec2 cell) {
        views_[cell] += sign * static_cast<int>(std::ceil(patch[cell] * 255.0F));
    });
    touch(patch.area());
}

void LightmapCells::set_ambient(const glm::vec3& ambient) {
    if (ambient_ != to_sum(ambient)) {
        ambient_ = to_sum(ambient);
        touch(texels_.area());
    }
}

void LightmapCells::set_remembered(const xcore::GridRect& cells, bool remembered) {
    const xcore::GridRect area = intersection(cells, memory_.area());
    for_each_cell(area, [&](glm::ivec2 cell) { memory_[cell] = remembered ? 255 : 0; });
    touch(area);
}

void LightmapCells::finish() {
    for (const xcore::GridRect& area : touched_) {
        changes_.add(encode(area));
    }
    touched_.clear();
}

glm::vec3 LightmapCells::light(glm::ivec2 cell) const {
    return glm::vec3(glm::max(glm::ivec3(lights_[cell] + ambient_), 0)) / static_cast<float>(white);
}

Sight LightmapCells::sight(glm::ivec2 cell) const {
    if (!has_fog_ || views_[cell] > 0) {
        return Sight::visible;
    }
    return memory_[cell] > 0 ? Sight::remembered : Sight::unseen;
}

// Rectangles are joined where that makes no more work, and all of them once there are too many.
void LightmapCells::touch(const xcore::GridRect& area) {
    if (area.empty()) {
        return;
    }
    const bool is_full = touched_.size() == xcore::detail::ChangeLog::capacity;
    xcore::GridRect joined = area;
    std::erase_if(touched_, [&](const xcore::GridRect& other) {
        xcore::GridRect both = joined;
        both.add(other);
        const bool pays = is_full || both.area() <= joined.area() + other.area();
        joined = pays ? both : joined;
        return pays;
    });
    touched_.push_back(joined);
}

// Returns a rectangle round the texels that came out different.
xcore::GridRect LightmapCells::encode(const xcore::GridRect& area) {
    const GammaTable& table = gamma_table();
    const auto shown = [&table](std::uint32_t sum) {
        return table[std::clamp(static_cast<int>(sum), 0, brightest) / table_step];
    };
    xcore::GridRect changed{area.upper, area.lower};
    for_each_cell(area, [&](glm::ivec2 cell) {
        int fog = 255;
        if (has_fog_) {
            const int now = static_cast<int>(std::min(views_[cell], 255U));
            const int ever = std::max<int>(memory_[cell], now);
            memory_[cell] = static_cast<std::uint8_t>(ever);
            fog = unseen_level_ +
                  (ever * (remembered_level_ - unseen_level_) + now * (255 - remembered_level_)) /
                      255;
        }
        const glm::uvec3 sum = lights_[cell] + ambient_;
        const Texel texel{shown(sum.x), shown(sum.y), shown(sum.z), static_cast<std::uint8_t>(fog)};
        if (std::bit_cast<std::uint32_t>(texel) != std::bit_cast<std::uint32_t>(texels_[cell])) {
            texels_[cell] = texel;
            changed = {glm::min(changed.lower, cell), glm::max(changed.upper, cell + 1)};
        }
    });
    return changed;
}

}  // namespace xgfx
