// What a cooked model holds, and what its readers refuse.

#include <xgfx/cooked_model.hpp>
#include <xgfx/import.hpp>
#include <xgfx/xgfx.hpp>

#include <xcore/detail/cooked_file.hpp>
#include <xcore/files/files.hpp>

#include "assets/material_table.hpp"
#include "cooking/sample_model.hpp"
#include "support/allocated_bytes.hpp"
#include "support/catch.hpp"
#include "support/drawing.hpp"

namespace {

using xcore::Bytes;
using xcore::ErrorCode;
using xcore::Value;
using xgfx::Model;

Bytes cooked_sample() {
    return xgfx::cook_model(Model(cooking::sample_desc()));
}

Model reloaded(const Model& model) {
    return xgfx::load_model(xgfx::cook_model(model), "sample");
}

test::Thrown load_error(xcore::ByteView file) {
    return test::error_from([&] { static_cast<void>(xgfx::load_model(file, "hero.xmodel")); });
}

test::Thrown outline_error(xcore::ByteView file) {
    return test::error_from([&] { static_cast<void>(xcore::read_model_outline(file)); });
}

// The sample with a patch over its description, and a checksum that is right.
Bytes patched_sample(std::string_view patch) {
    const Bytes good = cooked_sample();
    const xcore::detail::CookedFile file(good);
    Value description = file.description();
    description.merge(xcore::parse_json(patch));
    return xcore::detail::make_cooked_file(description, file.arrays());
}

bool same_bits(const auto& first, const auto& second) {
    return std::ranges::equal(xcore::bytes_of(first), xcore::bytes_of(second));
}

void check_same_poses(const Model& first, const Model& second) {
    REQUIRE(first.clips().size() == second.clips().size());
    const auto matrices_of = [](const xanim::Clip& clip, float share) {
        xanim::Pose pose(clip.skeleton());
        sample(clip, share * clip.duration(), pose);
        std::vector<xcore::Affine> matrices(clip.skeleton().size());
        to_model_space(pose, matrices);
        return matrices;
    };
    for (std::size_t clip = 0; clip < first.clips().size(); ++clip) {
        for (const float share : {0.0F, 0.37F, 1.0F}) {
            CHECK(same_bits(matrices_of(first.clips()[clip], share),
                            matrices_of(second.clips()[clip], share)));
        }
    }
}

// The values are those of `sample_desc` as it was when the stored file was written.
void check_sample_nodes(const Model& model) {
    REQUIRE(model.nodes().size() == 5);
    CHECK(model.nodes()[0].morph_weights == std::vector{0.25F});
    CHECK(model.rest_matrix(model.index_of("Lamp")).position() == glm::vec3(0, 2, 0));
    const xgfx::ModelNode& lamp = model.nodes()[3];
    CHECK(lamp.extras ==
          xgfx::Extras{{"lit", true}, {"loot.gold", 7.5}, {"owner", std::string("Åsa")}});
    const xgfx::LightDesc light = lamp.light.value_or(xgfx::LightDesc());
    CHECK((light.kind == xgfx::LightKind::spot && light.range == 4.0F && light.shadows));
    CHECK_FALSE(model.nodes()[4].visible);
    CHECK(model.camera("Eye").node == 3);
    CHECK(model.camera("Eye").camera.field_of_view == 0.5F);
    CHECK(glm::distance(model.bounds().upper, glm::vec3(1.0F, 2.0F, 0.25F)) < 1e-6F);
}

void check_sample_looks(const Model& model) {
    const xgfx::Mesh& mesh = model.meshes()[0];
    REQUIRE(mesh.levels() == 2);
    CHECK(mesh.error(1) == 0.5F);
    CHECK(mesh.tiles(1)[0].indices.size() == 3);
    const xgfx::Tile& tile = mesh.tiles()[0];
    CHECK(tile.uv1[1] == glm::vec2(0, 1));
    CHECK(tile.colors[2] == glm::vec4(1.0F, 0.5F, 0.25F, 1.0F));
    CHECK(std::abs(tile.influences[0].weights.x - 7.0F / 9.0F) < 1e-6F);
    CHECK(tile.morph_targets.at(0).name == "Bulge");
    CHECK(tile.variant_materials == std::vector{1});
    CHECK(model.variants()[0] == "night");

    const xgfx::MaterialDesc& cloth = model.materials()[0];
    CHECK((cloth.name == "Cloth" && cloth.roughness == 0.75F && cloth.double_sided));
    CHECK(cloth.alpha_mode == xgfx::AlphaMode::cutout);
    CHECK((cloth.color_map.uv_set == 1 && cloth.color_map.sampler.wrap_u == mingl::Wrap::mirror));
    CHECK(same_bits(cloth.color_map.image.pixels(2), cooking::sample_image().pixels(2)));
    CHECK(model.materials()[1].toon_bands == 5);
    CHECK(model.materials()[1].shading == xgfx::Shading::toon);
}

void check_sample(const Model& model) {
    check_sample_nodes(model);
    check_sample_looks(model);
    const xanim::Clip& wave = model.clips()["Wave"];
    CHECK((wave.events().size() == 1 && wave.events()[0].time == 1.5F));
    const xanim::Skeleton& skeleton = wave.skeleton();
    xanim::Pose pose(skeleton);
    sample(wave, 1.0F, pose);
    CHECK(pose.transform(skeleton.index_of("Foot")).position == glm::vec3(50, 0, 0));
    CHECK(pose.transform(skeleton.index_of("Foot")).scale == glm::vec3(2.0F));
    const glm::quat top = pose.transform(skeleton.index_of("Top")).rotation;
    CHECK(std::abs(glm::angle(top) - glm::radians(45.0F)) < 1e-3F);
    CHECK(std::abs(pose.morph_weights(skeleton.index_of("Flag"))[0] - 0.5F) < 1e-4F);
}

}  // namespace

TEST_CASE("A cooked model has all that its model had") {
    const Model model(cooking::sample_desc());
    check_sample(reloaded(model));
    check_same_poses(model, reloaded(model));
    CHECK(reloaded(Model()).nodes().empty());
}

TEST_CASE("A model that version 1 cooked still opens") {
    check_sample(xgfx::load_model("tests/stored/written_xmodel_1/sample.xmodel"));
}

TEST_CASE("A cooked model can be taken apart, and put together again") {
    test::TempFolder folder;
    check_sample(Model(xgfx::import_model_desc(folder.write("sample.xmodel", cooked_sample()))));
    CHECK(xgfx::import_model(cooked_sample(), "sample", {.scale = 4}).meshes()[0].error(1) == 2.0F);
}

TEST_CASE("Cooking gives the same bytes each time, and so does cooking what was loaded") {
    CHECK(cooked_sample() == cooked_sample());
    CHECK(xgfx::cook_model(xgfx::load_model(cooked_sample(), "sample")) == cooked_sample());

    const Bytes night = xgfx::cook_model(Model(cooking::sample_desc()).with_variant("night"));
    CHECK(night != cooked_sample());
    CHECK(xgfx::cook_model(xgfx::load_model(night, "night")) == night);
}

TEST_CASE("Each row of the material table is cooked, with an image of each format") {
    xgfx::MaterialDesc material;
    float number = 0.25F;
    for (const auto& field : xgfx::detail::material_fields) {
        number += 0.01F;
        field.write(material, glm::vec4(number + 2.0F * std::max(field.range.lowest, 0.0F)));
        REQUIRE(field.read(material) != field.read({}));
    }
    for (int format = 0; format <= static_cast<int>(mingl::PixelFormat::bc7_srgb); ++format) {
        const auto pixel_format = static_cast<mingl::PixelFormat>(format);
        const auto& map = xgfx::detail::material_maps[format % xgfx::detail::material_maps.size()];
        (material.*map.slot).image = {{5, 3}, pixel_format, Bytes(byte_size(pixel_format, {5, 3}))};
        (material.*map.slot).uv_transform[2][1] = static_cast<float>(format);

        const Model model = reloaded(Model({.materials = {material}}));
        const xgfx::MaterialDesc& loaded = model.materials()[0];
        CHECK((loaded.*map.slot).image.format() == pixel_format);
        CHECK((loaded.*map.slot).uv_transform == (material.*map.slot).uv_transform);
        CHECK(std::ranges::all_of(xgfx::detail::material_fields, [&](const auto& field) {
            return field.read(loaded) == field.read(material);
        }));
    }
}

TEST_CASE("Equal images are stored once, and shared between cooked models") {
    const Bytes bytes = cooked_sample();
    CHECK(xcore::detail::CookedFile(bytes).description().at("images").as_list().size() == 1);

    const Model first = xgfx::load_model(bytes, "first");
    const Model second =
        reloaded(Model({.materials = {{.normal_map = {.image = cooking::sample_image()}}}}));
    CHECK(first.materials()[0].color_map.image.identity().lock() ==
          second.materials()[0].normal_map.image.identity().lock());
}

TEST_CASE("An image of flat colours takes little room, and comes back the same and shared") {
    std::vector<std::uint32_t> colors(std::size_t{200} * 100, 0x336699FF);
    std::fill(colors.begin() + 12'345, colors.end(), 0xFF000080);
    const mingl::Image image = test::image_of({200, 100}, colors);
    const Bytes bytes = xgfx::cook_model(Model({.materials = {{.color_map = {.image = image}}}}));
    CHECK(bytes.size() < image.pixels().size() / 20);
    const auto load = [&] {
        return xgfx::load_model(bytes, "flat").materials()[0].color_map.image;
    };
    const mingl::Image first = load();
    CHECK(same_bits(first.pixels(), image.pixels()));
    CHECK(first.identity().lock() == load().identity().lock());
}

TEST_CASE("A material's own GLSL is loaded only on request, and a scene's images are not cooked") {
    const xgfx::SurfaceFunction function{.source = "void edit_surface() {}",
                                         .parameters = {{1, 2, 3, 4}},
                                         .maps = {{.image = cooking::sample_image()}}};
    const Bytes bytes = xgfx::cook_model(Model({.materials = {{.surface_function = function}}}));
    CHECK(load_error(bytes).message.find("allow_surface_functions") != std::string::npos);
    const Model model = xgfx::load_model(bytes, "shaded", {.allow_surface_functions = true});
    const xgfx::SurfaceFunction& loaded = model.materials()[0].surface_function;
    CHECK((loaded.source == function.source && loaded.parameters == function.parameters));
    CHECK(loaded.maps.size() == 1);

    xgfx::Scene scene;
    const xgfx::TextureSlot slot{.dynamic_image = scene.add_dynamic_image(cooking::sample_image())};
    const Model showing({.materials = {{.color_map = slot}}});
    CHECK(test::error_from([&] { static_cast<void>(xgfx::cook_model(showing)); }).code ==
          ErrorCode::invalid_argument);
}

TEST_CASE("The outline of a model and of its cooked file have its nodes, triangles and clips") {
    for (const xcore::ModelOutline& outline : {xgfx::outline_of(Model(cooking::sample_desc())),
                                               xcore::read_model_outline(cooked_sample())}) {
        REQUIRE(outline.nodes.size() == 5);
        CHECK((outline.nodes[0].is_skinned && outline.nodes[2].is_animated));
        CHECK((!outline.nodes[3].is_animated && outline.nodes[3].parent == 2));
        CHECK(outline.nodes[3].extras.at("loot.gold").as_number() == 7.5);
        CHECK(outline.nodes[3].light.value_or(xcore::ModelOutline::Light()).range == 4.0F);
        CHECK(outline.nodes[1].extras == Value(Value::Map()));
        CHECK(outline.nodes[4].transform.position == glm::vec3(3, 0, 0));
        CHECK(outline.meshes.at(1).indices == std::vector<std::uint32_t>{0, 1, 2, 3, 4, 5});
        CHECK(outline.meshes.at(1).positions.at(4) == glm::vec3(1, 0, 1));
        CHECK((outline.clips.at(0).duration == 2.0F && outline.clips[0].events.size() == 1));
    }
}

TEST_CASE("A changed bit or a missing end is noticed anywhere in the file") {
    const Bytes good = xgfx::cook_model(Model({.nodes = {{.name = "Only"}}}));
    for (std::size_t index = 0; index < good.size(); ++index) {
        Bytes bad = good;
        bad[index] ^= static_cast<std::byte>(1U << (index % 8));
        REQUIRE(load_error(bad).code);
        REQUIRE(outline_error(xcore::ByteView(good).first(index)).code == ErrorCode::bad_data);
    }
}

TEST_CASE("A file that is not cooked, or is of a newer version, is refused with the way out") {
    const test::Thrown raw = load_error(xcore::read_file("examples/assets/character.glb"));
    CHECK(raw.message.starts_with("cannot load 'hero.xmodel': it is not a cooked model; cook it"));

    Bytes newer = cooked_sample();
    newer[8] = std::byte{2};
    CHECK(load_error(newer).code == ErrorCode::unsupported);
    CHECK(outline_error(newer).message.find("version 2") != std::string::npos);
}

TEST_CASE("A file that contradicts itself is refused although its checksum is right") {
    const std::initializer_list<std::pair<const char*, const char*>> cases{
        {R"({"nodes": {"1": {"parent": 2}}})", "cycle"},
        {R"({"nodes": {"1": {"mesh": 9}}})", "mesh 9"},
        {R"({"nodes": {"1": {"scale": [1, 1]}}})", "nodes.1: scale"},
        {R"({"joints": [0, 0]})", "not among the joints"},
        {R"({"variant": 1})", "variant 1"},
        {R"({"meshes": {"0": {"tiles": {"0": {"normals": [0, 0]}}}}})", "no normals"},
        {R"({"meshes": {"0": {"tiles": {"0": {"uv0": [8, 4000000000]}}}}})", "outside the file"},
        {R"({"images": {"0": {"width": 16384, "height": 16384}}})", "bytes"},
        {R"({"materials": {"0": {"color_map": {"image": 1}}}})", "image 1"},
        {R"({"materials": {"0": {"shading": "neon"}}})", "neon"},
        {R"({"clips": {"0": {"duration": 3}}})", "times"},
        {R"({"clips": {"0": {"tracks": {"0": {"first": 8}}}}})", "starts at 8"},
        {R"({"clips": {"0": {"tracks": {"0": {"timeline": 9}}}}})", "timeline 9"}};
    for (const auto& [patch, cause] : cases) {
        const test::Thrown error = load_error(patched_sample(patch));
        INFO(patch << " gave " << error.message);
        CHECK(error.code == ErrorCode::bad_data);
        CHECK(error.message.find(cause) != std::string::npos);
    }
    CHECK(outline_error(patched_sample(R"({"nodes": {"1": {"parent": 3}}})")).code);
    CHECK(outline_error(patched_sample(R"({"nodes": {"1": {"mesh": 9}}})")).code);
    CHECK_FALSE(load_error(patched_sample(R"({"materials": {"0": {"from_later": 1}}})")).code);
}

TEST_CASE("A small file cannot take much memory by naming things again and again") {
    const Value empty_materials = Value::Map{{"materials", Value::List(100'000, Value::Map())}};
    const Value mesh = xcore::parse_json(R"({"tiles": [{"variant_materials": [0, 100000]}]})");
    const Value same_array = Value::Map{{"meshes", Value::List(1000, mesh)}};
    for (const Value& description : {empty_materials, same_array}) {
        const Bytes file = xcore::detail::make_cooked_file(description, Bytes(100'000));
        CHECK(test::count_allocated_bytes([&] { CHECK(load_error(file).code); }) < 20'000'000);
    }
}

TEST_CASE("A cooked character draws the same pixels as the imported one") {
    mingl::Window window = test::headless({96, 96});
    xgfx::Renderer renderer(window.device());
    const auto picture_of = [&](const Model& model) {
        xgfx::Scene scene;
        scene.animux(scene.add(model)).play(model.clips()[1]);
        scene.update(0.3F);
        REQUIRE(window.next_frame());
        renderer.draw(scene, xgfx::Camera::framing(model.bounds()));
        REQUIRE(renderer.stats().triangles > 100);
        return window.device().read_pixels();
    };
    const Model imported = xgfx::import_model("examples/assets/character.glb");
    CHECK(same_bits(picture_of(imported).pixels(), picture_of(reloaded(imported)).pixels()));
}

TEST_CASE("Other people's models cook to the same poses and bytes", "[assets]") {
    const test::LogCapture log;
    for (const char* name : {"Knight.glb", "Fox.glb"}) {
        CAPTURE(name);
        const Model imported = xgfx::import_model(test::assets() / "models" / name);
        const Bytes bytes = xgfx::cook_model(imported);
        const Model loaded = xgfx::load_model(bytes, name);
        check_same_poses(imported, loaded);
        CHECK((xgfx::cook_model(loaded) == bytes));
    }
}

// Run this by its name to make the sample of a new version.
TEST_CASE("The sample is written to the working folder", "[.]") {
    xcore::write_file("sample.xmodel", cooked_sample());
    check_sample(xgfx::load_model("sample.xmodel"));
}
