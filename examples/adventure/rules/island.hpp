#pragma once

#include <xgame/path_grid.hpp>

#include <xcore/error.hpp>
#include <xcore/geometry/height_field.hpp>

#include "adventure/rules/maths.hpp"

namespace adventure {

/// The map's cells are a metre wide, and their centres are at whole X and Z. The sea is at Y = 0.
inline constexpr int map_size = 128;
inline constexpr glm::vec2 map_corner{-map_size / 2.0F - 0.5F};
/// Of roads, ruins and the camp.
inline constexpr float floor_height = 0.7F;
/// Of one row of stones in a wall.
inline constexpr float course_height = 0.4F;
inline constexpr int key_count = 3;

enum class PropKind { wall, tower, column, brazier, campfire, tent, barrel, pine, oak, rock };

/// Something solid that fills a cell.
struct Prop {
    PropKind kind = PropKind::rock;
    glm::vec2 place{0.0F};
    int courses = 3;  ///< How high it is.
    int variant = 0;  ///< From 0 to 3.

    /// Returns the path of its model, which is the same for all that look the same.
    [[nodiscard]] std::string model() const {
        return xcore::concat("art/prop/", static_cast<int>(kind), '/', courses, '/', variant);
    }
    [[nodiscard]] bool is_masonry() const { return kind <= PropKind::tower; }
    [[nodiscard]] float height() const { return course_height * static_cast<float>(courses); }
};

/// A square court with one way in.
struct Ruin {
    glm::vec2 center{0.0F};
    float half = 6.0F;        ///< From the centre to the middle of a wall.
    glm::vec2 outward{0.0F};  ///< Through the gate.

    [[nodiscard]] glm::vec2 sideways() const { return {outward.y, -outward.x}; }
    /// `out` metres in front of the gate, and `side` to one side.
    [[nodiscard]] glm::vec2 at_gate(float out = 0.0F, float side = 0.0F) const {
        return center + outward * (half + out) + sideways() * side;
    }
    [[nodiscard]] glm::vec2 altar() const { return center - outward * (half - 4.0F); }
    /// From its walls; negative inside.
    [[nodiscard]] float distance(glm::vec2 point) const {
        const glm::vec2 offset = glm::abs(point - center);
        return std::max(offset.x, offset.y) - half;
    }
};

/// An island, as plain data. Every altar can be reached from home once the gates are open.
struct Island {
    std::uint32_t seed = 0;
    glm::vec2 home{0.0F};
    /// In the order of the quest. The first has no gate, each holds the key to the next, and the
    /// last holds the chalice.
    std::array<Ruin, key_count + 1> ruins{};
    std::vector<glm::vec2> road{};  ///< Points along the middle of all roads.
    std::shared_ptr<xcore::HeightField> ground{};
    std::vector<Prop> props{};
    /// Impassable wherever nobody can get to.
    xgame::PathGrid paths{{.size = glm::ivec2(map_size), .origin = map_corner}};

    [[nodiscard]] glm::vec3 on_ground(glm::vec2 point) const {
        return raised(point, ground->height_at(point).value_or(0.0F));
    }
    [[nodiscard]] bool is_open(glm::vec2 point) const {
        return paths.cost(cell_of(point)) != xgame::impassable;
    }
    [[nodiscard]] float road_distance(glm::vec2 point) const;
    [[nodiscard]] float ruin_distance(glm::vec2 point) const;
    /// From the nearest road, ruin, camp or crossroads.
    [[nodiscard]] float wildness(glm::vec2 point) const;

    [[nodiscard]] static glm::ivec2 cell_of(glm::vec2 point) {
        return glm::floor(point - map_corner);
    }
};

/// Calls `visit` with the centre of each cell, row after row.
void for_each_place(const std::function<void(glm::vec2 place)>& visit);

[[nodiscard]] Island make_island(std::uint32_t seed);

}  // namespace adventure
