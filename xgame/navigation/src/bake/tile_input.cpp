#include "bake/tile_input.hpp"

#include <xcore/error.hpp>
#include <xgame/detail/collider_watch.hpp>

namespace xgame::detail {
namespace {

// Change this whenever the same input bakes to another tile, so that stored tiles are baked anew.
constexpr float baker_version = 1.0F;

// A shape's triangles are at most this many metres inside it.
constexpr float shape_tolerance = 0.015F;

// The finaliser of SplitMix64, after which hashes can be added up.
std::uint64_t scrambled(std::uint64_t bits) {
    return xcore::Random(bits).next();
}

std::uint64_t sum_of_hashes(const std::vector<Triangle>& triangles) {
    std::uint64_t sum = 0;
    for (const Triangle& triangle : triangles) {
        sum += scrambled(hash_of(xcore::bytes_of(triangle)));
    }
    return sum;
}

}  // namespace

std::uint64_t hash_of(xcore::ByteView bytes) {
    std::uint64_t hash = 0xCBF29CE484222325U;
    for (const std::byte byte : bytes) {
        hash = (hash ^ static_cast<std::uint64_t>(byte)) * 0x100000001B3U;
    }
    return hash;
}

BakeSettings::BakeSettings(const NavOptions& options) {
    const CharacterOptions walker = CharacterController({}, options.character).options();
    if (walker.radius > 100.0F || walker.height > 200.0F) {
        xcore::reject("the walker's radius is ", walker.radius, " and its height ", walker.height,
                      ", but they may be at most 100 and 200");
    }
    // The margins cover the controller's skin and the tolerance of the shapes' triangles.
    radius = walker.radius + shape_tolerance + 0.002F;
    height = walker.height + shape_tolerance + 0.002F;
    climb = std::min(walker.step_height, walker.height / 2.0F);
    const float slope = walker.max_slope * 0.96F;
    min_normal_y = std::cos(slope) - 1e-5F;

    // Voxels turn a slope into stairs, and two of their steps must make no more than one real step.
    const float for_slopes = 0.42F * climb / std::max(std::tan(slope), 0.1F);
    const float widest = walker.radius / 2.4F;
    cell = options.cell_size != 0.0F ? options.cell_size
                                     : glm::clamp(for_slopes, widest / 2.0F, widest);
    if (!(cell >= walker.radius / 16.0F && cell <= walker.radius)) {
        xcore::reject("cell_size is ", cell, ", but must be 0 or from a sixteenth of the radius (",
                      walker.radius, ") to the radius");
    }
    // Recast keeps the room above a floor in eight bits.
    cell_height = std::max(cell / 5.0F, height / 160.0F);
}

int BakeSettings::height_steps() const {
    return static_cast<int>(std::ceil(height / cell_height));
}

// Rounding may hide almost one step of a difference in height.
int BakeSettings::climb_steps() const {
    return std::max(static_cast<int>(climb / cell_height + 1e-3F) - 1, 0);
}

glm::ivec2 BakeSettings::place_of(const glm::vec3& point) const {
    return {glm::floor(glm::clamp(flat(point), -max_nav_extent, max_nav_extent) / tile_size())};
}

xcore::Aabb BakeSettings::reach_of(glm::ivec2 place) const {
    const glm::vec2 lower = glm::vec2(place * tile_cells - border()) * cell;
    const glm::vec2 upper = glm::vec2((place + 1) * tile_cells + border()) * cell;
    return {{lower.x, -max_nav_extent, lower.y}, {upper.x, max_nav_extent, upper.y}};
}

std::uint64_t BakeSettings::fingerprint() const {
    // Cosines differ between systems in their last bit.
    const float slope = std::round(min_normal_y * 1e4F);
    return hash_of(xcore::bytes_of(std::array{baker_version, radius, height, climb, slope, cell}));
}

std::uint64_t TileInput::prepare() {
    std::uint64_t sum = sum_of_hashes(sheets);
    for (ConvexInput& convex : convexes) {
        convex.triangles = surface_of(convex.shape, convex.transform, shape_tolerance);
        const int kind = static_cast<int>(convex.role) * nav_area_count + convex.area;
        sum += scrambled(sum_of_hashes(convex.triangles) + static_cast<std::uint64_t>(kind));
    }
    return sum;
}

}  // namespace xgame::detail
