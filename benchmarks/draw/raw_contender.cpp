#include "draw/draw_scene.hpp"

#include <GL/glew.h>

namespace bench {
namespace {

constexpr const char* vertex_source = R"(#version 330 core
uniform mat4 view_projection;
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in mat3x4 world;
out vec3 world_normal;
void main() {
    gl_Position = view_projection * vec4(vec4(position, 1.0) * world, 1.0);
    world_normal = vec4(normal, 0.0) * world;
})";

constexpr const char* fragment_source = R"(#version 330 core
uniform vec3 to_sun;
in vec3 world_normal;
out vec4 color;
void main() {
    color = vec4(vec3(0.2 + 0.75 * max(dot(normalize(world_normal), to_sun), 0.0)), 1.0);
})";

GLuint make_program() {
    const GLuint program = glCreateProgram();
    for (const auto& [stage, source] :
         {std::pair{GL_VERTEX_SHADER, vertex_source}, {GL_FRAGMENT_SHADER, fragment_source}}) {
        const GLuint shader = glCreateShader(stage);
        glShaderSource(shader, 1, &source, nullptr);
        glCompileShader(shader);
        glAttachShader(program, shader);
    }
    glLinkProgram(program);
    return program;
}

void bind_new_buffer(GLenum target, xcore::ByteView bytes) {
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBuffer(target, buffer);
    glBufferData(target, static_cast<GLsizeiptr>(bytes.size()), bytes.data(), GL_STATIC_DRAW);
}

void point_attribute(GLuint location, int components, std::size_t stride, std::size_t offset,
                     GLuint divisor) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): GL's way.
    const auto* start = reinterpret_cast<const void*>(offset);
    glVertexAttribPointer(location, components, GL_FLOAT, GL_FALSE, static_cast<GLsizei>(stride),
                          start);
    glVertexAttribDivisor(location, divisor);
    glEnableVertexAttribArray(location);
}

// It takes its context from mingl and leaves its objects to go with that.
class RawContender final : public DrawContender {
public:
    explicit RawContender(DrawScene wanted)
        : wanted_(std::move(wanted)), visible_(wanted_.homes.size()) {
        device()
            .finish();  // mingl sets its state up at first use, and leaves it alone from then on.
        const GLuint program = make_program();
        glUseProgram(program);
        view_projection_ = glGetUniformLocation(program, "view_projection");
        const glm::vec3 to_sun = -glm::normalize(wanted_.environment.sun.direction);
        glUniform3fv(glGetUniformLocation(program, "to_sun"), 1, &to_sun.x);

        GLuint vertex_array = 0;
        glGenVertexArrays(1, &vertex_array);
        glBindVertexArray(vertex_array);
        const xgfx::Tile& tile = wanted_.sphere.tiles().front();
        bind_new_buffer(GL_ELEMENT_ARRAY_BUFFER, xcore::bytes_of(tile.indices));
        bind_new_buffer(GL_ARRAY_BUFFER, xcore::bytes_of(tile.positions));
        point_attribute(0, 3, 0, 0, 0);
        bind_new_buffer(GL_ARRAY_BUFFER, xcore::bytes_of(tile.normals));
        point_attribute(1, 3, 0, 0, 0);
        bind_new_buffer(GL_ARRAY_BUFFER, {});
        for (GLuint row = 0; row < 3; ++row) {
            point_attribute(2 + row, 4, sizeof(xcore::Affine), row * sizeof(glm::vec4), 1);
        }

        for (const DrawScene::Motion& motion : wanted_.motions) {
            motions_.push_back(
                moving() ? xcore::to_affine(xcore::Transform{motion.offset, motion.rotation})
                         : xcore::Affine());
        }
        const glm::vec4 background = wanted_.environment.background;
        glClearColor(background.r, background.g, background.b, background.a);
        glViewport(0, 0, picture_size.x, picture_size.y);
        glDisable(GL_SCISSOR_TEST);
        glEnable(GL_DEPTH_TEST);
        glEnable(GL_CULL_FACE);
        glEnable(GL_FRAMEBUFFER_SRGB);
    }

    [[nodiscard]] std::size_t triangles() const override { return count_ * index_count() / 3; }

private:
    [[nodiscard]] bool moving() const { return wanted_.kind == DrawScene::Kind::moving_spheres; }
    [[nodiscard]] std::size_t index_count() const {
        return wanted_.sphere.tiles().front().indices.size();
    }

    std::size_t cull(const xcore::Frustum frustum, std::size_t frame) {
        std::size_t count = 0;
        for (std::size_t index = 0; index < wanted_.homes.size(); ++index) {
            const xcore::Affine& motion = motions_[(index + frame) % wanted_.motions.size()];
            const glm::vec3 center = motion.position() + wanted_.homes[index];
            bool inside = true;
            for (const xcore::Plane& plane : frustum.planes) {
                inside &= plane.distance(center) > -0.5F;
            }
            xcore::Affine& world = visible_[count];
            world = motion;
            world.rows[0].w = center.x;
            world.rows[1].w = center.y;
            world.rows[2].w = center.z;
            count += inside ? 1 : 0;
        }
        return count;
    }

    void draw(const mingl::Frame& frame) override {
        const xgfx::Camera camera = wanted_.camera(frame.index);
        const float aspect = static_cast<float>(picture_size.x) / picture_size.y;
        count_ = cull(camera.frustum(aspect), frame.index);

        const glm::mat4 view_projection = camera.projection_matrix(aspect) * camera.view_matrix();
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        glUniformMatrix4fv(view_projection_, 1, GL_FALSE, &view_projection[0].x);
        glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(count_ * sizeof(xcore::Affine)),
                     visible_.data(), GL_STREAM_DRAW);
        glDrawElementsInstanced(GL_TRIANGLES, static_cast<GLsizei>(index_count()), GL_UNSIGNED_INT,
                                nullptr, static_cast<GLsizei>(count_));
    }

    DrawScene wanted_;
    std::vector<xcore::Affine> motions_;
    std::vector<xcore::Affine> visible_;
    std::size_t count_ = 0;
    GLint view_projection_ = -1;
};

}  // namespace

std::shared_ptr<DrawContender> make_raw_contender(const DrawScene& scene) {
    return std::make_shared<RawContender>(scene);
}

}  // namespace bench
