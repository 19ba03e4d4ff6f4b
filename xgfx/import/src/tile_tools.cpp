#include "tile_tools.hpp"

#include <mingl/color.hpp>
#include <xcore/error.hpp>

#include "assets/tile_arrays.hpp"

#include <meshoptimizer.h>

namespace xgfx::importing {

WeightCollector::WeightCollector(std::size_t vertex_count)
    : influences_(vertex_count, {.weights = glm::vec4(0.0F)}) {}

void WeightCollector::add(std::size_t vertex, std::size_t bone, float weight) {
    if (vertex >= influences_.size()) {
        xcore::reject("a bone moves vertex ", vertex, ", but there are ", influences_.size());
    }
    if (!std::isfinite(weight)) {
        xcore::reject("a bone weight is not finite");
    }
    if (weight <= 0.0F) {
        return;
    }
    if (bone > UINT16_MAX) {
        xcore::reject("a vertex uses bone ", bone, "; the limit is ", UINT16_MAX);
    }

    xanim::Influence& influence = influences_[vertex];
    int lightest = 0;
    for (int slot = 0; slot < 4; ++slot) {
        if (influence.bones[slot] == bone && influence.weights[slot] > 0.0F) {
            influence.weights[slot] += weight;
            return;
        }
        lightest = influence.weights[slot] < influence.weights[lightest] ? slot : lightest;
    }
    dropped_ |= influence.weights[lightest] > 0.0F;
    if (weight > influence.weights[lightest]) {
        influence.bones[lightest] = static_cast<std::uint16_t>(bone);
        influence.weights[lightest] = weight;
    }
}

std::vector<xanim::Influence> WeightCollector::finish(ImportJob& job) {
    if (dropped_) {
        job.warn("some vertices have more than four bone weights; the largest four are kept");
    }
    return std::move(influences_);
}

// meshoptimizer compares at most 16 arrays, and morph targets can be many more. So the vertices
// are sorted into classes one array at a time, each round splitting the classes of the last.
void weld_vertices(Tile& tile) {
    const std::size_t vertices = tile.positions.size();
    if (tile.indices.empty()) {
        return;
    }
    std::vector<unsigned> classes(vertices, 0);
    std::vector<unsigned> refined(vertices);
    std::size_t class_count = 0;
    detail::for_each_vertex_array(
        tile, [&]<typename T>(const std::vector<T>& array, const char* /*name*/) {
            if (!array.empty()) {
                const std::array<meshopt_Stream, 2> streams{
                    {{classes.data(), sizeof(unsigned), sizeof(unsigned)},
                     {array.data(), sizeof(T), sizeof(T)}}};
                class_count = meshopt_generateVertexRemapMulti(refined.data(), tile.indices.data(),
                                                               tile.indices.size(), vertices,
                                                               streams.data(), streams.size());
                classes.swap(refined);
            }
        });

    meshopt_remapIndexBuffer(tile.indices.data(), tile.indices.data(), tile.indices.size(),
                             classes.data());
    detail::for_each_vertex_array(
        tile, [&]<typename T>(std::vector<T>& array, const char* /*name*/) {
            if (!array.empty()) {
                std::vector<T> welded(class_count);
                meshopt_remapVertexBuffer(welded.data(), array.data(), vertices, sizeof(T),
                                          classes.data());
                array = std::move(welded);
            }
        });
}

void convert_classic_vertices(Tile& tile) {
    for (glm::vec3& normal : tile.normals) {
        normal = xcore::is_finite(normal) ? normal : glm::vec3(0.0F);
    }
    for (std::vector<glm::vec2>* uvs : {&tile.uv0, &tile.uv1}) {
        for (glm::vec2& uv : *uvs) {
            uv = xcore::is_finite(uv) ? glm::vec2(uv.x, 1.0F - uv.y) : glm::vec2(0.0F);
        }
    }
    for (glm::vec4& color : tile.colors) {
        color = {mingl::srgb_to_linear(color.r), mingl::srgb_to_linear(color.g),
                 mingl::srgb_to_linear(color.b), color.a};
    }
}

void set_tangents(Tile& tile, std::span<const glm::vec3> rights, std::span<const glm::vec3> ups) {
    if (rights.size() != tile.normals.size() || ups.size() != tile.normals.size()) {
        return;
    }
    std::vector<glm::vec4> tangents(rights.size());
    for (std::size_t vertex = 0; vertex < tangents.size(); ++vertex) {
        const float side = glm::dot(glm::cross(tile.normals[vertex], rights[vertex]), ups[vertex]);
        tangents[vertex] = {glm::normalize(rights[vertex]), glm::sign(side)};
        if (!std::isnormal(side) || !xcore::is_finite(tangents[vertex])) {
            return;
        }
    }
    tile.tangents = std::move(tangents);
}

}  // namespace xgfx::importing
