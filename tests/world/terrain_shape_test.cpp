// The shape that the ground is drawn in: morphing between levels, and displacement.

#include "world/terrains.hpp"
#include "xgfx/render/studio.hpp"

using namespace xgfx;

namespace {

constexpr int side = 64;

// Shows a height from -4 to 4 m in two bytes. `height` is GLSL.
std::string gauge_of(const std::string& height) {
    return R"(void edit_surface(Fragment fragment, inout Surface surface) {
        float steps = ()" +
           height + R"( + 4.0) / 8.0 * 100.0;
        vec3 stored = (vec3(floor(steps), fract(steps) * 100.0, 0.0) * 2.0 + 20.0) / 255.0;
        surface.color = vec4(pow((stored + 0.055) / 1.055, vec3(2.4)), 1.0);
    })";
}

// NaN where nothing is drawn.
float height_in(const mingl::Image& picture, glm::ivec2 pixel) {
    const glm::vec4 color = picture.pixel(pixel);
    const glm::vec4 digits = (color * 255.0F - 20.0F) / 2.0F;
    return color.a > 0.0F ? (std::round(digits.r) + digits.g / 100.0F) * 0.08F - 4.0F : NAN;
}

float largest_difference(const mingl::Image& first, const mingl::Image& second) {
    float largest = 0.0F;
    for (int index = 0; index < side * side; ++index) {
        const glm::ivec2 pixel(index % side, index / side);
        const float difference = std::abs(height_in(first, pixel) - height_in(second, pixel));
        largest = std::isnan(difference) ? INFINITY : std::max(largest, difference);
    }
    return largest;
}

int pixels_darker_than(const mingl::Image& picture, int channel, float limit) {
    int count = 0;
    for (int index = 0; index < picture.size().x * picture.size().y; ++index) {
        const glm::ivec2 pixel(index % picture.size().x, index / picture.size().x);
        count += picture.pixel(pixel)[channel] < limit ? 1 : 0;
    }
    return count;
}

// Its sides are no whole number of tiles, and one corner is level.
std::shared_ptr<xcore::HeightField> rough_field() {
    return test::field_of({31, 28}, [](float x, float z) {
        const float waves = 1.5F * std::sin(0.4F * x) * std::cos(0.5F * z);
        return x < 12 && z < 12 ? 0.0F : waves + 0.02F * x * std::sin(2.1F * x + 2.7F * z * z);
    });
}

// White, and along X half of it is at its highest and half at its lowest.
mingl::Image terraces() {
    std::vector<std::uint32_t> texels(32, 0xFFFFFF00);
    std::fill_n(texels.begin(), 16, 0xFFFFFFFF);
    return test::image_of({32, 1}, texels);
}

struct Gauge : test::Studio {
    Gauge() : Studio(test::headless({side, side})) {}

    void add_gauged(const Terrain& terrain,
                    const SurfaceFunction& function = {gauge_of("fragment.position.y")}) {
        scene.set_material(scene.add(terrain), scene.add_material({.shading = Shading::unlit,
                                                                   .surface_function = function}));
    }
    void look_down_from(const glm::vec3& eye) {
        camera = {.position = eye, .rotation = test::from_above({}, 1.0F).rotation};
    }
    [[nodiscard]] float height_at(const glm::vec3& point) {
        const glm::vec4 clip =
            camera.projection_matrix(1.0F) * (camera.view_matrix() * glm::vec4(point, 1.0F));
        return height_in(picture(), (glm::vec2(clip.x, -clip.y) / clip.w + 1.0F) * (side / 2.0F));
    }
    /// What a displacement of so many metres comes to on this driver.
    [[nodiscard]] Approx lifted(float metres) {
        return Approx(caps().has(mingl::Feature::tessellation) ? metres : 0.0F).margin(0.005);
    }
};

}  // namespace

TEST_CASE_METHOD(Gauge,
                 "The height drawn does not jump as the camera moves through a change of level",
                 "[gl3]") {
    // Wherever the camera is, the vertex function lays the ground out flat just below it, so that a
    // pixel always shows the same point. The normal carries the height.
    const Terrain terrain(rough_field(), {.tile_size = 4});
    add_gauged(terrain, {.source = gauge_of("fragment.normal.x / fragment.normal.y * 1000.0"),
                         .vertex_source = R"(void move_vertex(inout Vertex vertex) {
                             vertex.normal = vec3(vertex.position.y / 1000.0, 1.0, 0.0);
                             vec2 place = vertex.local_position.xz / vec2(29.9, 26.9) * 20.0 - 10.04;
                             vertex.position = u_eye + vec3(place.x, -10.0, place.y);
                         })",
                         .vertex_reach = 1000.0F});
    const auto tiles_from = [&](float height) {
        look_down_from({22.0F - 0.1F * height, height, 18});
        camera.field_of_view = glm::radians(90.0F);
        Camera wide = camera;  // It sees all tiles, and has as many pixels to the metre.
        wide.field_of_view = 2.0F * std::atan(20.0F);
        return terrain.tiles(wide, {20 * side, 20 * side}).size();
    };
    const auto picture_from = [&](float height) {
        static_cast<void>(tiles_from(height));
        return picture();
    };

    float height = 300.0F;
    REQUIRE(tiles_from(height) == 1);
    const mingl::Image coarsest = picture();
    mingl::Image last = coarsest;
    int switches = 0;
    float largest_jump = 0.0F;
    float largest_step = 0.0F;
    while (height > 3.0F) {
        float before = height;
        height *= 0.98F;
        if (const std::size_t tiles = tiles_from(before); tiles != tiles_from(height)) {
            float after = height;
            for (int halving = 0; halving < 10; ++halving) {
                const float middle = (before + after) / 2.0F;
                (tiles_from(middle) == tiles ? before : after) = middle;
            }
            largest_jump = std::max(largest_jump,
                                    largest_difference(picture_from(before), picture_from(after)));
            ++switches;
        }
        const mingl::Image next = picture_from(height);
        largest_step = std::max(largest_step, largest_difference(std::exchange(last, next), next));
    }
    const float whole_change = largest_difference(coarsest, last);
    CAPTURE(switches, whole_change, largest_jump, largest_step);
    CHECK(switches >= 10);
    CHECK(whole_change > 1.5F);
    CHECK(largest_jump < 0.003F);
    // A morph lasts while the distance falls by a fifth, which is eleven of these steps.
    CHECK(largest_step < whole_change / 6.0F);

    // Below the camera the ground has arrived at the field's own heights.
    for (int index = 0; index < 36; ++index) {
        const glm::ivec2 pixel(43 + index % 6, 40 + index / 6);
        const glm::vec2 point =
            ((glm::vec2(pixel) + 0.5F) / float{side} + 0.002F) * glm::vec2(29.9F, 26.9F);
        CHECK(height_in(last, pixel) ==
              Approx(terrain.height_field().height_at(point).value_or(NAN)).margin(0.005));
    }
}

TEST_CASE_METHOD(Gauge, "Morphing ground casts the shadow of the shape that it is drawn in",
                 "[gl3]") {
    // A ridge of 3 m that only the finest level has. Its shadow is twice as long as it is high.
    const auto field = test::field_of({9, 9}, [](float x, float z) {
        return x == 1.0F && std::abs(z - 2.0F) < 2.0F ? 3.0F : 0.0F;
    });
    const Terrain terrain(field, {.tile_size = 4});
    Scene gauged;
    gauged.set_material(
        gauged.add(terrain),
        gauged.add_material(
            {.shading = Shading::unlit, .surface_function = {gauge_of("fragment.position.y")}}));
    scene.add(terrain);
    scene.set_environment({.sun = {{2, -1, 0}, glm::vec3(1.0F), 2.0F, true},
                           .ambient = {glm::vec3(0.0F), glm::vec3(0.0F)}});
    // The ridge's top is in the middle of a pixel, and strays by 24 pixels without the finest
    // level.
    camera = test::from_above({4.0625F, 2}, 8.0F);
    float last_height = 0.0F;
    for (const float lod_error : {22.0F, 21.0F, 20.0F, 10.0F}) {
        renderer.set_options({.lod_error = lod_error});
        const float height = height_in(picture_of(gauged), {7, 32});
        CHECK(height > last_height + 0.3F);
        last_height = height;
        const mingl::Image lit = picture();
        int end = side - 2;
        while (end > 0 && lit.pixel({end, 32}).g > 0.5F) {
            --end;
        }
        CHECK(static_cast<float>(end + 1) / 8.0F == Approx(1.0F + 2.0F * height).margin(0.2));
    }
    CHECK(last_height == Approx(3.0).margin(0.005));
}

TEST_CASE_METHOD(Gauge, "Near ground is displaced by its layers' heights, and far ground is not",
                 "[shaders]") {
    Terrain terrain(
        test::level_field(129),
        {.layers = {{.color_map = terraces(), .repeat = 8.0F, .displacement = 0.6F},
                    {.color_map = test::image_of({1, 1}, {0xFFFFFFC0}), .displacement = 2.0F},
                    {}},
         .displacement_distance = 24.0F});
    add_gauged(terrain);
    look_down_from({68, 8, 64});
    CHECK(height_at({66, 0, 64}) == lifted(0.3F));
    CHECK(height_at({70, 0, 64}) == lifted(-0.3F));
    camera = test::from_above({68, 64}, 8.0F);
    CHECK(height_at({66, 0, 64}) == lifted(0.3F));
    camera.height = 25.0F;
    CHECK(height_at({66, 0, 64}) == lifted(0.0F));

    // An alpha of three quarters is a quarter of 2 m up.
    const float upper = (192.0F / 255.0F - 0.5F) * 2.0F;
    const auto cover = [&](std::size_t layer, float weight) {
        terrain.fill(layer, [weight](const glm::vec3& /*position*/, const glm::vec3& /*normal*/) {
            return weight;
        });
    };
    look_down_from({68, 8, 64});
    cover(1, 0.4F);
    CHECK(height_at({70, 0, 64}) == lifted(0.4F * upper - 0.6F * 0.3F));
    cover(1, 1.0F);
    CHECK(height_at({70, 0, 64}) == lifted(upper));
    look_down_from({68, 18, 64});
    CHECK(height_at({68, 0, 64}) == lifted(upper / 2.0F));
    look_down_from({68, 24, 64});
    CHECK(height_at({68, 0, 64}) == lifted(0.0F));
    look_down_from({68, 8, 64});
    cover(2, 1.0F);
    CHECK(height_at({70, 0, 64}) == lifted(0.0F));
}

TEST_CASE_METHOD(Gauge, "A triplanar layer displaces a slope along its normal", "[gl3]") {
    // The slope is 3 in 4, so half a metre along the normal is 0.625 m straight up.
    add_gauged(
        Terrain(test::field_of({17, 17}, [](float x, float /*z*/) { return 0.75F * (x - 8); }),
                {.layers = {{.color_map = test::image_of({1, 1}, {0xFFFFFFFF}),
                             .triplanar = true,
                             .displacement = 1.0F}}}));
    camera = test::from_above({7.9375F, 8}, 8.0F);
    CHECK(height_in(picture(), {32, 32}) == lifted(0.625F));
}

TEST_CASE_METHOD(Gauge,
                 "Displaced ground casts its shadow, and shows where flat ground is out of view",
                 "[gl3]") {
    if (!caps().has(mingl::Feature::tessellation)) {
        return;
    }
    scene.add(
        Terrain(test::level_field(17),
                {.layers = {{.color_map = terraces(), .repeat = 16.0F, .displacement = 2.0F}}}));
    scene.set_environment({.sun = {{2, -1, 0}, glm::vec3(1.0F), 2.0F, true},
                           .ambient = {glm::vec3(0.0F), glm::vec3(0.0F)},
                           .background = glm::vec4(0.0F)});
    // The terrace is 2 m high and ends between X = 7 and 8, so its shadow ends 4 m further on.
    camera = test::from_above({10, 8}, 8.0F);
    const mingl::Image seen = picture();
    const auto light_at = [&seen](float x) { return seen.pixel(glm::vec2(8.0F * (x - 6), 32)).g; };
    CHECK(light_at(6.5F) > 0.9F);
    CHECK(light_at(10.5F) < 0.1F);
    CHECK(light_at(12.5F) > 0.9F);

    camera = {.position = {12, 0.6F, 8}, .projection = Projection::orthographic, .height = 0.5F};
    camera.look_at({0, 0.6F, 8});
    CHECK(pixels_darker_than(picture(), 3, 0.5F) == 0);
}

// Mesa's software tessellator allocates for each draw, so this runs on a driver that draws nothing.
TEST_CASE_METHOD(Gauge, "A steady frame of displaced ground allocates nothing", "[.][noop]") {
    REQUIRE(caps().has(mingl::Feature::tessellation));
    scene.add(Terrain(rough_field(), {.layers = {{.color_map = terraces(), .displacement = 1.0F}},
                                      .tile_size = 4,
                                      .displacement_distance = 10.0F}));
    look_down_from({15, 8, 15});
    renderer.draw(scene, camera);
    CHECK(test::count_allocations([&] { renderer.draw(scene, camera); }) == 0);
}

TEST_CASE("Displaced ground has no crack, within it or where it meets the rest", "[gl3]") {
    test::Studio studio;
    test::Random random(1);
    std::vector<std::uint32_t> noise(std::size_t{32} * 32);
    for (std::uint32_t& texel : noise) {
        texel = 0xFFFFFF00U + static_cast<std::uint32_t>(random.below(256));
    }
    const mingl::Image map = test::image_of({32, 32}, noise);
    Terrain terrain(
        test::field_of({101, 101},
                       [](float x, float z) { return std::sin(0.5F * x) * std::cos(0.4F * z); }),
        {.layers = {{.color_map = map, .repeat = 9.0F, .displacement = 1.5F},
                    {.color_map = map, .repeat = 23.0F, .triplanar = true, .displacement = 1.0F}},
         .height_blend = 0.5F,
         .tile_size = 4,
         .displacement_distance = 9.0F});
    terrain.fill(1, {.lowest = 0.0F});
    // Mesa culls before it rounds to pixels, and so now and then drops a sliver that has a pixel.
    studio.scene.set_material(
        studio.scene.add(terrain),
        studio.scene.add_material({.shading = Shading::unlit, .double_sided = true}));
    for (int view = 0; view < 16; ++view) {
        const glm::vec3 eye = glm::vec3(50, 5, 50) + random.vector(-1, 1) * glm::vec3(8, 2, 8);
        studio.camera = {.position = eye, .field_of_view = view % 2 == 0 ? 2.2F : 1.0F};
        studio.camera.look_at(
            {eye.x + 0.5F + static_cast<float>(view % 2) * eye.y, 0, eye.z + 0.3F});
        REQUIRE(pixels_darker_than(studio.picture(), 3, 0.5F) == 0);
    }
}
