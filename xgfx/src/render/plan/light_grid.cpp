#include "render/plan/light_grid.hpp"

#include <algorithm>
#include <utility>

namespace xgfx::detail {
namespace {

constexpr std::size_t cells_per_slice = LightGrid::size.x * LightGrid::size.y;
constexpr std::size_t cell_count = cells_per_slice * LightGrid::size.z;

glm::ivec2 cell_at(const glm::vec2& clip) {
    const glm::vec2 cells(LightGrid::size);
    return glm::clamp((clip * 0.5F + 0.5F) * cells, glm::vec2(0.0F), cells - 1.0F);
}

// Numbers the stretches of columns or rows in which no block starts or ends.
template <std::size_t Size>
std::array<int, Size> stretches_of(std::uint32_t edges) {
    std::array<int, Size> numbers{};
    for (std::size_t place = 1; place < Size; ++place) {
        numbers[place] = numbers[place - 1] + static_cast<int>(edges >> place & 1U);
    }
    return numbers;
}

}  // namespace

void LightGrid::clear(std::size_t most_items) {
    items_.clear();
    items_.reserve(most_items);
    blocks_.clear();
    blocks_.reserve(most_items);
    cells_.reserve(cells_per_slice);
    starts_.reserve(cells_per_slice);
    texels_.clear();
    static_cast<void>(texels_.extend(cell_count));
}

void LightGrid::add(Kind kind, const xcore::Sphere& reach, std::span<const glm::vec4> record) {
    items_.push_back({kind, reach, static_cast<std::uint32_t>(texels_.size())});
    texels_.append(record);
}

void LightGrid::build(const View& view) {
    for (Item& item : items_) {
        item.reach.center = item.reach.center * view.axes;
    }
    fit_slices(view);
    auto end = static_cast<std::uint32_t>(4 * texels_.size());
    for (int slice = 0; slice < size.z; ++slice) {
        blocks_.clear();
        for (const Item& item : items_) {
            add_block(view, item, slice);
        }
        end = list_slice(slice, end);
    }
}

// Cells that no block's edge parts have the same items, so they share their lists.
std::uint32_t LightGrid::list_slice(int slice, std::uint32_t end) {
    glm::uvec2 edges(0);
    for (const Block& block : blocks_) {
        edges |= 1U << glm::uvec2(block.lower) | 2U << glm::uvec2(block.upper);
    }
    const auto columns = stretches_of<size.x>(edges.x);
    const auto rows = stretches_of<size.y>(edges.y);
    const int width = columns.back() + 1;
    cells_.clear();
    cells_.resize(width * (rows.back() + 1), glm::uvec4(0));
    const auto for_each_entry = [&](const auto& visit) {
        for (const Block& block : blocks_) {
            for (int y = rows[block.lower.y]; y <= rows[block.upper.y]; ++y) {
                for (int x = columns[block.lower.x]; x <= columns[block.upper.x]; ++x) {
                    visit(cells_[y * width + x], *block.item);
                }
            }
        }
    };

    for_each_entry([](glm::uvec4& cell, const Item& item) { ++cell[static_cast<int>(item.kind)]; });
    starts_.clear();
    for (glm::uvec4& cell : cells_) {
        cell = end + glm::uvec4(0, cell.x, cell.x + cell.y, cell.x + cell.y + cell.z);
        starts_.push_back(cell);
        end = cell.w;
    }
    texels_.resize((end + 3) / 4);
    for_each_entry([this](glm::uvec4& cell, const Item& item) {
        texels_[cell.x / 4][static_cast<int>(cell.x % 4)] = static_cast<float>(item.texel);
        ++cell.x;
    });
    glm::vec4* texel = &texels_[slice * cells_per_slice];
    for (const int row : rows) {
        for (const int column : columns) {
            *texel++ = starts_[row * width + column];
        }
    }
    return end;
}

// Only over the depths that have items, so that none is wasted.
void LightGrid::fit_slices(const View& view) {
    float nearest = view.camera.far_plane;
    float farthest = view.camera.near_plane;
    for (const Item& item : items_) {
        if (std::isfinite(item.reach.radius)) {
            const float depth = -item.reach.center.z;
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

void LightGrid::add_block(const View& view, const Item& item, int slice) {
    const float range = item.reach.radius;
    if (std::isinf(range)) {
        blocks_.push_back({&item, glm::ivec2(0), glm::ivec2(size) - 1});
        return;
    }
    const glm::vec3 center = item.reach.center;
    const float nearer = std::max(slice_start(slice), -center.z - range);
    const float farther = std::min(slice_start(slice + 1), -center.z + range);
    if (nearer > farther) {
        return;
    }
    const float off_center = std::clamp(-center.z, nearer, farther) + center.z;
    const float radius = std::sqrt(std::max(range * range - off_center * off_center, 0.0F));
    const glm::vec2 zoom(view.projection[0].x, view.projection[1].y);
    glm::vec2 lower = (glm::vec2(center) - radius) * zoom;
    glm::vec2 upper = (glm::vec2(center) + radius) * zoom;
    if (view.camera.projection == Projection::perspective) {
        lower = glm::min(lower / nearer, lower / farther);
        upper = glm::max(upper / nearer, upper / farther);
    }
    if (std::max(lower.x, lower.y) <= 1.0F && std::min(upper.x, upper.y) >= -1.0F) {
        blocks_.push_back({&item, cell_at(lower), cell_at(upper)});
    }
}

}  // namespace xgfx::detail
