#pragma once

#include <GL/glew.h>

#include <span>

namespace mingl {
struct DrawRange;
}

namespace mingl::detail {

/// The buffer from which multi-draws read their commands. Each draw's go after the last one's, and
/// a full buffer gets new storage, so nothing that the GPU may still read is overwritten.
class CommandRing {
public:
    /// Binds the buffer, and returns the place of the new commands as OpenGL takes it.
    [[nodiscard]] const void* append(std::span<const DrawRange> ranges);
    void delete_buffer();

private:
    // The layout is OpenGL's.
    struct Command {
        GLuint count;
        GLuint instances;
        GLuint first;
        GLint base_vertex;
        GLuint first_instance;
    };

    GLuint name_ = 0;
    std::size_t capacity_ = 0;  // These two are in bytes.
    std::size_t end_ = 0;
};

}  // namespace mingl::detail
