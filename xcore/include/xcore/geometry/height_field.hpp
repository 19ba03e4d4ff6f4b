#pragma once

#include <xcore/detail/change_log.hpp>
#include <xcore/geometry/ray.hpp>

#include <array>
#include <functional>

namespace xcore {

/// The most samples on either side of a height field.
inline constexpr int max_height_field_size = 16385;

struct HeightFieldOptions {
    glm::vec2 cell_size{1.0F};  ///< Metres between samples, along X and Z.
    float height_scale = 1.0F;  ///< Metres for each unit of the values given to the constructor.
    glm::vec3 origin{0.0F};     ///< Where sample (0, 0) is if its value is 0.
};

/// Ground as a grid of heights, for terrain and collision to share. A sample's `x` counts along
/// world X and its `y` along world Z. Cell (x, y) lies between samples (x, y) and (x + 1, y + 1),
/// and is cut into two triangles by the diagonal that joins those two. Every query is about these
/// triangles. Once the field is made, all heights are world Y, in metres.
class HeightField {
public:
    /// Counter-clockwise seen from above.
    using Triangle = std::array<glm::vec3, 3>;

    struct Range {
        float lowest = FLT_MAX;
        float highest = -FLT_MAX;
    };

    struct Hit {
        float distance = 0.0F;  ///< In multiples of the ray's direction.
        glm::vec3 position{0.0F};
        glm::vec3 normal{0.0F, 1.0F, 0.0F};  ///< The triangle's, which always points upwards.
        glm::ivec2 cell{0};
    };

    /// `values` holds one row along X after another. Throws if a side is outside 2 to
    /// `max_height_field_size`, the count is wrong, a cell size is not positive or a number is
    /// not finite.
    HeightField(glm::ivec2 size, std::vector<float> values, const HeightFieldOptions& options = {});

    /// In samples. There is one cell less each way.
    [[nodiscard]] glm::ivec2 size() const { return size_; }
    [[nodiscard]] glm::vec2 cell_size() const { return cell_size_; }
    [[nodiscard]] Aabb bounds() const;
    /// Every sample's height, row after row.
    [[nodiscard]] std::span<const float> heights() const { return heights_; }

    /// These throw if there is no such sample or cell.
    [[nodiscard]] glm::vec3 position(glm::ivec2 sample) const;
    /// For shading: from the slope between the neighbouring samples.
    [[nodiscard]] glm::vec3 smooth_normal(glm::ivec2 sample) const;
    [[nodiscard]] std::array<Triangle, 2> triangles(glm::ivec2 cell) const;

    /// At world X and Z. Empty outside the map, whose edges belong to it.
    [[nodiscard]] std::optional<float> height_at(glm::vec2 point) const;
    [[nodiscard]] std::optional<glm::vec3> normal_at(glm::vec2 point) const;

    /// Where the ray first meets the ground, from above or below. Empty if it does not within
    /// `max_distance`, or if the ray is not finite or has no direction.
    [[nodiscard]] std::optional<Hit> raycast(const Ray& ray, float max_distance = FLT_MAX) const;

    /// The cells that `box` touches, seen from above.
    [[nodiscard]] GridRect cells_under(const Aabb& box) const;
    /// Exactly, over those of `samples` that exist. With none, `lowest` is above `highest`.
    [[nodiscard]] Range height_range(const GridRect& samples) const;

    /// Replaces a rectangle of heights, given row after row. Throws if it is not all inside the
    /// map, the count is wrong or a height is not finite.
    void set_heights(const GridRect& samples, std::span<const float> heights);
    /// A brush: `new_height` is given the position of each of `samples` that exists, and sees the
    /// field as it was. Throws if it returns a height that is not finite.
    void edit(const GridRect& samples, const std::function<float(glm::vec3 position)>& new_height);

    /// Starts at 1 and grows with every edit.
    [[nodiscard]] std::uint64_t revision() const { return changes_.revision(); }
    /// Rectangles that hold every sample edited after `revision`; the whole field for 0. Valid
    /// until the next edit. Smooth normals and triangles change one sample further out.
    [[nodiscard]] std::span<const GridRect> changes_since(std::uint64_t revision) const {
        return changes_.since(revision);
    }

private:
    class RayWalk;

    // The ranges of square blocks of cells. A level's blocks are twice as wide as the one's before.
    struct Level {
        glm::ivec2 size{0};
        int block_size = 0;
        std::vector<Range> ranges;
    };

    struct Facet {
        double height = 0.0;
        glm::dvec2 rise{0.0};  // For each cell along X and Z.
    };

    [[nodiscard]] float height(glm::ivec2 sample) const {
        return heights_[static_cast<std::size_t>(sample.y) * size_.x + sample.x];
    }
    [[nodiscard]] glm::vec2 ground_position(glm::ivec2 sample) const;
    [[nodiscard]] glm::dvec2 to_grid(glm::vec2 point) const;
    [[nodiscard]] glm::ivec2 cell_at(glm::dvec2 grid_point) const;
    [[nodiscard]] Facet facet(glm::ivec2 cell, glm::dvec2 grid_point) const;
    [[nodiscard]] std::optional<Facet> facet_at(glm::vec2 point) const;
    [[nodiscard]] glm::vec3 normal_of(glm::dvec2 rise) const;
    [[nodiscard]] GridRect samples_of(const Level& level, glm::ivec2 block) const;
    [[nodiscard]] Range scan(const GridRect& samples) const;
    void gather_range(const GridRect& samples, std::size_t level, glm::ivec2 block,
                      Range& range) const;
    void refresh_ranges(const GridRect& samples);

    glm::ivec2 size_;
    glm::vec2 cell_size_;
    glm::vec2 corner_;
    std::vector<float> heights_;
    std::vector<Level> levels_;
    detail::ChangeLog changes_;
};

}  // namespace xcore
