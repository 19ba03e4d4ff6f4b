#include "xgfx/render/paints.hpp"

using namespace xgfx;
using namespace test::paints;
using test::encoded;
using test::Studio;

namespace {

struct Lamp {
    LightDesc desc;
    glm::vec3 position;
    glm::quat rotation = xcore::no_rotation;
};

// The formula of docs/lighting.md, on a white surface.
glm::vec3 light_on(const glm::vec3& point, const glm::vec3& normal, const Lamp& lamp) {
    const LightDesc& desc = lamp.desc;
    const glm::vec3 backward = lamp.rotation * glm::vec3(0, 0, 1);
    if (desc.kind == LightKind::directional) {
        return desc.color * desc.intensity * std::max(glm::dot(normal, backward), 0.0F);
    }
    const float distance = glm::distance(lamp.position, point);
    const glm::vec3 way = (lamp.position - point) / distance;
    float fade = std::max(1.0F - std::pow(distance / desc.range, 4.0F), 0.0F);
    if (desc.kind == LightKind::spot) {
        const float edge = std::cos(desc.outer_angle);
        fade *= std::clamp((glm::dot(way, backward) - edge) / (std::cos(desc.inner_angle) - edge),
                           0.0F, 1.0F);
    }
    return desc.color * desc.intensity * fade * fade * std::max(glm::dot(normal, way), 0.0F) /
           (distance * distance);
}

// A white wall at Z = 0, with no light but its lamps.
struct Cellar : Studio {
    Cellar() { light({0, 0, -1}, 0.0F); }

    Node add(const Lamp& lamp) {
        lamps.push_back(lamp);
        return scene.add_light(lamp.desc, {lamp.position, lamp.rotation});
    }

    /// The most that a pixel strays from the formula. The wall must fill the picture.
    [[nodiscard]] float worst_error() {
        const mingl::Image seen = picture();
        float worst = 0.0F;
        for_each_pixel(seen, [&](glm::ivec2 pixel) {
            if ((pixel.x + 2 * pixel.y) % 5 != 0) {
                return;
            }
            const xcore::Ray ray = camera.ray(glm::vec2(pixel) + 0.5F, seen.size());
            const glm::vec3 point = ray.at(-ray.origin.z / ray.direction.z);
            glm::vec3 sum(0.0F);
            for (const Lamp& lamp : lamps) {
                sum += light_on(point, {0, 0, 1}, lamp);
            }
            worst = std::max(worst, glm::distance(seen.pixel(pixel), encoded(glm::min(sum, 1.0F))));
        });
        return worst;
    }

    Node wall = add_card({}, {.scale = glm::vec3(32.0F)}, fine_card(64));
    std::vector<Lamp> lamps;
};

// Of the light on the floor, the share that leaves it again. An eye just above a floor without end
// sees it from every direction, and five square pictures take in all of those.
double reflected_share(Studio& studio, float cosine) {
    const float dimming = 0.06F / cosine;  // Keeps the highlights below white.
    studio.light({std::sqrt(1.0F - cosine * cosine), -cosine, 0}, dimming);
    double sum = 0.0;
    for (const glm::quat& rotation :
         {downwards, about_y(0), about_y(90), about_y(180), about_y(270)}) {
        studio.camera = {
            .position = {0, 1, 0}, .rotation = rotation, .field_of_view = glm::half_pi<float>()};
        const mingl::Image seen = studio.picture();
        const float step = 2.0F / static_cast<float>(seen.size().x);
        for_each_pixel(seen, [&](glm::ivec2 pixel) {
            const glm::vec2 across = (glm::vec2(pixel) + 0.5F) * step - 1.0F;
            const glm::vec3 way = glm::normalize(glm::vec3(across.x, -across.y, -1.0F));
            const float solid_angle = step * step * -way.z * way.z * way.z;
            sum += mingl::srgb_to_linear(seen.pixel(pixel).r) *
                   std::max(-(rotation * way).y, 0.0F) * solid_angle;
        });
    }
    return sum / (glm::pi<double>() * dimming * cosine);
}

}  // namespace

TEST_CASE_METHOD(Cellar, "Point, spot and directional lights follow their formula at every pixel",
                 "[shaders]") {
    add({{.color = {1, 0.5F, 0.2F}, .range = 3.0F}, {-2, 1, 1}});
    CHECK(worst_error() <= rounding);
    add({{.kind = LightKind::spot, .color = {0, 1, 1}, .intensity = 6.0F},
         {2, -1, 3},
         about_y(20)});
    CHECK(worst_error() <= rounding);
    add({{.kind = LightKind::directional, .intensity = 0.2F}, {100, 0, -100}, about_y(60)});
    CHECK(worst_error() <= rounding);
}

TEST_CASE_METHOD(Cellar,
                 "As many lights as the tier takes, up to 256, reach every pixel that they should",
                 "[shaders]") {
    const int count = caps().tier == mingl::Tier::gl3 ? 256 : 4;
    const float spread = count > 4 ? 7.0F : 1.0F;
    test::Random random(1);
    for (int index = 0; index < count; ++index) {
        add({{.kind = index % 4 == 0 ? LightKind::spot : LightKind::point,
              .color = random.vector(0.0F, 1.0F),
              .intensity = 0.15F,
              .range = random.between(0.8F, 3.0F)},
             {random.between(-spread, spread), random.between(-spread, spread),
              random.between(0.5F, 1.2F)},
             about_y(random.between(-50, 50))});
    }
    CHECK(worst_error() <= rounding);
    // Slanted, and from among the lights, so that some are beside and behind the eye.
    for (const glm::vec3& eye : {glm::vec3(6, -5, 9), glm::vec3(-0.6F, 0.4F, 0.9F)}) {
        camera = {.position = eye};
        camera.look_at(glm::vec3(0.0F));
        CHECK(worst_error() <= rounding);
    }
}

TEST_CASE_METHOD(Studio, "Of many lights each instance gets those near it, on every tier") {
    light({0, 0, -1}, 0.0F);
    const Mesh mesh({{fine_card(2)}});
    const Material material = scene.add_material({});
    const std::array colors{red, green, blue};
    const auto place_of = [](int index) {
        return glm::vec3(glm::ivec3(index % 4, index / 4, 0) * 2 - glm::ivec3(3, 3, 0));
    };
    for (int index = 0; index < 16; ++index) {
        scene.add(mesh, material, {.position = place_of(index), .scale = glm::vec3(0.4F)});
        scene.add_light({.color = colors.at(index % 3), .intensity = 0.2F, .range = 1.2F},
                        {.position = place_of(index) + glm::vec3(0, 0, 0.6F)});
    }
    const float expected =
        light_on({}, {0, 0, 1}, {{.intensity = 0.2F, .range = 1.2F}, {0, 0, 0.6F}}).r;
    for (int index = 0; index < 16; ++index) {
        // The fixed tier has a straight line for the sRGB curve, which is this much too high there.
        CHECK_NEAR(color_of(place_of(index)), encoded(glm::vec3(colors.at(index % 3)) * expected),
                   has_shaders() ? rounding : 0.14F);
    }
}

TEST_CASE_METHOD(Cellar, "A light goes, turns and hides with its node, and ends with it") {
    const Node holder = scene.add_empty({.position = {-2, 0, 2}});
    const Node lamp = scene.add_light({.kind = LightKind::spot, .color = red, .intensity = 3.0F},
                                      {.parent = holder});
    CHECK(color_at(-2, 0).r > 0.7F);
    CHECK(color_at(2, 0) == black);
    scene.set_rotation(holder, about_y(-63));
    CHECK(color_at(-2, 0) == black);
    CHECK(color_at(2, 0).r > 0.1F);
    scene.set_light(lamp, {.kind = LightKind::directional, .color = green, .intensity = 0.5F});
    scene.set_rotation(holder, about_y(glm::degrees(std::acos(0.75F))));
    CHECK_NEAR(color_at(3, 3), encoded({0, 0.375F, 0}), rounding);
    scene.set_visible(holder, false);
    CHECK(color_at(3, 3) == black);
    scene.set_visible(holder, true);
    scene.remove(lamp);
    scene.add_empty();
    CHECK(color_at(3, 3) == black);
}

TEST_CASE("A white surface reflects no more light than it gets, and nearly all from above",
          "[shaders]") {
    Studio studio(test::headless({48, 48}));
    const Material material = studio.scene.add_material({});
    studio.scene.add(plane_mesh(glm::vec2(400.0F)), material);
    constexpr double eight_bits = 0.015;  // Half a step of the dimmed picture.
    for (const float metallic : {0.0F, 1.0F}) {
        for (const float roughness : {0.4F, 0.7F, 1.0F}) {
            CAPTURE(metallic, roughness);
            studio.scene.set_material_desc(material,
                                           {.metallic = metallic, .roughness = roughness});
            const double from_above = reflected_share(studio, 1.0F);
            CHECK(from_above <= 1.0 + eight_bits);
            CHECK(from_above >= 0.9);
            CHECK(reflected_share(studio, 0.6F) <= 1.0 + eight_bits);
            CHECK(reflected_share(studio, 0.2F) <= 1.0 + eight_bits);
        }
    }
}

TEST_CASE_METHOD(Studio, "In even light no white ball is brighter than its surroundings",
                 "[shaders]") {
    light({0, 0, -1}, 0.0F, 0.5F);
    const Material material = scene.add_material({});
    scene.add(sphere_mesh({.radius = 3.9F}), material);
    for (const glm::vec2 finish : {glm::vec2(0, 0), {0, 0.5F}, {0.5F, 0.3F}, {1, 0}, {1, 1}}) {
        scene.set_material_desc(material, {.metallic = finish.x, .roughness = finish.y});
        const mingl::Image seen = picture();
        float brightest = 0.0F;
        for_each_pixel(
            seen, [&](glm::ivec2 pixel) { brightest = std::max(brightest, seen.pixel(pixel).r); });
        CHECK(brightest <= grey(0.5F).r + 1.0F / 255.0F);
        CHECK_NEAR(seen.pixel({64, 64}), grey(0.5F), rounding);
    }
}

TEST_CASE_METHOD(Studio,
                 "A highlight is where the normal is halfway to the sun, and a metal colours it") {
    light(about_y(60) * glm::vec3(0, 0, -1), 1.0F);
    const Material material = scene.add_material({.color = {0, 0, 0.1F, 1}, .roughness = 0.4F});
    scene.add(sphere_mesh({.radius = 3.0F, .segments = 48, .rings = 24}), material);
    const float halfway = color_at(1.5F, 0).r;
    CHECK(halfway > 0.4F);
    for (const glm::vec2 beside : {glm::vec2(1, 0), {2, 0}, {1.5F, 0.5F}, {1.5F, -0.5F}}) {
        CHECK(color_at(beside.x, beside.y).r < 0.8F * halfway);
    }
    scene.set_material_desc(material,
                            {.color = {0, 0, 0.1F, 1}, .metallic = 1.0F, .roughness = 0.4F});
    CHECK_NEAR(color_at(1.5F, 0), blue, 0.1F);
}

TEST_CASE("A lamp that is too bright to show stays orange on the fixed tier") {
    Studio studio(mingl::Window({.size = {128, 128},
                                 .headless = true,
                                 .device = {.tier = mingl::Tier::fixed, .api = mingl::Api::gl}}));
    studio.light({0, 0, -1}, 0.0F, 0.05F);
    studio.add_card({.color_map = {test::image_of({1, 1}, {0xA0A8A0FF})}},
                    {.scale = glm::vec3(4.0F)}, fine_card(32));
    const Node lamp = studio.scene.add_light(
        {.color = {1.0F, 0.35F, 0.08F}, .intensity = 30.0F, .range = 8.0F}, {{0, 0, 1}});
    for (const float x : {0.0F, 0.5F, 1.0F, 2.0F}) {
        const glm::vec4 color = studio.color_at(x, 0);
        CAPTURE(x, color.r, color.g, color.b);
        CHECK(color.r > 0.35F);
        CHECK(color.g < 0.87F * color.r);
        CHECK(color.b < 0.7F * color.g);
    }
    // A red one takes nothing from the other channels.
    studio.scene.set_light(lamp, {.intensity = 0.0F});
    const float unlit_green = studio.color_at(0, 0).g;
    studio.scene.set_light(lamp, {.color = {1, 0, 0}, .intensity = 30.0F, .range = 8.0F});
    CHECK(studio.color_at(0, 0).g == unlit_green);
    // A white one has no hue to lose, and keeps all its light.
    studio.scene.set_light(lamp, {.intensity = 30.0F, .range = 8.0F});
    CHECK(studio.color_at(2, 0).r > 0.6F);
}
