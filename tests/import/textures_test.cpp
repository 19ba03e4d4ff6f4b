#include "import/sample_files.hpp"
#include "support/drawing.hpp"

using namespace test;

namespace {

mingl::Image first_map(const xgfx::Model& model) {
    return model.materials()[model.meshes().front().tiles().front().material].color_map.image;
}

std::filesystem::path write_textured(TempFolder& folder, const std::string& format,
                                     const std::string& reference) {
    if (format == "obj") {
        folder.write("model/thing.mtl", "newmtl skin\nmap_Kd " + reference + "\n");
        return folder.write("model/thing.obj",
                            "mtllib thing.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl skin\nf 1 2 3\n");
    }
    return folder.write("model/thing.glb", gltf_with_texture(reference).glb());
}

}  // namespace

TEST_CASE("A texture path with backslashes, a drive letter, %20 or another letter case is found") {
    const std::string format = GENERATE("glb", "obj");
    const std::string reference = GENERATE(
        R"(Maps\Old Skin.png)", R"(C:\Users\art\Maps\Old Skin.png)", "Maps/Old%20Skin.png",
        "MAPS/old skin.PNG", "/home/art/work/Beside.png", "../elsewhere/beside.png", "Inside.png");
    CAPTURE(format, reference);
    TempFolder folder;
    for (const char* name :
         {"model/Maps/Old Skin.png", "model/Beside.png", "model/Textures/inside.png"}) {
        folder.write(name, png_of(0x00FF00FF));
    }
    const LogCapture log;
    CHECK(first_map(xgfx::import_model(write_textured(folder, format, reference))).pixel({0, 0}) ==
          green);
    CHECK(log.text().empty());
}

TEST_CASE("A missing or damaged texture gives a warning and a placeholder") {
    const std::string format = GENERATE("glb", "obj");
    const std::string reference = GENERATE("gone.png", "damaged.png");
    TempFolder folder;
    folder.write("model/damaged.png", "not a picture");
    const LogCapture log;
    CHECK(first_map(xgfx::import_model(write_textured(folder, format, reference))).size() ==
          glm::ivec2(64));
    CHECK_THAT(log.text(), CONTAINS_TEXT(reference) && CONTAINS_TEXT("thing." + format) &&
                               CONTAINS_TEXT("placeholder"));
}

TEST_CASE("Embedded textures load from a data URI, and from FBX by file name or as *0") {
    TempFolder folder;
    const std::string encoded = base64(png_of(0x00FF00FF));
    CHECK(first_map(
              xgfx::import_model(write_textured(folder, "glb", "data:image/png;base64," + encoded)))
              .pixel({0, 0}) == green);

    const std::string reference = GENERATE(R"(D:\art\skin.png)", "*0");
    const std::string video =
        "Video: 22, \"Video::Skin\", \"Clip\" {\nRelativeFilename: \"skin.png\"\nContent: ,\n\"" +
        encoded + "\"\n}\n";
    CHECK(first_map(import_text(fbx_with_texture(reference, video), "cube.fbx")).pixel({0, 0}) ==
          green);
}

TEST_CASE("A model from memory finds its textures in the folder of its name") {
    TempFolder folder;
    folder.write("skin.png", png_of(0x00FF00FF));
    CHECK(first_map(
              import_text(fbx_with_texture("skin.png", ""), (folder.path() / "cube.fbx").c_str()))
              .pixel({0, 0}) == green);
}

TEST_CASE("On request, textures are compressed with their levels, and keep alpha if it is used") {
    tools::GltfWriter file = gltf_triangle();
    const xcore::Bytes png =
        mingl::encode_png(image_of({8, 8}, std::vector<std::uint32_t>(64, 0x00FF0080)));
    file.add("images", {{"bufferView", file.add_view(png)}, {"mimeType", "image/png"}});
    file.add("textures", {{"source", 0}});
    for (const char* mode : {"OPAQUE", "BLEND", "OPAQUE"}) {
        file.add("materials", {{"alphaMode", mode},
                               {"pbrMetallicRoughness", {{"baseColorTexture", {{"index", 0}}}}}});
    }
    const xgfx::Model model = import_glb(file, {.compress_textures = mingl::Quality::fast});
    const auto map = [&model](std::size_t material) {
        return model.materials()[material].color_map.image;
    };
    CHECK(map(0).format() == mingl::PixelFormat::dxt1_srgb);
    CHECK(map(0).levels() == 4);
    CHECK(map(0).pixel({3, 3}) == green);
    CHECK(map(1).format() == mingl::PixelFormat::dxt5_srgb);
    CHECK(map(1).pixel({3, 3}).a == 128.0F / 255.0F);
    CHECK(map(2).pixels().data() == map(0).pixels().data());
    CHECK(import_glb(file).materials()[0].color_map.image.format() == mingl::PixelFormat::srgba8);
}

TEST_CASE("A separate opacity map becomes the colour map's alpha") {
    TempFolder folder;
    folder.write("model/leaf.png", png_of(0x00FF00FF));
    folder.write("model/mask.png", png_of(0x333333FF));
    const xgfx::Model model =
        xgfx::import_model(write_textured(folder, "obj", "leaf.png\nmap_d mask.png"));
    CHECK(first_map(model).pixel({0, 0}) == glm::vec4(0, 1, 0, 0.2F));
    CHECK(model.materials().back().alpha_mode == xgfx::AlphaMode::blended);
}
