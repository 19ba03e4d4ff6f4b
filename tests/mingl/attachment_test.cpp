// Render targets with several colours, faces or levels.

#include "mingl/canvas.hpp"

#include <glm/gtc/matrix_transform.hpp>

using namespace mingl;
using namespace test;

namespace {

// Where they are emulated, it checks that asking is refused by name.
bool has_faces_and_levels(Device& device) {
    if (device.caps().is_native(Feature::render_targets)) {
        return true;
    }
    CHECK_ERROR(RenderTarget(device, {.size = {8, 8}, .levels = 2}), unsupported,
                "'render_targets'");
    CHECK_ERROR(RenderTarget(device, {.size = {8, 8}, .cube = true}), unsupported,
                "'render_targets'");
    return false;
}

}  // namespace

TEST_CASE("Each output goes to its own colour texture, and one that has none is left alone",
          "[shaders]") {
    Canvas canvas;
    const RenderTargetDesc desc{
        .size = {32, 8},
        .depth = DepthStorage::texture,
        .samples = std::min(GENERATE(1, 4), canvas.device.caps().max_samples),
        .extra_colors = {{PixelFormat::rgba8, PixelFormat::r8, PixelFormat::srgba8}}};
    const auto make_program = [&] {
        return canvas.program(R"(layout(location = 1) out vec4 o_data;
            #ifdef NEVER
            layout(location = 2) out vec4 o_absent;
            #endif
            layout (location=3) out highp vec4 o_glow;)",
                              "(o_data = o_glow = vec4(0, 0.2, 0, 1)).grba");
    };
    if (!canvas.device.caps().has(Feature::multiple_targets)) {
        CHECK_ERROR(RenderTarget(canvas.device, desc), unsupported, "'multiple_targets'");
        CHECK_ERROR(make_program(), unsupported, "'multiple_targets'");
        return;
    }
    const RenderTarget target(canvas.device, desc);
    Pass(canvas.device, {.clear_color = white, .target = &target})
        .draw(make_program(), canvas.quad, {.count = 3});
    const auto drawn = [&](int location) {
        return target.color(location).read_pixels().pixel({1, 6});
    };
    CHECK_NEAR(drawn(0), encoded({0.2F, 0, 0}), rounding);
    CHECK_NEAR(drawn(1), glm::vec4(0, 0.2F, 0, 1), rounding);
    CHECK(drawn(2) == red);
    CHECK_NEAR(drawn(3), encoded({0, 0.2F, 0}), rounding);
    CHECK(target.color(3).read_pixels().pixel({30, 1}) == white);
    CHECK(target.depth().read_pixels().pixel({1, 6}).r == Approx(0.5F).margin(1e-4));

    const Pass clearing(canvas.device, {.target = &target});
    CHECK(std::array{drawn(0), drawn(1), drawn(2), drawn(3)} ==
          std::array{black, black, black, black});
    CHECK_ERROR(target.color(4), invalid_argument, "no colour texture at location 4");
}

TEST_CASE("An output may state location 0 on every tier, and a shader with none writes no colour",
          "[shaders]") {
    Canvas canvas;
    const ShaderSource vertex{"in vec4 a_position; void main() { gl_Position = a_position; }"};
    const Program located(canvas.device, {vertex, {R"(layout(location = 0) out vec4 o_color;
        #if __VERSION__ >= 330
        layout(location = 1) out vec4 o_extra;
        #endif
        void main() { o_color = vec4(0, 1, 0, 1); })"}});
    Pass pass(canvas.device);
    pass.draw(located, canvas.quad);
    CHECK(canvas.pixel(9, 9) == green);
    if (canvas.device.caps().tier == Tier::gl3) {
        pass.draw(Program(canvas.device, {vertex, {"void main() {}"}}), canvas.quad);
        CHECK(canvas.pixel(9, 9) == green);
    }
}

TEST_CASE("A cube that is drawn with the face views shows what lay in each direction",
          "[shaders]") {
    Canvas canvas;
    if (!has_faces_and_levels(canvas.device)) {
        return;
    }
    // Seen from the origin, each wall of this room is coloured by its position.
    const Program wall(
        canvas.device,
        {{R"(in vec2 a_position; out vec3 v_place; uniform mat4 u_camera; uniform mat3 u_wall;
        void main() { v_place = u_wall * vec3(a_position, -1); gl_Position = u_camera * vec4(v_place, 1); })"},
         {"in vec3 v_place; out vec4 o_color; void main() { o_color = vec4(v_place * 0.5 + 0.5, "
          "1); }"}});
    const auto turned = [](float quarters, glm::vec3 axis) {
        return glm::mat3(glm::rotate(glm::mat4(1.0F), glm::radians(90.0F * quarters), axis));
    };
    const std::array walls{turned(0, {0, 1, 0}), turned(1, {0, 1, 0}), turned(2, {0, 1, 0}),
                           turned(3, {0, 1, 0}), turned(1, {1, 0, 0}), turned(3, {1, 0, 0})};
    const int level = GENERATE(0, 1);
    const RenderTarget cube(
        canvas.device, {.size = {64, 64}, .color = PixelFormat::rgba8, .levels = 2, .cube = true});
    for (int face = 0; face < 6; ++face) {
        const glm::mat4 camera =
            glm::perspectiveRH_NO(glm::radians(90.0F), 1.0F, 0.1F, 9.0F) * cube_face_view(face);
        Pass pass(canvas.device, {.target = &cube, .face = face, .level = level});
        for (const glm::mat3& turn : walls) {
            const std::array<Uniform, 2> uniforms{{{"u_camera", camera}, {"u_wall", turn}}};
            pass.draw(wall, canvas.quad, {.uniforms = uniforms, .state = {.clockwise = true}});
        }
    }

    const Program look =
        canvas.program("uniform samplerCube u_cube; uniform vec3 u_way;", "texture(u_cube, u_way)");
    for (const glm::mat3& turn : walls) {
        const glm::vec3 way = turn * glm::vec3(0.5F, -0.25F, -1.0F);
        const std::array<Uniform, 2> uniforms{
            {{"u_cube", Sampled{&cube.color(), {}, level}}, {"u_way", way}}};
        Pass(canvas.device).draw(look, canvas.quad, {.uniforms = uniforms});
        CHECK_NEAR(canvas.pixel(9, 9), encoded(glm::max(way * 0.5F + 0.5F, 0.0F)), rounding);
    }
}

TEST_CASE("A chain of levels is filtered down and up again within one target") {
    Canvas canvas;
    if (!has_faces_and_levels(canvas.device)) {
        return;
    }
    const RenderTarget chain(
        canvas.device,
        {.size = {8, 4},
         .color = PixelFormat::rgba8,
         .depth = GENERATE(DepthStorage::none, DepthStorage::buffer, DepthStorage::texture),
         .levels = 4});
    const auto filter = [&](int from, int to) {
        canvas.paint(Pass(canvas.device, {.target = &chain, .level = to}),
                     {&chain.color(), {.wrap_u = Wrap::clamp, .wrap_v = Wrap::clamp}, from});
    };
    const Pass all(canvas.device, {.target = &chain});
    const Pass corner(canvas.device,
                      {.clear_color = red, .viewport = Rect{.size = {4, 2}}, .target = &chain});
    for (int level = 1; level < 4; ++level) {
        filter(level - 1, level);
    }
    const Image half = chain.color().read_pixels(0, 1);
    CHECK(half.size() == chain.size(1));
    CHECK(std::array{half.pixel({1, 0}), half.pixel({2, 0}), half.pixel({1, 1})} ==
          std::array{red, black, black});
    const glm::vec4 mean(0.25F, 0, 0, 1);
    CHECK_NEAR(chain.color().read_pixels(0, 3).pixel({0, 0}), mean, rounding);
    filter(3, 0);
    CHECK_NEAR(chain.color().read_pixels().pixel({7, 3}), mean, rounding);

    // An earlier pass still draws into its own level, and all levels can be read again.
    canvas.fill(all, canvas.quad, green);
    CHECK(canvas.show(chain.color(), {}).pixel({9, 9}) == green);
    CHECK(canvas.show(chain.color(), {}, 300.0F).pixel({9, 9}).g == 0.0F);

    CHECK_ERROR(filter(1, 1), invalid_argument, "draws into");
    CHECK_ERROR(filter(4, 1), invalid_argument, "no level 4");
    CHECK_ERROR(filter(1, 4), invalid_argument, "level 4");
}

TEST_CASE("A texture's levels follow an update after one alone was read, and one draw reads one",
          "[shaders]") {
    Canvas canvas;
    Texture texture(canvas.device, image_of({2, 1}, {0xFF0000FF, 0xFF0000FF}));
    canvas.paint(Pass(canvas.device), {&texture, {}, 1});
    texture.update({.size = {2, 1}}, image_of({2, 1}, {0x00FF00FF, 0x00FF00FF}).pixels());
    CHECK(texture.read_pixels(0, 1).pixel({0, 0}) == green);

    const Program program =
        canvas.program("uniform sampler2D u_a, u_b;", "texture(u_a, v_uv) + texture(u_b, v_uv)");
    const std::array<Uniform, 2> uniforms{
        {{"u_a", Sampled{&texture}}, {"u_b", Sampled{&texture, {}, 1}}}};
    CHECK_ERROR(Pass(canvas.device).draw(program, canvas.quad, {.uniforms = uniforms}),
                invalid_argument, "different levels");
}

TEST_CASE("Colours, faces and levels that make no sense are refused") {
    Canvas canvas;
    Device& device = canvas.device;
    CHECK_ERROR(RenderTarget(device, {.size = {8, 4}, .cube = true}), invalid_argument, "square");
    CHECK_ERROR(RenderTarget(device, {.size = {8, 4}, .levels = 5}), invalid_argument,
                "1 to 4 levels");
    CHECK_ERROR(RenderTarget(device, {.size = {8, 8}, .samples = 4, .levels = 2}), invalid_argument,
                "several samples");
    CHECK_ERROR(RenderTarget(device, {.size = {8, 8}, .extra_colors = {{{}, PixelFormat::r8}}}),
                invalid_argument, "a colour before it");
    CHECK_ERROR(Pass(device, {.face = 1}), invalid_argument, "face 1");
    CHECK_ERROR(cube_face_view(6), invalid_argument, "no face 6");
}
