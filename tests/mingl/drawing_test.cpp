#include "mingl/canvas.hpp"

#include <xcore/geometry/transform.hpp>

#include <map>

using namespace mingl;
using namespace test;

TEST_CASE("A viewport counts from the top left and limits both clearing and drawing") {
    Canvas canvas;
    const Pass whole(canvas.device, {.clear_color = glm::vec4(0.5F, 0.5F, 0.5F, 1.0F)});
    const Pass corner(canvas.device, {.clear_color = red, .viewport = Rect{{0, 0}, {10, 20}}});
    canvas.fill(Pass(canvas.device, {.clear_color = {}, .viewport = Rect{{50, 40}, {14, 24}}}),
                canvas.quad, green);
    CHECK(canvas.pixel(9, 19) == red);
    CHECK(canvas.pixel(50, 63) == green);
    CHECK_NEAR(canvas.pixel(9, 20), encoded(glm::vec3(0.5F)), rounding);
    CHECK_NEAR(canvas.pixel(50, 39), encoded(glm::vec3(0.5F)), rounding);
}

TEST_CASE("Buffers of every usage draw what was last loaded or updated") {
    Canvas canvas;
    const Usage usage = GENERATE(Usage::still, Usage::dynamic, Usage::streamed);
    VertexBuffer vertices(canvas.device, usage);
    IndexBuffer indices(canvas.device, usage);
    const Mesh mesh(canvas.device, {.streams = {{&vertices, canvas.format}}, .indices = &indices});
    const auto corners_lit = [&] {
        canvas.fill(Pass(canvas.device), mesh, white);
        return std::array{canvas.pixel(2, 60) == white, canvas.pixel(60, 2) == white};
    };

    vertices.load(xcore::bytes_of(quad_vertices));
    indices.load(std::vector<std::uint16_t>{0, 1, 2});
    CHECK(corners_lit() == std::array{true, false});
    indices.update(1, std::vector<std::uint16_t>{2, 3});
    CHECK(corners_lit() == std::array{false, true});
    indices.load(std::vector<std::uint32_t>(quad_indices.begin(), quad_indices.end()));
    CHECK(corners_lit() == std::array{true, true});
    vertices.update(sizeof(QuadVertex),
                    xcore::bytes_of(std::array{QuadVertex{{-0.1F, -0.1F}, {}}}));
    CHECK(corners_lit() == std::array{false, true});
}

TEST_CASE("32-bit indices reach past vertex 65,535") {
    Canvas canvas;
    std::vector<QuadVertex> vertices(70'000);
    vertices.insert(vertices.end(), quad_vertices.begin(), quad_vertices.end());
    canvas.vertices.load(xcore::bytes_of(vertices));
    canvas.indices.load(std::vector<std::uint32_t>{70'000, 70'001, 70'002});
    canvas.fill(Pass(canvas.device), canvas.quad, white);
    CHECK(canvas.pixel(2, 60) == white);
}

TEST_CASE("Packed attributes reach the shader scaled as their type says", "[shaders]") {
    Canvas canvas;
    const VertexFormat format{{Attribute::color, 3, Scalar::unorm8},
                              {Attribute::custom0, 1, Scalar::snorm16},
                              {Attribute::custom1, 1, Scalar::uint16}};
    CHECK(format.stride() == 12);
    const std::array<std::uint16_t, 6> record{0x00FF, 0, 0x8001, 0, 700, 0};
    VertexBuffer extra(canvas.device);
    extra.load(xcore::bytes_of(std::vector(4, record)));
    const Mesh mesh(canvas.device,
                    {.streams = {{&canvas.vertices, canvas.format}, {&extra, format}},
                     .indices = &canvas.indices});
    const Program program(
        canvas.device,
        {.vertex = {R"(in vec3 a_position; in vec3 a_color; in float a_custom0; in uint a_custom1;
        out vec3 v_color;
        void main() { v_color = vec3(a_color.r, -a_custom0, float(a_custom1) / 700.0); gl_Position = vec4(a_position, 1); })"},
         .fragment = {
             "in vec3 v_color; out vec4 o_color; void main() { o_color = vec4(v_color, 1); }"}});
    Pass(canvas.device).draw(program, mesh);
    CHECK(canvas.pixel(30, 30) == white);
}

TEST_CASE("Instances start at their first record, and an ordinary draw after them still appears") {
    Canvas canvas;
    VertexBuffer offsets(canvas.device, Usage::streamed);
    const auto placed = [](float x, float y) {
        return xcore::to_affine(xcore::Transform{.position = {x, y, 0}, .scale = glm::vec3(0.25F)});
    };
    offsets.load(
        xcore::bytes_of(std::vector{placed(0, 0), placed(-0.75F, 0.75F), placed(0.75F, -0.75F)}));
    const VertexStream stream{
        &offsets, {{Attribute::custom0, 4}, {Attribute::custom1, 4}, {Attribute::custom2, 4}}};
    const DrawOptions options{.instances = {&stream, 1, 2}};
    if (canvas.has_shaders()) {
        const char* vertex = R"(in vec4 a_position; in vec4 a_custom0; in vec4 a_custom1;
            void main() {
                gl_Position = vec4(dot(a_custom0, a_position), dot(a_custom1, a_position), 0, 1);
            })";
        const char* fragment = "out vec4 o_color; void main() { o_color = vec4(1, 0, 0, 1); }";
        Pass(canvas.device)
            .draw(Program(canvas.device, {{vertex}, {fragment}}), canvas.quad, options);
    } else {
        Pass(canvas.device).draw({.color = red}, canvas.quad, options);
    }
    CHECK(canvas.device.stats().triangles == 4);
    CHECK(canvas.pixel(4, 4) == red);
    CHECK(canvas.pixel(60, 60) == red);
    CHECK(canvas.pixel(32, 32) == black);

    offsets.load({});
    canvas.fill(Pass(canvas.device), canvas.quad, blue);
    CHECK(canvas.pixel(32, 32) == blue);
}

TEST_CASE("Each blend has its arithmetic") {
    Canvas canvas;
    const auto [blend, expected] =
        GENERATE(std::pair{Blend::off, 1.0F}, std::pair{Blend::alpha, 0.25F},
                 std::pair{Blend::additive, 0.25F}, std::pair{Blend::premultiplied, 1.0F},
                 std::pair{Blend::multiply, 0.0F});
    canvas.fill(Pass(canvas.device, {.clear_color = blue}), canvas.quad, {1, 0, 0, 0.25F},
                {.state = {.blend = blend}});
    const std::map<Blend, float> kept{
        {Blend::alpha, 0.75F}, {Blend::premultiplied, 0.75F}, {Blend::additive, 1.0F}};
    const glm::vec3 mixed(expected, 0.0F, kept.contains(blend) ? kept.at(blend) : 0.0F);
    CHECK_NEAR(glm::vec3(canvas.pixel(9, 9)),
               canvas.device.caps().is_native(Feature::srgb_framebuffer) ? glm::vec3(encoded(mixed))
                                                                         : mixed,
               rounding);
}

TEST_CASE("Depth, culling and write masks decide what is drawn") {
    Canvas canvas;
    const auto result = [&](const RenderState& first, const RenderState& second) {
        const Pass pass(canvas.device);
        canvas.fill(pass, canvas.quad, red, {.state = first});
        canvas.fill(pass, canvas.quad, green, {.state = second});
        return canvas.pixel(9, 30);
    };
    CHECK(result({}, {}) == green);
    CHECK(result({}, {.depth_test = DepthTest::less}) == red);
    CHECK(result({.depth_write = false}, {.depth_test = DepthTest::less, .depth_write = false}) ==
          green);
    CHECK(result({}, {.color_write = false}) == red);
    CHECK(result({.cull = Cull::front}, {.clockwise = true}) == black);
    CHECK(result({}, {.cull = Cull::none, .clockwise = true}) == green);
}

TEST_CASE("Ranges, indices and formats that do not fit are refused before anything is drawn") {
    Canvas canvas;
    const Texture texture(canvas.device, image_of({1, 1}, {0}));
    Pass pass(canvas.device);
    const auto draw_textured = [&](const Mesh& mesh) {
        if (canvas.has_shaders()) {
            pass.draw(canvas.program("", "vec4(v_uv, 0, 1)"), mesh);
        } else {
            pass.draw({.texture = {&texture}}, mesh);
        }
    };
    CHECK_ERROR(canvas.vertices.update(60, xcore::Bytes(5)), invalid_argument,
                "5 bytes at offset 60");
    CHECK_ERROR(canvas.indices.update(6, std::vector<std::uint16_t>{0}), invalid_argument,
                "buffer of 6");
    CHECK_ERROR(canvas.indices.update(0, std::vector<std::uint32_t>{0}), invalid_argument,
                "16-bit");
    CHECK_ERROR(canvas.fill(pass, canvas.quad, red, {.first = 3, .count = 6}), invalid_argument,
                "there are 6");
    CHECK_ERROR(VertexFormat({{Attribute::uv0, 2}, {Attribute::uv0, 2}}), invalid_argument,
                "a_uv0 twice");
    const Mesh bare(canvas.device, {.streams = {{&canvas.vertices, {{Attribute::position, 4}}}}});
    CHECK_ERROR(draw_textured(bare), invalid_argument, "reads a_uv0, which the mesh lacks");

    canvas.indices.update(5, std::vector<std::uint16_t>{4});
    CHECK_ERROR(draw_textured(canvas.quad), invalid_argument, "index 4 but only 4 vertices");
    CHECK(canvas.device.stats().draw_calls == 0);
    canvas.indices.update(5, std::vector<std::uint16_t>{3});
    CHECK_NOTHROW(draw_textured(canvas.quad));
}

TEST_CASE("A shader counts its instances from 0, native or emulated", "[shaders]") {
    Canvas canvas;
    const char* vertex = R"(in vec2 a_position;
        void main() { gl_Position = vec4(a_position * 0.1 + 0.5 * float(gl_InstanceID), 0, 1); })";
    const Program program(canvas.device,
                          {{vertex}, {"out vec4 o_color; void main() { o_color = vec4(1); }"}});
    Pass(canvas.device).draw(program, canvas.quad, {.instances = {.first = 5, .count = 2}});
    CHECK(std::array{canvas.pixel(32, 32), canvas.pixel(48, 16), canvas.pixel(40, 24)} ==
          std::array{white, white, black});
}

TEST_CASE("Where the shader encodes sRGB, premultiplied colour blends as straight colour does",
          "[shaders]") {
    Canvas canvas(Window(
        {.size = {8, 8}, .headless = true, .device = {.hidden = {Feature::srgb_framebuffer}}}));
    const auto over_blue = [&](const glm::vec4& color, Blend blend) {
        canvas.fill(Pass(canvas.device, {.clear_color = blue}), canvas.quad, color,
                    {.state = {.blend = blend}});
        return canvas.pixel(4, 4);
    };
    CHECK_NEAR(over_blue({0.25F, 0.05F, 0, 0.25F}, Blend::premultiplied),
               over_blue({1, 0.2F, 0, 0.25F}, Blend::alpha), rounding);
    CHECK_NEAR(over_blue({0.4F, 0, 0, 0}, Blend::premultiplied), glm::vec4(0.4F, 0, 1, 1),
               rounding);
    CHECK(over_blue({0, 0, 0, 0}, Blend::premultiplied) == blue);
}

TEST_CASE("A point is one pixel") {
    Canvas canvas;
    canvas.vertices.load(xcore::bytes_of(std::array{QuadVertex{{0.01F, 0.01F}, {}}}));
    const Mesh point(canvas.device, {.streams = {{&canvas.vertices, canvas.format}},
                                     .primitive = Primitive::points});
    canvas.fill(Pass(canvas.device, {.clear_color = glm::vec4(0)}), point, white);
    CHECK(std::ranges::count(canvas.device.read_pixels().pixels(), std::byte{255}) == 4);
}
