#include "render/gpu/cpu_vertices.hpp"

#include "assets/tile_arrays.hpp"
#include "scene/billboards.hpp"

namespace xgfx::detail {

using mingl::Attribute;

CpuGeometry::CpuGeometry(mingl::Device& device)
    : position_stream_(device, {{Attribute::position, 3}}),
      normal_stream_(device, {{Attribute::normal, 3}}),
      tangent_stream_(device, {{Attribute::tangent, 4}}),
      index_stream_(device, mingl::Usage::streamed) {}

StreamOverrides CpuGeometry::load(const View& view, const Tile& tile, const Instance& posed,
                                  const CpuWork& work) {
    StreamOverrides overrides;
    if (work.moves_vertices()) {
        move_vertices(view, tile, posed, work);
        position_stream_.load(xcore::bytes_of(positions_));
        normal_stream_.load(xcore::bytes_of(normals_));
        overrides = {&position_stream_.get(), &normal_stream_.get()};
        if (!tangents_.empty()) {
            tangent_stream_.load(xcore::bytes_of(tangents_));
            overrides.tangents = &tangent_stream_.get();
        }
    }
    if (work.sort) {
        sort_triangles(view, tile, posed.row, work.moves_vertices() ? positions_ : tile.positions);
        index_stream_.load(indices_);
        overrides.indices = &index_stream_;
    }
    return overrides;
}

void CpuGeometry::move_vertices(const View& view, const Tile& tile, const Instance& posed,
                                const CpuWork& work) {
    const PoseTexels& poses = view.list.poses();
    positions_ = tile.positions;
    normals_ = tile.normals;
    tangents_.clear();
    if (morphs_tangents(tile)) {
        tangents_ = tile.tangents;
    }
    if (work.morph) {
        add_morphs(tile, poses.texels().subspan(posed.morphs));
    }
    if (work.skin) {
        xanim::skin_vertices(poses.palette(posed), tile.influences, {positions_, normals_});
    }
    if (work.outline > 0.0F) {
        const glm::vec3 scale = glm::max(axis_lengths(view.matrix_of(posed.row)), 1e-12F);
        for (std::size_t vertex = 0; vertex < positions_.size(); ++vertex) {
            positions_[vertex] += glm::normalize(normals_[vertex] / scale) * work.outline / scale;
        }
    }
}

void CpuGeometry::add_morphs(const Tile& tile, std::span<const glm::vec4> weights) {
    const auto add = [](std::vector<glm::vec3>& values, const std::vector<glm::vec3>& moves,
                        float weight) {
        for (std::size_t vertex = 0; vertex < moves.size(); ++vertex) {
            values[vertex] += moves[vertex] * weight;
        }
    };
    for (const glm::vec4& entry : weights) {
        if (entry.x >= static_cast<float>(tile.morph_targets.size())) {
            break;
        }
        const MorphTarget& target = tile.morph_targets[static_cast<std::size_t>(entry.x)];
        add(positions_, target.positions, entry.y);
        add(normals_, target.normals, entry.y);
        for (std::size_t vertex = 0; vertex < target.tangents.size(); ++vertex) {
            tangents_[vertex] += glm::vec4(target.tangents[vertex] * entry.y, 0.0F);
        }
    }
}

void CpuGeometry::sort_triangles(const View& view, const Tile& tile, Row row,
                                 std::span<const glm::vec3> positions) {
    const xcore::Affine world = view.matrix_of(row);
    const glm::vec3 backward = view.axes[2] * glm::mat3(xcore::to_mat4(world));
    const std::size_t count = tile.indices.size() / 3;
    order_.resize(2 * count);
    const std::span order(order_.data(), count);
    for (std::uint32_t triangle = 0; triangle < count; ++triangle) {
        const std::uint32_t* corners = &tile.indices[std::size_t{3} * triangle];
        const glm::vec3 sum = positions[corners[0]] + positions[corners[1]] + positions[corners[2]];
        order[triangle] = {xcore::sort_key(glm::dot(sum, backward)), triangle};
    }
    xcore::radix_sort(order, {order_.data() + count, count});
    indices_.clear();
    for (const xcore::SortItem& item : order) {
        indices_.append(std::span(tile.indices).subspan(std::size_t{3} * item.value, 3));
    }
}

InstanceRecords::InstanceRecords(mingl::Device& device, Attribute color)
    : stream_(
          device,
          {{Attribute::custom0, 4}, {Attribute::custom1, 4}, {Attribute::custom2, 4}, {color, 4}}) {
}

}  // namespace xgfx::detail
