#include "render/plan/light_grid.hpp"

#include <algorithm>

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
                visit(cells_[(block.slice * size.y + y) * size.x + x], block.light);
            }
        }
    }
}

void LightGrid::build(const View& view) {
    fit_slices(view);
    blocks_.clear();
    blocks_.reserve(view.scene.lights.lamps.all().size() * size.z);
    texels_.clear();
    texels_.resize(cell_count);
    for (std::uint32_t light = 0; light < view.lights.size(); ++light) {
        add_blocks(view, light);
        texels_.append(view.lights[light].texels());
    }

    cells_.clear();
    cells_.resize(cell_count, glm::uvec2(0));
    for_each_entry([](glm::uvec2& cell, std::uint32_t /*light*/) { ++cell.y; });
    auto start = static_cast<std::uint32_t>(4 * texels_.size());
    for (std::size_t cell = 0; cell < cell_count; ++cell) {
        cells_[cell].x = start;
        texels_[cell] = glm::vec4(cells_[cell], 0, 0);
        start += cells_[cell].y;
    }
    texels_.resize((start + 3) / 4);
    for_each_entry([this](glm::uvec2& cell, std::uint32_t light) {
        texels_[cell.x / 4][static_cast<int>(cell.x % 4)] =
            static_cast<float>(cell_count + 3 * light);
        ++cell.x;
    });
}

// Only over the depths that have lights, so that none is wasted.
void LightGrid::fit_slices(const View& view) {
    float nearest = view.camera.far_plane;
    float farthest = view.camera.near_plane;
    for (const PlacedLight& light : view.lights) {
        if (light.desc.kind != LightKind::directional) {
            const float depth = -glm::dot(light.position, view.axes[2]);
            nearest = std::min(nearest, depth - light.desc.range);
            farthest = std::max(farthest, depth + light.desc.range);
        }
    }
    nearest_ = std::max(nearest, view.camera.near_plane);
    thickness_ = std::max(std::min(farthest, view.camera.far_plane) - nearest_, 1e-6F);
}

float LightGrid::slice_start(int slice) const {
    const float share = static_cast<float>(slice) / size.z;
    return nearest_ + thickness_ * share * share;
}

void LightGrid::add_blocks(const View& view, std::uint32_t light) {
    const PlacedLight& placed = view.lights[light];
    const glm::vec3 center = placed.position * view.axes;
    const float range = placed.desc.range;
    const glm::vec2 zoom(view.projection[0].x, view.projection[1].y);
    const bool perspective = view.camera.projection == Projection::perspective;
    for (int slice = 0; slice < size.z; ++slice) {
        if (placed.desc.kind == LightKind::directional) {
            blocks_.push_back({light, slice, glm::ivec2(0), glm::ivec2(size) - 1});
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
            blocks_.push_back({light, slice, cell_at(lower), cell_at(upper)});
        }
    }
}

}  // namespace xgfx::detail
