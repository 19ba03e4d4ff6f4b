// Buffers, programs, textures and passes. The picture is 16 pixels square.

#include <mingl/buffer.hpp>
#include <mingl/fixed_function.hpp>
#include <mingl/image_processing.hpp>
#include <mingl/mesh.hpp>
#include <mingl/pass.hpp>
#include <mingl/program.hpp>
#include <mingl/rect.hpp>
#include <mingl/render_state.hpp>
#include <mingl/render_target.hpp>
#include <mingl/sampler.hpp>
#include <mingl/texture.hpp>
#include <mingl/uniform.hpp>
#include <mingl/vertex_format.hpp>
#include <mingl/window.hpp>
#include <xcore/bytes.hpp>
#include <xcore/files/files.hpp>

#include "../check.hpp"
#include "../pictures.hpp"

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

using namespace compat;
using glm::vec4;
using mingl::Attribute;
using mingl::Scalar;
using namespace std::string_view_literals;

namespace {

// One counter-clockwise triangle that covers the picture.
constexpr std::array<glm::vec2, 3> cover{{{-1, -1}, {3, -1}, {-1, 3}}};

constexpr const char* plain_vertex_shader = R"(
in vec2 a_position;
void main() { gl_Position = vec4(a_position, 0.0, 1.0); })";

// Paints with the attribute that INPUT is defined as.
constexpr const char* painting_vertex_shader = R"(
in vec2 a_position;
in vec4 INPUT;
out vec4 v_color;
void main() {
    v_color = INPUT;
    gl_Position = vec4(a_position, 0.0, 1.0);
})";

constexpr const char* painting_fragment_shader = R"(
in vec4 v_color;
out vec4 o_color;
void main() { o_color = v_color; })";

struct Canvas {
    explicit Canvas(mingl::Tier tier = mingl::Tier::gl3)
        : window({.size = {16, 16}, .headless = true, .device = {.tier = tier}}) {
        vertices.load(xcore::bytes_of(cover));
    }

    // `color` is an expression, which may use what `declarations` declares.
    mingl::Program program(const std::string& declarations, const std::string& color) {
        const std::string main = "\nout vec4 o_color;\nvoid main() { o_color = " + color + "; }";
        return {device, {.vertex = {plain_vertex_shader}, .fragment = {declarations + main}}};
    }

    mingl::Program painting_with(const std::string& input) {
        return {device, {{painting_vertex_shader}, {painting_fragment_shader}, {"INPUT " + input}}};
    }

    // The middle pixel, after the triangle has been drawn over black.
    template <typename Shading>
    vec4 show(const Shading& shading, const mingl::DrawOptions& options = {}) {
        mingl::Pass(device).draw(shading, mesh, options);
        return middle_of(device.read_pixels());
    }

    mingl::Window window;
    mingl::Device& device = window.device();
    mingl::VertexBuffer vertices{device};
    mingl::VertexStream corners{.buffer = &vertices, .format = {{Attribute::position, 2}}};
    mingl::Mesh mesh{device, {.streams = {corners}}};
};

template <typename Object>
void move_there_and_back(Object& object) {
    Object moved(std::move(object));
    object = std::move(moved);
}

}  // namespace

CASE(each_element_of_a_vertex_starts_on_four_bytes) {
    for (const auto& [scalar, stride] : {std::pair{mingl::Scalar::float32, 12U},
                                         {Scalar::float16, 8},
                                         {Scalar::unorm8, 4},
                                         {Scalar::snorm8, 4},
                                         {Scalar::unorm16, 8},
                                         {Scalar::snorm16, 8},
                                         {Scalar::uint8, 4},
                                         {Scalar::uint16, 8},
                                         {Scalar::uint32, 12}}) {
        mingl::VertexFormat format;
        format.add(mingl::VertexElement{
            .attribute = mingl::Attribute::custom0, .components = 3, .scalar = scalar});
        format.add({Attribute::position});
        CHECK(format.offset(1) == stride && format.stride() == stride + 12);
        CHECK(format.elements().size() == 2 && format.elements()[0].scalar == scalar);
        CHECK_THROWS(format.add({Attribute::position}));
    }
}

CASE(a_shader_reads_each_attribute_by_its_name) {
    Canvas canvas;
    mingl::VertexBuffer colors(canvas.device, mingl::Usage::streamed);
    colors.load(xcore::bytes_of(std::array{green, green, green}));
    for (const auto& [attribute, name] : {std::pair{Attribute::normal, "a_normal"},
                                          {Attribute::tangent, "a_tangent"},
                                          {Attribute::color, "a_color"},
                                          {Attribute::uv0, "a_uv0"},
                                          {Attribute::uv1, "a_uv1"},
                                          {Attribute::joints, "a_joints"},
                                          {Attribute::weights, "a_weights"},
                                          {Attribute::custom0, "a_custom0"},
                                          {Attribute::custom1, "a_custom1"},
                                          {Attribute::custom2, "a_custom2"},
                                          {Attribute::custom3, "a_custom3"},
                                          {Attribute::custom4, "a_custom4"},
                                          {Attribute::custom5, "a_custom5"},
                                          {Attribute::custom6, "a_custom6"},
                                          {Attribute::custom7, "a_custom7"}}) {
        const mingl::Program program = canvas.painting_with(name);
        canvas.mesh = {canvas.device, {.streams = {canvas.corners, {&colors, {{attribute, 4}}}}}};
        CHECK(looks_like(canvas.show(program), green));
    }
}

CASE(a_mesh_draws_what_its_buffers_hold_at_the_time) {
    Canvas canvas;
    const mingl::Program program = canvas.program("", "vec4(1.0)");
    mingl::IndexBuffer indices(canvas.device, mingl::Usage::dynamic);
    indices.load(std::array<std::uint16_t, 3>{0, 0, 0});
    canvas.mesh =
        mingl::Mesh(canvas.device, mingl::MeshDesc{.streams = {canvas.corners},
                                                   .indices = &indices,
                                                   .primitive = mingl::Primitive::triangles});
    move_there_and_back(indices);
    move_there_and_back(canvas.vertices);
    move_there_and_back(canvas.mesh);
    CHECK(looks_like(canvas.show(program), black));
    indices.update(1, std::array<std::uint16_t, 2>{1, 2});
    CHECK(looks_like(canvas.show(program), white));

    indices.load(std::array<std::uint32_t, 6>{0, 0, 0, 0, 0, 0});
    indices.update(4, std::array<std::uint32_t, 2>{1, 2});
    CHECK(looks_like(canvas.show(program, {.first = 3}), white));
    CHECK(looks_like(canvas.show(program, {.count = 3}), black));
    CHECK_THROWS(canvas.show(program, {.count = 9}));
    canvas.vertices.update(8, xcore::bytes_of(std::array{cover[0]}));
    CHECK(looks_like(canvas.show(program), black));

    CHECK(indices.count() == 6 && indices.native_handle() != 0);
    CHECK(canvas.vertices.size() == 24 && canvas.vertices.native_handle() != 0);
    CHECK(mingl::IndexBuffer(canvas.device).count() == 0);
    CHECK(mingl::VertexBuffer(canvas.device, mingl::Usage::still).size() == 0);
}

CASE(a_device_counts_draws_and_triangles) {
    Canvas canvas;
    const mingl::Program program = canvas.program("", "vec4(1.0)");
    canvas.vertices.load(xcore::bytes_of(std::array<glm::vec2, 6>{}));
    for (const auto& [primitive, triangles] : {std::pair{mingl::Primitive::triangles, 2U},
                                               {mingl::Primitive::triangle_strip, 4},
                                               {mingl::Primitive::lines, 0},
                                               {mingl::Primitive::line_strip, 0},
                                               {mingl::Primitive::points, 0}}) {
        const mingl::Mesh mesh(canvas.device, {{canvas.corners}, nullptr, primitive});
        const mingl::DeviceStats before = canvas.device.stats();
        mingl::Pass(canvas.device).draw(program, mesh);
        CHECK(canvas.device.stats().draw_calls == before.draw_calls + 1);
        CHECK(canvas.device.stats().triangles == before.triangles + triangles);
    }
}

CASE(a_draw_gives_every_uniform) {
    Canvas canvas;
    mingl::Program program = canvas.program(
        "uniform float f; uniform int i; uniform bool b; uniform vec2 v2; uniform vec3 v3;\n"
        "uniform vec4 v4; uniform mat3 m3; uniform mat4 m4; uniform vec4 list[2];",
        "list[1] * v4 * f * float(i) * float(b) * v2.y * v3.z * m3[2][2] * m4[3][3]");
    move_there_and_back(program);
    const std::array list{red, blue};
    const std::vector<mingl::Uniform> uniforms{mingl::Uniform{.name = "f", .value = 0.5F},
                                               {"i", 2},
                                               {"b", 1},
                                               {"v2", glm::vec2(0, 1)},
                                               {"v3", glm::vec3(0, 0, 1)},
                                               {"v4", white},
                                               {"m3", glm::mat3(1)},
                                               {"m4", glm::mat4(1)},
                                               {"list", std::span<const vec4>(list)}};
    CHECK(program.uniform_names().size() == uniforms.size() && program.native_handle() != 0);
    CHECK(looks_like(canvas.show(program, {.uniforms = uniforms}), blue));
    CHECK_THROWS(canvas.show(program));
    CHECK_THROWS(canvas.program("", "not_declared"));
}

CASE(a_program_has_includes_and_is_reloaded) {
    Canvas canvas;
    const auto write_shader = [](const std::string& color) {
        const std::string text =
            "#include \"palette\"\n#include <mingl/normal_map.glsl>\nout vec4 o_color;\n"
            "void main() { o_color = vec4(" +
            color + ", 1.0); }";
        xcore::write_file(scratch("paint.glsl"), xcore::bytes_of(text));
    };
    write_shader("paint");
    const mingl::ShaderSource palette{
        .text = "const vec3 paint = vec3(RED, 0.0, 0.0);", .name = "palette", .file = {}};
    mingl::Program program(canvas.device,
                           mingl::ProgramDesc{.vertex = {plain_vertex_shader},
                                              .fragment = {.file = scratch("paint.glsl")},
                                              .defines = {"RED 1.0"},
                                              .includes = {palette}});
    CHECK(looks_like(canvas.show(program), red) && !program.reload());
    write_shader("normal_from_dxt5nm(vec4(0.5)) * normal_from_bc5(vec4(0.5))");
    CHECK(program.reload() && looks_like(canvas.show(program), blue));
}

CASE(each_instance_has_a_record) {
    Canvas canvas;
    const mingl::Program program = canvas.painting_with("a_custom0");
    mingl::VertexBuffer colors(canvas.device);
    colors.load(xcore::bytes_of(std::array{red, green, blue}));
    const mingl::VertexStream records{&colors, {{Attribute::custom0, 4}}};
    const mingl::DrawOptions options{
        .uniforms = {},
        .state = {.blend = mingl::Blend::additive},
        .instances = mingl::Instances{.stream = &records, .first = 1, .count = 2},
        .first = 0,
        .count = 3};
    CHECK(looks_like(canvas.show(program, options), green + blue));
}

CASE(the_render_state_decides_what_is_drawn) {
    Canvas canvas;
    const mingl::Program program = canvas.program("", "vec4(1.0)");
    const auto shows = [&](const mingl::RenderState& state) {
        return looks_like(canvas.show(program, {.state = state}), white);
    };
    const mingl::RenderState plain{.depth_test = mingl::DepthTest::less_equal,
                                   .depth_write = true,
                                   .blend = mingl::Blend::off,
                                   .cull = mingl::Cull::back,
                                   .clockwise = false,
                                   .color_write = true,
                                   .depth_bias = 0.0F,
                                   .once_per_pixel = false};
    CHECK(plain == mingl::RenderState{} && shows(plain) && shows({.once_per_pixel = true}));
    CHECK(shows({mingl::DepthTest::off}) && shows({mingl::DepthTest::less}));
    CHECK(!shows({mingl::DepthTest::equal}) && !shows({mingl::DepthTest::greater}));
    CHECK(!shows({mingl::DepthTest::greater_equal}) && !shows({.color_write = false}));
    CHECK(!shows({.cull = mingl::Cull::front}) && !shows({.clockwise = true}));
    CHECK(shows({.cull = mingl::Cull::none, .clockwise = true}));
}

CASE(blending_is_linear) {
    Canvas canvas;
    const mingl::Program program = canvas.program("", "vec4(0.4, 0.0, 0.0, 0.5)");
    const mingl::RenderTarget target(canvas.device, {{4, 4}, mingl::PixelFormat::rgba8});
    for (const auto& [blend, result] : {std::pair{mingl::Blend::off, 0.4F},
                                        {mingl::Blend::alpha, 0.45F},
                                        {mingl::Blend::premultiplied, 0.65F},
                                        {mingl::Blend::additive, 0.7F},
                                        {mingl::Blend::multiply, 0.2F},
                                        {mingl::Blend::multiply_doubled, 0.4F},
                                        {mingl::Blend::sum, 0.9F}}) {
        mingl::Pass(canvas.device, {.clear_color = vec4(0.5F, 0, 0, 1), .target = &target})
            .draw(program, canvas.mesh, {.state = {.blend = blend}});
        CHECK_CLOSE(middle_of(target.color().read_pixels()).r, result, 0.02F);
    }
}

CASE(a_viewport_counts_from_the_top_left) {
    Canvas canvas;
    const mingl::Rect corner{.position = {0, 0}, .size = {8, 4}};
    CHECK(corner == mingl::Rect{{0, 0}, {8, 4}} && corner != mingl::Rect{});
    const mingl::Pass whole(canvas.device, {.clear_color = blue});
    const mingl::Pass part(
        canvas.device,
        mingl::PassOptions{
            .clear_color = red, .clear_depth = false, .viewport = corner, .target = nullptr});
    const mingl::Pass keeping(canvas.device, {.clear_color = std::nullopt});
    const mingl::Image picture = canvas.device.read_pixels();
    CHECK(picture.format() == mingl::PixelFormat::srgba8);
    CHECK(looks_like(picture.pixel({6, 2}), red) && looks_like(picture.pixel({2, 6}), blue));
}

CASE(a_sampler_says_what_lies_beyond_a_texture) {
    Canvas canvas;
    mingl::Texture texture(canvas.device, {2, 1}, mingl::PixelFormat::srgba8);
    texture.update({{0, 0}, {1, 1}}, pixels_of(red, 1));
    texture.update({{1, 0}, {1, 1}}, pixels_of(green, 1));
    const mingl::Program program = canvas.program("uniform sampler2D u_map; uniform float u_at;",
                                                  "texture(u_map, vec2(u_at, 0.5))");
    for (const auto& [wrap, at_1_25, at_1_75] : {std::tuple{mingl::Wrap::repeat, red, green},
                                                 {mingl::Wrap::clamp, green, green},
                                                 {mingl::Wrap::mirror, green, red}}) {
        const mingl::Sampler sampler{.magnify = mingl::Filter::nearest,
                                     .minify = mingl::Filter::linear,
                                     .mipmaps = false,
                                     .wrap_u = wrap,
                                     .wrap_v = mingl::Wrap::repeat,
                                     .anisotropy = 1.0F,
                                     .compare_depth = false};
        CHECK(sampler != mingl::Sampler{});
        std::array<mingl::Uniform, 2> uniforms{
            {{"u_map", mingl::Sampled{.texture = &texture, .sampler = sampler}}, {"u_at", 1.25F}}};
        CHECK(looks_like(canvas.show(program, {uniforms}), at_1_25));
        uniforms[1].value = 1.75F;
        CHECK(looks_like(canvas.show(program, {uniforms}), at_1_75));
    }
}

CASE(textures_are_loaded_updated_and_read_back) {
    Canvas canvas;
    const mingl::TextureOptions options{.mipmaps = false, .alpha_cutoff = std::nullopt};
    mingl::Texture texture(canvas.device, {2, 2}, mingl::PixelFormat::r8, options);
    texture.load(image_of(green, {8, 4}));
    move_there_and_back(texture);
    CHECK(texture.size() == glm::ivec2(8, 4) && texture.format() == mingl::PixelFormat::srgba8);
    CHECK(looks_like(middle_of(texture.read_pixels()), green) && texture.native_handle() != 0);

    const mingl::Image side = image_of(blue);
    mingl::Texture cube(canvas.device, mingl::make_cube({side, side, side, side, side, side}),
                        options);
    cube.update({.size = {4, 4}}, pixels_of(red, 16), 2);
    CHECK(looks_like(middle_of(cube.read_pixels(2)), red));
    const mingl::Program upwards =
        canvas.program("uniform samplerCube u_sky;", "texture(u_sky, vec3(0.0, 1.0, 0.0))");
    const std::array<mingl::Uniform, 1> uniforms{{{"u_sky", mingl::Sampled{&cube}}}};
    CHECK(looks_like(canvas.show(upwards, {uniforms}), red));
}

CASE(a_render_target_has_the_textures_that_were_asked_for) {
    Canvas canvas;
    mingl::RenderTarget target(canvas.device,
                               mingl::RenderTargetDesc{.size = {8, 4},
                                                       .color = mingl::PixelFormat::srgba8,
                                                       .depth = mingl::DepthStorage::buffer,
                                                       .samples = 4});
    move_there_and_back(target);
    const mingl::Program program = canvas.program("", "vec4(1.0)");
    mingl::Pass(canvas.device, {.target = &target}).draw(program, canvas.mesh);
    CHECK(target.size() == glm::ivec2(8, 4));
    CHECK(looks_like(middle_of(target.color().read_pixels()), white));
    CHECK_THROWS(target.depth());

    target = {canvas.device, {.size = {4, 4}, .depth = mingl::DepthStorage::none}};
    CHECK_THROWS(target.depth());

    target = {canvas.device, {{4, 4}, std::nullopt, mingl::DepthStorage::texture}};
    mingl::Pass(canvas.device, {.target = &target}).draw(program, canvas.mesh);
    const mingl::Program shadow = canvas.program(
        "uniform sampler2DShadow u_map;",
        "vec4(texture(u_map, vec3(0.5, 0.5, 0.4)), texture(u_map, vec3(0.5, 0.5, 0.6)), 0.0, 1.0)");
    const std::array<mingl::Uniform, 1> uniforms{
        {{"u_map", mingl::Sampled{&target.depth(), {.compare_depth = true}}}}};
    CHECK(looks_like(canvas.show(shadow, {uniforms}), red));
}

CASE(without_shaders_colour_is_multiplied_by_light_and_texture) {
    Canvas canvas(mingl::Tier::fixed);
    mingl::VertexBuffer normals(canvas.device);
    normals.load(xcore::bytes_of(std::vector(3, glm::vec3(0, 0, 1))));
    const mingl::VertexStream uvs{&canvas.vertices, {{Attribute::uv0, 2}}};
    canvas.mesh = {canvas.device, {{canvas.corners, uvs, {&normals, {{Attribute::normal}}}}}};
    const mingl::Texture yellow(canvas.device, image_of({1, 1, 0, 1}));
    const std::array lights{mingl::FixedLight{.to_light = {0, 0, 1},
                                              .color = {0, 1, 1},
                                              .specular = glm::vec3(0),
                                              .position = std::nullopt,
                                              .falloff = 0.0F,
                                              .spot_angle = std::nullopt}};
    const mingl::FixedLighting lighting{
        .ambient = glm::vec3(0), .lights = lights, .two_sided = false, .shininess = 0.0F};
    mingl::FixedFunction shading{.projection = glm::mat4(1),
                                 .view = glm::mat4(1),
                                 .model = glm::mat4(1),
                                 .color = white,
                                 .vertex_colors = false,
                                 .lighting = lighting,
                                 .texture = {&yellow},
                                 .uv_set = 0,
                                 .uv_transform = glm::mat3(1),
                                 .alpha_cutoff = 0.5F,
                                 .opaque = true,
                                 .projector = {},
                                 .fog = std::nullopt};
    CHECK(looks_like(canvas.show(shading), green));
    shading.color.a = 0.25F;
    CHECK(looks_like(canvas.show(shading), black));
    CHECK_FAILS(unsupported, canvas.program("", "vec4(1.0)"));
}

CASE(without_shaders_there_are_projectors_and_fog) {
    Canvas canvas(mingl::Tier::fixed);
    const mingl::Texture slide(canvas.device, image_of({1, 1, 0, 1}));
    for (const auto& [combine, result] : {std::pair{mingl::Combine::multiply, black},
                                          {mingl::Combine::multiply_doubled, red},
                                          {mingl::Combine::add, white}}) {
        const mingl::FixedProjector projector{
            .texture = {&slide}, .uv_from_world = glm::mat4(1), .combine = combine};
        const mingl::FixedFunction shading{.color = {0.4F, 0, 1, 1}, .projector = projector};
        CHECK(looks_like(canvas.show(shading), result));
    }

    mingl::FixedFunction foggy{.fog =
                                   mingl::FixedFog{.color = {0, 0, 1}, .start = 0.1F, .end = 0.2F}};
    foggy.model[3].z = -0.5F;
    mingl::Pass(canvas.device).draw(foggy, canvas.mesh);
    CHECK(looks_like(middle_of(canvas.device.read_pixels()), blue));
}
