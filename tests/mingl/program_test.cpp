#include "mingl/canvas.hpp"
#include "shaders/shader_text.hpp"

using namespace mingl;
using namespace test;

namespace {

const ShaderSource plain_vertex{"in vec4 a_position; void main() { gl_Position = a_position; }"};

glm::vec4 color_from(Canvas& canvas, const Program& program) {
    Pass(canvas.device).draw(program, canvas.quad);
    return canvas.pixel(9, 9);
}

}  // namespace

TEST_CASE("A compile error gives the file and the line, whatever is defined before it",
          "[shaders]") {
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
    const detail::ShaderText text({"1\n2\n#include \"b.glsl\"\n4", "a.glsl"}, {{"1\n2", "b.glsl"}});
    const char* log =
        "0:12(5): error: no x\n0(14) : error C1008: no y\r\nERROR: 0:15: no z\n2 errors";
    CHECK(text.locate_messages(log, 10) ==
          "a.glsl:2: error: no x\nb.glsl:2: error C1008: no y\na.glsl:4: error: no z\n2 errors");
}

TEST_CASE("Uniforms of each type reach the shader, and follow changes", "[shaders]") {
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

TEST_CASE("A uniform that is missing or of the wrong type is named", "[shaders]") {
    Canvas canvas;
    const Program program = canvas.program("uniform vec4 u_color;", "u_color");
    Pass pass(canvas.device);
    const std::array<Uniform, 1> wrong{{{"u_color", glm::vec3(1.0F)}}};
    CHECK(program.uniform_names() == std::vector<std::string>{"u_color"});
    CHECK_ERROR(pass.draw(program, canvas.quad), invalid_argument,
                "no value for the uniform u_color");
    CHECK_ERROR(pass.draw(program, canvas.quad, {.uniforms = wrong}), invalid_argument,
                "is a vec4 but was given a vec3");
}

TEST_CASE("A vertex input with a name of its own is explained", "[shaders]") {
    Canvas canvas;
    const ProgramDesc desc{.vertex = {"in vec4 corner; void main() { gl_Position = corner; }"},
                           .fragment = {"void main() {}"}};
    CHECK_ERROR(Program(canvas.device, desc), invalid_argument, "corner must be named after");
}

TEST_CASE("One source with includes, defines and in and out parameters runs on every version",
          "[shaders]") {
    Canvas canvas;
    TempFolder folder;
    folder.write("lib/inner.glsl",
                 "\xEF\xBB\xBFvoid swap(in vec4 from, out vec4 to) { to = from.bgra; }\r\n");
    folder.write("lib/outer.glsl",
                 "/* in a comment:\n#include \"nothing.glsl\"\n*/\n  #  include \"inner.glsl\"");
    const auto file = folder.write("main.frag", R"(#version 330 core
        #include "lib/outer.glsl"
        #include <given>
        out vec4 result;  // not out of the ordinary
        void main() { swap(given(), result); })");
    const ShaderSource given{"vec4 given() { return vec4(RED, 0, 0, 1); }", "given"};
    const Program program(canvas.device, {plain_vertex, {.file = file}, {"RED 1.0"}, {given}});
    CHECK(color_from(canvas, program) == blue);
}

TEST_CASE("A faulty, missing or circular include gives file and line", "[shaders]") {
    Canvas canvas;
    const auto compile = [&](const std::string& included) {
        return Program(canvas.device, {plain_vertex,
                                       {"\n#include \"part\"\nvoid main() {}", "main"},
                                       {},
                                       {{included, "part"}}});
    };
    CHECK_ERROR(compile("\n\nfloat x = nonsense;"), graphics, "part:3: ");
    CHECK_ERROR(compile("\n#include \"gone\""), not_found, "part:2: 'gone'");
    CHECK_ERROR(compile("#include \"part\""), invalid_argument,
                "part:1: the includes are nested too deep");
}

TEST_CASE("Reloading takes a changed file, and keeps the old program while the new one is broken",
          "[shaders]") {
    Canvas canvas;
    TempFolder folder;
    const auto color_file = folder.write("color.glsl", "#define COLOR vec4(1, 0, 0, 1)");
    const auto file = folder.write(
        "main.frag", "#include \"color.glsl\"\nout vec4 o_color; void main() { o_color = COLOR; }");
    Program program(canvas.device, {plain_vertex, {.file = file}});
    CHECK_FALSE(program.reload());

    const LogCapture log;
    folder.write("color.glsl", "#define COLOR nonsense");
    CHECK_FALSE(program.reload());
    CHECK_THAT(log.text(), CONTAINS_TEXT("main.frag:2: "));
    const std::size_t reported = log.text().size();
    CHECK_FALSE(program.reload());
    CHECK(log.text().size() == reported);
    std::filesystem::remove(color_file);
    CHECK_FALSE(program.reload());
    CHECK(color_from(canvas, program) == red);

    folder.write("color.glsl", "#define COLOR vec4(0, 1, 0, 1)");
    CHECK(program.reload());
    CHECK(color_from(canvas, program) == green);
}

TEST_CASE("Pixels count from the top in a shader, in the window and in a target", "[shaders]") {
    Canvas canvas;
    const Program program = canvas.program("", "vec4(gl_FragCoord.y < 8.0, 0, 0, 1)");
    const RenderTarget target(canvas.device, {.size = {32, 32}});
    Pass(canvas.device, {.target = &target}).draw(program, canvas.quad);
    Pass(canvas.device).draw(program, canvas.quad);
    for (const Image& picture : {canvas.device.read_pixels(), target.color().read_pixels()}) {
        CHECK(std::array{picture.pixel({0, 7}), picture.pixel({0, 8})} == std::array{red, black});
    }
}

TEST_CASE("An output that old drivers could not have is refused on all", "[shaders]") {
    Canvas canvas;
    CHECK_ERROR(canvas.program("out vec4 second;", "vec4(1)"), invalid_argument, "output second");
    CHECK_ERROR(Program(canvas.device, {plain_vertex, {"out vec3 color; void main() {}"}}),
                invalid_argument, "vec4");
}

TEST_CASE("Only what the fragment shader uses counts against its limits", "[shaders]") {
    Canvas canvas(Window({.size = {8, 8},
                          .headless = true,
                          .device = {.max_fragment_textures = 2, .max_fragment_uniforms = 16}}));
    const auto link = [&](const std::string& in_vertex, const std::string& in_fragment) {
        const std::string shared =
            R"(uniform sampler2D u_a, u_b, u_c; uniform vec4 u_few[16], u_many[17];
            #define READ(map) texture(map, vec2(0.5))
            )";
        return Program(
            canvas.device,
            {{shared + "in vec4 a_position; void main() { gl_Position = a_position + " + in_vertex +
              "; }"},
             {shared + "out vec4 o_color; void main() { o_color = " + in_fragment + "; }"}});
    };
    CHECK_NOTHROW(link("READ(u_c) + u_many[16]", "READ(u_a) + READ(u_b) + u_few[15]"));
    CHECK_THROWS_AS(link("READ(u_c)", "READ(u_a) + READ(u_b) + READ(u_c)"), LinkError);
    CHECK_ERROR(link("0.0", "u_many[16]"), unsupported,
                "17 vec4s, but max_fragment_uniforms is 16");
}

TEST_CASE("Shaders that do not fit together throw a LinkError, unlike one with a fault",
          "[shaders]") {
    Canvas canvas;
    const auto fails_to_link = [&](const char* fragment) {
        try {
            const Program program(
                canvas.device,
                {{"uniform vec4 u_a; void main() { gl_Position = u_a; }"}, {fragment}});
        } catch (const xcore::Error& error) {
            CHECK(error.code() == xcore::ErrorCode::graphics);
            return dynamic_cast<const LinkError*>(&error) != nullptr;
        }
        FAIL("the program was accepted");
        return false;
    };
    CHECK(
        fails_to_link("uniform float u_a; out vec4 o_color; void main() { o_color = vec4(u_a); }"));
    CHECK_FALSE(fails_to_link("void main() { nonsense; }"));
}

TEST_CASE("The version test of the manual means the gl3 tier, and shaders have full precision",
          "[shaders]") {
    Canvas canvas;
    const Program program = canvas.program(R"(
        #if defined(__VERSION__) && __VERSION__ >= 330
        const float modern = 1.0;
        #else
        const float modern = 0.0;
        #endif)",
                                           "vec4(modern, v_uv.x + 4096.0 > 4096.0, 0, 1)");
    CHECK(color_from(canvas, program) ==
          glm::vec4(canvas.device.caps().tier == Tier::gl3, 1, 0, 1));
}
