#include "xgfx/lighting/light_studio.hpp"

using namespace xgfx;
using namespace test::paints;
using test::DarkStudio;

namespace {

MaterialDesc drifting(float speed) {
    return {.surface_function = {.parameters = {{speed, 0, 0, 0}},
                                 .vertex_source = R"(
        void move_vertex(inout Vertex vertex) {
            vertex.position.x += u_parameters[0].x * vertex.time;
        })",
                                 .vertex_reach = 10.0F},
            .specular = 0.0F};
}

}  // namespace

TEST_CASE_METHOD(DarkStudio, "A vertex function moves a mesh and its shadow, even from out of view",
                 "[shaders]") {
    look_down();
    scene.set_environment({.sun = {{0, -1, 1}, glm::vec3(1.0F), 1.0F}, .ambient = {black, black}});
    scene.add(plane_mesh({30, 30}), scene.add_material(matt));
    const Node node =
        scene.add(plane_mesh(), scene.add_material(drifting(4.0F)), {.position = {-8, 2, 0}});
    scene.set_tint(node, red);
    scene.update(2.0F);
    CHECK_NEAR(light_at({0, 0, 0}), glm::vec3(std::sqrt(0.5F), 0, 0), 0.02F);
    CHECK(color_of({0, 0, 2}) == black);
    CHECK(light_at({1, 0, 2}).g > 0.6F);

    if (caps().tier == mingl::Tier::gl3) {
        light({0, -1, 0}, 0.0F);
        scene.add_light({.intensity = 16.0F, .shadows = true}, {.position = {0, 4, -2}});
        CHECK(color_of({0, 0, 2}) == black);
        scene.update(0.5F);
        CHECK(light_at({0, 0, 2}).g > 0.1F);
    }
}

TEST_CASE_METHOD(DarkStudio, "A broken vertex function is reported with its line", "[shaders]") {
    add_card({.name = "reed",
              .surface_function = {.vertex_source =
                                       "\nvoid move_vertex(inout Vertex vertex) { wind; }"}});
    const test::Thrown thrown = test::error_from([&] { renderer.draw(scene, camera); });
    CHECK_THAT(thrown.message, CONTAINS_TEXT("reed"));
    CHECK_THAT(thrown.message, CONTAINS_TEXT("vertex function:2"));
}
