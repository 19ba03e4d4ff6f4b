#include "support/catch.hpp"
#include "support/drawing.hpp"
#include "xgfx/test_models.hpp"

using namespace xgfx;

TEST_CASE("A material that makes no sense is refused by name, and the old one stays") {
    Scene scene;
    const Material material = scene.add_material({.name = "Old"});
    const mingl::Image texel = test::image_of({1, 1}, {0});
    for (MaterialDesc bad : std::vector<MaterialDesc>{
             {.color = glm::vec4(NAN)},
             {.color_map = {.uv_set = 2}},
             {.color_map = {.uv_transform = glm::mat3(INFINITY)}},
             {.metallic = 1.5F},
             {.roughness = NAN},
             {.normal_map = {mingl::Image({.size = {1, 1}, .cube = true}, xcore::Bytes(24))}},
             {.toon_bands = 1},
             {.outline = {-1.0F}},
             {.sort_offset = INFINITY},
             {.surface_function = {.parameters = std::vector<glm::vec4>(17)}},
             {.surface_function = {.maps = std::vector(13, TextureSlot{texel})}},
             {.surface_function = {.maps = {TextureSlot()}}}}) {
        bad.name = "New";
        CHECK_ERROR(scene.set_material_desc(material, bad), invalid_argument, "material 'New'");
    }
    CHECK(scene.material_desc(material).name == "Old");
}

TEST_CASE("A light or an environment that makes no sense is refused") {
    Scene scene;
    const Node lamp = scene.add_light({.range = 3.0F});
    CHECK_ERROR(scene.set_light(lamp, {.range = 0.0F}), invalid_argument, "range");
    CHECK_ERROR(scene.add_light({.intensity = NAN}), invalid_argument, "intensity");
    CHECK_ERROR(scene.add_light({.kind = LightKind::spot, .inner_angle = 1.0F}), invalid_argument,
                "angles");
    CHECK_ERROR(scene.light(scene.add_empty()), invalid_argument, "not a light");
    CHECK(scene.light(lamp).range == 3.0F);

    CHECK_ERROR(scene.set_environment({.sun = {glm::vec3(0.0F)}}), invalid_argument, "direction");
    CHECK_ERROR(scene.set_environment({.sun = {.shadow_distance = 0.0F}}), invalid_argument,
                "shadow distance");
    CHECK_ERROR(scene.set_environment({.ambient = {glm::vec3(NAN)}}), invalid_argument, "colour");
    CHECK_ERROR(scene.set_environment({.sky = Sky{.cube_map = test::image_of({1, 1}, {0})}}),
                invalid_argument, "cube map");
    CHECK_ERROR(scene.set_environment({.fog = Fog{.start = 5.0F, .end = 5.0F}}), invalid_argument,
                "fog");
    CHECK_ERROR(scene.set_environment({.exposure = -1.0F}), invalid_argument, "exposure");
    CHECK(scene.environment().exposure == 1.0F);
}

TEST_CASE("Dynamic meshes, images and view targets check their sizes, and stay while in use") {
    Scene scene;
    const DynamicImage image = scene.add_dynamic_image(test::image_of({2, 1}, {0, 0}));
    const ViewTarget target = scene.add_view_target();
    const MaterialDesc desc{.color_map = {.dynamic_image = image},
                            .emissive_map = {.view_target = target}};
    const Material material = scene.add_material(desc);
    const DynamicMesh mesh = scene.add_dynamic_mesh();
    const Node node = scene.add(mesh, material);
    CHECK_ERROR(scene.add_dynamic_image({}), invalid_argument, "dynamic image");
    CHECK_ERROR(scene.add_view_target({.size = {0, 4}}), invalid_argument, "0 x 4");
    CHECK_ERROR(scene.set_pixels(image, {{1, 0}, {2, 1}}, xcore::Bytes(8)), invalid_argument,
                "2 x 1");
    CHECK_ERROR(scene.set_pixels(image, {{0, 0}, {2, 1}}, xcore::Bytes(7)), invalid_argument,
                "8 bytes");
    CHECK_ERROR(scene.remove_dynamic_mesh(mesh), invalid_argument, "in use");
    CHECK_ERROR(scene.remove_dynamic_image(image), invalid_argument, "still used");
    CHECK_ERROR(scene.remove_view_target(target), invalid_argument, "still used");

    scene.remove(node);
    scene.remove_material(material);
    scene.remove_dynamic_mesh(mesh);
    scene.remove_dynamic_image(image);
    scene.remove_view_target(target);
    CHECK_ERROR(scene.add_material(desc), invalid_handle, "dynamic image");
    CHECK_ERROR(
        scene.add(Model({.nodes = {{.mesh = 0}},
                         .meshes = {{{{.positions = test::box_tile().positions, .material = 0}}}},
                         .materials = {desc}})),
        invalid_handle, "dynamic image");
}
