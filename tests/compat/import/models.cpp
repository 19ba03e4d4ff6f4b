// Model files.

#include <xcore/xcore.hpp>
#include <xgfx/import.hpp>
#include <xgfx/xgfx.hpp>

#include "compat/check.hpp"
#include "compat/pictures.hpp"

#include <string>
#include <string_view>
#include <variant>

using namespace compat;
using glm::vec3;

namespace {

constexpr std::string_view obj = "o Sail\nv 0 0 0\nv 2 0 0\nv 0 3 0\nf 1 2 3\n";

// Writes the same triangle as ship/sail.gltf, with a green texture in another folder.
std::filesystem::path write_gltf(const test::TempFolder& folder, const std::string& texture_uri) {
    const std::string text = R"({
        "asset": {"version": "2.0"},
        "scene": 0,
        "scenes": [{"nodes": [0]}],
        "nodes": [{"name": "Sail", "mesh": 0, "extras": {"loot": {"gold": 7}}}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1},
                                    "material": 0}]}],
        "materials": [{"name": "Canvas",
                       "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
        "textures": [{"source": 0}],
        "buffers": [{"uri": "sail.bin", "byteLength": 60}],
        "bufferViews": [{"buffer": 0, "byteLength": 36},
                        {"buffer": 0, "byteOffset": 36, "byteLength": 24}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3",
                       "min": [0, 0, 0], "max": [2, 3, 0]},
                      {"bufferView": 1, "componentType": 5126, "count": 3, "type": "VEC2"}],
        "images": [{"uri": ")" +
                             texture_uri + "\"}]}";
    xcore::ByteWriter vertices;
    for (const int number : {0, 0, 0, 2, 0, 0, 0, 3, 0, 0, 0, 1, 0, 0, 1}) {
        vertices.write(static_cast<float>(number));
    }
    std::filesystem::create_directory(folder.path() / "ship");
    std::filesystem::create_directory(folder.path() / "textures");
    mingl::save_png(image_of(green), folder.path() / "textures/canvas.png");
    xcore::write_file(folder.path() / "ship/sail.bin", vertices.bytes());
    xcore::write_file(folder.path() / "ship/sail.gltf", xcore::bytes_of(text));
    return folder.path() / "ship/sail.gltf";
}

mingl::Image sail_texture(const xgfx::Model& model) {
    REQUIRE(!model.materials().empty());
    return model.materials()[0].color_map.image;
}

}  // namespace

TEST_CASE("A model comes from a file or from memory") {
    const test::TempFolder folder;
    xcore::write_file(folder.path() / "sail.obj", xcore::bytes_of(obj));
    const xgfx::Model model = xgfx::import_model(folder.path() / "sail.obj");
    CHECK(model.find("Sail"));
    CHECK_CLOSE(model.bounds().upper, vec3(2, 3, 0));
    CHECK_CLOSE(xgfx::import_model(xcore::bytes_of(obj), "sail.obj").bounds().upper, vec3(2, 3, 0));
    CHECK_CLOSE(xgfx::import_model(xcore::bytes_of(obj), "sail.obj", {.scale = 2}).bounds().upper,
                vec3(4, 6, 0));
    CHECK_REFUSED(xgfx::import_model(folder.path() / "gone.glb"));
    CHECK_ERROR(xgfx::import_model(xcore::bytes_of(obj), "not really.glb"), bad_data,
                "not really.glb");
}

TEST_CASE("A description can be changed before it is a model") {
    const test::TempFolder folder;
    xcore::write_file(folder.path() / "sail.obj", xcore::bytes_of(obj));
    CHECK(xgfx::import_model_desc(folder.path() / "sail.obj").meshes.size() == 1);
    xgfx::ModelDesc desc = xgfx::import_model_desc(folder.path() / "sail.obj", {.scale = 2});
    desc.nodes.push_back({.name = "Flag"});
    const xgfx::Model model(desc);
    CHECK(model.find("Flag"));
    CHECK_CLOSE(model.bounds().upper, vec3(4, 6, 0));
}

TEST_CASE("Textures are found on the search paths and compressed") {
    const test::TempFolder folder;
    const xgfx::Model model = xgfx::import_model(
        write_gltf(folder, "canvas.png"),
        {.search_paths = {folder.path() / "textures"}, .compress_textures = mingl::Quality::fast});
    CHECK(mingl::is_compressed(sail_texture(model).format()));
    CHECK(looks_like(middle_of(mingl::convert(sail_texture(model), mingl::PixelFormat::rgba8)),
                     green));
    CHECK(std::get<double>(model.nodes()[model.index_of("Sail")].extras.at("loot.gold")) == 7.0);
}

TEST_CASE("A model reads outside its folder only if it is allowed to") {
    const test::TempFolder folder;
    const std::filesystem::path path = write_gltf(folder, "../textures/canvas.png");
    CHECK(middle_of(sail_texture(xgfx::import_model(path, {.allow_outside_folder = true}))) ==
          green);

    // It may be refused, or get a placeholder.
    bool has_read_it = false;
    static_cast<void>(test::error_from(
        [&] { has_read_it = middle_of(sail_texture(xgfx::import_model(path))) == green; }));
    CHECK(!has_read_it);
}
