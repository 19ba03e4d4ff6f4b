#include "mingl/canvas.hpp"
#include "shaders/shader_text.hpp"

using namespace mingl;
using namespace test;

TEST_CASE("A compile error gives the file and the line, whatever is defined before it") {
    Canvas canvas;
    const ProgramDesc desc{
        .vertex = {"in vec3 a_position;\n\nvoid main() {\n    gl_Position = nonsense;\n}",
                   "water.vert"},
        .fragment = {"void main() {}"},
        .defines = {"ONE 1", "TWO"}};
    const std::size_t objects = canvas.device.stats().objects;
    CHECK_ERROR(Program(canvas.device, desc), graphics, "water.vert:4: ");
    CHECK(canvas.device.stats().objects == objects);
}

TEST_CASE("Each vendor's way of giving a line is understood") {
    CHECK(detail::locate_messages(
              "0:12(5): error: no x\n0(7) : error C1008: no y\r\nERROR: 0:3: no z\n2 errors",
              "a.glsl") ==
          "a.glsl:12: error: no x\na.glsl:7: error C1008: no y\na.glsl:3: error: no z\n2 errors");
}

TEST_CASE("Uniforms of each type reach the shader, and follow changes") {
    Canvas canvas;
    const Program program = canvas.program(
        "uniform float u_a; uniform int u_b; uniform vec2 u_c; uniform vec3 u_d; uniform mat3 u_e; "
        "uniform mat4 u_f; uniform vec4 u_g[2];",
        "vec4(u_a * float(u_b) * u_c.y, u_d.z * u_e[1][0], u_f[3][0] * u_g[1].w, 1)");
    glm::mat4 matrix(0.0F);
    matrix[3][0] = 1.0F;
    const std::array<glm::vec4, 2> array{{{}, {0, 0, 0, 1}}};
    for (const float first : {0.25F, 0.0F}) {
        const std::vector<Uniform> uniforms{{"u_unused", 1.0F},
                                            {"u_a", first},
                                            {"u_b", 2},
                                            {"u_c", glm::vec2(0, 2)},
                                            {"u_d", glm::vec3(0, 0, 1)},
                                            {"u_f", matrix},
                                            {"u_e", glm::mat3(0, 0, 0, 1, 0, 0, 0, 0, 0)},
                                            {"u_g", array}};
        Pass(canvas.device).draw(program, canvas.quad, {.uniforms = uniforms});
        CHECK(canvas.pixel(9, 9) == glm::vec4(4.0F * first, 1, 1, 1));
    }
}

TEST_CASE("A uniform that is missing or of the wrong type is named") {
    Canvas canvas;
    const Program program = canvas.program("uniform vec4 u_color;", "u_color");
    Pass pass(canvas.device);
    const std::array<Uniform, 1> wrong{{{"u_color", glm::vec3(1.0F)}}};
    CHECK_ERROR(pass.draw(program, canvas.quad), invalid_argument,
                "no value for the uniform u_color");
    CHECK_ERROR(pass.draw(program, canvas.quad, {.uniforms = wrong}), invalid_argument,
                "is a vec4 but was given a vec3");
}

TEST_CASE("A vertex input with a name of its own is explained") {
    Canvas canvas;
    const ProgramDesc desc{.vertex = {"in vec4 corner; void main() { gl_Position = corner; }"},
                           .fragment = {"void main() {}"}};
    CHECK_ERROR(Program(canvas.device, desc), invalid_argument, "corner must be named after");
}
