#pragma once

// What the contenders in hand-written GL share. They leave their objects to go with the context.

#include "draw/draw_contender.hpp"

#include <GL/glew.h>

namespace bench::raw {

/// It takes the context over from mingl, and sets the state that all frames have.
class GlContender : public MinglContender {
protected:
    explicit GlContender(const SceneDesc& desc) : MinglContender(desc) {
        if (device().caps().tier != mingl::Tier::gl3) {
            throw std::runtime_error("the raw contender needs OpenGL 3.3");
        }
        // mingl sets its state up at first use, and leaves it alone from then on.
        device().finish();
        const glm::vec4 background = wanted().environment.background;
        glClearColor(background.r, background.g, background.b, background.a);
        glViewport(0, 0, picture_size.x, picture_size.y);
        glDisable(GL_SCISSOR_TEST);
        glEnable(GL_DEPTH_TEST);
        glEnable(GL_CULL_FACE);
        glEnable(GL_FRAMEBUFFER_SRGB);
        GLuint vertex_array = 0;
        glGenVertexArrays(1, &vertex_array);
        glBindVertexArray(vertex_array);
    }
};

inline GLuint make_program(const char* vertex_source, const char* fragment_source) {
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

inline GLuint bind_new_buffer(GLenum target, xcore::ByteView bytes) {
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBuffer(target, buffer);
    glBufferData(target, static_cast<GLsizeiptr>(bytes.size()), bytes.data(), GL_STATIC_DRAW);
    return buffer;
}

inline const void* buffer_offset(std::size_t bytes) {
    return reinterpret_cast<const void*>(bytes);  // NOLINT(performance-no-int-to-ptr): GL's way.
}

inline void point_attribute(GLuint location, int components, std::size_t stride, std::size_t offset,
                            GLuint divisor) {
    glVertexAttribPointer(location, components, GL_FLOAT, GL_FALSE, static_cast<GLsizei>(stride),
                          buffer_offset(offset));
    glVertexAttribDivisor(location, divisor);
    glEnableVertexAttribArray(location);
}

/// Uploads the indices, the positions as attribute 0 and the normals as attribute 1.
inline void bind_tile(const xgfx::Tile& tile) {
    bind_new_buffer(GL_ELEMENT_ARRAY_BUFFER, xcore::bytes_of(tile.indices));
    bind_new_buffer(GL_ARRAY_BUFFER, xcore::bytes_of(tile.positions));
    point_attribute(0, 3, 0, 0, 0);
    bind_new_buffer(GL_ARRAY_BUFFER, xcore::bytes_of(tile.normals));
    point_attribute(1, 3, 0, 0, 0);
}

// In plain floats and unrolled: with glm's vectors it takes three times as long.
inline bool sees(const xcore::Frustum& frustum, float x, float y, float z, float radius) {
    const auto admits = [&](std::size_t side) {
        const xcore::Plane& plane = frustum.planes[side];
        return plane.normal.x * x + plane.normal.y * y + plane.normal.z * z + plane.offset >
               -radius;
    };
    return admits(0) && admits(1) && admits(2) && admits(3) && admits(4) && admits(5);
}

}  // namespace bench::raw
