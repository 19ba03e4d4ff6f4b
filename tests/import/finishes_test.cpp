// Materials and tangents in the formats other than glTF.

#include "assimp/assimp_materials.hpp"
#include "import/sample_files.hpp"

using namespace test;
using xgfx::MaterialDesc;

namespace {

// The Blinn-Phong exponent that matches a microfacet roughness (Walter and others, 2007).
float exponent_of(const MaterialDesc& material) {
    return 2.0F / std::pow(material.roughness, 4.0F) - 2.0F;
}

MaterialDesc first_material(const xgfx::Model& model) {
    return model.materials()[model.meshes().front().tiles().front().material];
}

MaterialDesc import_beside_maps(const char* name, const std::string& text,
                                const std::string& mtl = "") {
    TempFolder folder;
    folder.write("normals.png", png_of(0x8080FFFF));
    folder.write("dark.png", png_of(0x333333FF));
    folder.write("light.png", png_of(0xCCCCCCFF));
    folder.write("thing.mtl", "newmtl skin\nKd 1 0 0\n" + mtl + "\n");
    return first_material(xgfx::import_model(folder.write(name, text)));
}

MaterialDesc from_obj(const std::string& mtl, const std::string& first_line = "#") {
    return import_beside_maps(
        "thing.obj",
        first_line + "\nmtllib thing.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl skin\nf 1 2 3\n", mtl);
}

struct FbxMaterial {
    std::string shading = "phong";
    std::map<std::string, double> numbers{};
    std::map<std::string, std::string> maps{};
    bool from_blender = false;
};

MaterialDesc from_fbx(const FbxMaterial& stated) {
    std::string objects = R"(Material: 20, "Material::Skin", "" {
        ShadingModel: ")" +
                          stated.shading + R"("
        Properties70: {
            P: "SpecularColor", "Color", "", "A",0.5,0.5,0.5
    )";
    for (const auto& [name, number] : stated.numbers) {
        objects += xcore::concat("P: \"", name, R"(", "Number", "", "A",)", number, "\n");
    }
    objects += "}\n}\n";
    std::string links = "C: \"OO\",20,2\n";
    int id = 20;
    for (const auto& [slot, file] : stated.maps) {
        ++id;
        objects += xcore::concat(
            "Texture: ", id, ", \"Texture::Map\", \"\" {\nRelativeFilename: \"", file, "\"\n}\n");
        links += xcore::concat("C: \"OP\",", id, ",20, \"", slot, "\"\n");
    }
    const std::string text = fbx_cube(objects, links);
    return import_beside_maps("thing.fbx", stated.from_blender ? signed_by_blender(text) : text);
}

MaterialDesc from_collada(const std::string& technique) {
    const std::string libraries = R"(<library_images>
        <image id="light"><init_from>light.png</init_from></image>
        <image id="normals"><init_from>normals.png</init_from></image></library_images>
        <library_effects><effect id="effect"><profile_COMMON><technique sid="common">)" +
                                  technique +
                                  R"(</technique></profile_COMMON></effect></library_effects>
        <library_materials><material id="skin"><instance_effect url="#effect"/></material></library_materials>
        <library_geometries>)";
    std::string text = replaced(collada_cube(), "<library_geometries>", libraries);
    text = replaced(text, "<vcount>", R"(<input semantic="TEXCOORD" source="#points" set="0"/>
        <input semantic="TEXCOORD" source="#points" set="1"/><vcount>)");
    text = replaced(text, R"(url="#cube"/>)", R"(url="#cube"><bind_material><technique_common>
        <instance_material target="#skin"/></technique_common></bind_material></instance_geometry>)");
    return import_beside_maps("thing.dae", text);
}

glm::vec2 roughness_and_metallic(const MaterialDesc& material) {
    const mingl::Image& map = material.metallic_roughness_map.image;
    const glm::vec4 texel = map ? map.pixel({0, 0}) : glm::vec4(1.0F);
    return {material.roughness * texel.g, material.metallic * texel.b};
}

}  // namespace

TEST_CASE("A plain diffuse material is matt and no metal in every format") {
    for (const MaterialDesc& material :
         {from_obj(""), from_obj("Ns 200\nKs 0 0 0\nillum 2"),
          from_obj("Ns 200\nKs 1 1 1\nillum 1"), from_obj("Ka 1 1 1\nillum 1", "# Blender 4.0"),
          from_fbx({.shading = "lambert"}), from_fbx({.shading = "lambert", .from_blender = true}),
          from_fbx({.numbers = {{"ShininessExponent", 20},
                                {"SpecularFactor", 0},
                                {"ReflectionFactor", 0.5}}}),
          from_collada("<lambert/>"), first_material(import_text(collada_cube(), "bare.dae"))}) {
        CHECK(roughness_and_metallic(material) == glm::vec2(1, 0));
    }
}

TEST_CASE("Shininess becomes the roughness whose highlight has that exponent") {
    for (const MaterialDesc& material :
         {from_obj("Ns 160\nKs 1 1 1\nillum 2"), from_obj("Ns 160\nKs 1 1 1\nillum 4"),
          from_fbx({.numbers = {{"ShininessExponent", 160}}}),
          from_collada("<blinn><shininess><float>160</float></shininess></blinn>")}) {
        CHECK(exponent_of(material) == Approx(160.0F));
        CHECK(material.metallic == 0.0F);
    }
}

TEST_CASE("Roughness and metallic come from PBR fields, and from where Blender puts them") {
    for (const MaterialDesc& material :
         {from_obj("Ns 10\nKs 1 1 1\nillum 2\nPr 0.2\nPm 0.8"),
          from_obj("Ns 640\nKs 0.5 0.5 0.5\nKa 0.8 0.8 0.8\nillum 3", "# Blender 4.0"),
          from_fbx(
              {.shading = "unknown", .numbers = {{"Maya|roughness", 0.2}, {"Maya|metallic", 0.8}}}),
          from_fbx({.numbers = {{"Maya|specularRoughness", 0.2}, {"Maya|metalness", 0.8}}}),
          from_fbx({.numbers = {{"3dsMax|Parameters|roughness", 0.2},
                                {"3dsMax|Parameters|metalness", 0.8}}}),
          from_fbx({.numbers = {{"ShininessExponent", 64}, {"ReflectionFactor", 0.8}},
                    .from_blender = true})}) {
        CHECK_NEAR(roughness_and_metallic(material), glm::vec2(0.2F, 0.8F), 1e-5F);
    }
}

TEST_CASE("Separate roughness, gloss and metallic maps are packed into one linear map") {
    for (const MaterialDesc& material :
         {from_obj("map_Pr dark.png\nmap_Pm light.png"), from_obj("map_Ns light.png\nPm 0.8"),
          from_obj("map_Pm light.png\nPr 0.2"),
          from_obj("map_Ns dark.png\nmap_Pm light.png", "# Blender 4.0"),
          from_fbx({.maps = {{"Maya|TEX_roughness_map", "dark.png"},
                             {"Maya|TEX_metallic_map", "light.png"}}}),
          from_fbx({.maps = {{"ShininessExponent", "dark.png"}, {"ReflectionFactor", "light.png"}},
                    .from_blender = true})}) {
        CHECK_NEAR(roughness_and_metallic(material), glm::vec2(0.2F, 0.8F), 1e-5F);
        CHECK(material.metallic_roughness_map.image.format() == mingl::PixelFormat::rgba8);
    }
}

TEST_CASE("A normal map is found in the normal or the bump slot, where heights are left out") {
    for (const MaterialDesc& material :
         {from_obj("norm normals.png"), from_obj("map_Bump -bm 1.0 normals.png"),
          from_fbx({.maps = {{"NormalMap", "normals.png"}}}),
          from_fbx({.maps = {{"Maya|TEX_normal_map", "normals.png"}}}),
          from_collada(R"(<lambert/><extra><technique profile="FCOLLADA"><bump>
              <texture texture="normals" texcoord="UV"/></bump></technique></extra>)")}) {
        REQUIRE(material.normal_map.image);
        CHECK(material.normal_map.image.format() == mingl::PixelFormat::rgba8);
        CHECK(material.normal_scale == 1.0F);
    }
    CHECK(from_fbx({.numbers = {{"BumpFactor", 0.5}}, .maps = {{"NormalMap", "normals.png"}}})
              .normal_scale == 0.5F);
    const LogCapture log;
    CHECK(!from_obj("bump dark.png").normal_map.image);
    CHECK_THAT(log.text(), CONTAINS_TEXT("hold heights"));
}

TEST_CASE("Occlusion and baked light are read, but a repeated colour map is neither") {
    CHECK(
        from_fbx({.maps = {{"Maya|TEX_ao_map", "dark.png"}}}).occlusion_map.image.pixel({0, 0}).r ==
        Approx(0.2F));
    const std::string ambient = R"(<ambient><texture texture="light" texcoord="UV1"/></ambient>)";
    const xgfx::TextureSlot baked =
        from_collada("<lambert>" + ambient + "</lambert>").baked_light_map;
    CHECK(baked.image.format() == mingl::PixelFormat::srgba8);
    CHECK(baked.uv_set == 1);
    CHECK(!from_collada("<lambert>" + ambient + replaced(ambient, "ambient", "diffuse") +
                        "</lambert>")
               .baked_light_map.image);
    CHECK(!from_obj("map_Ka light.png\nmap_Kd light.png").baked_light_map.image);
}

TEST_CASE("A material that Assimp marks as additive is so") {
    aiScene scene;
    scene.mNumMaterials = 1;
    scene.mMaterials = new aiMaterial*[1]{new aiMaterial};
    const int mode = aiBlendMode_Additive;
    scene.mMaterials[0]->AddProperty(&mode, 1, AI_MATKEY_BLEND_FUNC);
    xgfx::importing::ImportJob job({}, "flame.md3", {});
    CHECK(xgfx::importing::assimp::read_materials(scene, job).front().alpha_mode ==
          xgfx::AlphaMode::additive);
}

TEST_CASE("Other people's FBX, Collada and OBJ files have the finish that their text gives",
          "[assets]") {
    const auto material = [](const char* name) {
        return first_material(xgfx::import_model(assets() / "models" / name));
    };
    CHECK(roughness_and_metallic(material("maya_sausage.fbx")) == glm::vec2(1, 0));
    CHECK(material("kenney_character.fbx").metallic == 0.0F);
    CHECK(exponent_of(material("RiggedSimple.dae")) == Approx(50.0F));
    CHECK_NEAR(roughness_and_metallic(material("barrel_large.obj")),
               glm::vec2(1.0F - std::sqrt(0.27225F), 0), 1e-5F);
}
