#pragma once

#include <mingl/caps.hpp>
#include <mingl/rect.hpp>
#include <mingl/render_state.hpp>
#include <mingl/sampler.hpp>

#include "device/command_ring.hpp"

#include <GL/glew.h>

#include <array>
#include <utility>
#include <vector>

namespace mingl::detail {

/// What a vertex array object, or the context where there is none, has been pointed at.
struct ArrayState {
    const void* mesh = nullptr;
    unsigned enabled = 0;  ///< Attributes as bits.
};

/// A sampler, and whether the texture that it reads can be filtered at all.
struct SamplerState {
    Sampler sampler;
    bool filters = true;

    friend bool operator==(const SamplerState&, const SamplerState&) = default;
};

struct BufferRange {
    GLuint buffer = 0;
    std::size_t offset = 0;
    std::size_t size = 0;

    friend bool operator==(const BufferRange&, const BufferRange&) = default;
};

/// The uniform blocks that a program can have, which is what every gl3 driver allows.
inline constexpr std::size_t max_uniform_blocks = 24;

void set_enabled(GLenum feature, bool enabled);

/// Knows what is bound and set, and makes the GL calls that change something.
class StateCache {
public:
    /// `caps` must outlive it.
    explicit StateCache(const Caps& caps);

    /// After `reset`, sets all that mingl takes for granted.
    void resume() {
        if (!running_) {
            start();
        }
    }
    /// Puts the context's state to OpenGL's defaults, and assumes nothing about it from then on.
    void reset();
    /// For when another context may have changed or deleted shared objects.
    void forget_bindings();

    void use_program(GLuint program);
    void bind_vertex_array(GLuint vertex_array);
    /// Binds the vertex array that meshes without their own take turns at.
    ArrayState& bind_common_arrays();
    /// Makes the next mesh point the common arrays anew.
    void forget_common_arrays() { common_arrays_.mesh = nullptr; }
    /// Binds the common arrays with no attribute, for a draw that needs only `gl_VertexID`.
    void bind_no_arrays();
    void bind_vertex_buffer(GLuint buffer);
    /// An index buffer is bound in the common arrays, so that no mesh changes.
    void bind_for_editing(GLenum target, GLuint buffer);
    void bind_uniform_range(std::size_t binding, const BufferRange& range);
    void activate_unit(std::size_t unit);
    void bind_texture(std::size_t unit, GLenum target, GLuint texture);
    /// Also makes the unit that has it the active one.
    void bind_texture_for_editing(GLenum target, GLuint texture);
    /// `known` is what the texture that is bound there has been given, for emulating samplers.
    void set_sampler(std::size_t unit, GLenum target, const Sampler& given, bool filters,
                     std::optional<SamplerState>& known) {
        // Most draws ask for what is there, and then nothing needs adjusting.
        const std::optional<SamplerState>& bound = units_[unit].sampler;
        if (!bound || bound->sampler != given || bound->filters != filters ||
            target == GL_TEXTURE_CUBE_MAP) {
            change_sampler(unit, target, given, filters, known);
        }
    }
    [[nodiscard]] CommandRing& draw_commands() { return draw_commands_; }
    void bind_framebuffer(GLuint framebuffer);
    void set_srgb_encoding(bool encode);
    void set_viewport(const Rect& area);
    void set_render_state(const RenderState& state);

    /// GL reuses the names of deleted objects, so deleting goes through here.
    void delete_program(GLuint program);
    void delete_vertex_array(GLuint vertex_array);
    void delete_buffer(GLuint buffer);
    void delete_framebuffer(GLuint framebuffer);
    void delete_texture(GLuint texture);
    /// Deletes the objects that the cache made for itself. Nothing may follow.
    void delete_own_objects();

private:
    using Name = std::optional<GLuint>;  // Empty if it is not known.

    struct Unit {
        Name texture;
        std::optional<SamplerState> sampler;
    };

    void start();
    void restore_defaults();
    void change_sampler(std::size_t unit, GLenum target, const Sampler& given, bool filters,
                        std::optional<SamplerState>& known);
    GLuint sampler_object(const SamplerState& sampler);

    const Caps* caps_;
    bool has_srgb_switch_;
    bool running_ = false;
    GLuint common_vertex_array_ = 0;
    ArrayState common_arrays_;
    CommandRing draw_commands_;
    std::vector<std::pair<SamplerState, GLuint>> samplers_;

    Name program_;
    Name vertex_array_;
    Name vertex_buffer_;
    Name framebuffer_;
    std::vector<Unit> units_;
    std::array<BufferRange, max_uniform_blocks> uniform_ranges_{};  // Of no buffer if not known.
    std::optional<std::size_t> active_unit_;
    std::optional<bool> srgb_encoding_;
    std::optional<Rect> viewport_;
    std::optional<RenderState> state_;
};

}  // namespace mingl::detail
