#include "import/sample_files.hpp"

using namespace test;
using nlohmann::json;

namespace {

xgfx::Model import_cube_with(const char* pointer, const json& value) {
    tools::GltfWriter file = gltf_cube();
    file.document[json::json_pointer(pointer)] = value;
    return import_glb(file);
}

}  // namespace

TEST_CASE("A missing, empty or unknown file is named with the cause") {
    TempFolder folder;
    CHECK_ERROR(xgfx::import_model("nowhere.glb"), not_found, "cannot find 'nowhere.glb'");
    CHECK_ERROR(xgfx::import_model(folder.path()), io, "Is a directory");
    CHECK_ERROR(import_text("", "empty.fbx"), bad_data, "'empty.fbx': the file is empty");
    CHECK_ERROR(import_text("Dear diary, today I wrote an importer.", "notes.txt"), unsupported,
                "no known model format");
    CHECK_ERROR(import_text("Dear diary, today I wrote an importer.", "notes.obj"), bad_data,
                "notes.obj");
    CHECK_ERROR(xgfx::import_model(folder.write("lonely.gltf", gltf_cube().gltf("gone.bin"))),
                not_found, "buffer 'gone.bin'");
    folder.write("short.bin", "1234");
    CHECK_ERROR(xgfx::import_model(folder.write("short.gltf", gltf_cube().gltf("short.bin"))),
                bad_data, "'short.bin' is truncated");
}

TEST_CASE("A file cut short at any length is refused") {
    const xcore::Bytes glb = gltf_cube().glb();
    for (std::size_t length = 0; length < glb.size(); length += 7) {
        CHECK_ERROR(xgfx::import_model(std::span(glb).first(length), "cut.glb"), bad_data,
                    "cut.glb");
    }
    for (const std::size_t tenths : {2, 5, 9}) {
        CHECK_ERROR(import_text(fbx_cube().substr(0, fbx_cube().size() * tenths / 10), "cut.fbx"),
                    bad_data, "cut.fbx");
        CHECK_ERROR(
            import_text(collada_cube().substr(0, collada_cube().size() * tenths / 10), "cut.dae"),
            bad_data, "cut.dae");
    }
}

// In the cube, accessor 1 has the positions, 2 the indices, 3 the clip's values and 4 its times.
TEST_CASE("An inconsistent glTF file is refused with the cause") {
    CHECK_ERROR(import_cube_with("/accessors/1/count", 25), bad_data,
                "'test.glb': mesh 0: accessor 1: its 25 elements end");
    CHECK_ERROR(import_cube_with("/accessors/1/count", 3), bad_data,
                "the index 3 but only 3 vertices");
    CHECK_ERROR(import_cube_with("/accessors/1/count", 4'000'000'000), bad_data,
                "'count' is 4000000000");
    CHECK_ERROR(import_cube_with("/accessors/1/byteOffset", -4), bad_data, "'byteOffset' is -4");
    CHECK_ERROR(import_cube_with("/accessors/1/type", "VEC2"), bad_data, "2 components");
    CHECK_ERROR(import_cube_with("/accessors/2/componentType", 5126), bad_data, "component type");
    CHECK_ERROR(import_cube_with("/accessors/3/count", 1), bad_data, "1 values, but its 2 times");
    CHECK_ERROR(import_cube_with("/bufferViews/1/byteLength", 99999), bad_data,
                "past the end of its buffer");
    CHECK_ERROR(import_cube_with("/meshes/0/primitives/0/attributes/POSITION", 40), bad_data,
                "accessor 40");
    CHECK_ERROR(import_cube_with("/meshes/0/primitives/0/material", 0), bad_data, "material 0");
    CHECK_ERROR(import_cube_with("/nodes/0/children", {0}), bad_data, "cycle");
    CHECK_ERROR(import_cube_with("/nodes/0/children", {5}), bad_data, "child node 5");
    CHECK_ERROR(import_cube_with("/nodes/0/translation", {nullptr, 0, 0}), bad_data,
                "made of numbers");
    CHECK_ERROR(import_cube_with("/nodes/0/scale", {1e300, 1, 1}), bad_data, "not finite");
    CHECK_ERROR(import_cube_with("/nodes/0/rotation", {0, 0, 1}), bad_data, "3 numbers, not 4");
    CHECK_ERROR(import_cube_with("/animations/0/channels/0/target/node", 9), bad_data, "node 9");
}

TEST_CASE("NaN among vertices or keys is refused in every format") {
    tools::GltfWriter file = gltf_triangle();
    add_animation(file, "scale", {0},
                  file.add_accessor<float>(std::vector<glm::vec3>{{1, NAN, 1}}));
    CHECK_ERROR(import_glb(file), bad_data, "not finite");
    CHECK_ERROR(import_text("v 0 0 0\nv 1 nan 0\nv 0 1 0\nf 1 2 3\n", "nan.obj"), bad_data,
                "not finite");
    CHECK_ERROR(import_text("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 9\n", "index.obj"), bad_data,
                "index.obj");
}

TEST_CASE("A required extension that is not supported is refused by name") {
    tools::GltfWriter file = gltf_cube();
    file.document["accessors"][2].erase("bufferView");
    file.document["extensionsRequired"] = {"ACME_mesh_compression"};
    CHECK_ERROR(import_glb(file), unsupported, "requires the extension ACME_mesh_compression");
    CHECK_ERROR(import_cube_with("/asset/version", "1.0"), unsupported, "glTF 1.0");
}

TEST_CASE("Seeded damage to a glTF file gives a usable model or an Error, and nothing worse") {
    Random random(1);
    tools::GltfWriter original = gltf_cube();
    const json flat = original.document.flatten();
    const std::vector<json> values{
        -1, 0, 1, 2, 3, 7, 1000, 2147483647, 0.5, "x", nullptr, json::array(), json::object()};
    const LogCapture log;
    int refused = 0;
    for (int trial = 0; trial < 1500; ++trial) {
        tools::GltfWriter file = original;
        const std::string pointer =
            std::next(flat.begin(), static_cast<int>(random.below(flat.size()))).key();
        file.document[json::json_pointer(pointer)] = values[random.below(values.size())];
        xcore::Bytes bytes = file.glb();
        if (trial % 3 == 0) {
            bytes[random.below(bytes.size())] = static_cast<std::byte>(random.next());
        }
        const Thrown thrown = error_from(
            [&] { static_cast<void>(posed_box(xgfx::import_model(bytes, "damaged.glb"))); });
        refused += thrown.code ? 1 : 0;
        REQUIRE((!thrown.code || thrown.message.find("damaged.glb") != std::string::npos));
    }
    CHECK(refused > 300);
    CHECK(refused < 1400);
}

TEST_CASE("An inconsistent Collada file is refused with the cause") {
    const auto import_with = [](std::string_view from, std::string_view to) {
        return import_text(replaced(collada_cube(), from, to), "bad.dae");
    };
    CHECK_ERROR(import_with(R"(count="8")", R"(count="8000")"), bad_data, "reads 24000 values");
    CHECK_ERROR(import_with("<vcount>4 4 4 4 4 4</vcount>", ""), bad_data, "too few corner counts");
    CHECK_ERROR(
        import_with("<instance_geometry", R"(<instance_node url="#node-7"/><instance_geometry)"),
        bad_data, "cycle");
}

TEST_CASE("A PLY file loads whole, and is refused when it is cut short") {
    const std::string header =
        "ply\nformat FORMAT 1.0\nelement vertex 3\nproperty uchar x\nproperty uchar y\nproperty "
        "uchar z\n"
        "element face 1\nproperty list uchar uchar vertex_indices\nend_header\n";
    const std::string file =
        GENERATE(false, true)
            ? replaced(header, "FORMAT", "ascii") + "1 1 1\n2 1 1\n1 2 1\n3 0 1 2\n"
            : replaced(header, "FORMAT", "binary_little_endian") +
                  std::string("\1\1\1\2\1\1\1\2\1\3\0\1\2", 13);
    CHECK(import_text(file, "whole.ply").bounds().upper == glm::vec3(2, 2, 1));
    for (std::size_t length = 3; length + 1 < file.size(); length += 3) {
        CHECK_ERROR(import_text(file.substr(0, length), "cut.ply"), bad_data, "cut.ply");
    }
}
