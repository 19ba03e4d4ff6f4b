#include "import/sample_files.hpp"
#include "support/drawing.hpp"

using namespace test;

namespace {

const glm::vec4 green(0, 1, 0, 1);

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
    tools::GltfWriter file = gltf_triangle();
    file.add("images", {{"uri", reference}});
    file.add("textures", {{"source", 0}});
    file.document["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"]["index"] = 0;
    first_primitive(file)["material"] = 0;
    return folder.write("model/thing.glb", file.glb());
}

std::string fbx_with_texture(const std::string& reference, const std::string& video) {
    return fbx_cube(R"(
    Material: 20, "Material::Skin", "" {
        ShadingModel: "lambert"
    }
    Texture: 21, "Texture::Skin", "" {
        RelativeFilename: ")" +
                        reference + "\"\n    }\n" + video,
                    R"(
    C: "OO",20,2
    C: "OP",21,20, "DiffuseColor"
)" + std::string(video.empty() ? "" : R"(C: "OO",22,21)"));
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

TEST_CASE("A texture outside the model's folder is read only if the caller allows it") {
    TempFolder folder;
    const std::filesystem::path outside = folder.write("private/skin.png", png_of(0x00FF00FF));
    const std::string reference =
        GENERATE_COPY(0, 1) == 0 ? "../private/skin.png" : outside.string();
    const std::filesystem::path model = write_textured(folder, "glb", reference);
    const LogCapture log;
    CHECK(first_map(xgfx::import_model(model)).pixel({0, 0}) != green);
    CHECK(first_map(xgfx::import_model(model, {.allow_outside_folder = true})).pixel({0, 0}) ==
          green);
    CHECK(first_map(xgfx::import_model(model, {.search_paths = {outside.parent_path()}}))
              .pixel({0, 0}) == green);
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
    CHECK(model.materials().back().alpha_mode == xgfx::AlphaMode::cutout);
}
