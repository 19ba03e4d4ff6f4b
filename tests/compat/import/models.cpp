// Model files.

#include <mingl/image_files.hpp>
#include <xcore/bytes.hpp>
#include <xcore/files/files.hpp>
#include <xgfx/import.hpp>
#include <xgfx/xgfx.hpp>

#include "../check.hpp"
#include "../pictures.hpp"

#include <array>
#include <string>
#include <string_view>
#include <variant>

using namespace compat;
using glm::vec3;

namespace {

constexpr std::string_view obj = "o Sail\nv 0 0 0\nv 2 0 0\nv 0 3 0\nf 1 2 3\n";

// Writes the same triangle as ship/sail.gltf, with a green texture in another folder.
std::filesystem::path write_gltf(const std::string& texture_uri) {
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
    std::filesystem::create_directory(scratch("ship"));
    std::filesystem::create_directory(scratch("textures"));
    mingl::save_png(image_of(green), scratch("textures/canvas.png"));
    xcore::write_file(scratch("ship/sail.bin"), vertices.bytes());
    xcore::write_file(scratch("ship/sail.gltf"), xcore::bytes_of(text));
    return scratch("ship/sail.gltf");
}

mingl::Image sail_texture(const xgfx::Model& model) {
    CHECK(!model.materials().empty() && model.materials()[0].name == "Canvas");
    return model.materials()[0].color_map.image;
}

}  // namespace

CASE(a_model_comes_from_a_file_or_from_memory) {
    xcore::write_file(scratch("sail.obj"), xcore::bytes_of(obj));
    const xgfx::Model model = xgfx::import_model(scratch("sail.obj"));
    CHECK(model.find("Sail"));
    CHECK_CLOSE(model.bounds().upper, vec3(2, 3, 0));
    CHECK_CLOSE(xgfx::import_model(xcore::bytes_of(obj), "sail.obj").bounds().upper, vec3(2, 3, 0));
    CHECK_CLOSE(xgfx::import_model(xcore::bytes_of(obj), "sail.obj", {.scale = 2}).bounds().upper,
                vec3(4, 6, 0));
    CHECK_FAILS(not_found, xgfx::import_model(scratch("gone.glb")));
    CHECK_FAILS(bad_data, xgfx::import_model(xcore::bytes_of(obj), "not really.glb"));
}

CASE(a_description_can_be_changed_before_it_is_a_model) {
    xcore::write_file(scratch("sail.obj"), xcore::bytes_of(obj));
    CHECK(xgfx::import_model_desc(scratch("sail.obj")).meshes.size() == 1);
    xgfx::ModelDesc desc = xgfx::import_model_desc(scratch("sail.obj"), {.scale = 2});
    desc.nodes.push_back({.name = "Flag"});
    const xgfx::Model model(desc);
    CHECK(model.find("Flag"));
    CHECK_CLOSE(model.bounds().upper, vec3(4, 6, 0));
}

CASE(textures_are_found_on_the_search_paths_and_compressed) {
    const xgfx::Model model = xgfx::import_model(
        write_gltf("canvas.png"), xgfx::ImportOptions{.scale = 1,
                                                      .search_paths = {scratch("textures")},
                                                      .allow_outside_folder = false,
                                                      .compress_textures = mingl::Quality::fast});
    CHECK(mingl::is_compressed(sail_texture(model).format()));
    CHECK(looks_like(middle_of(mingl::convert(sail_texture(model), mingl::PixelFormat::rgba8)),
                     green));
    CHECK(std::get<double>(model.nodes()[model.index_of("Sail")].extras.at("loot.gold")) == 7.0);
}

CASE(a_model_reads_outside_its_folder_only_if_it_is_allowed_to) {
    const std::filesystem::path path = write_gltf("../textures/canvas.png");
    CHECK(middle_of(sail_texture(xgfx::import_model(path, {.allow_outside_folder = true}))) ==
          green);

    // It may be refused, or get a placeholder.
    bool has_read_it = false;
    static_cast<void>(error_of(
        [&] { has_read_it = middle_of(sail_texture(xgfx::import_model(path))) == green; }));
    CHECK(!has_read_it);
}
