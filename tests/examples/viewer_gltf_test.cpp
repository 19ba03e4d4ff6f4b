#include "examples/shell.hpp"
#include "gltf_writer.hpp"

using nlohmann::json;
using test::Shell;

namespace {

// Three copies of a red triangle, whose right angles are at X = 10, 13 and 16. The camera's clip
// takes it from before the first to before the last.
void write_row_of_triangles(test::TempFolder& folder) {
    tools::GltfWriter file;
    file.add_accessor(std::vector<glm::vec3>{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}});
    file.add_accessor(std::vector<glm::vec3>{{10, 0, 0}, {13, 0, 0}, {16, 0, 0}});
    file.add_accessor(std::vector<float>{0, 1});
    file.add_accessor(std::vector<glm::vec3>{{10, 0, 5}, {16, 1, 5}});
    file.document.update(json::parse(R"({
        "extensions": {"KHR_materials_variants": {"variants": [{"name": "Blue"}]}},
        "materials": [
            {"pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 1]},
             "extensions": {"KHR_materials_unlit": {}}},
            {"pbrMetallicRoughness": {"baseColorFactor": [0, 0, 1, 1]},
             "extensions": {"KHR_materials_unlit": {}}}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0, "extensions":
            {"KHR_materials_variants": {"mappings": [{"material": 1, "variants": [0]}]}}}]}],
        "cameras": [{"type": "orthographic", "orthographic": {"ymag": 1, "znear": 0, "zfar": 9}}],
        "nodes": [
            {"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 1}}}},
            {"name": "Shot", "camera": 0, "translation": [10, 0, 5]}],
        "animations": [{"samplers": [{"input": 2, "output": 3}],
            "channels": [{"sampler": 0, "target": {"node": 1, "path": "translation"}}]}]})"));
    folder.write("row.glb", file.glb());
}

}  // namespace

TEST_CASE_METHOD(Shell, "The instances of a glTF mesh take one draw") {
    write_row_of_triangles(folder);
    const json stats = stats_of("viewer row.glb --bare");
    CHECK(stats["triangles"] == 3);
    CHECK(stats["draw_calls"] == 1);
}

TEST_CASE_METHOD(Shell, "viewer looks through a file's camera as it moves, and shows a variant") {
    write_row_of_triangles(folder);
    // The picture has 60 pixels to the metre, and its middle is at (80, 60).
    for (const std::string camera : {"Shot", "0"}) {
        const mingl::Image picture = picture_from("viewer row.glb --bare --camera " + camera);
        CHECK(picture.pixel({83, 57}) == glm::vec4(1, 0, 0, 1));
        CHECK(test::compare(picture, picture).covered == Approx(1800).margin(60));
    }
    const mingl::Image moved =
        picture_from("viewer row.glb --bare --camera 0 --clip 0 --time 1 --variant Blue");
    CHECK(moved.pixel({83, 57}).a == 0.0F);
    CHECK(moved.pixel({83, 117}) == glm::vec4(0, 0, 1, 1));
    check_failure("viewer row.glb --report --camera Shoot", 1, "'Shot'");
    check_failure("viewer row.glb --report --camera 1", 1, "no camera 1");
}

TEST_CASE_METHOD(Shell, "viewer lights a model with the file's lamps or with a sky alone") {
    // A white floor 4 m across, seen from under a roof that covers the quarter at +X and -Z.
    const std::string kind = GENERATE("point", "directional");
    tools::GltfWriter file;
    file.add_accessor(std::vector<glm::vec3>{
        {-2, 0, -2}, {-2, 0, 2}, {2, 0, 2}, {-2, 0, -2}, {2, 0, 2}, {2, 0, -2}});
    file.document.update(json::parse(R"({
        "materials": [{"pbrMetallicRoughness": {"metallicFactor": 0}}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
        "cameras": [{"type": "orthographic", "orthographic": {"ymag": 2, "znear": 0, "zfar": 9}}],
        "nodes": [
            {"mesh": 0}, {"mesh": 0, "translation": [2, 1, -2]},
            {"camera": 0, "translation": [0, 0.5, 0], "rotation": [-0.70711, 0, 0, 0.70711]},
            {"translation": [0, 2, 0], "rotation": [-0.70711, 0, 0, 0.70711],
             "extensions": {"KHR_lights_punctual": {"light": 0}}}]})"));
    file.document["extensions"]["KHR_lights_punctual"]["lights"] = {
        {{"type", kind}, {"intensity", 3}}};
    folder.write("roof.glb", file.glb());
    const mingl::Image lamp = picture_from("viewer roof.glb --camera 0 --file-lights");
    CHECK(lamp.pixel({50, 90}).g > 0.3F);
    CHECK(lamp.pixel({110, 30}) == glm::vec4(0, 0, 0, 1));

    mingl::save_png(test::image_of({2, 1}, {0x008000FF, 0x008000FF}), folder.path() / "green.png");
    const mingl::Image sky =
        picture_from("viewer roof.glb --camera 0 --file-lights --bare --sky green.png");
    CHECK_NEAR(sky.pixel({110, 30}), glm::vec4(0.0F, 0.5F, 0.0F, 1.0F), 0.01F);
    CHECK(sky.pixel({2, 2}).a == 0.0F);
    check_failure("viewer roof.glb --headless --sky none.hdr", 1, "none.hdr");
}
