#include "xgfx/lighting/light_studio.hpp"

using namespace xgfx;
using namespace test::paints;
using test::DarkStudio;

TEST_CASE_METHOD(DarkStudio, "A mirror floor shows a probe's room where the law of reflection says",
                 "[gl3]") {
    if (!is_hdr()) {
        return;
    }
    add_room({8, 4, 8}, flat(black));
    const Node poster =
        add_card(flat(red), {.position = {2, 0.5F, -3.99F}, .scale = glm::vec3(0.5F)});
    scene.add(plane_mesh({8, 8}), scene.add_material({.metallic = 1.0F, .roughness = 0.0F}),
              {.position = {0, -1.99F, 0}});
    const ProbeDesc desc{.size = {8, 4, 8}, .eye = {-1, 0, 0}, .diffuse = false};
    const Node probe = scene.add_probe(desc);
    camera = {.position = {-2, 0, 3.5F}, .field_of_view = 1.0F};
    const glm::vec3 image(2, -4.5F, -4);
    camera.look_at(image);
    CHECK_NEAR(light_at(image), glm::vec3(red), 0.02F);
    for (const glm::vec3 aside :
         {glm::vec3(0.8F, 0, 0), {-0.8F, 0, 0}, {0, 0.8F, 0}, {0, -0.8F, 0}}) {
        CHECK_NEAR(light_at(image + aside), glm::vec3(0.0F), 0.02F);
    }
    CHECK(test::count_allocations([&] { renderer.draw(scene, camera); }) == 0);

    scene.set_material_desc(scene.material(poster), flat(green));
    CHECK_NEAR(light_at(image), glm::vec3(red), 0.02F);
    scene.set_probe(probe, desc);
    CHECK_NEAR(light_at(image), glm::vec3(green), 0.02F);
    scene.remove(probe);
    CHECK_NEAR(light_at(image), glm::vec3(0.0F), 0.02F);
}

TEST_CASE_METHOD(DarkStudio,
                 "A probe keeps the light outside out of its room, and lets its own bounce",
                 "[gl3]") {
    if (!is_hdr()) {
        return;
    }
    scene.set_environment({.sun = {.intensity = 0.0F}, .ambient = {red, red}, .exposure = 0.5F});
    add_room(glm::vec3(4.0F),
             {.color = {0.5F, 0.5F, 0.5F, 1}, .emissive = {0, 0.4F, 0}, .specular = 0.0F});
    scene.add_probe({.size = glm::vec3(4.0F)});
    camera = {};
    // The walls' own light, and a half and a quarter of it after one bounce and two.
    CHECK_NEAR(light_at({0, 0, -2}), 0.5F * glm::vec3(0, 0.4F * 1.75F, 0), 0.01F);
    camera.position.z = 10.0F;
    CHECK_NEAR(light_at({0, 0, 2}), 0.5F * glm::vec3(0.5F, 0.4F, 0), 0.01F);
}

TEST_CASE_METHOD(DarkStudio, "A probe is checked, and a device without them draws the rest") {
    CHECK_ERROR(scene.add_probe({.size = {1, 0, 1}}), invalid_argument, "size");
    CHECK_ERROR(scene.add_probe({.eye = {0, NAN, 0}}), invalid_argument, "eye");
    CHECK_ERROR(scene.probe(scene.add_empty()), invalid_argument, "not a probe");
    scene.add_probe({}, {.position = {0, 0, 2}});
    scene.add_probe({}, {.scale = {1, 0, 1}});
    add_card(flat(green));
    CHECK(color_at(0, 0) == green);
}

TEST_CASE_METHOD(DarkStudio, "A probe does not keep the fog of war in its picture", "[gl3]") {
    if (!is_hdr()) {
        return;
    }
    add_room(glm::vec3(4.0F), {.color = black, .emissive = glm::vec3(0.5F), .specular = 0.0F});
    add_card(matt, {.position = {0, 0, -1}, .scale = glm::vec3(0.05F)});
    scene.add_probe({.size = glm::vec3(4.0F)});
    const auto map = std::make_shared<Lightmap>(LightmapOptions{
        .size = {8, 8}, .origin = {-4, -4}, .ambient = glm::vec3(1.0F), .fog_of_war = true});
    scene.set_lightmap(map);
    scene.update(0.0F);
    camera = {};
    CHECK(light_at({0, 0, -1}).g == 0.0F);
    scene.set_lightmap(nullptr);
    CHECK(light_at({0, 0, -1}).g == Approx(0.5F).margin(0.01));
}
