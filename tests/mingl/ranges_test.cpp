#include "mingl/canvas.hpp"

using namespace mingl;

namespace {

/// A quad over the left half and one over the right, and three instances that each have a colour.
struct Halves : test::Canvas {
    Halves() {
        const std::vector<glm::vec2> corners{{-1, 1}, {-1, -1}, {0, -1}, {0, 1},
                                             {0, 1},  {0, -1},  {1, -1}, {1, 1}};
        positions.load(xcore::bytes_of(corners));
        indices.load(std::vector<std::uint16_t>{0, 1, 2, 0, 2, 3, 4, 5, 6, 4, 6, 7});
        colors.load(xcore::bytes_of(std::vector{test::red, test::green, test::blue}));
    }

    void draw(const std::vector<DrawRange>& ranges) {
        Pass(device).draw(painter, mesh, {.instances = {&stream}, .ranges = ranges});
    }

    VertexBuffer positions{device};
    VertexBuffer colors{device};
    VertexStream stream{&colors, {{Attribute::color, 4}}};
    Mesh mesh{device, {.streams = {{&positions, {{Attribute::position, 2}}}}, .indices = &indices}};
    Program painter{
        device,
        {.vertex = {"in vec3 a_position; in vec4 a_color; out vec4 v_color;\n"
                    "void main() { v_color = a_color; gl_Position = vec4(a_position, 1.0); }"},
         .fragment = {"in vec4 v_color; out vec4 o_color; void main() { o_color = v_color; }"}}};
};

}  // namespace

TEST_CASE_METHOD(Halves, "Ranges are drawn in order, each with its own instances", "[shaders]") {
    draw({{0, 12, 0, 1}, {0, 0, 2, 1}, {6, 6, 1, 2}, {0, 6, 1, 1}});
    CHECK(pixel(10, 30) == test::green);
    CHECK(pixel(50, 30) == test::blue);
    CHECK(device.stats().triangles == 10);
    const std::uint64_t separate = device.caps().is_native(Feature::instancing) ? 3 : 4;
    CHECK(device.stats().draw_calls ==
          (device.caps().is_native(Feature::multi_draw) ? 1 : separate));

    std::vector<DrawRange> many(9000, {0, 0, 0, 1});
    many.back() = {6, 6, 0, 1};
    for (int repeat = 0; repeat < 6; ++repeat) {
        draw(many);
    }
    CHECK(pixel(10, 30) == test::black);
    CHECK(pixel(50, 30) == test::red);
}

TEST_CASE_METHOD(Halves, "A range past its buffers is refused, and nothing is drawn", "[shaders]") {
    CHECK_ERROR(draw({{0, 6, 0, 1}, {9, 6, 0, 1}}), invalid_argument, "6 indices from 9");
    CHECK_ERROR(draw({{0, 6, 0, 1}, {0, 6, 2, 2}}), invalid_argument, "2 instances from 2");
    CHECK(device.stats().draw_calls == 0);
}

TEST_CASE_METHOD(Halves, "A buffer that grows keeps its contents, and its meshes follow it",
                 "[shaders]") {
    draw({{0, 6, 0, 1}});
    positions.grow(4096);
    positions.grow(16);
    indices.grow(15);
    CHECK((positions.size() == 4096 && indices.count() == 15));
    positions.update(800, xcore::bytes_of(std::vector<glm::vec2>{{0, 3}, {0, -1}, {2, -1}}));
    indices.update(12, std::vector<std::uint16_t>{100, 101, 102});
    draw({{0, 6, 1, 1}, {12, 3, 2, 1}});
    CHECK(pixel(10, 30) == test::green);
    CHECK(pixel(50, 30) == test::blue);
}
