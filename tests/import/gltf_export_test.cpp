#include <xgfx/export.hpp>

#include <mingl/image_files.hpp>
#include <xcore/files/files.hpp>

#include "sample_files.hpp"

namespace gltf_export_test {
namespace {

using xanim::Interpolation;
using xanim::Property;
using xgfx::ModelDesc;
using xgfx::ModelSource;

mingl::Image texel_of(std::uint32_t rgba) {
    return mingl::decode_image(test::png_of(rgba), "texel");
}

ModelSource reopened(const ModelSource& source) {
    return xgfx::import_model_source(xgfx::encode_gltf(source).bytes, "saved.glb");
}

xcore::Value json_of(const ModelSource& source) {
    return xcore::parse_json(xcore::text_of(xgfx::encode_gltf(source, xgfx::GltfForm::text).bytes));
}

std::string joined(const std::vector<std::string>& sentences) {
    std::string text;
    for (const std::string& sentence : sentences) {
        text += sentence + "\n";
    }
    return text;
}

// It has what the engine allows in a skin and a mesh, and glTF does not.
ModelDesc awkward_skin() {
    ModelDesc desc = test::puppet();
    desc.skins = {{{1}, {6}, {1, xcore::to_affine(xcore::Transform{{0, 0, 3}})}}, {}};
    xgfx::Tile& body = desc.meshes[0].tiles[0];
    body.influences[0] = {{0, 1, 0, 2}, {2, 1, 3, -1}};
    body.influences[1] = {{2, 1}, glm::vec4(0.0F)};
    body.influences[2] = {{2, 1}, {0.1F, 0.3F, 0, 0}};
    body.normals[0] = glm::vec3(0.0F);
    body.normals[1] *= 3.0F;
    body.tangents.assign(body.positions.size(), {0, 2, 0, 0.5F});
    body.uv1 = std::exchange(body.uv0, {});
    desc.meshes[0].tiles.push_back({.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {1, 1, 0}},
                                    .topology = xgfx::Topology::strips});
    desc.meshes.emplace_back();
    desc.nodes[3].skin = 0;
    desc.nodes[4].transform.rotation = {2, 0, 2, 0};
    desc.nodes[5].mesh = 2;
    return desc;
}

// Its clips start before zero, jump, outlast their keys, end before them, and move nothing.
ModelDesc awkward_clips() {
    ModelDesc desc = test::puppet();
    xgfx::Tile& hat = desc.meshes[1].tiles[0];
    for (const glm::vec3 move :
         {glm::vec3(1, 0, 0), glm::vec3(0, 1, 0), glm::vec3(0, 0, 1), glm::vec3(1)}) {
        hat.morph_targets.push_back({.positions = std::vector(hat.positions.size(), move)});
    }
    desc.meshes[1].tiles.push_back(test::box_tile());
    desc.nodes[3].morph_weights = {0, 0, 0, 0.25F};
    const glm::vec4 one(1.0F);
    const glm::vec4 none(0.0F);
    const xanim::Channel early{1, Property::rotation, {{-1, {0, 0, 0, 3}}, {1, {0, 2, 0, 1}}}};
    const xanim::Channel jump{
        1, Property::position, {{0, none}, {0.5F, one}, {0.5F, -one}, {1, none}}};
    const xanim::Channel lone{
        5, Property::scale, {{0.2F, one * 2.0F}}, Interpolation::cubic_spline};
    const xanim::Channel line{3, Property::morph_weight, {{0.1F, none}, {0.9F, one}}};
    const xanim::Channel steps{
        3, Property::morph_weight, {{0, one}, {0.4F, none}}, Interpolation::step, 1};
    const xanim::Channel curve{3,
                               Property::morph_weight,
                               {{-0.3F, none, none, one * 3.0F}, {1, one, -one}},
                               Interpolation::cubic_spline,
                               2};
    desc.clips = {{"Early", {desc.clips[0].channels[0], early, jump, lone}},
                  {"Long", {curve, line, steps}, 2.0F, {{"step", 0.5F}, {"end", 2.0F}}},
                  {"Short", {line, steps}, 0.6F},
                  {"Still", {}, 1.5F}};
    return desc;
}

ModelDesc showcase() {
    ModelDesc desc = test::puppet();
    const xgfx::TextureSlot turned{texel_of(0xFF0000FF),
                                   {mingl::Filter::nearest, mingl::Filter::nearest, false,
                                    mingl::Wrap::clamp, mingl::Wrap::mirror},
                                   1,
                                   {{1.2F, -1.6F, 0}, {2.4F, 1.8F, 0}, {0.5F, 0.25F, 1}}};
    desc.materials = {{.color = {0.1F, 0.2F, 0.3F, 0.4F},
                       .color_map = turned,
                       .emissive = {5, 0.7F, 0},
                       .alpha_mode = xgfx::AlphaMode::cutout,
                       .name = "Caf\xE9 \"1\\\"",
                       .metallic = 0.3F,
                       .normal_map = {texel_of(0x8080FFFF)},
                       .normal_scale = 2.0F,
                       .transmission = 0.5F,
                       .ior = 1.3F,
                       .specular = 0.6F,
                       .clear_coat = 0.7F,
                       .thickness = 0.1F,
                       .attenuation_color = {1, 0.5F, 0}},
                      {.shading = xgfx::Shading::unlit}};
    desc.variants = {"Flat", "Bare"};
    desc.meshes[1].tiles[0].material = 0;
    desc.meshes[1].tiles[0].variant_materials = {1, -1};
    desc.nodes[5].light = xgfx::LightDesc{xgfx::LightKind::spot, {2, 1, 0}, 0.37F, 4, 0.5F, 0.5F};
    desc.nodes[6].extras = {{"loot.gold", 3.0}, {"team", "red"}, {"locked", true}};
    desc.nodes[6].visible = false;
    desc.cameras = {
        {"Near", 6, {.field_of_view = 0.5F}},
        {"Plan", 6, {.position = {0, 9, 0}, .projection = xgfx::Projection::orthographic}}};
    return desc;
}

std::vector<ModelDesc> all_samples() {
    return {{}, {.clips = {{"Nothing"}}}, awkward_skin(), awkward_clips(), showcase()};
}

// The farthest that a corner of one model is from the same of the other, at moments of each clip.
float greatest_gap(const ModelDesc& first, const ModelDesc& second) {
    float gap = 0.0F;
    for (std::size_t clip = 0; clip < first.clips.size(); ++clip) {
        for (const float time : {0.0F, 0.23F, 0.49F, 0.51F, 0.77F, 1.9F}) {
            const auto corners_of = [&](const xgfx::Model& model) {
                xgfx::Scene scene;
                const xgfx::Node instance = scene.add(model);
                scene.animux(instance).play(model.clips()[clip], {.mode = xanim::PlayMode::hold});
                scene.update(time);
                std::vector<float> sums;  // A new root changes the order of the meshes.
                for (const xgfx::Triangle& triangle : scene.triangles(instance)) {
                    sums.push_back(
                        glm::dot(triangle[0] + triangle[1] + triangle[2], {0.5F, 0.7F, 0.3F}));
                }
                std::ranges::sort(sums);
                return sums;
            };
            const std::vector<float> one = corners_of(xgfx::Model(first));
            const std::vector<float> other = corners_of(xgfx::Model(second));
            REQUIRE(one.size() == other.size());
            for (std::size_t index = 0; index < one.size(); ++index) {
                gap = std::max(gap, std::abs(one[index] - other[index]));
            }
        }
    }
    return gap;
}

}  // namespace

TEST_CASE("A model that glTF cannot hold as it is still moves the same once it is saved") {
    for (const ModelDesc& desc : {awkward_skin(), awkward_clips()}) {
        CHECK(greatest_gap(desc, reopened({desc}).desc) < 0.005F);
    }
}

TEST_CASE("Opening a saved glTF file and saving it again gives the same bytes, and loses nothing") {
    for (const ModelDesc& desc : all_samples()) {
        for (const xgfx::GltfForm form : {xgfx::GltfForm::binary, xgfx::GltfForm::text}) {
            const xcore::Bytes first = xgfx::encode_gltf({desc}, form).bytes;
            const ModelSource source = xgfx::import_model_source(first, "saved.gltf");
            CHECK(xcore::text_of(xgfx::encode_gltf(source, form).bytes)
                      .compare(xcore::text_of(first)) == 0);
            CHECK(joined(source.losses).empty());
        }
    }
}

TEST_CASE("A saved clip keeps its length and its events, and gains no key") {
    ModelDesc desc = awkward_clips();
    desc.clips[0] = test::puppet().clips[0];
    desc.clips[0].duration = 3.0F;
    const ModelDesc read = reopened({desc}).desc;
    for (std::size_t clip = 0; clip < desc.clips.size(); ++clip) {
        CHECK(read.clips.at(clip).duration == desc.clips[clip].duration);
    }
    CHECK(read.clips[0].channels.at(0).keys.size() == 2);
    CHECK(read.clips[3].channels.empty());
    CHECK((read.clips[1].events.at(0).name == "step" && read.clips[1].events.at(1).time == 2.0F));
}

TEST_CASE("Materials, variants, lights, cameras and extras come back from a saved file") {
    const ModelDesc desc = showcase();
    test::TempFolder folder;
    xgfx::export_gltf(desc, folder.path() / "show.GLTF");
    const ModelDesc read = xgfx::import_model_desc(folder.path() / "show.GLTF");
    const auto numbers = [](const xgfx::MaterialDesc& of) {
        return std::tuple(of.color, of.emissive, of.alpha_mode, of.metallic, of.normal_scale,
                          of.transmission, of.ior, of.specular, of.clear_coat, of.thickness,
                          of.attenuation_color, of.color_map.sampler, of.color_map.uv_set,
                          of.color_map.image.pixel({0, 0}), of.normal_map.image.pixel({0, 0}));
    };
    const xgfx::MaterialDesc& material = read.materials.at(0);
    CHECK((numbers(material) == numbers(desc.materials[0])));
    CHECK(material.name == "Caf\u00E9 \"1\\\"");
    CHECK_NEAR(material.color_map.uv_transform * glm::vec3(1, 2, 1), glm::vec3(6.5F, 2.25F, 1),
               1e-3F);
    CHECK(read.materials.at(read.meshes.at(1).tiles[0].variant_materials.at(0)).shading ==
          xgfx::Shading::unlit);
    const xgfx::LightDesc light = read.nodes[5].light.value_or(xgfx::LightDesc());
    CHECK_NEAR(glm::vec4(light.color * light.intensity, light.range), glm::vec4(0.74F, 0.37F, 0, 4),
               1e-6F);
    CHECK((read.nodes[6].extras == desc.nodes[6].extras && !read.nodes[6].visible));
    const xgfx::Model model(read);
    const xgfx::ModelCamera& plan = model.camera("Plan");
    CHECK_NEAR(plan.placed_at(model.rest_matrix(plan.node)).position, glm::vec3(5, 9, 2), 1e-6F);
    CHECK(model.camera("Near").camera.far_plane == 1000.0F);
}

TEST_CASE("A texture is saved in its own bytes, and a missing one stays a reference") {
    test::TempFolder folder;
    xcore::Bytes png = test::png_of(0x00FF00FF);
    png.resize(png.size() + 3, std::byte{7});  // No encoder would write these.
    folder.write("here.png", png);
    const auto open = [&](const std::string& text, const char* name) {
        return xgfx::import_model_source(xcore::bytes_of(text), folder.path() / name);
    };
    const test::LogCapture log;
    CHECK(reopened(open(test::fbx_with_texture("here.png"), "a.fbx")).images.at(0).bytes == png);

    tools::GltfWriter file = test::gltf_with_texture("maps/not here.png");
    file.document["materials"][0].update(nlohmann::json::parse(R"({"emissiveFactor": [1, 1, 1],
        "emissiveTexture": {"index": 0}, "normalTexture": {"index": 0},
        "pbrMetallicRoughness": {"metallicRoughnessTexture": {"index": 0}}})"));
    const xcore::Bytes glb = file.glb();
    const ModelSource source = open(std::string(xcore::text_of(glb)), "a.glb");
    const xcore::Value saved = json_of(source);
    CHECK(saved.at("images").as_list().size() == 1);
    CHECK(saved.at("images").as_list()[0].at("uri") == "maps/not%20here.png");
    const xcore::Value& material = saved.at("materials").as_list()[0];
    CHECK((material.find("emissiveFactor") && material.find("emissiveTexture") &&
           material.find("normalTexture")));
    CHECK(material.at("pbrMetallicRoughness").at("metallicFactor") == 1);
    CHECK(source.losses.empty());
    CHECK(json_of(open(test::fbx_with_texture("C:\\art\\gone.png"), "a.fbx"))
              .at("images")
              .as_list()[0]
              .at("uri") == "gone.png");

    // Without its source, a model has only the placeholder, which is never written.
    const ModelSource plain{
        xgfx::import_model_desc(folder.write("b.glb", test::gltf_with_texture("gone.png").glb()))};
    CHECK(json_of(plain).find("images") == nullptr);
    CHECK_THAT(joined(xgfx::encode_gltf(plain).losses), CONTAINS_TEXT("missing texture"));
}

TEST_CASE("What the engine does not read of a glTF file is kept, or else named") {
    tools::GltfWriter file = test::gltf_triangle();
    const auto kept = nlohmann::json::parse(R"({"list": [1, null, {"a.b": "c"}], "none": {}})");
    file.document["asset"].update(
        {{"copyright", "CC0"}, {"generator", "Khronos glTF Blender I/O v4.0"}});
    file.document["nodes"][0].update(
        {{"extras", kept}, {"extensions", {{"KHR_lights_punctual", {{"light", 0}}}}}});
    file.document["extensions"]["KHR_lights_punctual"]["lights"][0] = {
        {"type", "point"}, {"name", "Bulb"}, {"intensity", 543.5141}};
    file.document["meshes"][0].update({{"name", "Shape"}, {"extras", kept}});
    file.document["scenes"] = {{{"name", "Main"}, {"nodes", {0}}}, {{"name", "Other"}}};
    file.document["images"][0]["uri"] = "unused.png";
    file.document["materials"][0]["extensions"]["KHR_materials_sheen"] = {
        {"sheenRoughnessFactor", 1}};
    test::first_primitive(file)["attributes"]["_HEAT"] = 0;
    const test::LogCapture log;
    const ModelSource source = xgfx::import_model_source(file.glb(), "a.glb");
    const auto saved = nlohmann::json::parse(xcore::to_json(json_of(source)));
    CHECK((saved["nodes"][0]["extras"] == kept && saved["meshes"][0]["extras"] == kept));
    CHECK((saved["asset"]["copyright"] == "CC0" && saved["meshes"][0]["name"] == "Shape" &&
           saved["scenes"][0]["name"] == "Main"));
    const nlohmann::json& light = saved["extensions"]["KHR_lights_punctual"]["lights"][0];
    CHECK((light["name"] == "Bulb" && light["intensity"].get<double>() == Approx(543.5141)));
    for (const char* lost : {"KHR_materials_sheen", "_HEAT", "main scene", "Images that"}) {
        CHECK_THAT(joined(source.losses), CONTAINS_TEXT(lost));
    }
}

TEST_CASE("A model that could not be opened again is not written, and what glTF lacks is logged") {
    test::TempFolder folder;
    const std::filesystem::path path = folder.write("old.glb", "old");
    ModelDesc desc = test::puppet();
    desc.nodes[0].parent = 1;
    CHECK_ERROR(xgfx::export_gltf(desc, path), invalid_argument, "cycle");
    CHECK(xcore::text_of(xcore::read_file(path)) == "old");
    CHECK_ERROR(xgfx::export_gltf(test::puppet(), folder.path() / "a.fbx"), invalid_argument,
                ".glb");
    const test::LogCapture log;
    xgfx::export_gltf(ModelDesc{.materials = {{.shading = xgfx::Shading::toon, .name = "Ink"}}},
                      path);
    CHECK_THAT(log.text(), CONTAINS_TEXT("'Ink' loses its toon shading"));
}

TEST_CASE("Khronos's validator accepts what the writer makes of awkward models", "[.][validator]") {
    const test::TempFolder folder;
    for (int index = 0; const ModelDesc& desc : all_samples()) {
        for (const char* ending : {".glb", ".gltf"}) {
            xgfx::export_gltf(desc, folder.path() / xcore::concat(index++, ending));
        }
    }
    const test::Outcome outcome =
        test::run("scripts/check_gltf '" + folder.path().string() + "'/*");
    CHECK_THAT(outcome.output + outcome.errors, CONTAINS_TEXT("10 valid, 0 invalid"));
}

}  // namespace gltf_export_test
