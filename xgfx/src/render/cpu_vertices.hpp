#pragma once

// What the older tiers work out on the CPU, since their GPUs cannot look it up.

#include "render/draw_path.hpp"
#include "render/gpu_assets.hpp"

namespace xgfx::detail {

/// The palette of a posed row, and whatever follows it.
[[nodiscard]] std::span<const xcore::Affine> palette_of(const DrawList& list,
                                                        const PosedRow& posed);

/// Positions and normals in a pose, in two streams that all deformed meshes share.
class DeformedVertices {
public:
    explicit DeformedVertices(mingl::Device& device);

    /// To make a mesh with.
    [[nodiscard]] std::vector<mingl::VertexStream> streams() const {
        return {position_stream_.get(), normal_stream_.get()};
    }

    /// Fills the streams with `tile` after morphing, skinning or both.
    void load(const Tile& tile, const DrawList& list, const PosedRow& posed, bool morph, bool skin);

private:
    void add_morphs(const Tile& tile, std::span<const glm::vec4> weights);

    std::vector<glm::vec3> positions_;
    std::vector<glm::vec3> normals_;
    Stream position_stream_;
    Stream normal_stream_;
};

/// For each instance, its matrix relative to the eye in `custom0` to `custom2`, and a colour.
class InstanceRecords {
public:
    InstanceRecords(mingl::Device& device, mingl::Attribute color);

    /// `color_of` turns a node's tint into the colour. It is asked only when the tint changes.
    template <typename ColorOf>
    [[nodiscard]] mingl::Instances load(const View& view, std::span<const Row> rows,
                                        const ColorOf& color_of) {
        const NodeRows& nodes = view.scene->nodes;
        records_.clear();
        glm::vec4 color(0.0F);
        for (std::size_t index = 0; index < rows.size(); ++index) {
            if (index == 0 || !same_tint(nodes, rows[index], rows[index - 1])) {
                color = color_of(tint_of(nodes, rows[index]));
            }
            Record record{nodes.worlds[rows[index]], color};
            for (int axis = 0; axis < 3; ++axis) {
                record.matrix.rows[axis].w -= view.eye[axis];
            }
            records_.push_back(record);
        }
        stream_.load(xcore::bytes_of(records_));
        return {&stream_.get(), 0, rows.size()};
    }

    [[nodiscard]] static glm::vec4 tint_of(const NodeRows& nodes, Row row);
    [[nodiscard]] static bool same_tint(const NodeRows& nodes, Row first, Row second) {
        return std::bit_cast<std::uint64_t>(nodes.tints[first]) ==
               std::bit_cast<std::uint64_t>(nodes.tints[second]);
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
