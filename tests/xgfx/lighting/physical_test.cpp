#include "xgfx/lighting/light_studio.hpp"

#include <numbers>

using namespace xgfx;
using namespace test::paints;
using test::DarkStudio;
using test::decoded;

namespace {

constexpr double pi = std::numbers::pi;

// The specular BRDF in the appendix of the glTF specification, times the light's cosine.
double gltf_lobe(const glm::dvec3& normal, const glm::dvec3& to_eye, const glm::dvec3& to_light,
                 double roughness) {
    const double square = std::pow(roughness, 4.0);
    const double light = std::max(glm::dot(normal, to_light), 0.0);
    const double eye = glm::dot(normal, to_eye);
    const double half = glm::dot(normal, glm::normalize(to_eye + to_light));
    const double facets = square / (pi * std::pow(half * half * (square - 1.0) + 1.0, 2.0));
    return facets * light * 0.5 /
           (light * std::sqrt(square + (1.0 - square) * eye * eye) +
            eye * std::sqrt(square + (1.0 - square) * light * light));
}

// A ball that fills the picture.
struct Ball : DarkStudio {
    Ball() { renderer.set_options({.lod_error = 0.0F}); }

    /// Calls `visit(normal, light)` for a grid of pixels whose normals are within `reach` of the
    /// eye.
    template <typename Visit>
    void for_each_sample(const MaterialDesc& desc, int step, float reach, const Visit& visit) {
        scene.set_material_desc(material, desc);
        const mingl::Image image = picture();
        for (int y = step / 2; y < 128; y += step) {
            for (int x = step / 2; x < 128; x += step) {
                const glm::vec2 across = (glm::vec2(x, 127 - y) + 0.5F) / 64.0F - 1.0F;
                if (glm::length(across) < reach) {
                    visit(glm::vec3(across, std::sqrt(1.0F - glm::dot(across, across))),
                          decoded(image.pixel({x, y})));
                }
            }
        }
    }
    [[nodiscard]] float worst_error(const MaterialDesc& desc, float expected) {
        float worst = 0.0F;
        for_each_sample(desc, 4, 0.98F, [&](const glm::vec3& /*normal*/, const glm::vec3& shown) {
            worst = std::max(worst, std::abs(shown.g / expected - 1.0F));
        });
        return worst;
    }
    void set_sky(const Sky& sky) {
        edit_environment([&sky](Environment& environment) { environment.sky = sky; });
    }

    Material material = scene.add_material({});
    Node ball = scene.add(sphere_mesh({4.0F, 96, 48}), material);
};

constexpr glm::ivec2 panorama_size(256, 128);

// Blue above and brown below, with a red patch down -X and a sun of one pixel.
glm::vec3 landscape(glm::ivec2 pixel, const glm::vec3& way) {
    if (pixel == glm::ivec2(171, 33)) {
        return {100000.0F, 90000.0F, 70000.0F};
    }
    const glm::vec3 color = way.y > 0.0F ? glm::vec3(6, 10, 20) : glm::vec3(5, 3, 1);
    return color + glm::vec3(way.x < -0.7F ? 25.0F : 0.0F, 0, 0);
}

// Of that panorama's light, and in alpha of a light of 1, times `weight(way)`. Its pixels are taken
// in blocks, each of which is where its light is.
template <typename Weight>
glm::dvec4 integral(const Weight& weight) {
    static const std::vector<std::pair<glm::dvec3, glm::dvec4>> samples = [] {
        std::vector<std::pair<glm::dvec3, glm::dvec4>> blocks;
        for (int index = 0; index < panorama_size.x * panorama_size.y / 16; ++index) {
            glm::dvec3 middle(0.0);
            glm::dvec4 sum(0.0);
            for (int part = 0; part < 16; ++part) {
                const glm::ivec2 pixel(index % 64 * 4 + part % 4, index / 64 * 4 + part / 4);
                const glm::vec3 way = test::way_in_panorama(pixel, panorama_size);
                const glm::dvec4 light =
                    glm::dvec4(landscape(pixel, way), 1.0) * std::sqrt(1.0 - way.y * way.y);
                middle += glm::dvec3(way) * light.g;
                sum += light;
            }
            blocks.emplace_back(glm::normalize(middle), sum);
        }
        return blocks;
    }();
    glm::dvec4 sum(0.0);
    for (const auto& [way, light] : samples) {
        sum += light * weight(way);
    }
    return sum * (2.0 * pi * pi / (panorama_size.x * panorama_size.y));
}

}  // namespace

TEST_CASE_METHOD(Ball, "A white ball vanishes under an even sky, whatever it is made of", "[gl3]") {
    set_sky({.panorama = test::panorama_of({8, 4}, [](auto...) { return glm::vec3(0.5F); })});
    for (const float roughness : {0.0F, 0.2F, 0.4F, 0.6F, 0.8F, 1.0F}) {
        for (const float metallic : {0.0F, 0.5F, 1.0F}) {
            CAPTURE(roughness, metallic);
            CHECK(worst_error({.metallic = metallic, .roughness = roughness}, 0.5F) < 0.03F);
        }
        CHECK(worst_error({.roughness = roughness, .clear_coat = 1.0F}, 0.5F) < 0.03F);
    }
}

TEST_CASE_METHOD(Ball, "A white ball gives back all the light of lamps from all round", "[gl3]") {
    constexpr int count = 400;
    for (int index = 0; index < count; ++index) {
        const float height = 1.0F - 2.0F * (static_cast<float>(index) + 0.5F) / count;
        const glm::quat tilt = glm::angleAxis(std::asin(height), glm::vec3(1, 0, 0));
        scene.add_light({.kind = LightKind::directional, .intensity = 0.5F * 4.0F / count},
                        {.rotation = about_y(137.508F * static_cast<float>(index)) * tilt});
    }
    // Smoother lobes would pick out single lamps.
    for (const auto& [roughness, metallic] :
         {std::pair(0.6F, 1.0F), {0.8F, 1.0F}, {1.0F, 1.0F}, {1.0F, 0.5F}, {0.6F, 0.0F}}) {
        CAPTURE(roughness, metallic);
        CHECK(worst_error({.metallic = metallic, .roughness = roughness}, 0.5F) < 0.03F);
    }
}

TEST_CASE_METHOD(Ball, "A highlight has the shape that glTF specifies", "[gl3]") {
    const glm::vec3 to_sun = glm::normalize(glm::vec3(1, 1, 1));
    light(-to_sun, 0.008F);
    // So smooth a metal loses next to nothing between its facets.
    for_each_sample({.metallic = 1.0F, .roughness = 0.3F}, 4, 0.9F,
                    [&](const glm::vec3& normal, const glm::vec3& shown) {
                        const double expected =
                            0.008 * pi * gltf_lobe(normal, {0, 0, 1}, to_sun, 0.3);
                        CHECK(shown.g == Approx(expected).epsilon(0.05).margin(0.001));
                    });
}

TEST_CASE_METHOD(Ball, "A ball under a panorama matches brute-force integration", "[gl3]") {
    if (!is_hdr()) {
        return;
    }
    constexpr float intensity = 0.02F;
    set_sky({.panorama = test::panorama_of(panorama_size, landscape), .intensity = intensity});
    const auto relative_error = [&](const MaterialDesc& desc, const auto& reflected) {
        float error = 0.0F;
        float total = 0.0F;
        for_each_sample(desc, 16, 0.95F, [&](const glm::vec3& normal, const glm::vec3& shown) {
            const glm::vec3 expected = glm::min(intensity * glm::vec3(reflected(normal)), 1.0F);
            error += glm::distance(shown, expected);
            total += glm::length(expected);
        });
        return error / total;
    };
    const auto lambert = [](const glm::dvec3& normal) {
        return integral(
            [&](const glm::dvec3& way) { return std::max(glm::dot(normal, way), 0.0) / pi; });
    };
    CHECK(relative_error(matt, lambert) < 0.02F);
    // A filtered map has round lobes, where real ones are drawn out towards the rim. What a lobe
    // does not reflect comes out as diffuse light.
    for (const float roughness : {0.3F, 0.5F, 0.75F, 1.0F}) {
        CAPTURE(roughness);
        CHECK(relative_error({.metallic = 1.0F, .roughness = roughness},
                             [&](const glm::dvec3& normal) {
                                 const glm::dvec4 single = integral([&](const glm::dvec3& way) {
                                     return gltf_lobe(normal, {0, 0, 1}, way, roughness);
                                 });
                                 return single + lambert(normal) * (1.0 - single.a);
                             }) < 0.08F);
    }
}

TEST_CASE_METHOD(Ball, "A panorama is seen and mirrored where it says, and turns") {
    const Sky sky{.panorama =
                      test::panorama_of({64, 32}, [](glm::ivec2 /*pixel*/, const glm::vec3& way) {
                          return way * 0.4F + 0.5F;
                      })};
    camera = {.field_of_view = 0.1F};
    scene.set_visible(ball, false);
    set_sky(sky);
    for (const glm::vec3 way : {glm::vec3(1, 0, 0),
                                {-1, 0, 0},
                                {0, 0.8F, 0.6F},
                                {0.6F, -0.8F, 0},
                                {0, 0, -1},
                                {0, 0, 1}}) {
        camera.look_at(way);
        CHECK_NEAR(light_at(way), way * 0.4F + 0.5F, 0.03F);
    }
    Sky turned = sky;
    turned.rotation = glm::half_pi<float>();
    set_sky(turned);
    camera.look_at({0, 0, -1});
    CHECK_NEAR(light_at({0, 0, -1}), glm::vec3(0.9F, 0.5F, 0.5F), 0.03F);

    scene.set_visible(ball, true);
    camera.position = {0, 0, 100};
    if (has_shaders()) {
        scene.set_material_desc(material, {.metallic = 1.0F, .roughness = 0.0F});
        CHECK_NEAR(light_at({0, 0, 4}), glm::vec3(0.1F, 0.5F, 0.5F), 0.03F);
    }
    // The top of a matt ball gets two thirds of what changes with height, on every tier.
    scene.set_material_desc(material, matt);
    camera.position = {0, 100, 0};
    camera.rotation = downwards;
    CHECK_NEAR(light_at({0, 4, 0}), glm::vec3(0.5F, 0.5F + 0.4F * 2.0F / 3.0F, 0.5F), 0.03F);
}

TEST_CASE_METHOD(Ball, "The gradient lights the scene if asked, and its colours can change") {
    scene.set_material_desc(material, matt);
    set_sky({red, red, red});
    CHECK(color_at(0, 0) == black);
    for (const glm::vec3 color : {glm::vec3(0.5F, 0.1F, 0.0F), glm::vec3(0.0F, 0.2F, 0.6F)}) {
        set_sky({.zenith = color, .horizon = color, .ground = color, .lights_scene = true});
        CHECK_NEAR(light_at({0, 0, 4}), color, 0.02F);
    }
}

TEST_CASE_METHOD(Ball, "Pixels of a panorama that are not finite give no light") {
    set_sky(
        {.panorama = test::panorama_of({64, 32}, [](glm::ivec2 pixel, const glm::vec3& /*way*/) {
             return glm::vec3(pixel == glm::ivec2(48, 16)  ? NAN
                              : pixel == glm::ivec2(40, 9) ? INFINITY
                                                           : 0.5F);
         })});
    CHECK(worst_error(matt, 0.5F) < 0.03F);
    CHECK_ERROR(set_sky({.intensity = NAN}), invalid_argument, "intensity");
}

TEST_CASE_METHOD(Ball, "A black surface mirrors what Fresnel's equations say", "[gl3]") {
    light({0, -1, 0}, 0.0F, 1.0F);
    const auto head_on = [&](MaterialDesc desc) {
        desc.color = black;
        desc.roughness = 0.0F;
        scene.set_material_desc(material, desc);
        return light_at({0, 0, 4});
    };
    CHECK_NEAR(head_on({}), glm::vec3(0.04F), 0.003F);
    CHECK_NEAR(head_on({.ior = 2.42F}), glm::vec3(0.1724F), 0.006F);
    CHECK_NEAR(head_on({.specular = 0.5F, .specular_color = {1, 0.5F, 0}}),
               glm::vec3(0.02F, 0.01F, 0), 0.002F);
    CHECK_NEAR(head_on({.specular = 0.0F, .clear_coat = 0.5F}), glm::vec3(0.02F), 0.002F);
    CHECK_NEAR(head_on({.clear_coat = 1.0F}), glm::vec3(0.04F + 0.96F * 0.04F), 0.004F);
    const TextureSlot nothing{test::image_of({1, 1}, {0x00000000})};
    CHECK_NEAR(head_on({.specular_map = nothing, .clear_coat = 1.0F, .clear_coat_map = nothing}),
               glm::vec3(0.0F), 0.001F);
}

TEST_CASE("Blinn-Phong on gl3 is the picture that gl2 draws of a lit material", "[gl3]") {
    const auto picture_with = [](Shading shading, const mingl::DeviceOptions& device) {
        test::Studio studio(
            mingl::Window({.size = {128, 128}, .headless = true, .device = device}));
        const Node hero = studio.scene.add(Model(test::puppet()),
                                           {.position = {-3, -2, 0}, .rotation = about_y(30.0F)});
        studio.scene.add(sphere_mesh({1.5F}), studio.scene.add_material({}),
                         {.position = {4, 2, 0}, .parent = hero});
        studio.scene.set_material(hero,
                                  studio.scene.add_material({.color_map = right_half(0xFF8040FF),
                                                             .shading = shading,
                                                             .metallic = 0.3F,
                                                             .roughness = 0.4F}));
        studio.scene.add_light({.intensity = 9.0F}, {.position = {0, 2, 3}});
        studio.scene.animux(hero).play("Reach");
        studio.scene.update(0.1F);
        return studio.picture();
    };
    if (test::headless().device().caps().api == mingl::Api::gles) {
        return;
    }
    const test::Comparison old =
        test::compare(picture_with(Shading::blinn_phong, {}),
                      picture_with(Shading::lit, {.tier = mingl::Tier::gl2}));
    CHECK(old.covered > 2000);
    CHECK(old.mean_error <= 0.1);
}
