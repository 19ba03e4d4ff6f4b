#pragma once

#include <xgfx/xgfx.hpp>

namespace test {

[[nodiscard]] inline xgfx::Tile box_tile(glm::vec3 size = glm::vec3(1.0F)) {
    return xgfx::box_mesh(size).tiles().front();
}

/// A rig 1 m up with one bone, "Arm". On the bone are a skinned "Body" and a rigid "Hat", 2 m
/// further up, with a "Feather". The clip "Reach" takes the bone 10 m along X in 1 s. "Spawn" is an
/// empty on a "Base" that has nothing to do with the rig.
[[nodiscard]] inline xgfx::ModelDesc puppet() {
    xgfx::Tile body = box_tile();
    body.influences.resize(body.positions.size());
    const xanim::Channel reach{
        1, xanim::Property::position, {{0.0F, glm::vec4(0.0F)}, {1.0F, {10, 0, 0, 0}}}};
    return {
        .nodes = {{.name = "Rig", .transform = {.position = {0, 1, 0}}},
                  {.name = "Arm", .parent = 0},
                  {.name = "Body",
                   .parent = 0,
                   .transform = {.position = {0, 0, 50}},
                   .mesh = 0,
                   .skin = 0},
                  {.name = "Hat", .parent = 1, .transform = {.position = {0, 2, 0}}, .mesh = 1},
                  {.name = "Feather", .parent = 3, .transform = {.position = {0, 1, 0}}, .mesh = 1},
                  {.name = "Base", .transform = {.position = {5, 0, 0}}},
                  {.name = "Spawn", .parent = 5, .transform = {.position = {0, 0, 2}}}},
        .meshes = {{{body}}, {{box_tile()}}},
        .skins = {{{1}}},
        .clips = {{"Reach", {reach}}}};
}

[[nodiscard]] inline xcore::Aabb box_round(const std::vector<xgfx::Triangle>& triangles) {
    xcore::Aabb box;
    for (const xgfx::Triangle& triangle : triangles) {
        std::ranges::for_each(triangle, [&box](const glm::vec3& corner) { box.add(corner); });
    }
    return box;
}

}  // namespace test
