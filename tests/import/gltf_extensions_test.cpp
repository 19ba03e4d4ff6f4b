#include "import/refusal.hpp"
#include "import/sample_files.hpp"

using namespace test;
using nlohmann::json;

namespace {

json& instances_of(tools::GltfWriter& file) {
    return file.document["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"];
}

void add_pointer(tools::GltfWriter& file, const char* pointer, int output) {
    add_animation(file, "pointer", {0, 1}, output);
    json& target = file.document["animations"].back()["channels"][0]["target"];
    target.erase("node");
    target["extensions"]["KHR_animation_pointer"]["pointer"] = pointer;
}

// The first target moves the triangle 1 m along Y, and the second along Z.
tools::GltfWriter morphing_triangle() {
    tools::GltfWriter file = gltf_triangle();
    for (const glm::vec3& move : {glm::vec3(0, 1, 0), glm::vec3(0, 0, 1)}) {
        const int moves = file.add_accessor(std::vector(3, move));
        first_primitive(file)["targets"].push_back({{"POSITION", moves}});
    }
    return file;
}

}  // namespace

TEST_CASE("A whole number may be written with a point or an exponent, but not as a fraction") {
    tools::GltfWriter file = gltf_cube();
    const json flat = file.document.flatten();
    for (const auto& entry : flat.items()) {
        if (entry.value().is_number_integer()) {
            file.document[json::json_pointer(entry.key())] = entry.value().get<double>();
        }
    }
    REQUIRE_THAT(file.gltf(""), CONTAINS_TEXT(R"("count":3.0)"));
    CHECK(posed_box(import_glb(file), 2.0F).upper == glm::vec3(0.5F, 2, 0.5F));
    file.document["accessors"][1]["count"] = 23.5;
    CHECK_ERROR(import_glb(file), bad_data, "'count' is 23.5");
}

TEST_CASE("A number that is null is refused, and not taken for one that is left out") {
    tools::GltfWriter file = gltf_triangle();
    file.document["materials"][0]["pbrMetallicRoughness"]["metallicFactor"] = nullptr;
    CHECK_ERROR(import_glb(file), bad_data, "'metallicFactor' is null");
    file.document["accessors"][0]["bufferView"] = nullptr;
    CHECK_ERROR(import_glb(file), bad_data, "'bufferView' is null");
}

TEST_CASE("Indices may be sparse, with no buffer view of their own") {
    tools::GltfWriter file = gltf_triangle();
    const int view = file.add_view(xcore::bytes_of(std::vector<std::uint16_t>{1, 2, 2, 1}));
    const json sparse{{"count", 2},
                      {"indices", {{"bufferView", view}, {"componentType", 5123}}},
                      {"values", {{"bufferView", view}, {"byteOffset", 4}}}};
    first_primitive(file)["indices"] =
        file.add("accessors",
                 {{"componentType", 5123}, {"count", 3}, {"type", "SCALAR"}, {"sparse", sparse}});
    CHECK(import_glb(file).meshes().front().tiles().front().positions ==
          std::vector<glm::vec3>{{0, 0, 0}, {0, 1, 0}, {1, 0, 0}});
}

TEST_CASE("Each instance of a mesh is placed within its node, which keeps its children") {
    tools::GltfWriter file = gltf_triangle();
    const int places =
        file.add_accessor(std::vector<glm::vec3>{{10, 0, 0}, {13, 0, 0}, {16, 0, 0}});
    const int turns =
        file.add_accessor(std::vector<glm::vec4>{{0, 0, 1, 0}, {0, 0, 0, 1}, {0, 0, 0, 1}});
    const int scales = file.add_accessor(std::vector<glm::vec3>{{1, 1, 1}, {1, 1, 1}, {2, 3, 1}});
    instances_of(file) = {{"TRANSLATION", places}, {"ROTATION", turns}, {"SCALE", scales}};
    const int child = file.add("nodes", {{"mesh", 0}, {"translation", {12, 0, 0}}});
    file.document["nodes"][0].update({{"translation", {0, 0, 5}}, {"children", {child}}});

    xgfx::Scene scene;
    const std::vector<xgfx::Triangle> triangles = scene.triangles(scene.add(import_glb(file)));
    CHECK(triangles.size() == 4);
    CHECK(box_round(triangles).lower == glm::vec3(9, -1, 5));
    CHECK(box_round(triangles).upper == glm::vec3(18, 3, 5));
}

TEST_CASE("Instances follow the animated weights of their node") {
    tools::GltfWriter file = morphing_triangle();
    const int places = file.add_accessor(std::vector<glm::vec3>{{0, 0, 0}, {5, 0, 0}});
    instances_of(file)["TRANSLATION"] = places;
    add_animation(file, "weights", {0, 1}, file.add_accessor(std::vector<float>{0, 0, 0, 4}));
    const xcore::Aabb box = posed_box(import_glb(file), 0.5F);
    CHECK_NEAR(box.lower, glm::vec3(0, 0, 2), 1e-3F);
    CHECK_NEAR(box.upper, glm::vec3(6, 1, 2), 1e-3F);
}

TEST_CASE("Instances that differ in number, or are too many for their file, are refused") {
    tools::GltfWriter file = gltf_triangle();
    const int zeros =
        file.add("accessors", {{"componentType", 5126}, {"count", 2}, {"type", "VEC3"}});
    instances_of(file) = {{"TRANSLATION", zeros}, {"SCALE", 0}};
    CHECK_ERROR(import_glb(file), bad_data, "TRANSLATION is for 2 instances, but it has 3");
    file.document["accessors"][zeros]["count"] = 3'000'000;
    check_refusal([&] { static_cast<void>(import_glb(file)); }, "with its instances");
    file.document["accessors"][zeros]["count"] = 4'000'000;
    CHECK_ERROR(import_glb(file), too_large, "more than 4000000 nodes");
}

TEST_CASE("A pointer animates a node's transform, its weights or one weight") {
    const auto upper_corner = [](const char* pointer, const auto& values) {
        tools::GltfWriter file = morphing_triangle();
        add_pointer(file, pointer, file.add_accessor(values));
        return posed_box(import_glb(file), 0.5F).upper;
    };
    const std::vector<glm::vec3> growing{{1, 1, 1}, {1, 5, 1}};
    CHECK_NEAR(upper_corner("/nodes/0/translation", growing), glm::vec3(2, 4, 1), 1e-3F);
    CHECK_NEAR(upper_corner("/nodes/0/scale", growing), glm::vec3(1, 3, 0), 1e-3F);
    CHECK_NEAR(upper_corner("/nodes/0/rotation", std::vector(2, glm::vec4(1, 0, 0, 0))),
               glm::vec3(1, 0, 0), 1e-3F);
    CHECK_NEAR(upper_corner("/nodes/0/weights", std::vector<float>{0, 0, 2, 6}), glm::vec3(1, 2, 3),
               1e-3F);
    CHECK_NEAR(upper_corner("/nodes/0/weights/1", std::vector<float>{0, 8}), glm::vec3(1, 1, 4),
               1e-3F);
    CHECK_ERROR(upper_corner("/nodes/0/weights/2", std::vector<float>{0, 8}), bad_data,
                "2 morph targets");
    CHECK_ERROR(upper_corner("/nodes/7/scale", growing), bad_data, "node 7");
}

TEST_CASE("A pointer to anything else is left out with a warning, and its clip keeps its length") {
    tools::GltfWriter file = gltf_triangle();
    add_pointer(file, "/materials/0/alphaCutoff", file.add_accessor(std::vector<float>{0, 1}));
    const LogCapture log;
    CHECK(import_glb(file).clips()[0].duration() == 1.0F);
    CHECK_THAT(log.text(), CONTAINS_TEXT("the animation of 'alphaCutoff' is left out"));
}

TEST_CASE("Cameras keep their order, names, lenses and places, at any scale") {
    tools::GltfWriter file = gltf_triangle();
    file.document["cameras"] = json::parse(R"([
        {"name": "Lens", "type": "perspective", "perspective": {"yfov": 0.5, "znear": 0.25}},
        {"type": "orthographic", "orthographic": {"xmag": 9, "ymag": 3, "znear": 0, "zfar": 50}},
        {"type": "perspective", "perspective": {"yfov": 0, "znear": 1}}])");
    file.add("nodes", {{"name", "Map"}, {"camera", 1}});
    file.add("nodes", {{"name", "Eye"}, {"camera", 0}, {"translation", {1, 0, 0}}});
    file.add("nodes", {{"children", {2}}, {"rotation", {0, 1, 0, 0}}, {"scale", {3, 3, 3}}});
    file.add("nodes", {{"camera", 2}});
    const LogCapture log;
    const xgfx::Model model = import_glb(file, {.scale = 2.0F});
    REQUIRE(model.cameras().size() == 2);
    CHECK_THAT(log.text(), CONTAINS_TEXT("camera 2 is left out"));

    const xgfx::ModelCamera& first = model.cameras().front();
    CHECK((&model.camera("Eye") == &first && &model.camera("Lens") == &first));
    const xgfx::Camera eye = first.placed_at(model.rest_matrix(first.node));
    CHECK_NEAR(eye.position, glm::vec3(-6, 0, 0), 1e-5F);
    CHECK_NEAR(eye.rotation * glm::vec3(0, 0, -1), glm::vec3(0, 0, 1), 1e-5F);
    CHECK((eye.field_of_view == 0.5F && eye.near_plane == 0.5F && eye.far_plane == 50'000.0F));

    const xgfx::Camera map = model.camera("Map").camera;
    CHECK(map.projection == xgfx::Projection::orthographic);
    CHECK((map.height == 12.0F && map.near_plane == 0.0F && map.far_plane == 100.0F));
    CHECK_ERROR(model.camera("Eyes"), not_found, "'Eye'");
    CHECK_ERROR(xgfx::Model({.cameras = {{.node = 3}}}), invalid_argument, "on node 3");
}

TEST_CASE("A variant changes the materials that it maps, and shares the model's meshes") {
    tools::GltfWriter file = gltf_triangle();
    file.document.update(json::parse(R"({"extensionsRequired": ["KHR_materials_variants"],
        "extensions": {"KHR_materials_variants": {"variants": [{"name": "Wet"}, {"name": "Old"}]}},
        "materials": [{"name": "plain"}, {"name": "rust"}]})"));
    first_primitive(file)["material"] = 0;
    json& mappings = first_primitive(file)["extensions"]["KHR_materials_variants"]["mappings"];
    mappings = json::parse(R"([{"material": 1, "variants": [1]}])");
    const xgfx::Model model = import_glb(file);
    CHECK(std::ranges::equal(model.variants(), std::array{"Wet", "Old"}));

    xgfx::Scene scene;
    const auto material_in = [&scene](const xgfx::Model& shown) {
        return scene.material_desc(scene.material(scene.part(scene.add(shown), "Thing"))).name;
    };
    const xgfx::Model old = model.with_variant("Old");
    CHECK(material_in(old) == "rust");
    CHECK(material_in(model) == "plain");
    CHECK(material_in(old.with_variant("Wet")) == "plain");
    CHECK(old.meshes().front().tiles().data() == model.meshes().front().tiles().data());
    CHECK_ERROR(model.with_variant("Olde"), not_found, "'Old'");

    mappings[0]["material"] = 2;
    CHECK_ERROR(import_glb(file), bad_data, "material 2");
    mappings[0]["variants"] = {2};
    CHECK_ERROR(import_glb(file), bad_data, "variant 2");
}

TEST_CASE("A skinned variant outlives the model that it was made from") {
    xgfx::Tile tile = box_tile();
    tile.influences.resize(tile.positions.size());
    const xgfx::Model variant =
        xgfx::Model({.nodes = {{.transform = {.position = {3, 0, 0}}}, {.mesh = 0, .skin = 0}},
                     .meshes = {{{tile}}},
                     .skins = {{{0}}},
                     .variants = {"Other"}})
            .with_variant("Other");
    CHECK(posed_box(variant).center() == glm::vec3(3, 0, 0));
}

TEST_CASE("One warning names every extension that is used and not read, declared or not") {
    tools::GltfWriter file = gltf_triangle();
    file.document["extensionsUsed"] = {"ACME_physics", "KHR_texture_transform"};
    file.document["extensionsRequired"] = {"KHR_materials_sheen"};
    file.document["nodes"][0]["extensions"] = {{"ACME_physics", {}}, {"MSFT_lod", {}}};
    file.document["nodes"][0]["extras"]["extensions"]["txt"] = true;
    const LogCapture log;
    CHECK(import_glb(file).meshes().size() == 1);
    CHECK(log.text() ==
          "'test.glb': it uses extensions that are not read: ACME_physics, KHR_materials_sheen, "
          "MSFT_lod\n");
}

TEST_CASE("Basis textures are refused with a way to convert them, unless they have a fallback") {
    tools::GltfWriter file =
        gltf_with_texture("data:image/png;base64," + base64(png_of(0x00FF00FF)));
    const int basis = file.add("images", {{"uri", "skin.ktx2"}});
    file.document["textures"][0]["extensions"]["KHR_texture_basisu"]["source"] = basis;
    const LogCapture log;
    CHECK(import_glb(file).materials().front().color_map.image.pixel({0, 0}) == green);
    file.document["extensionsRequired"] = {"KHR_texture_basisu"};
    CHECK_ERROR(import_glb(file), unsupported, "convert its KTX2 (Basis Universal) textures");
}

TEST_CASE("A texture takes the image that EXT_texture_webp names over its fallback") {
    tools::GltfWriter file = gltf_with_texture("gone.png");
    const int image = file.add("images", {{"bufferView", file.add_view(png_of(0x00FF00FF))}});
    file.document["textures"][0]["extensions"]["EXT_texture_webp"]["source"] = image;
    file.document["extensionsRequired"] = {"EXT_texture_webp"};
    const LogCapture log;
    CHECK(import_glb(file).materials().front().color_map.image.pixel({0, 0}) == green);
    CHECK(log.text().empty());
}

TEST_CASE("A morph target keeps the tangents that its file states") {
    tools::GltfWriter file = morphing_triangle();
    const int normals = file.add_accessor(std::vector(3, glm::vec3(0, 0, 1)));
    const int tangents = file.add_accessor(std::vector(3, glm::vec4(1, 0, 0, 1)));
    const int moves = file.add_accessor(std::vector(3, glm::vec3(-1, 1, 0)));
    first_primitive(file)["attributes"].update({{"NORMAL", normals}, {"TANGENT", tangents}});
    first_primitive(file)["targets"][1]["TANGENT"] = moves;
    const xgfx::Tile tile = import_glb(file).meshes().front().tiles().front();
    CHECK(tile.morph_targets[0].tangents == std::vector(3, glm::vec3(0.0F)));
    CHECK(tile.morph_targets[1].tangents == std::vector(3, glm::vec3(-1, 1, 0)));
}
