// mingl alone: a turning triangle, on any driver from OpenGL 1.4 on.

#include <mingl/mingl.hpp>

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

struct Vertex {
    glm::vec2 position;
    glm::vec3 color;
};

constexpr std::array<Vertex, 3> corners{
    {{{0.0F, 0.8F}, {1, 0, 0}}, {{-0.7F, -0.4F}, {0, 1, 0}}, {{0.7F, -0.4F}, {0, 0, 1}}}};

constexpr const char* vertex_shader = R"(
uniform mat4 u_matrix;
in vec2 a_position;
in vec3 a_color;
out vec3 v_color;
void main() {
    v_color = a_color;
    gl_Position = u_matrix * vec4(a_position, 0.0, 1.0);
})";

constexpr const char* fragment_shader = R"(
in vec3 v_color;
out vec4 o_color;
void main() {
    o_color = vec4(v_color, 1.0);
})";

int main() {
    mingl::Window window({.title = "Triangle"});
    mingl::Device& device = window.device();

    mingl::VertexBuffer vertices(device);
    vertices.load(xcore::bytes_of(corners));
    const mingl::VertexFormat format{{mingl::Attribute::position, 2}, {mingl::Attribute::color, 3}};
    const mingl::Mesh mesh(device, {.streams = {{&vertices, format}}});

    std::optional<mingl::Program> program;
    if (device.caps().has(mingl::Feature::shaders)) {
        program =
            mingl::Program(device, {.vertex = {vertex_shader}, .fragment = {fragment_shader}});
    }

    float angle = 0.0F;
    while (const auto frame = window.next_frame()) {
        angle += frame->seconds;
        const glm::vec2 size = glm::max(frame->size, 1);
        const glm::mat4 view = glm::ortho(-size.x / size.y, size.x / size.y, -1.0F, 1.0F);
        const glm::mat4 matrix = glm::rotate(view, angle, {0, 0, 1});

        mingl::Pass pass(device, {.clear_color = mingl::srgb(0x202838)});
        if (program) {
            const std::array<mingl::Uniform, 1> uniforms{{{"u_matrix", matrix}}};
            pass.draw(*program, mesh, {.uniforms = uniforms});
        } else {
            pass.draw(mingl::FixedFunction{.projection = matrix}, mesh);
        }
    }
}
