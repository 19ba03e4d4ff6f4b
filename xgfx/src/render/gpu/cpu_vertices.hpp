#pragma once

// What is worked out on the CPU, since the GPU cannot look it up or cannot sort.

#include <mingl/pass.hpp>

#include "render/gpu/gpu_tiles.hpp"

#include <bit>

namespace xgfx::detail {

struct CpuWork {
    bool morph = false;
    bool skin = false;
    bool sort = false;     ///< The triangles, from back to front.
    float outline = 0.0F;  ///< Metres to move each vertex outwards.

    /// All that the surface needs but its outline.
    [[nodiscard]] static CpuWork all_for(const Surface& surface) {
        return {surface.is_morphed(), surface.appearance.skinned, surface.sorts_triangles()};
    }
    [[nodiscard]] bool moves_vertices() const { return morph || skin || outline > 0.0F; }
};

/// One instance's vertices and triangles at a time, in streams that all tiles share.
class CpuGeometry {
public:
    explicit CpuGeometry(mingl::Device& device);

    /// Fills the streams that the work needs, and gives those.
    [[nodiscard]] StreamOverrides load(const View& view, const Tile& tile, const Instance& posed,
                                       const CpuWork& work);

private:
    void move_vertices(const View& view, const Tile& tile, const Instance& posed,
                       const CpuWork& work);
    void add_morphs(const Tile& tile, std::span<const glm::vec4> weights);
    void sort_triangles(const View& view, const Tile& tile, Row row,
                        std::span<const glm::vec3> positions);

    std::vector<glm::vec3> positions_;
    std::vector<glm::vec3> normals_;
    std::vector<glm::vec4> tangents_;  // Empty unless they morph.
    xcore::CArray<xcore::SortItem> order_;
    xcore::CArray<std::uint32_t> indices_;
    Stream position_stream_;
    Stream normal_stream_;
    Stream tangent_stream_;
    mingl::IndexBuffer index_stream_;
};

[[nodiscard]] inline bool same_tint(const PagedArray<Tint>& tints, Row first, Row second) {
    return std::bit_cast<std::uint64_t>(tints[first]) ==
           std::bit_cast<std::uint64_t>(tints[second]);
}

/// For each instance, its matrix in `custom0` to `custom2`, and a colour.
class InstanceRecords {
public:
    InstanceRecords(mingl::Device& device, mingl::Attribute color);

    /// `color_of` turns a node's tint into the colour. It is asked only when the tint changes.
    template <typename ColorOf>
    [[nodiscard]] mingl::Instances load(const View& view, std::span<const Row> rows,
                                        const ColorOf& color_of) {
        const PagedArray<Tint>& tints = view.scene.renderables.tints();
        records_.clear();
        glm::vec4 color(0.0F);
        for (std::size_t index = 0; index < rows.size(); ++index) {
            if (index == 0 || !same_tint(tints, rows[index], rows[index - 1])) {
                color = color_of(to_color(tints[rows[index]]));
            }
            records_.push_back({view.matrix_of(rows[index]), color});
        }
        stream_.load(xcore::bytes_of(records_));
        return {&stream_.get(), 0, rows.size()};
    }

private:
    struct Record {
        xcore::Affine matrix;
        glm::vec4 color;
    };

    xcore::CArray<Record> records_;
    Stream stream_;
};

}  // namespace xgfx::detail
