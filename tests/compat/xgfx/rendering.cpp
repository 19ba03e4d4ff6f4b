// The renderer, the overlay, fonts and panels. The picture is 32 pixels square.

#include <mingl/mingl.hpp>
#include <xcore/bytes.hpp>
#include <xcore/files/files.hpp>
#include <xgfx/font.hpp>
#include <xgfx/overlay.hpp>
#include <xgfx/panels.hpp>
#include <xgfx/renderer.hpp>
#include <xgfx/xgfx.hpp>

#include "../check.hpp"
#include "../pictures.hpp"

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

CASE(every_tier_draws_what_the_camera_sees) {
    for (const mingl::Tier tier : {mingl::Tier::fixed, mingl::Tier::gl2, mingl::Tier::gl3}) {
        Studio studio(tier);
        CHECK(looks_like(studio.show(), black));
        const xgfx::Node box = studio.add_box(unlit_paint(white));
        studio.add_box(unlit_paint(white), {99, 0, 0});
        studio.scene.set_tint(box, green);
        CHECK(looks_like(studio.show(), green));

        const xgfx::RenderStats expected{.objects_drawn = 1,
                                         .draw_calls = 1,
                                         .triangles = 12,
                                         .shadow_draw_calls = 0,
                                         .shadow_triangles = 0};
        const xgfx::RenderStats stats = studio.renderer.stats();
        CHECK(stats.objects_drawn == expected.objects_drawn);
        CHECK(stats.draw_calls >= expected.draw_calls && stats.triangles >= expected.triangles);
    }
}

CASE(lights_shine_down_their_negative_z) {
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

CASE(the_sun_casts_shadows) {
    Studio studio;
    studio.renderer = xgfx::Renderer(studio.window.device(),
                                     xgfx::RendererOptions{.lod_error = 0, .shadow_map_size = 256});
    xgfx::Renderer moved(std::move(studio.renderer));
    studio.renderer = std::move(moved);
    studio.renderer.set_options({.lod_error = 2, .shadow_map_size = 512});
    CHECK(studio.renderer.options().lod_error == 2.0F);

    studio.camera.far_plane = 10;
    studio.scene.set_environment(
        {.sun = {.direction = {-1, 0, -1}, .intensity = 1}, .ambient = {vec3(0), vec3(0)}});
    studio.add_box({});
    const xgfx::Node cloud = studio.add_box({}, {1.5F, 0, 2});
    CHECK(looks_like(studio.show(), black) && studio.renderer.stats().shadow_triangles > 0);
    studio.scene.set_casts_shadow(cloud, false);
    CHECK(looks_like(studio.show(), white));
}

CASE(a_view_has_layers_and_a_viewport) {
    Studio studio;
    studio.scene.set_layers(studio.add_box(unlit_paint(red)), 2);
    studio.add_box(unlit_paint(green), {0, 0, -2});
    CHECK(looks_like(studio.show({.layers = 1}), green));
    studio.renderer.draw(studio.scene, studio.camera,
                         xgfx::ViewOptions{.viewport = mingl::Rect{{0, 0}, {16, 16}},
                                           .device = &studio.window.device(),
                                           .target = {},
                                           .layers = 2,
                                           .clear = false,
                                           .transparency = xgfx::Transparency::sorted});
    const mingl::Image picture = studio.window.device().read_pixels();
    CHECK(looks_like(picture.pixel({8, 8}), red) && looks_like(picture.pixel({14, 14}), green));
}

CASE(what_is_behind_shows_through_blended_surfaces) {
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

CASE(a_ghost_shows_through_what_hides_it) {
    Studio studio;
    studio.add_box(unlit_paint(green));
    const xgfx::Node hero = studio.add_box(unlit_paint(red), {0, 0, -2});
    studio.scene.set_ghost(hero, blue);
    CHECK(looks_like(studio.show(), blue));
    studio.scene.set_ghost(hero, std::nullopt);
    CHECK(looks_like(studio.show(), green));
}

CASE(a_billboard_faces_the_camera) {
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

CASE(a_material_shows_a_dynamic_image) {
    Studio studio;
    const xgfx::DynamicImage paper = studio.scene.add_dynamic_image(image_of(red));
    xgfx::MaterialDesc desc = unlit_paint(white);
    desc.color_map.dynamic_image = paper;
    const xgfx::Material material = studio.scene.material(studio.add_box(desc));
    CHECK(looks_like(studio.show(), red));
    studio.scene.set_pixels(paper, {.size = {4, 4}}, pixels_of(blue, 16));
    CHECK(looks_like(studio.show(), blue));

    CHECK_THROWS(studio.scene.remove_dynamic_image(paper));
    studio.scene.set_material_desc(material, {});
    studio.scene.remove_dynamic_image(paper);
}

CASE(a_material_shows_a_view_target) {
    Studio studio;
    const xgfx::ViewTarget screen =
        studio.scene.add_view_target(xgfx::ViewTargetDesc{.size = {16, 16}, .samples = 1});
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
    CHECK_THROWS(studio.scene.remove_view_target(screen));
    studio.scene.remove_view_target(studio.scene.add_view_target());
}

CASE(a_surface_function_has_its_inputs_and_outputs) {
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
        studio.add_box(
            {.surface_function = xgfx::SurfaceFunction{.source = source,
                                                       .parameters = {{1, 1, 0, 1}},
                                                       .maps = {{image_of({0, 1, 1, 1})}}}});
        studio.scene.update(2);
        CHECK(looks_like(studio.show(), green));
    }
}

CASE(a_font_measures_in_pixels_to_an_em) {
    const xgfx::Font built_in;
    CHECK(built_in.has(U'B') && built_in.has(U'\u00F8') && built_in.measure("B", 20).x > 0);

    const xgfx::Font font(square_font());
    CHECK(font.has(U'A') && !font.has(U'B'));
    CHECK_CLOSE(font.line_height(20), 20.0F);
    CHECK_CLOSE(font.baseline(20), 16.0F);
    CHECK_CLOSE(font.measure("A\nAA", 20), vec2(28, 40));
    xcore::write_file(scratch("square.ttf"), square_font());
    CHECK(!xgfx::load_font(scratch("square.ttf")).has(U'B'));
    CHECK_FAILS(not_found, xgfx::load_font(scratch("gone.ttf")));
}

CASE(text_lies_on_the_far_side_of_its_anchor) {
    Studio studio;
    xgfx::Overlay overlay(studio.window.device());
    for (const auto& [anchor, side] : {std::pair{xgfx::Anchor::top_left, vec2(1, 1)},
                                       {xgfx::Anchor::top, {0, 1}},
                                       {xgfx::Anchor::top_right, {-1, 1}},
                                       {xgfx::Anchor::left, {1, 0}},
                                       {xgfx::Anchor::center, {0, 0}},
                                       {xgfx::Anchor::right, {-1, 0}},
                                       {xgfx::Anchor::bottom_left, {1, -1}},
                                       {xgfx::Anchor::bottom, {0, -1}},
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
    overlay.stats({}, 0.01F, {0, 0}, {.size = 10});
    CHECK(!studio.ink(overlay).empty());
}

CASE(an_overlay_draws_in_the_order_of_the_calls) {
    Studio studio;
    mingl::Device& device = studio.window.device();
    const mingl::Image image = image_of(white);
    const mingl::Texture texture(device, image);
    xgfx::Overlay overlay(device);
    xgfx::Overlay moved(std::move(overlay));
    overlay = std::move(moved);
    const auto tinted = [](const glm::vec4& tint) {
        return xgfx::OverlayImageOptions{
            .tint = tint, .uv_top_left = vec2(0), .uv_bottom_right = vec2(1), .sampler = {}};
    };
    overlay.quad({0, 0}, {32, 32}, red);
    overlay.image(image, {0, 0}, {4, 4});
    overlay.image(image, {4, 0}, {4, 4}, tinted(green));
    overlay.image(texture, {8, 0}, {4, 4});
    overlay.image(texture, {12, 0}, {4, 4}, tinted(blue));
    overlay.line({0, 10.5F}, {32, 10.5F}, red + green);
    overlay.line({0, 20}, {32, 20}, red + green, 8);
    CHECK(overlay.draw() > 0);
    CHECK(overlay.draw() == 0);

    const mingl::Image picture = device.read_pixels();
    CHECK(looks_like(picture.pixel({2, 2}), white) && looks_like(picture.pixel({6, 2}), green));
    CHECK(looks_like(picture.pixel({10, 2}), white) && looks_like(picture.pixel({14, 2}), blue));
    CHECK(looks_like(picture.pixel({9, 10}), red + green) &&
          looks_like(picture.pixel({9, 13}), red));
    CHECK(looks_like(picture.pixel({9, 22}), red + green));

    const mingl::RenderTarget target(device, {.size = {8, 8}});
    overlay.quad({0, 0}, {2, 2}, green);
    overlay.draw(xgfx::OverlayView{
        .camera = std::nullopt, .viewport = mingl::Rect{{3, 3}, {5, 5}}, .target = &target});
    CHECK(looks_like(middle_of(target.color().read_pixels()), green));
}

CASE(lines_in_the_world_go_where_the_camera_sees_them) {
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

    overlay.world_line(vec3(0), vec3(1));
    CHECK_THROWS(overlay.draw());
}

CASE(panels_divide_an_area) {
    CHECK(xgfx::Panels().all().size() == 1);
    xgfx::Panels panels(xgfx::PanelsOptions{.gap = 0, .min_size = 10, .collapsed_size = 4});
    xgfx::Panels moved(std::move(panels));
    panels = std::move(moved);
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
    CHECK(panels.share(second) == 0.5F && panels.panel_at({60, 9}) == second);
    panels.set_share(second, 0.25F);
    CHECK(panels.panel_at({60, 9}) == first);
    panels.set_collapsed(second, true);
    CHECK(panels.collapsed(second) && panels.rect(first).size.x == 96);
    panels.set_maximized(first);
    CHECK(panels.maximized() == first && panels.rect(first) == area);
}

CASE(the_mouse_drags_a_divider) {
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
