// The renderer, the overlay, fonts and panels. The picture is 32 pixels square.

#include <xcore/xcore.hpp>
#include <xgfx/xgfx.hpp>

#include "compat/check.hpp"
#include "compat/pictures.hpp"

#include <bit>
#include <cstdint>
#include <map>
#include <string>
#include <utility>
#include <vector>

using namespace compat;
using glm::vec2;
using glm::vec3;

namespace {

// A dark scene, seen down -Z from 5 m. The picture reaches from -2 to 2 m.
struct Studio {
    explicit Studio(mingl::Tier tier = mingl::Tier::gl3)
        : window({.size = {32, 32}, .headless = true, .device = {.tier = tier}}) {
        scene.set_environment(
            {.sun = {.intensity = 0}, .ambient = {vec3(0), vec3(0)}, .background = black});
    }

    xgfx::Node add_box(const xgfx::MaterialDesc& material, const vec3& position = vec3(0)) {
        return scene.add(xgfx::box_mesh(), scene.add_material(material), {position});
    }

    // The middle pixel.
    glm::vec4 show(const xgfx::ViewOptions& options = {}) {
        renderer.draw(scene, camera, options);
        return middle_of(window.device().read_pixels());
    }

    // The pixels that the overlay lights on a black picture are all within this.
    xcore::GridRect ink(xgfx::Overlay& overlay) {
        renderer.draw(scene, camera);
        overlay.draw({.camera = camera});
        const mingl::Image picture = window.device().read_pixels();
        xcore::GridRect lit;
        for (int index = 0; index < 32 * 32; ++index) {
            const glm::ivec2 pixel(index % 32, index / 32);
            if (glm::length(vec3(picture.pixel(pixel))) > 0.25F) {
                lit.add({pixel, pixel + 1});
            }
        }
        return lit;
    }

    mingl::Window window;
    xgfx::Renderer renderer{window.device()};
    xgfx::Scene scene;
    xgfx::Camera camera{
        .position = {0, 0, 5}, .projection = xgfx::Projection::orthographic, .height = 4};
};

xgfx::MaterialDesc unlit_paint(const glm::vec4& color,
                               xgfx::AlphaMode mode = xgfx::AlphaMode::opaque) {
    return {.color = color, .shading = xgfx::Shading::unlit, .alpha_mode = mode};
}

vec2 ink_center(const xcore::GridRect& rect) {
    return vec2(rect.lower + rect.upper) / 2.0F;
}

// A TrueType font with 1,000 units to an em. Its one letter, A, is a square that advances by 700.
xcore::Bytes square_font() {
    // Each table is a list of 16-bit numbers.
    const std::map<std::string, std::vector<int>> tables{
        {"cmap", {0, 1, 3, 1, 0, 12, 4, 32, 0, 4, 4, 1, 0, 'A', -1, 0, 'A', -1, 1 - 'A', 1, 0, 0}},
        {"glyf", {1, 0, 0, 500, 500, 3, 0, 0x0101, 0x0101, 0, 0, 500, 0, 0, 500, 0, -500, 0}},
        {"head", {1, 0, 1, 0, 0, 0, 0x5F0F, 0x3CF5, 0, 1000, 0, 0, 0, 0,
                  0, 0, 0, 0, 0, 0, 500,    500,    0, 8,    2, 0, 0}},
        {"hhea", {1, 0, 800, -200, 0, 700, 0, 200, 500, 1, 0, 0, 0, 0, 0, 0, 0, 2}},
        {"hmtx", {500, 0, 700, 0}},
        {"loca", {0, 0, 18}},
        {"maxp", {1, 0, 2, 4, 1, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0}}};
    xcore::ByteWriter file(std::endian::big);
    xcore::ByteWriter contents(std::endian::big);
    for (const int word : {1, 0, 7, 64, 2, 48}) {
        file.write(static_cast<std::uint16_t>(word));
    }
    for (const auto& [tag, words] : tables) {
        file.write_bytes(xcore::bytes_of(tag));
        file.write(std::uint32_t{0});
        file.write(static_cast<std::uint32_t>(12 + 16 * tables.size() + contents.bytes().size()));
        file.write(static_cast<std::uint32_t>(2 * words.size()));
        for (const int word : words) {
            contents.write(static_cast<std::uint16_t>(word));
        }
        contents.pad_to(4);
    }
    file.write_bytes(contents.bytes());
    return file.bytes();
}

}  // namespace

TEST_CASE("Every tier draws what the camera sees") {
    for (const mingl::Tier tier : {mingl::Tier::fixed, mingl::Tier::gl2, mingl::Tier::gl3}) {
        Studio studio(tier);
        CHECK(looks_like(studio.show(), black));
        const xgfx::Node box = studio.add_box(unlit_paint(white));
        studio.add_box(unlit_paint(white), {99, 0, 0});
        studio.scene.set_tint(box, green);
        CHECK(looks_like(studio.show(), green));

        const auto stats = studio.renderer.stats();
        CHECK((stats.objects_drawn == 1 && stats.draw_calls >= 1 && stats.triangles >= 12));
    }
}

TEST_CASE("A scene and a model are prepared in steps") {
    Studio studio;
    studio.add_box(unlit_paint(green));
    const xgfx::Model model(
        {.nodes = {{.mesh = 0}}, .meshes = {{{xgfx::box_mesh().tiles().front()}}}});
    int steps = 0;
    while (steps < 100 &&
           std::min(studio.renderer.prepare(studio.scene, xgfx::Camera()),
                    studio.renderer.prepare(model, studio.scene, xgfx::Camera())) < 1.0F) {
        ++steps;
    }
    CHECK(steps < 100);
    CHECK(looks_like(studio.show(), green));
}

TEST_CASE("What a wall hides is left out, unless occlusion culling is off") {
    Studio studio;
    studio.add_box(unlit_paint(white));
    studio.scene.set_scale(studio.add_box(unlit_paint(green), {0, 0, -2}), glm::vec3(0.2F));
    CHECK(looks_like(studio.show(), white));
    CHECK(studio.renderer.stats().objects_occluded == 1);

    studio.renderer.set_options({.occlusion_culling = false});
    CHECK(looks_like(studio.show(), white));
    CHECK(studio.renderer.stats().objects_occluded == 0);
}

TEST_CASE("Lights shine down their -Z") {
    Studio studio;
    studio.add_box({});
    CHECK(looks_like(studio.show(), black));
    for (const xgfx::LightKind kind :
         {xgfx::LightKind::point, xgfx::LightKind::spot, xgfx::LightKind::directional}) {
        const xgfx::Node lamp = studio.scene.add_light({kind, {1, 0, 0}}, {{0, 0, 1.5F}});
        CHECK(looks_like(studio.show(), red));
        studio.scene.remove(lamp);
    }
}

TEST_CASE("The sun casts shadows") {
    Studio studio;
    studio.renderer.set_options({.shadow_map_size = 512});

    studio.camera.far_plane = 10;
    studio.scene.set_environment(
        {.sun = {.direction = {-1, 0, -1}, .intensity = 1}, .ambient = {vec3(0), vec3(0)}});
    studio.add_box({});
    const xgfx::Node cloud = studio.add_box({}, {1.5F, 0, 2});
    CHECK((looks_like(studio.show(), black) && studio.renderer.stats().shadow_triangles > 0));
    studio.scene.set_casts_shadow(cloud, false);
    CHECK(looks_like(studio.show(), white));
}

TEST_CASE("A view has layers and a viewport") {
    Studio studio;
    studio.scene.set_layers(studio.add_box(unlit_paint(red)), 2);
    studio.add_box(unlit_paint(green), {0, 0, -2});
    CHECK(looks_like(studio.show({.layers = 1}), green));
    studio.renderer.draw(studio.scene, studio.camera,
                         {.viewport = mingl::Rect{{0, 0}, {16, 16}},
                          .device = &studio.window.device(),
                          .layers = 2,
                          .clear = false});
    const mingl::Image picture = studio.window.device().read_pixels();
    CHECK((looks_like(picture.pixel({8, 8}), red) && looks_like(picture.pixel({14, 14}), green)));
}

TEST_CASE("What is behind shows through blended surfaces") {
    Studio studio;
    studio.add_box(unlit_paint(green), {0, 0, -2});
    const xgfx::Node glass =
        studio.add_box(unlit_paint({1, 0, 0, 0.5F}, xgfx::AlphaMode::additive));
    CHECK(looks_like(studio.show(), red + green));
    for (const auto& [transparency, overlap] :
         {std::pair{xgfx::Transparency::sorted, xgfx::SelfOverlap::sorted},
          {xgfx::Transparency::unsorted, xgfx::SelfOverlap::nearest},
          {xgfx::Transparency::order_independent, xgfx::SelfOverlap::unsorted}}) {
        xgfx::MaterialDesc desc = unlit_paint({0, 0, 1, 0.5F}, xgfx::AlphaMode::blended);
        desc.self_overlap = overlap;
        studio.scene.set_material_desc(studio.scene.material(glass), desc);
        CHECK(looks_like(studio.show({.transparency = transparency}), blue + green));
    }
}

TEST_CASE("A ghost shows through what hides it") {
    Studio studio;
    studio.add_box(unlit_paint(green));
    const xgfx::Node hero = studio.add_box(unlit_paint(red), {0, 0, -2});
    studio.scene.set_ghost(hero, blue);
    CHECK(looks_like(studio.show(), blue));
    studio.scene.set_ghost(hero, std::nullopt);
    CHECK(looks_like(studio.show(), green));
}

TEST_CASE("A billboard faces the camera") {
    Studio studio;
    const xgfx::Material material = studio.scene.add_material(unlit_paint(white));
    const xgfx::Tile card{.positions = {{-1, -1, 0}, {1, -1, 0}, {0, 1, 0}}};
    for (const auto& [billboard, color] : {std::pair{xgfx::Billboard::off, black},
                                           {xgfx::Billboard::full, white},
                                           {xgfx::Billboard::upright, white}}) {
        const xgfx::Mesh mesh({.tiles = {card}, .billboard = billboard});
        const xgfx::Node node = studio.scene.add(mesh, material, {.rotation = turn_about_y(pi)});
        CHECK(looks_like(studio.show(), color));
        studio.scene.remove(node);
    }
}

TEST_CASE("A material shows a dynamic image") {
    Studio studio;
    const xgfx::DynamicImage paper = studio.scene.add_dynamic_image(image_of(red));
    xgfx::MaterialDesc desc = unlit_paint(white);
    desc.color_map.dynamic_image = paper;
    studio.add_box(desc);
    CHECK(looks_like(studio.show(), red));
    studio.scene.set_pixels(paper, {.size = {4, 4}}, pixels_of(blue, 16));
    CHECK(looks_like(studio.show(), blue));
}

TEST_CASE("A material shows a view target") {
    Studio studio;
    const xgfx::ViewTarget screen = studio.scene.add_view_target({.size = {16, 16}});
    const xgfx::Node subject = studio.add_box(unlit_paint(green));
    studio.renderer.draw(studio.scene, studio.camera, {.target = screen});
    const mingl::RenderTarget& pixels = studio.renderer.render_target(studio.scene, screen);
    CHECK(pixels.size() == glm::ivec2(16));
    CHECK(looks_like(middle_of(pixels.color().read_pixels()), green));

    xgfx::MaterialDesc desc = unlit_paint(white);
    desc.color_map.view_target = screen;
    studio.scene.set_material(subject, studio.scene.add_material(desc));
    studio.scene.set_scale(subject, vec3(4));
    CHECK(looks_like(studio.show(), green));
}

TEST_CASE("A surface function has its inputs and outputs") {
    constexpr const char* source = R"(
        void edit_surface(Fragment fragment, inout Surface surface) {
            bool placed = fragment.position.z > 0.4 && fragment.time > 1.5;
            bool facing = dot(fragment.normal, fragment.to_eye) > 0.9 && surface.normal.z > 0.9;
            bool matt = surface.metallic < 0.1 && surface.roughness * surface.occlusion > 0.9;
            vec4 paint = u_parameters[0] * texture(u_map0, fragment.uv0 + fragment.uv1);
            if (placed && facing && matt) {
                surface.emissive = paint.rgb * surface.color.rgb + u_parameters[15].rgb;
            }
        })";
    for (const mingl::Tier tier : {mingl::Tier::gl2, mingl::Tier::gl3}) {
        Studio studio(tier);
        studio.add_box({.surface_function = {.source = source,
                                             .parameters = {{1, 1, 0, 1}},
                                             .maps = {{image_of({0, 1, 1, 1})}}}});
        studio.scene.update(2);
        CHECK(looks_like(studio.show(), green));
    }
}

TEST_CASE("A font measures in pixels to an em") {
    const test::TempFolder folder;
    const xgfx::Font built_in;
    CHECK(built_in.measure("B\u00F8", 20).x > built_in.measure("B", 20).x);

    xcore::write_file(folder.path() / "square.ttf", square_font());
    CHECK_CLOSE(xgfx::load_font(folder.path() / "square.ttf").measure("A\nAA", 20), vec2(28, 40));
    CHECK_REFUSED(xgfx::load_font(folder.path() / "gone.ttf"));
}

TEST_CASE("Text lies on the far side of its anchor") {
    Studio studio;
    xgfx::Overlay overlay(studio.window.device());
    for (const auto& [anchor, side] : {std::pair{xgfx::Anchor::top_left, vec2(1, 1)},
                                       {xgfx::Anchor::center, {0, 0}},
                                       {xgfx::Anchor::bottom_right, {-1, -1}}}) {
        const xgfx::TextOptions options{.size = 16,
                                        .color = white,
                                        .anchor = anchor,
                                        .shadow = black,
                                        .font = xgfx::Font(square_font())};
        overlay.text("A", {16, 16}, options);
        // The square's centre is 1.6 pixels left of its cell's, and 0.8 below.
        CHECK_CLOSE(ink_center(studio.ink(overlay)), vec2(14.4F, 16.8F) + side * vec2(5.6F, 8),
                    2.0F);
    }
    overlay.text("Hi", {0, 0});
    CHECK(!studio.ink(overlay).empty());
    overlay.stats(studio.renderer.stats(), 0.01F, {0, 0});
    CHECK(!studio.ink(overlay).empty());
}

TEST_CASE("An overlay draws in the order of the calls") {
    Studio studio;
    mingl::Device& device = studio.window.device();
    const mingl::Image image = image_of(white);
    const mingl::Texture texture(device, image);
    xgfx::Overlay overlay(device);
    overlay.quad({0, 0}, {32, 32}, red);
    overlay.image(image, {0, 0}, {4, 4});
    overlay.image(image, {4, 0}, {4, 4}, {.tint = green});
    overlay.image(texture, {8, 0}, {4, 4});
    overlay.image(texture, {12, 0}, {4, 4}, {.tint = blue});
    overlay.line({0, 10.5F}, {32, 10.5F}, red + green);
    overlay.line({0, 20}, {32, 20}, red + green, 8);
    overlay.draw();

    const mingl::Image picture = device.read_pixels();
    CHECK((looks_like(picture.pixel({2, 2}), white) && looks_like(picture.pixel({6, 2}), green)));
    CHECK((looks_like(picture.pixel({10, 2}), white) && looks_like(picture.pixel({14, 2}), blue)));
    CHECK((looks_like(picture.pixel({9, 10}), red + green) &&
           looks_like(picture.pixel({9, 13}), red)));
    CHECK(looks_like(picture.pixel({9, 22}), red + green));

    const mingl::RenderTarget target(device, {.size = {8, 8}});
    overlay.quad({0, 0}, {2, 2}, green);
    overlay.draw({.viewport = mingl::Rect{{3, 3}, {5, 5}}, .target = &target});
    CHECK(looks_like(middle_of(target.color().read_pixels()), green));
}

TEST_CASE("Lines in the world go where the camera sees them") {
    Studio studio;
    xgfx::Overlay overlay(studio.window.device());
    const auto is_about = [&](vec2 pixel) {
        return is_close(ink_center(studio.ink(overlay)), pixel, 2.0F);
    };
    const xgfx::WorldLineOptions bold{.color = white, .width = 2, .depth_test = false};
    const xcore::Affine to_the_left = xcore::to_affine(xcore::Transform{{-1, 0, 0}});
    overlay.world_line(vec3(0), {1, 1, 0});
    CHECK(is_about({20, 12}));
    overlay.world_line(vec3(0), {-1, -1, 0}, bold);
    CHECK(is_about({12, 20}));
    overlay.world_box({vec3(0), vec3(1)});
    CHECK(is_about({20, 12}));
    overlay.world_box({vec3(0), vec3(1)}, bold, to_the_left);
    CHECK(is_about({12, 12}));
    overlay.world_axes({});
    CHECK(is_about({20, 12}));
    overlay.world_axes(to_the_left, 1.5F, bold);
    CHECK(is_about({14, 10}));
}

TEST_CASE("Panels divide an area") {
    xgfx::Panels panels({.gap = 0, .min_size = 10, .collapsed_size = 4});
    const mingl::Rect area{{0, 0}, {100, 100}};
    panels.set_area(area);
    const xgfx::Panel first = panels.all()[0];
    for (const auto& [side, rect] : {std::pair{xgfx::Side::left, mingl::Rect{{0, 0}, {25, 100}}},
                                     {xgfx::Side::right, {{75, 0}, {25, 100}}},
                                     {xgfx::Side::top, {{0, 0}, {100, 25}}},
                                     {xgfx::Side::bottom, {{0, 75}, {100, 25}}}}) {
        const xgfx::Panel added = panels.split(first, side, 0.25F);
        CHECK(panels.rect(added) == rect);
        panels.remove(added);
    }

    const xgfx::Panel second = panels.split(first, xgfx::Side::right);
    CHECK(panels.panel_at({60, 9}) == second);
    panels.set_share(second, 0.25F);
    CHECK(panels.panel_at({60, 9}) == first);
    panels.set_collapsed(second, true);
    CHECK(panels.rect(first).size.x == 96);
    panels.set_maximized(first);
    CHECK(panels.rect(first) == area);
}

TEST_CASE("The mouse drags a divider") {
    xgfx::Panels panels({.gap = 4, .min_size = 0});
    panels.set_area({.size = {100, 100}});
    const xgfx::Panel left = panels.split(panels.all()[0], xgfx::Side::left);
    mingl::Input input;
    input.send_cursor({50, 50});
    CHECK(!panels.drag(input));
    input.send_button(mingl::MouseButton::left, true);
    CHECK(panels.drag(input));
    input.begin_frame();
    input.send_cursor({25, 50});
    CHECK(panels.drag(input));
    CHECK_CLOSE(panels.share(left), 0.25F, 0.03F);
}
