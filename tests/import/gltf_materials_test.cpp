#include <xcore/files/files.hpp>

#include "import/sample_files.hpp"
#include "support/drawing.hpp"

using namespace test;
using mingl::PixelFormat;
using nlohmann::json;
using xgfx::MaterialDesc;

namespace {

constexpr std::array lit_slots{&MaterialDesc::color_map, &MaterialDesc::emissive_map,
                               &MaterialDesc::metallic_roughness_map, &MaterialDesc::occlusion_map,
                               &MaterialDesc::normal_map};

// Texture 0 is (128, 64, 255) and texture 1 is (51, 51, 51).
tools::GltfWriter with_material(const json& material) {
    tools::GltfWriter file = gltf_triangle();
    for (const std::uint32_t color : {0x8040FFFFU, 0x333333FFU}) {
        const xcore::Bytes png = mingl::encode_png(image_of({8, 8}, std::vector(64, color)));
        const int image =
            file.add("images", {{"bufferView", file.add_view(png)}, {"mimeType", "image/png"}});
        file.add("textures", {{"source", image}});
    }
    file.add("materials", material);
    return file;
}

json in_every_slot(const json& texture) {
    return {{"pbrMetallicRoughness",
             {{"baseColorTexture", texture}, {"metallicRoughnessTexture", texture}}},
            {"emissiveTexture", texture},
            {"occlusionTexture", texture},
            {"normalTexture", texture}};
}

MaterialDesc imported(const json& material, const xgfx::ImportOptions& options = {}) {
    return import_glb(with_material(material), options).materials().front();
}

}  // namespace

TEST_CASE("A glTF material that states nothing is a white, rough metal") {
    const MaterialDesc material = imported(json::object());
    CHECK(material.color == glm::vec4(1.0F));
    CHECK(material.metallic == 1.0F);
    CHECK(material.roughness == 1.0F);
    CHECK(material.normal_scale == 1.0F);
    CHECK(material.occlusion_strength == 1.0F);
}

TEST_CASE("A glTF material has its factors, within their ranges") {
    json stated =
        json::parse(R"({"pbrMetallicRoughness": {"metallicFactor": 0.25, "roughnessFactor": 1.5},
        "normalTexture": {"index": 0, "scale": 2}, "occlusionTexture": {"index": 1, "strength": 0.5}})");
    const MaterialDesc material = imported(stated);
    CHECK(material.metallic == 0.25F);
    CHECK(material.roughness == 1.0F);
    CHECK(material.normal_scale == 2.0F);
    CHECK(material.occlusion_strength == 0.5F);
    CHECK(material.occlusion_map.image.pixel({0, 0}).r == Approx(0.2F));
    stated["pbrMetallicRoughness"]["metallicFactor"] = "much";
    CHECK_ERROR(imported(stated), bad_data, "metallicFactor");
}

TEST_CASE("One image is sRGB where it is a colour and linear where it is data") {
    const MaterialDesc material = imported(in_every_slot({{"index", 0}}));
    CHECK(material.color_map.image.format() == PixelFormat::srgba8);
    CHECK(material.emissive_map.image.format() == PixelFormat::srgba8);
    CHECK(material.normal_map.image.format() == PixelFormat::rgba8);
    CHECK(material.normal_map.image.pixel({0, 0}) == material.color_map.image.pixel({0, 0}));
    CHECK(material.occlusion_map.image.pixels().data() ==
          material.normal_map.image.pixels().data());
    CHECK(material.metallic_roughness_map.image.format() == PixelFormat::rgba8);
}

TEST_CASE("Every slot has its texture transform, whose UV set overrides the slot's") {
    const json texture = json::parse(R"({"index": 0, "texCoord": 0, "extensions":
        {"KHR_texture_transform": {"offset": [1, 2], "scale": [3, 4], "texCoord": 1}}})");
    tools::GltfWriter file = with_material(in_every_slot(texture));
    file.document["materials"][1]["extensions"]["KHR_materials_pbrSpecularGlossiness"] = {
        {"diffuseTexture", texture}, {"glossinessFactor", 0.75}};
    file.document["extensionsRequired"] = {"KHR_texture_transform"};
    const xgfx::Model model = import_glb(file);
    std::vector slots{model.materials()[1].color_map};
    for (const auto slot : lit_slots) {
        slots.push_back(model.materials()[0].*slot);
    }
    for (const xgfx::TextureSlot& slot : slots) {
        CHECK(slot.uv_set == 1);
        CHECK(slot.uv_transform * glm::vec3(1.0F) == glm::vec3(4, 6, 1));
    }
    CHECK(model.materials()[1].metallic == 0.0F);
    CHECK(model.materials()[1].roughness == 0.25F);
}

TEST_CASE("An unlit material has only its base colour, and its extension may be required") {
    json stated = in_every_slot({{"index", 0}});
    stated["emissiveFactor"] = {1, 1, 1};
    stated["extensions"]["KHR_materials_unlit"] = json::object();
    tools::GltfWriter file = with_material(stated);
    file.document["extensionsRequired"] = {"KHR_materials_unlit",
                                           "KHR_materials_emissive_strength"};
    const MaterialDesc material = import_glb(file).materials().front();
    CHECK(material.shading == xgfx::Shading::unlit);
    CHECK(material.color_map.image);
    CHECK(material.emissive == glm::vec3(0.0F));
    CHECK(!material.normal_map.image);
}

TEST_CASE("A missing data map is left out with a warning, and does not leave a metal") {
    tools::GltfWriter file = with_material(in_every_slot({{"index", 0}}));
    file.document["images"][0] = {{"uri", "gone.png"}};
    const LogCapture log;
    const MaterialDesc material = import_glb(file).materials().front();
    CHECK(material.color_map.image);
    CHECK(!material.normal_map.image);
    CHECK(!material.occlusion_map.image);
    CHECK(material.metallic == 0.0F);
    CHECK_THAT(log.text(), CONTAINS_TEXT("goes without"));
}

TEST_CASE("Normal and data maps are compressed in linear formats that keep their channels") {
    const xgfx::ImportOptions options{.compress_textures = mingl::Quality::fast};
    json stated = in_every_slot({{"index", 0}});
    const MaterialDesc packed = imported(stated, options);
    CHECK(packed.color_map.image.format() == PixelFormat::dxt1_srgb);
    CHECK(packed.normal_map.image.format() == PixelFormat::bc5);
    CHECK(packed.normal_map.image.levels() == 4);
    CHECK_NEAR(glm::vec2(packed.normal_map.image.pixel({0, 0})), glm::vec2(128, 64) / 255.0F,
               1e-6F);
    CHECK(packed.metallic_roughness_map.image.format() == PixelFormat::dxt1);
    CHECK(packed.occlusion_map.image.pixels().data() ==
          packed.metallic_roughness_map.image.pixels().data());

    stated["occlusionTexture"]["index"] = 1;
    const mingl::Image occlusion = imported(stated, options).occlusion_map.image;
    CHECK(occlusion.format() == PixelFormat::bc4);
    CHECK(occlusion.pixel({0, 0}).r == Approx(0.2F));
}

TEST_CASE("Tangents stay with their vertices at every level of detail") {
    constexpr std::uint32_t side = 17;
    const auto tangent_at = [](const glm::vec3& place) {
        return glm::vec4(std::cos(place.x), std::sin(place.x), 0, place.y < 8.0F ? 1 : -1);
    };
    xgfx::Tile grid;
    for (std::uint32_t index = 0; index < side * side; ++index) {
        const glm::uvec2 cell(index % side, index / side);
        grid.tangents.push_back(tangent_at(grid.positions.emplace_back(cell, 0)));
        if (cell.x > 0 && cell.y > 0) {
            grid.indices.insert(grid.indices.end(), {index, index - 1, index - side, index - 1,
                                                     index - side - 1, index - side});
        }
    }
    tools::GltfWriter file = gltf_triangle();
    first_primitive(file) = {
        {"attributes",
         {{"POSITION", file.add_accessor(grid.positions)},
          {"NORMAL", file.add_accessor(std::vector(grid.positions.size(), glm::vec3(0, 0, 1)))},
          {"TANGENT", file.add_accessor(grid.tangents)}}},
        {"indices", file.add_accessor<std::uint32_t>(grid.indices)}};
    const xgfx::Mesh mesh = import_glb(file).meshes().front();
    REQUIRE(mesh.levels() > 1);
    for (std::size_t level = 0; level < mesh.levels(); ++level) {
        const xgfx::Tile& tile = mesh.tiles(level).front();
        CHECK(std::ranges::equal(tile.tangents, tile.positions, {}, {}, tangent_at));
    }
}

TEST_CASE("Quantised normals and tangents are read, and unusable tangents are left out") {
    tools::GltfWriter file = gltf_triangle();
    const auto in_bytes = [&file](const std::array<std::int8_t, 4>& vector, const char* type) {
        const int view = file.add_view(xcore::bytes_of(std::vector(3, vector)));
        file.document["bufferViews"][view]["byteStride"] = 4;
        return file.add("accessors", {{"bufferView", view},
                                      {"componentType", 5120},
                                      {"normalized", true},
                                      {"count", 3},
                                      {"type", type}});
    };
    const auto tile = [&file] { return import_glb(file).meshes().front().tiles().front(); };
    file.document["extensionsRequired"] = {"KHR_mesh_quantization"};
    first_primitive(file)["attributes"]["TANGENT"] = in_bytes({0, 127, 0, -127}, "VEC4");
    CHECK(tile().tangents.empty());

    first_primitive(file)["attributes"]["NORMAL"] = in_bytes({0, 0, 127, 0}, "VEC3");
    CHECK(tile().normals == std::vector(3, glm::vec3(0, 0, 1)));
    CHECK(tile().tangents == std::vector(3, glm::vec4(0, 1, 0, -1)));

    const LogCapture log;
    first_primitive(file)["attributes"]["TANGENT"] =
        file.add_accessor(std::vector(3, glm::vec4(NAN)));
    CHECK(tile().tangents.empty());
    CHECK_THAT(log.text(), CONTAINS_TEXT("tangents are left out"));
}

TEST_CASE("Other people's glTF files have the factors that their JSON states", "[assets]") {
    const std::string name =
        GENERATE("Knight.glb", "robot.glb", "Fox.glb", "CesiumMan.glb", "AnimatedMorphCube.glb");
    CAPTURE(name);
    const xcore::Bytes bytes = xcore::read_file(assets() / "models" / name);
    xcore::ByteReader reader(bytes);
    reader.seek(12);
    const json document =
        json::parse(xcore::text_of(bytes).substr(20, reader.read<std::uint32_t>()));
    const xgfx::Model model = xgfx::import_model(bytes, name);
    REQUIRE(model.materials().size() == document["materials"].size());
    for (std::size_t index = 0; index < model.materials().size(); ++index) {
        const json& stated = document["materials"][index]["pbrMetallicRoughness"];
        CHECK(model.materials()[index].metallic == stated.value("metallicFactor", 1.0F));
        CHECK(model.materials()[index].roughness == stated.value("roughnessFactor", 1.0F));
    }
    CHECK(model.meshes().front().tiles().front().tangents.empty() !=
          document["meshes"][0]["primitives"][0]["attributes"].contains("TANGENT"));
}

TEST_CASE("Transmission, IOR, specular and clear coat are kept as stated, and may be required") {
    tools::GltfWriter file = with_material(json::parse(R"({"extensions": {
        "KHR_materials_transmission": {"transmissionFactor": 0.75, "transmissionTexture": {"index": 0}},
        "KHR_materials_ior": {"ior": 1.25},
        "KHR_materials_volume": {"thicknessFactor": 2, "thicknessTexture": {"index": 0},
            "attenuationColor": [1, 0.5, 0], "attenuationDistance": 4},
        "KHR_materials_specular": {"specularFactor": 0.5, "specularColorFactor": [2, 1, 0],
            "specularTexture": {"index": 0}, "specularColorTexture": {"index": 0}},
        "KHR_materials_clearcoat": {"clearcoatFactor": 1, "clearcoatRoughnessFactor": 0.125,
            "clearcoatTexture": {"index": 0}, "clearcoatRoughnessTexture": {"index": 1},
            "clearcoatNormalTexture": {"index": 0, "scale": 3}}}})"));
    file.document["extensionsRequired"] = {"KHR_materials_transmission", "KHR_materials_ior",
                                           "KHR_materials_specular", "KHR_materials_clearcoat"};
    const LogCapture log;
    const MaterialDesc material = import_glb(file).materials().front();
    CHECK(log.text().empty());
    CHECK((material.alpha_mode == xgfx::AlphaMode::opaque && material.color.a == 1.0F));
    CHECK((material.transmission == 0.75F && material.ior == 1.25F));
    CHECK((material.specular == 0.5F && material.specular_color == glm::vec3(2, 1, 0)));
    CHECK((material.clear_coat == 1.0F && material.clear_coat_roughness == 0.125F));
    CHECK(material.clear_coat_normal_scale == 3.0F);
    CHECK((material.thickness == 2.0F && material.attenuation_distance == 4.0F));
    CHECK(material.attenuation_color == glm::vec3(1.0F, 0.5F, 0.0F));
    CHECK(material.specular_color_map.image.format() == PixelFormat::srgba8);
    CHECK(material.clear_coat_roughness_map.image.pixel({0, 0}).g == Approx(0.2F));
    for (const xgfx::TextureSlot& slot :
         {material.transmission_map, material.thickness_map, material.specular_map,
          material.clear_coat_map, material.clear_coat_normal_map}) {
        CHECK(slot.image.format() == PixelFormat::rgba8);
        CHECK(slot.image.pixel({0, 0}).b == 1.0F);
    }
}

// A colour C with the metallic M has the diffuse C (1 - M) 0.96 / (1 - the most specular), and the
// specular 0.04 (1 - M) + C M.
TEST_CASE("Specular-glossiness factors give back the metallic material that they stand for") {
    const float metallic = GENERATE(0.0F, 0.5F, 1.0F);
    const glm::vec3 color(0.8F, 0.6F, 0.2F);
    const glm::vec3 specular = glm::mix(glm::vec3(0.04F), color, metallic);
    const glm::vec3 diffuse = color * (1.0F - metallic) * 0.96F / (1.0F - specular.r);
    json stated;
    stated["pbrMetallicRoughness"]["baseColorTexture"]["index"] = 0;
    stated["extensions"]["KHR_materials_pbrSpecularGlossiness"] = {
        {"diffuseFactor", {diffuse.r, diffuse.g, diffuse.b, 0.5}},
        {"specularFactor", {specular.r, specular.g, specular.b}},
        {"glossinessFactor", 0.75}};
    const MaterialDesc material = imported(stated);
    CHECK_NEAR(material.color, glm::vec4(color, 0.5F), 0.005F);
    CHECK(material.metallic == Approx(metallic).margin(0.005));
    CHECK(material.roughness == 0.25F);
    CHECK(!material.color_map.image);
}

TEST_CASE("Specular-glossiness maps are converted texel by texel, once for all that use them") {
    // Red paint on the left, and gold on the right. 0x38 is a non-metal's 4%.
    tools::GltfWriter file = gltf_triangle();
    for (const auto& texels :
         {std::vector{0xC02010FFU, 0x00000080U}, std::vector{0x38383833U, 0xFFE090CCU}}) {
        const int view = file.add_view(mingl::encode_png(image_of({2, 1}, texels)));
        file.add("textures", {{"source", file.add("images", {{"bufferView", view}})}});
    }
    const json stated = json::parse(R"({"extensions": {"KHR_materials_pbrSpecularGlossiness":
        {"diffuseTexture": {"index": 0}, "specularGlossinessTexture": {"index": 1}}}})");
    file.document["materials"] = {stated, stated};
    file.document["extensionsRequired"] = {"KHR_materials_pbrSpecularGlossiness"};
    const xgfx::Model model = import_glb(file);
    const MaterialDesc& material = model.materials().front();
    CHECK((material.color == glm::vec4(1.0F) && material.metallic == 1.0F));
    CHECK(material.roughness == 1.0F);
    const mingl::Image& colors = material.color_map.image;
    const mingl::Image& finishes = material.metallic_roughness_map.image;
    CHECK((colors.format() == PixelFormat::srgba8 && finishes.format() == PixelFormat::rgba8));
    CHECK_NEAR(colors.pixel({0, 0}) * 255.0F, glm::vec4(0xC0, 0x20, 0x10, 0xFF), 0.1F);
    CHECK_NEAR(colors.pixel({1, 0}) * 255.0F, glm::vec4(0xFF, 0xE0, 0x90, 0x80), 0.1F);
    CHECK_NEAR(finishes.pixel({0, 0}), glm::vec4(1, 0.8F, 0, 1), 1e-3F);
    CHECK_NEAR(finishes.pixel({1, 0}), glm::vec4(1, 0.2F, 1, 1), 1e-3F);
    CHECK(model.materials()[1].color_map.image.pixels().data() == colors.pixels().data());

    file.document["images"][1] = {{"uri", "gone.png"}};
    const LogCapture log;
    const MaterialDesc without = import_glb(file).materials().front();
    CHECK((without.metallic == 0.0F && !without.metallic_roughness_map.image));
    CHECK(without.color_map.image.pixel({0, 0}) == colors.pixel({0, 0}));
}
