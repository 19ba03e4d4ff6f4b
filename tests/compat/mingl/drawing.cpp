// Buffers, programs, textures and passes. The picture is 16 pixels square.

#include <mingl/mingl.hpp>
#include <xcore/xcore.hpp>

#include "compat/check.hpp"
#include "compat/pictures.hpp"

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

}  // namespace

TEST_CASE("A shader reads each attribute by its name") {
    Canvas canvas;
    mingl::VertexBuffer colors(canvas.device);
    colors.load(xcore::bytes_of(std::array{green, green, green}));
    for (const auto& [attribute, name] :
         {std::pair{Attribute::uv0, "a_uv0"}, {Attribute::custom0, "a_custom0"}}) {
        const mingl::Program program = canvas.painting_with(name);
        canvas.mesh = {canvas.device, {.streams = {canvas.corners, {&colors, {{attribute, 4}}}}}};
        CHECK(looks_like(canvas.show(program), green));
    }
}

TEST_CASE("A mesh has indices of 16 or 32 bits and a wrong draw throws") {
    Canvas canvas;
    const mingl::Program program = canvas.program("", "vec4(1.0)");
    mingl::IndexBuffer indices(canvas.device);
    canvas.mesh = {canvas.device, {.streams = {canvas.corners}, .indices = &indices}};
    indices.load(std::array<std::uint16_t, 3>{0, 0, 0});
    CHECK(looks_like(canvas.show(program), black));
    indices.load(std::array<std::uint32_t, 3>{0, 1, 2});
    CHECK(looks_like(canvas.show(program), white));
    CHECK_REFUSED(canvas.show(program, {.count = 9}));
}

TEST_CASE("A device counts draws and triangles") {
    Canvas canvas;
    const mingl::Program program = canvas.program("", "vec4(1.0)");
    const auto before = canvas.device.stats();
    mingl::Pass(canvas.device).draw(program, canvas.mesh);
    CHECK(canvas.device.stats().draw_calls == before.draw_calls + 1);
    CHECK(canvas.device.stats().triangles == before.triangles + 1);
}

TEST_CASE("A draw gives every uniform") {
    Canvas canvas;
    mingl::Program program = canvas.program(
        "uniform float f; uniform int i; uniform bool b; uniform vec2 v2; uniform vec3 v3;\n"
        "uniform vec4 v4; uniform mat3 m3; uniform mat4 m4; uniform vec4 list[2];",
        "list[1] * v4 * f * float(i) * float(b) * v2.y * v3.z * m3[2][2] * m4[3][3]");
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
    CHECK(program.native_handle() != 0);
    CHECK(looks_like(canvas.show(program, {.uniforms = uniforms}), blue));
    CHECK_REFUSED(canvas.show(program));
    CHECK_REFUSED(canvas.program("", "not_declared"));
}

TEST_CASE("A program has includes and is reloaded") {
    const test::TempFolder folder;
    Canvas canvas;
    const auto write_shader = [&folder](const std::string& color) {
        const std::string text =
            "#include \"palette\"\n#include <mingl/normal_map.glsl>\nout vec4 o_color;\n"
            "void main() { o_color = vec4(" +
            color + ", 1.0); }";
        xcore::write_file(folder.path() / "paint.glsl", xcore::bytes_of(text));
    };
    write_shader("paint");
    const mingl::ShaderSource palette{
        .text = "const vec3 paint = vec3(RED, 0.0, 0.0);", .name = "palette", .file = {}};
    mingl::Program program(canvas.device,
                           mingl::ProgramDesc{.vertex = {plain_vertex_shader},
                                              .fragment = {.file = folder.path() / "paint.glsl"},
                                              .defines = {"RED 1.0"},
                                              .includes = {palette}});
    CHECK((looks_like(canvas.show(program), red) && !program.reload()));
    write_shader("normal_from_dxt5nm(vec4(0.5)) * normal_from_bc5(vec4(0.5))");
    CHECK((program.reload() && looks_like(canvas.show(program), blue)));
}

TEST_CASE("Each instance has a record") {
    Canvas canvas;
    const mingl::Program program = canvas.painting_with("a_custom0");
    mingl::VertexBuffer colors(canvas.device);
    colors.load(xcore::bytes_of(std::array{red, green, blue}));
    const mingl::VertexStream records{&colors, {{Attribute::custom0, 4}}};
    const mingl::DrawOptions options{
        .state = {.blend = mingl::Blend::additive},
        .instances = mingl::Instances{.stream = &records, .first = 1, .count = 2}};
    CHECK(looks_like(canvas.show(program, options), green + blue));
}

TEST_CASE("The render state decides what is drawn") {
    Canvas canvas;
    const mingl::Program program = canvas.program("", "vec4(1.0)");
    const auto shows = [&](const mingl::RenderState& state) {
        return looks_like(canvas.show(program, {.state = state}), white);
    };
    CHECK((shows({}) && shows({.once_per_pixel = true}) && !shows({.color_write = false})));
    CHECK(!shows({.depth_test = mingl::DepthTest::greater}));
    CHECK((!shows({.cull = mingl::Cull::front}) && !shows({.clockwise = true})));
    CHECK(shows({.cull = mingl::Cull::none, .clockwise = true}));
}

TEST_CASE("Blending is linear") {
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

TEST_CASE("A viewport counts from the top left") {
    Canvas canvas;
    const mingl::Rect corner{.position = {0, 0}, .size = {8, 4}};
    const mingl::Pass whole(canvas.device, {.clear_color = blue});
    const mingl::Pass part(canvas.device, {.clear_color = red, .viewport = corner});
    const mingl::Pass keeping(canvas.device, {.clear_color = std::nullopt});
    const mingl::Image picture = canvas.device.read_pixels();
    CHECK(picture.format() == mingl::PixelFormat::srgba8);
    CHECK((looks_like(picture.pixel({6, 2}), red) && looks_like(picture.pixel({2, 6}), blue)));
}

TEST_CASE("A sampler says what lies beyond a texture") {
    Canvas canvas;
    mingl::Texture texture(canvas.device, {2, 1}, mingl::PixelFormat::srgba8);
    texture.update({{0, 0}, {1, 1}}, pixels_of(red, 1));
    texture.update({{1, 0}, {1, 1}}, pixels_of(green, 1));
    const mingl::Program program = canvas.program("uniform sampler2D u_map; uniform float u_at;",
                                                  "texture(u_map, vec2(u_at, 0.5))");
    for (const auto& [wrap, at_1_25, at_1_75] : {std::tuple{mingl::Wrap::repeat, red, green},
                                                 {mingl::Wrap::clamp, green, green},
                                                 {mingl::Wrap::mirror, green, red}}) {
        const mingl::Sampler sampler{.magnify = mingl::Filter::nearest, .wrap_u = wrap};
        std::array<mingl::Uniform, 2> uniforms{
            {{"u_map", mingl::Sampled{.texture = &texture, .sampler = sampler}}, {"u_at", 1.25F}}};
        CHECK(looks_like(canvas.show(program, {uniforms}), at_1_25));
        uniforms[1].value = 1.75F;
        CHECK(looks_like(canvas.show(program, {uniforms}), at_1_75));
    }
}

TEST_CASE("Textures are loaded, updated and read back") {
    Canvas canvas;
    const mingl::TextureOptions options{.mipmaps = false};
    const mingl::Texture texture(canvas.device, image_of(green));
    CHECK((looks_like(middle_of(texture.read_pixels()), green) && texture.native_handle() != 0));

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

TEST_CASE("A render target has the textures that were asked for") {
    Canvas canvas;
    mingl::RenderTarget target(canvas.device, {.size = {8, 4},
                                               .color = mingl::PixelFormat::srgba8,
                                               .depth = mingl::DepthStorage::buffer,
                                               .samples = 4});
    const mingl::Program program = canvas.program("", "vec4(1.0)");
    mingl::Pass(canvas.device, {.target = &target}).draw(program, canvas.mesh);
    CHECK(looks_like(middle_of(target.color().read_pixels()), white));

    target = {canvas.device, {{4, 4}, std::nullopt, mingl::DepthStorage::texture}};
    mingl::Pass(canvas.device, {.target = &target}).draw(program, canvas.mesh);
    const mingl::Program shadow = canvas.program(
        "uniform sampler2DShadow u_map;",
        "vec4(texture(u_map, vec3(0.5, 0.5, 0.4)), texture(u_map, vec3(0.5, 0.5, 0.6)), 0.0, 1.0)");
    const std::array<mingl::Uniform, 1> uniforms{
        {{"u_map", mingl::Sampled{&target.depth(), {.compare_depth = true}}}}};
    CHECK(looks_like(canvas.show(shadow, {uniforms}), red));
}

TEST_CASE("Without shaders colour is multiplied by light and texture") {
    Canvas canvas(mingl::Tier::fixed);
    mingl::VertexBuffer normals(canvas.device);
    normals.load(xcore::bytes_of(std::vector(3, glm::vec3(0, 0, 1))));
    const mingl::VertexStream uvs{&canvas.vertices, {{Attribute::uv0, 2}}};
    canvas.mesh = {canvas.device, {{canvas.corners, uvs, {&normals, {{Attribute::normal}}}}}};
    const mingl::Texture yellow(canvas.device, image_of({1, 1, 0, 1}));
    const std::array lights{mingl::FixedLight{.to_light = {0, 0, 1}, .color = {0, 1, 1}}};
    const mingl::FixedLighting lighting{.ambient = glm::vec3(0), .lights = lights};
    mingl::FixedFunction shading{.lighting = lighting, .texture = {&yellow}, .alpha_cutoff = 0.5F};
    CHECK(looks_like(canvas.show(shading), green));
    shading.color.a = 0.25F;
    CHECK(looks_like(canvas.show(shading), black));
    CHECK_REFUSED(canvas.program("", "vec4(1.0)"));
}

TEST_CASE("Without shaders there are projectors and fog") {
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
