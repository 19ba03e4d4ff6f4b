#include "render/cpu_vertices.hpp"

namespace xgfx::detail {

using mingl::Attribute;

std::span<const xcore::Affine> palette_of(const DrawList& list, const PosedRow& posed) {
    const std::span<const glm::vec4> texels = list.pose_texels().subspan(posed.palette);
    return {reinterpret_cast<const xcore::Affine*>(texels.data()), texels.size() / 3};
}

DeformedVertices::DeformedVertices(mingl::Device& device)
    : position_stream_(device, {{Attribute::position, 3}}),
      normal_stream_(device, {{Attribute::normal, 3}}) {}

void DeformedVertices::load(const Tile& tile, const DrawList& list, const PosedRow& posed,
                            bool morph, bool skin) {
    positions_ = tile.positions;
    normals_ = tile.normals;
    if (morph) {
        add_morphs(tile, list.pose_texels().subspan(posed.morphs));
    }
    if (skin) {
        xanim::skin_vertices(palette_of(list, posed), tile.influences, {positions_, normals_});
    }
    position_stream_.load(xcore::bytes_of(positions_));
    normal_stream_.load(xcore::bytes_of(normals_));
}

void DeformedVertices::add_morphs(const Tile& tile, std::span<const glm::vec4> weights) {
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
    }
}

InstanceRecords::InstanceRecords(mingl::Device& device, Attribute color)
    : stream_(
          device,
          {{Attribute::custom0, 4}, {Attribute::custom1, 4}, {Attribute::custom2, 4}, {color, 4}}) {
}

glm::vec4 InstanceRecords::tint_of(const NodeRows& nodes, Row row) {
    const auto& [red, green, blue, alpha] = nodes.tints[row];
    return {to_float(red), to_float(green), to_float(blue), to_float(alpha)};
}

}  // namespace xgfx::detail
