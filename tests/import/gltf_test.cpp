#include "import/sample_files.hpp"

using namespace test;
using nlohmann::json;
using xgfx::Model;

namespace {

using Bytes4 = std::array<std::uint8_t, 4>;

// Skins the triangle to `count` root joints. Joint n is n metres along X, and bound at the origin.
void add_joints(tools::GltfWriter& file, int count) {
    json joints;
    for (int index = 0; index < count; ++index) {
        joints.push_back(file.add(
            "nodes", {{"name", index % 2 == 0 ? "" : "Bone"}, {"translation", {index, 0, 0}}}));
    }
    file.document["nodes"][0]["skin"] = file.add("skins", {{"joints", joints}});
}

void add_weights(tools::GltfWriter& file, int set, Bytes4 joints, glm::vec4 weights) {
    json& attributes = first_primitive(file)["attributes"];
    attributes[xcore::concat("JOINTS_", set)] =
        file.add_accessor<std::uint8_t>(std::vector(3, joints));
    attributes[xcore::concat("WEIGHTS_", set)] = file.add_accessor(std::vector(3, weights));
}

}  // namespace

TEST_CASE(
    "Joints under a plain node get it once, and the skinned mesh's own transform is ignored") {
    tools::GltfWriter file = gltf_triangle();
    add_joints(file, 3);
    add_weights(file, 0, {2}, {1, 0, 0, 0});
    file.document["nodes"][0]["translation"] = {0, 0, 50};
    file.document["nodes"][3]["children"] = {
        file.add("nodes", {{"name", "Hat"}, {"translation", {0, 1, 0}}})};
    file.add("nodes", {{"matrix", {2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 0, 7, 0, 1}},
                       {"children", {0, 1, 2, 3}}});
    const Model model = import_glb(file);
    CHECK(posed_box(model).lower == glm::vec3(4, 7, 0));
    CHECK(posed_box(model).upper == glm::vec3(6, 9, 0));
    CHECK(model.rest_matrix(model.index_of("Hat")).position() == glm::vec3(4, 9, 0));
}

TEST_CASE("Weights are scaled to 1, and past four the largest are kept with a warning") {
    tools::GltfWriter file = gltf_triangle();
    add_joints(file, 6);
    add_weights(file, 0, {0, 1, 2, 3}, {0.01F, 0.1F, 0.02F, 0.1F});
    const LogCapture log;
    CHECK(posed_box(import_glb(file)).lower.x == Approx(0.44F / 0.23F));
    CHECK(log.text().empty());
    add_weights(file, 1, {4, 5}, {0.1F, 0.1F, 0, 0});
    CHECK(posed_box(import_glb(file)).lower.x == Approx(13.0F / 4.0F));
    CHECK_THAT(log.text(),
               CONTAINS_TEXT("'test.glb': some vertices have more than four bone weights"));
}

TEST_CASE("A mesh of over 65,536 vertices keeps its last triangle") {
    std::vector<glm::vec3> positions(70'000);
    positions.insert(positions.end(), {{5, 0, 0}, {6, 0, 0}, {5, 1, 0}});
    tools::GltfWriter file = gltf_triangle();
    first_primitive(file) = {
        {"attributes",
         {{"POSITION", file.add_accessor(positions)}, {"NORMAL", file.add_accessor(positions)}}},
        {"indices",
         file.add_accessor<std::uint32_t>(std::vector<std::uint32_t>{70'000, 70'001, 70'002})}};
    CHECK(posed_box(import_glb(file)).lower == glm::vec3(5, 0, 0));
}

TEST_CASE(
    "Strips and fans become triangles that all face one way, and lines are left out with a "
    "warning") {
    const auto [mode, corners] = GENERATE(std::pair(5, std::vector<std::uint8_t>{0, 1, 3, 2}),
                                          std::pair(6, std::vector<std::uint8_t>{0, 1, 2, 3}));
    tools::GltfWriter file = gltf_triangle();
    first_primitive(file) = {{"attributes",
                              {{"POSITION", file.add_accessor(std::vector<glm::vec3>{
                                                {0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}})}}},
                             {"indices", file.add_accessor<std::uint8_t>(corners)},
                             {"mode", mode}};
    file.document["meshes"][0]["primitives"].push_back(
        {{"attributes", {{"POSITION", 0}}}, {"mode", 3}});
    const LogCapture log;
    const Model model = import_glb(file);
    REQUIRE(model.meshes().front().tiles().size() == 1);
    CHECK(model.meshes().front().tiles().front().normals == std::vector(6, glm::vec3(0, 0, 1)));
    CHECK_THAT(log.text(), CONTAINS_TEXT("lines are left out"));
}

TEST_CASE("Interleaved, quantised and sparse accessors are read") {
    tools::GltfWriter file = gltf_triangle();
    const std::vector<std::int16_t> interleaved{0, 0, 0, 99, 32767, 0, 0, 99, 0, -32768, 0, 99};
    const int view = file.add_view(xcore::bytes_of(interleaved));
    file.document["bufferViews"][view]["byteStride"] = 8;
    const json sparse{
        {"count", 1},
        {"indices",
         {{"bufferView", file.add_view(xcore::Bytes{std::byte{1}})}, {"componentType", 5121}}},
        {"values", {{"bufferView", file.add_view(xcore::bytes_of(std::vector<float>{0, 0, 8}))}}}};
    json& primitive = first_primitive(file);
    primitive["attributes"]["POSITION"] = file.add("accessors", {{"bufferView", view},
                                                                 {"componentType", 5122},
                                                                 {"normalized", true},
                                                                 {"count", 3},
                                                                 {"type", "VEC3"}});
    primitive["attributes"]["COLOR_0"] =
        file.add_accessor<std::uint8_t>(std::vector(3, Bytes4{255, 51, 0, 255}), true);
    primitive["targets"][0]["POSITION"] = file.add(
        "accessors", {{"componentType", 5126}, {"count", 3}, {"type", "VEC3"}, {"sparse", sparse}});
    file.document["meshes"][0]["weights"] = {0.5};
    file.document["extensionsRequired"] = {"KHR_mesh_quantization"};
    const Model model = import_glb(file);
    CHECK(model.bounds().lower == glm::vec3(0, -1, 0));
    CHECK(model.bounds().upper == glm::vec3(1, 0, 4));
    CHECK(model.meshes().front().tiles().front().colors.front() == glm::vec4(1, 0.2F, 0, 1));
}

TEST_CASE("Step and spline keys keep their meaning") {
    tools::GltfWriter steps = gltf_triangle();
    add_animation(steps, "translation", {0, 2},
                  steps.add_accessor(std::vector<glm::vec3>{{1, 0, 0}, {3, 0, 0}}), "STEP");
    CHECK(posed_box(import_glb(steps), 1.9F).lower.x == Approx(1.0F));

    // From 0 back to 0 with a slope of 4 at the start only: at half way, 2 s x 4 x 1/8.
    tools::GltfWriter spline = gltf_triangle();
    std::vector<glm::vec3> values(6);
    values[2].x = 4.0F;
    add_animation(spline, "translation", {0, 2}, spline.add_accessor(values), "CUBICSPLINE");
    CHECK(posed_box(import_glb(spline), 1.0F).lower.x == Approx(1.0F).epsilon(1e-3));
}

TEST_CASE("An empty node keeps its name, its place and its extras") {
    tools::GltfWriter file = gltf_triangle();
    const json extras = json::parse(
        R"({"kind": "door", "locked": true, "count": 1.5, "loot": {"gold": 3}, "path": [4, 5]})");
    file.add("nodes", {{"name", "Gate"}, {"translation", {1, 2, 3}}, {"extras", extras}});
    const Model model = import_glb(file);
    const xgfx::ModelNode& gate = model.nodes()[model.index_of("Gate")];
    CHECK(gate.transform.position == glm::vec3(1, 2, 3));
    CHECK(gate.extras == xgfx::Extras{{"kind", "door"},
                                      {"locked", true},
                                      {"count", 1.5},
                                      {"loot.gold", 3.0},
                                      {"path.0", 4.0},
                                      {"path.1", 5.0}});
}

TEST_CASE("A node also gets the extras of its mesh and its light, where it has none of that name") {
    tools::GltfWriter file = gltf_triangle();
    file.document["meshes"][0]["extras"] = json::parse(R"({"a": 1, "b": 1, "targetNames": ["x"]})");
    file.document["extensions"]["KHR_lights_punctual"]["lights"] =
        json::parse(R"([{"type": "point", "extras": {"c": 3}}])");
    file.add("nodes", json::parse(R"({"name": "Lamp", "mesh": 0, "extras": {"b": 2},
                                     "extensions": {"KHR_lights_punctual": {"light": 0}}})"));
    const Model model = import_glb(file);
    CHECK(model.nodes()[model.index_of("Lamp")].extras ==
          xgfx::Extras{{"a", 1.0}, {"b", 2.0}, {"c", 3.0}});
}

TEST_CASE("Only the main scene is drawn") {
    tools::GltfWriter file = gltf_triangle();
    file.add("nodes", {{"mesh", 0}, {"translation", {9, 0, 0}}});
    file.document["scenes"] = json::parse(R"([{"nodes": [0]}, {"nodes": [1]}])");
    file.document["scene"] = 1;
    CHECK(import_glb(file).bounds().lower.x == 9.0F);
}

TEST_CASE("A material has its colours, alpha mode, sampler and texture transform") {
    tools::GltfWriter file = gltf_triangle();
    file.add("images",
             {{"bufferView", file.add_view(png_of(0xFF0000FF))}, {"mimeType", "image/png"}});
    file.add("samplers", {{"magFilter", 9728}, {"wrapS", 33071}, {"wrapT", 33648}});
    file.add("textures", {{"source", 0}, {"sampler", 0}});
    file.add(
        "materials",
        json::parse(
            R"({"alphaMode": "MASK", "alphaCutoff": 0.25, "doubleSided": true, "emissiveFactor": [1, 0, 0],
        "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 3}},
        "pbrMetallicRoughness": {"baseColorFactor": [0.5, 1, 1, 1], "baseColorTexture": {"index": 0, "extensions":
            {"KHR_texture_transform": {"offset": [0, 1], "rotation": 1.5707963, "scale": [0.5, 0.5], "texCoord": 1}}}}})"));
    const xgfx::MaterialDesc material = import_glb(file).materials().front();
    CHECK(material.color == glm::vec4(0.5F, 1, 1, 1));
    CHECK(material.emissive == glm::vec3(3, 0, 0));
    CHECK((material.alpha_mode == xgfx::AlphaMode::cutout && material.alpha_cutoff == 0.25F));
    CHECK((material.double_sided && material.color_map.uv_set == 1));
    CHECK(material.color_map.sampler == mingl::Sampler{.magnify = mingl::Filter::nearest,
                                                       .wrap_u = mingl::Wrap::clamp,
                                                       .wrap_v = mingl::Wrap::mirror});
    // The extension's own example: this shows the lower left quarter of the image.
    CHECK_NEAR(material.color_map.uv_transform * glm::vec3(1, 1, 1), glm::vec3(0.5F, 0.5F, 1),
               1e-6F);
}

TEST_CASE("A .gltf file finds its buffer beside it or inside it, with a byte-order mark too") {
    TempFolder folder;
    const tools::GltfWriter file = gltf_cube();
    folder.write("a+b ü.bin", file.binary());
    for (const std::string& uri :
         {std::string("a+b%20%C3%BC.bin"),
          "data:application/octet-stream;base64," + base64(file.binary())}) {
        CHECK(xgfx::import_model(folder.write("Cube.GLTF", "\xEF\xBB\xBF" + file.gltf(uri)))
                  .bounds()
                  .upper.y == 1.0F);
    }
}

TEST_CASE("Morph names, specular-glossiness colours and a primitive without weights are kept") {
    tools::GltfWriter file = gltf_triangle();
    file.document["meshes"][0]["primitives"].push_back(first_primitive(file));
    add_joints(file, 2);
    add_weights(file, 0, {1}, {1, 0, 0, 0});
    first_primitive(file)["targets"][0]["POSITION"] = 0;
    file.document["meshes"][0]["extras"]["targetNames"] = {"Smile"};
    file.document["materials"][0]["extensions"]["KHR_materials_pbrSpecularGlossiness"]
                 ["diffuseFactor"] = {1, 0, 0, 1};
    const Model model = import_glb(file);
    CHECK(model.meshes().front().tiles().front().morph_targets.front().name == "Smile");
    CHECK(model.materials().front().color == glm::vec4(1, 0, 0, 1));
    CHECK(model.bounds().half_size().x == 1.0F);
}
