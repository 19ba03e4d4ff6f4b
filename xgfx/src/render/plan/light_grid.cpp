#include "render/plan/light_grid.hpp"

#include <algorithm>
#include <utility>

namespace xgfx::detail {
namespace {

constexpr std::size_t cell_count = LightGrid::size.x * LightGrid::size.y * LightGrid::size.z;

glm::ivec2 cell_at(const glm::vec2& clip) {
    const glm::vec2 cells(LightGrid::size);
    return glm::clamp((clip * 0.5F + 0.5F) * cells, glm::vec2(0.0F), cells - 1.0F);
}

}  // namespace

template <typename Visit>
void LightGrid::for_each_entry(const Visit& visit) {
    for (const Block& block : blocks_) {
        for (int y = block.lower.y; y <= block.upper.y; ++y) {
            for (int x = block.lower.x; x <= block.upper.x; ++x) {
                visit(cells_[(block.slice * size.y + y) * size.x + x], *block.item);
            }
        }
    }
}

void LightGrid::clear(std::size_t most_items) {
    items_.clear();
    items_.reserve(most_items);
    blocks_.clear();
    blocks_.reserve(most_items * size.z);
    texels_.clear();
    texels_.resize(cell_count);
}

void LightGrid::add(Kind kind, const xcore::Sphere& reach, std::span<const glm::vec4> record) {
    items_.push_back({kind, reach, static_cast<std::uint32_t>(texels_.size())});
    texels_.append(record);
}

void LightGrid::build(const View& view) {
    fit_slices(view);
    for (const Item& item : items_) {
        add_blocks(view, item);
    }

    cells_.clear();
    cells_.resize(cell_count, glm::uvec3(0));
    for_each_entry([](glm::uvec3& cell, const Item& item) { ++cell[static_cast<int>(item.kind)]; });
    auto start = static_cast<std::uint32_t>(4 * texels_.size());
    for (std::size_t cell = 0; cell < cell_count; ++cell) {
        const glm::uvec3 counts = cells_[cell];
        const glm::uvec4 starts =
            start + glm::uvec4(0, counts.x, counts.x + counts.y, counts.x + counts.y + counts.z);
        texels_[cell] = starts;
        cells_[cell].x = std::exchange(start, starts.w);
    }
    texels_.resize((start + 3) / 4);
    for_each_entry([this](glm::uvec3& cell, const Item& item) {
        texels_[cell.x / 4][static_cast<int>(cell.x % 4)] = static_cast<float>(item.texel);
        ++cell.x;
    });
}

// Only over the depths that have items, so that none is wasted.
void LightGrid::fit_slices(const View& view) {
    float nearest = view.camera.far_plane;
    float farthest = view.camera.near_plane;
    for (const Item& item : items_) {
        if (std::isfinite(item.reach.radius)) {
            const float depth = -glm::dot(item.reach.center, view.axes[2]);
            nearest = std::min(nearest, depth - item.reach.radius);
            farthest = std::max(farthest, depth + item.reach.radius);
        }
    }
    nearest_ = std::max(nearest, view.camera.near_plane);
    thickness_ = std::max(std::min(farthest, view.camera.far_plane) - nearest_, 1e-6F);
}

float LightGrid::slice_start(int slice) const {
    const float share = static_cast<float>(slice) / size.z;
    return nearest_ + thickness_ * share * share;
}

void LightGrid::add_blocks(const View& view, const Item& item) {
    const glm::vec3 center = item.reach.center * view.axes;
    const float range = item.reach.radius;
    const glm::vec2 zoom(view.projection[0].x, view.projection[1].y);
    const bool perspective = view.camera.projection == Projection::perspective;
    for (int slice = 0; slice < size.z; ++slice) {
        if (std::isinf(range)) {
            blocks_.push_back({&item, slice, glm::ivec2(0), glm::ivec2(size) - 1});
            continue;
        }
        const float nearer = std::max(slice_start(slice), -center.z - range);
        const float farther = std::min(slice_start(slice + 1), -center.z + range);
        if (nearer > farther) {
            continue;
        }
        const float off_center = std::clamp(-center.z, nearer, farther) + center.z;
        const float radius = std::sqrt(std::max(range * range - off_center * off_center, 0.0F));
        glm::vec2 lower = (glm::vec2(center) - radius) * zoom;
        glm::vec2 upper = (glm::vec2(center) + radius) * zoom;
        if (perspective) {
            lower = glm::min(lower / nearer, lower / farther);
            upper = glm::max(upper / nearer, upper / farther);
        }
        if (std::max(lower.x, lower.y) <= 1.0F && std::min(upper.x, upper.y) >= -1.0F) {
            blocks_.push_back({&item, slice, cell_at(lower), cell_at(upper)});
        }
    }
}

}  // namespace xgfx::detail
