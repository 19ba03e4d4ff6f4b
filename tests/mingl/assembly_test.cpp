#include "mingl/canvas.hpp"

using namespace mingl;

namespace {

Window without_glsl(std::vector<Feature> hidden = {Feature::shaders}) {
    return Window({.size = {64, 64},
                   .headless = true,
                   .device = {.tier = Tier::fixed, .hidden = std::move(hidden), .api = Api::gl}});
}

struct Assembler : test::Canvas {
    Assembler() : Canvas(without_glsl()) {}

    /// Mesa lists the extensions unless it plays a driver from before they came out.
    [[nodiscard]] bool has_assembly() const {
        const bool listed =
            std::ranges::count(device.caps().extensions, "GL_ARB_vertex_program") > 0;
        REQUIRE(device.caps().has(Feature::vertex_assembly) == listed);
        return listed;
    }
};

constexpr const char* shifting_program = R"(
    !!ARBvp1.0
    TEMP place;
    ADD place, vertex.position, program.local[1];
    DP4 result.position.x, state.matrix.mvp.row[0], place;
    DP4 result.position.y, state.matrix.mvp.row[1], place;
    DP4 result.position.z, state.matrix.mvp.row[2], place;
    DP4 result.position.w, state.matrix.mvp.row[3], place;
    MOV result.color, program.local[0];
    END)";

constexpr const char* swapping_program = R"(!!ARBfp1.0
    TEMP texel;
    TEX texel, fragment.texcoord[0], texture[0], 2D;
    ADD result.color, texel.gbra, program.local[0];
    END)";

}  // namespace

TEST_CASE_METHOD(Assembler, "An assembly vertex program moves and colours only its own draw",
                 "[assembly]") {
    if (!has_assembly()) {
        return;
    }
    const AssemblyProgram shifting(device, {shifting_program});
    const std::array parameters{test::green, glm::vec4(1, 1, 0, 0)};
    const FixedFunction shading{.color = test::red, .vertex_program = {&shifting, parameters}};
    Pass(device).draw(shading, quad);
    CHECK(pixel(48, 16) == test::green);
    CHECK(pixel(16, 16) == test::black);
    CHECK(pixel(48, 48) == test::black);

    const RenderTarget target(device, {.size = {64, 64}});
    Pass(device, {.target = &target}).draw(shading, quad);
    CHECK(show(target.color()).pixel({48, 16}) == test::green);
    CHECK(pixel(48, 48) == test::black);
}

TEST_CASE_METHOD(Assembler, "An assembly fragment program reads the texture and its parameters",
                 "[assembly]") {
    if (!has_assembly()) {
        return;
    }
    const AssemblyProgram swapping(device, {swapping_program});
    const Texture texture(device, test::image_of({2, 1}, {0x00FF00FF, 0x0000FFFF}));
    Pass(device).draw(
        {.texture = {&texture, test::nearest}, .fragment_program = {&swapping, {&test::blue, 1}}},
        quad);
    CHECK(pixel(16, 32) == glm::vec4(1, 0, 1, 1));
    CHECK(pixel(48, 32) == glm::vec4(0, 1, 1, 1));
    CHECK(show(texture).pixel({16, 32}) == test::green);
}

TEST_CASE_METHOD(Assembler, "A fault in an assembly program is named with its line", "[assembly]") {
    CHECK_ERROR(AssemblyProgram(device, {"void main() {}", "wave.vp"}), invalid_argument,
                "wave.vp: an assembly program starts with");
    CHECK_ERROR(AssemblyProgram(device, {}), invalid_argument, "starts with");
    CHECK_ERROR(AssemblyProgram(device, {.file = "no such.vp"}), not_found, "no such.vp");
    if (!has_assembly()) {
        return;
    }
    const std::string end = GENERATE("\n", "\r\n");
    std::string start = end + "!!ARBvp1.0" + end;
    for (int line = 3; line < 40; ++line) {
        start += (line % 2 == 0 ? "# A comment." : "MOV result.color, vertex.color;") + end;
    }
    CHECK_ERROR(AssemblyProgram(device, {start + "MOVE a, b;" + end + "END", "wave.vp"}), graphics,
                "wave.vp:40: ");
    CHECK_ERROR(AssemblyProgram(
                    device, {"!!ARBfp1.0" + end + "MOV result.color, x;" + end + "END", "glow.fp"}),
                graphics, "glow.fp:2: ");

    const AssemblyProgram shifting(device, {shifting_program});
    CHECK_ERROR(Pass(device).draw({.fragment_program = {&shifting}}, quad), invalid_argument,
                "a vertex program was given as the fragment program");
    const std::vector<glm::vec4> too_many(100'000);
    CHECK_ERROR(Pass(device).draw({.vertex_program = {&shifting, too_many}}, quad),
                invalid_argument, "100000 parameters");
}

TEST_CASE("A device without assembly programs names the feature", "[assembly]") {
    Window window = without_glsl({Feature::vertex_assembly, Feature::fragment_assembly});
    CHECK_ERROR(AssemblyProgram(window.device(), {shifting_program}), unsupported,
                "'vertex_assembly'");
    CHECK_ERROR(AssemblyProgram(window.device(), {swapping_program}), unsupported,
                "'fragment_assembly'");
}
