#pragma once

#include <mingl/caps.hpp>
#include <mingl/rect.hpp>
#include <mingl/render_state.hpp>
#include <mingl/sampler.hpp>

#include <GL/glew.h>

#include <utility>
#include <vector>

namespace mingl::detail {

/// Knows what is bound and set, and makes the GL calls that change something.
class StateCache {
public:
    explicit StateCache(const Caps& caps);

    void use_program(GLuint program);
    void bind_vertex_array(GLuint vertex_array);
    /// An index buffer is bound inside a spare vertex array, so that no mesh changes.
    void bind_for_editing(GLenum target, GLuint buffer);
    void bind_texture(std::size_t unit, GLuint texture);
    void bind_texture_for_editing(GLuint texture);
    void bind_sampler(std::size_t unit, const Sampler& sampler);
    void set_viewport(const Rect& area);
    void set_render_state(const RenderState& state);

    /// GL reuses the names of deleted objects, so deleting goes through here.
    void delete_program(GLuint program);
    void delete_vertex_array(GLuint vertex_array);
    void delete_buffer(GLuint buffer);
    void delete_texture(GLuint texture);

private:
    struct Unit {
        GLuint texture = 0;
        std::optional<Sampler> sampler;
    };

    void activate_unit(std::size_t unit);
    GLuint sampler_object(const Sampler& sampler);

    float max_anisotropy_;
    GLuint spare_vertex_array_ = 0;
    std::vector<std::pair<Sampler, GLuint>> samplers_;

    GLuint program_ = 0;
    GLuint vertex_array_ = 0;
    GLuint array_buffer_ = 0;
    std::vector<Unit> units_;
    std::size_t active_unit_ = 0;
    std::optional<Rect> viewport_;
    std::optional<RenderState> state_;
};

}  // namespace mingl::detail
