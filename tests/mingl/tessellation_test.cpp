#include "mingl/canvas.hpp"

#include <numbers>

using namespace mingl;
using test::Canvas;

namespace {

// Bends a patch of four corners into a polygon of `u_sides` sides, in the top half of the picture.
ProgramDesc polygon_program() {
    return {.vertex = {"in vec3 a_position; void main() { gl_Position = vec4(a_position, 1.0); }"},
            .fragment = {"out vec4 o_color; void main() { o_color = vec4(0, 1, 0, 1); }"},
            .defines = {"RADIUS 0.5"},
            .control = {R"(layout(vertices = 4) out;
                uniform float u_sides;
                void main() {
                    gl_out[gl_InvocationID].gl_Position = gl_in[gl_InvocationID].gl_Position;
                    barrier();
                    gl_TessLevelOuter = float[](1.0, u_sides, 1.0, u_sides);
                    gl_TessLevelInner = float[](u_sides, 1.0);
                })",
                        "polygon.tesc"},
            .evaluation = {R"(layout(quads, equal_spacing, cw) in;
                void main() {
                    float angle = 6.2831853 * gl_TessCoord.x;
                    vec2 place = vec2(cos(angle), sin(angle)) * gl_TessCoord.y;
                    gl_Position = vec4((place + vec2(0.0, gl_in[3].gl_Position.y)) * RADIUS, 0, 1);
                })",
                           "polygon.tese"}};
}

float green_pixels(const Image& picture, int first_row, int rows) {
    float sum = 0.0F;
    for (int index = 0; index < 64 * rows; ++index) {
        sum += picture.pixel({index % 64, first_row + index / 64}).g;
    }
    return sum;
}

}  // namespace

TEST_CASE_METHOD(Canvas, "A tessellated patch has the area of its polygon, upright in a target too",
                 "[gl3]") {
    if (device.caps().api == Api::gles) {
        CHECK_FALSE(device.caps().has(Feature::tessellation));
        return;
    }
    const Program polygon(device, polygon_program());
    const Mesh patch(
        device,
        {.streams = {{&vertices, format}}, .primitive = Primitive::patches, .patch_size = 4});
    const RenderTarget target(device, {.size = {64, 64}});
    for (const float sides : {3.0F, 6.0F, 40.0F}) {
        const std::array<Uniform, 1> uniforms{{{"u_sides", sides}}};
        const float area =
            sides / 2.0F * 16.0F * 16.0F * std::sin(2.0F * std::numbers::pi_v<float> / sides);
        Pass(device).draw(polygon, patch, {.uniforms = uniforms});
        const Image direct = device.read_pixels();
        Pass(device, {.target = &target}).draw(polygon, patch, {.uniforms = uniforms});
        for (const Image& picture : {direct, target.color().read_pixels()}) {
            CHECK(green_pixels(picture, 0, 32) == Approx(area).epsilon(0.03));
            CHECK(green_pixels(picture, 32, 32) == 0.0F);
        }
    }
}

TEST_CASE_METHOD(Canvas, "Tessellation refuses what does not go together", "[gl3]") {
    const auto mesh_of = [this](Primitive primitive, int patch_size) {
        return Mesh(device, {{{&vertices, format}}, nullptr, primitive, patch_size});
    };
    CHECK_ERROR(mesh_of(Primitive::patches, 0), invalid_argument, "patch_size is 0");
    CHECK_ERROR(mesh_of(Primitive::patches, 33), invalid_argument, "patch_size is 33");
    CHECK_ERROR(fill(Pass(device), mesh_of(Primitive::patches, 4), test::red), invalid_argument,
                "needs a program with tessellation");
    ProgramDesc desc = polygon_program();
    desc.control = {};
    CHECK_ERROR(Program(device, desc), invalid_argument, "both a control and an evaluation");

    if (device.caps().has(Feature::tessellation)) {
        CHECK_ERROR(
            Pass(device).draw(Program(device, polygon_program()), mesh_of(Primitive::lines, 3)),
            invalid_argument, "patches or triangles");
        desc = polygon_program();
        desc.evaluation.text += "\nnonsense here";
        CHECK_ERROR(Program(device, desc), graphics, "evaluation shader: polygon.tese:7: ");
    }
    Window without(
        {.size = {1, 1}, .headless = true, .device = {.hidden = {Feature::tessellation}}});
    CHECK_ERROR(Program(without.device(), polygon_program()), unsupported, "'tessellation'");
}
