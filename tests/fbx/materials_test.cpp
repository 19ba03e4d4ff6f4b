// Materials and textures.

#include <mingl/image_files.hpp>

#include "fbx/fbx_checks.hpp"
#include "support/drawing.hpp"

using namespace test;
using namespace test::fbx;
using xgfx::AlphaMode;
using xgfx::MaterialDesc;

namespace {

/// A square with one material.
struct Swatch {
    File file;
    int material;

    explicit Swatch(const std::string& property_lines = "", const std::string& elements = "") {
        const int node = file.add_node("Sheet");
        file.add_square(node, elements);
        material = file.add_material(node, "Paint", property_lines);
    }

    int embed(std::string_view slot, const xcore::Bytes& image,
              const std::string& property_lines = "") {
        const int texture = file.add_texture(material, slot, slot, property_lines);
        file.add_to(texture, "Video", "Clip", "", "Content: ,\"" + base64(image) + "\"\n");
        return texture;
    }

    [[nodiscard]] MaterialDesc read() const { return load(file).materials().front(); }
};

// With the template that all versions of Blender write.
MaterialDesc from_blender(const std::string& version, const std::string& property_lines) {
    Swatch swatch(property_lines);
    swatch.file.header += "Creator: \"Blender (stable FBX IO) - " + version + " - 3.7.17\"\n";
    swatch.file.add_template("Material", "FbxSurfacePhong",
                             property("DiffuseColor", {0.8, 0.8, 0.8}) +
                                 property("SpecularColor", {0.2, 0.2, 0.2}) +
                                 property("ShininessExponent", {20}) + property("Opacity", {1}) +
                                 property("ReflectionFactor", {1}));
    return swatch.read();
}

}  // namespace

TEST_CASE("A material from Blender that states nothing is matt, whatever its template says") {
    const MaterialDesc material = from_blender(GENERATE("2.79 (sub 0)", "4.0.2"), "");
    CHECK(material.metallic == 0.0F);
    CHECK(material.roughness == 1.0F);
    CHECK(material.color == glm::vec4(0.8F, 0.8F, 0.8F, 1.0F));
}

TEST_CASE("A full metal from Blender is one, though the exporter leaves its reflection out") {
    const std::string stated =
        property("ShininessExponent", {64}) + property("SpecularFactor", {0});
    CHECK(from_blender("2.93.1", stated).metallic == 1.0F);
    CHECK(from_blender("2.93.1", stated).roughness == Approx(0.2F));
    CHECK(from_blender("2.79 (sub 0)", stated).metallic == 0.0F);
}

TEST_CASE("Colour, emission and opacity come from Phong's properties with their factors") {
    const MaterialDesc material =
        Swatch(property("DiffuseColor", {0, 0.5, 1}) + property("DiffuseFactor", {0.5}) +
               property("EmissiveColor", {1, 0, 0}) + property("EmissiveFactor", {3}) +
               property("TransparentColor", {1, 1, 1}) + property("TransparencyFactor", {0.6}))
            .read();
    CHECK_NEAR(material.color, glm::vec4(0, 0.25F, 0.5F, 0.4F), 1e-6F);
    CHECK(material.emissive == glm::vec3(3, 0, 0));
    CHECK(material.alpha_mode == AlphaMode::blended);
    CHECK(Swatch(property("TransparencyFactor", {1})).read().alpha_mode == AlphaMode::opaque);
    CHECK(Swatch(property("Opacity", {0.25})).read().color.a == 0.25F);
}

TEST_CASE("The physical materials of Maya and 3ds Max go before their Phong stand-ins") {
    for (const std::string& stated :
         {property("Maya|baseColor", {1, 0, 0}) + property("Maya|base", {0.5}) +
              property("Maya|specularRoughness", {0.25}) + property("Maya|emission", {2}) +
              property("Maya|emissionColor", {0, 1, 0}),
          property("Maya|base_color", {0.5, 0, 0}) + property("Maya|roughness", {0.25}) +
              property("Maya|emissive", {0, 1, 0}) + property("Maya|emissive_intensity", {2}),
          property("3dsMax|Parameters|base_color", {0.5, 0, 0, 1}) +
              property("3dsMax|Parameters|roughness", {0.75}) +
              property("3dsMax|Parameters|roughness_inv", {1}) +
              property("3dsMax|Parameters|emit_color", {0, 1, 0, 1}) +
              property("3dsMax|Parameters|emission", {2})}) {
        const MaterialDesc material = Swatch(property("DiffuseColor", {0, 0, 1}) + stated).read();
        CHECK(material.color == glm::vec4(0.5F, 0, 0, 1));
        CHECK(material.roughness == 0.25F);
        CHECK(material.emissive == glm::vec3(0, 2, 0));
    }
}

TEST_CASE("An opacity map of 40% is blended, and one that is on or off is a cut-out") {
    const std::string slot = GENERATE("TransparencyFactor", "TransparentColor");
    Swatch veil(property("Opacity", {0.5}));
    veil.embed("DiffuseColor", png_of(0x00FF00FF));
    veil.embed(slot, png_of(0x666666FF));
    CHECK(veil.read().alpha_mode == AlphaMode::blended);
    CHECK(veil.read().color.a == 1.0F);
    CHECK_NEAR(veil.read().color_map.image.pixel({0, 0}), glm::vec4(0, 1, 0, 0.4F), 1e-6F);

    Swatch leaf;
    leaf.embed(slot, mingl::encode_png(image_of({2, 1}, {0x000000FF, 0xFFFFFFFF})));
    CHECK(leaf.read().alpha_mode == AlphaMode::cutout);
}

TEST_CASE("A texture has its UV transform, its wrapping and the UV set that it names") {
    const std::string uvs = array("UV", {0, 0});
    Swatch swatch("", element("UV", "AllSame", "Name: \"map1\"\n" + uvs) +
                          element("UV", "AllSame", "Name: \"light\"\n" + uvs));
    swatch.embed("DiffuseColor", png_of(0x00FF00FF),
                 property("Scaling", {2, 4, 1}) + property("Rotation", {0, 0, 90}) +
                     property("Translation", {0.5, 0.25, 0}) + property("WrapModeV", {1}));
    swatch.embed("AmbientColor", png_of(0x808080FF), text_property("UVSet", "light"));
    const MaterialDesc material = swatch.read();
    // The file's (1, 0.25) is scaled to (2, 1), turned to (-1, 2) and moved to (-0.5, 2.25).
    CHECK_NEAR(material.color_map.uv_transform * glm::vec3(1, 0.75F, 1),
               glm::vec3(-0.5F, -1.25F, 1), 1e-5F);
    CHECK(material.color_map.sampler.wrap_u == mingl::Wrap::repeat);
    CHECK(material.color_map.sampler.wrap_v == mingl::Wrap::clamp);
    CHECK(material.color_map.uv_set == 0);
    CHECK(material.baked_light_map.uv_set == 1);
    CHECK(material.baked_light_map.image);
}

TEST_CASE("A texture is found behind a layered one, in another video, or by its absolute path") {
    TempFolder folder;
    folder.write("far.png", png_of(0x00FF00FF));
    Swatch swatch;
    const int layered = swatch.file.add("LayeredTexture", "", "Stack");
    swatch.file.connect(layered, swatch.material, "DiffuseColor");
    swatch.file.add_to(layered, "Texture", "", "",
                       "RelativeFilename: \"gone.png\"\nFileName: \"C:/art/far.png\"\n");
    swatch.file.add_texture(swatch.material, "EmissiveColor", "Glow.png");
    const std::string encoded = base64(png_of(0x00FF00FF));
    swatch.file.add("Video", "Clip", "",
                    "RelativeFilename: \"glow.png\"\nContent: ,\n\"" + encoded.substr(0, 16) +
                        "\",\n\"" + encoded.substr(16) + "\"\n");
    const LogCapture log;
    const xgfx::Model model = xgfx::import_model(folder.write("a.fbx", swatch.file.text()));
    CHECK(model.materials().front().color_map.image.pixel({0, 0}) == green);
    CHECK(model.materials().front().emissive_map.image.pixel({0, 0}) == green);
    CHECK(log.text().empty());
}

TEST_CASE("A map that its material switches off is not read") {
    Swatch swatch(property("Maya|use_color_map", {0}) +
                  property("3dsMax|Parameters|emit_color_map_on", {0}));
    swatch.embed("Maya|TEX_color_map", png_of(0x00FF00FF));
    swatch.embed("3dsMax|Parameters|emit_color_map", png_of(0x00FF00FF));
    CHECK(!swatch.read().color_map.image);
    CHECK(!swatch.read().emissive_map.image);
}

TEST_CASE("Blender's own files have the materials that their artists gave them", "[assets]") {
    const auto material = [](const char* name) {
        return xgfx::import_model(assets() / "exports" / name).materials().front();
    };
    CHECK(material("Mushroom.fbx").metallic == 0.0F);
    CHECK(material("Mushroom.fbx").roughness == 1.0F);
    CHECK(material("blender_293_embedded_textures_7400_binary.fbx").alpha_mode ==
          AlphaMode::blended);
}

TEST_CASE("A vector where an FBX material should have one number gives its first") {
    const std::string material = R"(Material: 20, "Material::Skin", "" {
        Properties70: {
            P: "Maya|metalness", "Vector3D", "Vector", "",0.5,1,1
        }
    })";
    CHECK(import_text(fbx_cube(material, R"(C: "OO",20,2)"), "odd.fbx").materials()[0].metallic ==
          0.5F);
}
