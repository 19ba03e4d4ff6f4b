#include "device/state_cache.hpp"

#include <algorithm>
#include <array>

namespace mingl::detail {
namespace {

// Records `wanted`, and says whether that is news.
template <typename Known, typename T>
bool change(Known& known, const T& wanted) {
    if (known == wanted) {
        return false;
    }
    known = wanted;
    return true;
}

void set_enabled(GLenum feature, bool enabled) {
    if (enabled) {
        glEnable(feature);
    } else {
        glDisable(feature);
    }
}

void apply_depth(const RenderState& state) {
    constexpr std::array<GLenum, 6> functions{GL_ALWAYS, GL_LESS,   GL_LEQUAL,
                                              GL_EQUAL,  GL_GEQUAL, GL_GREATER};
    glDepthFunc(functions.at(static_cast<std::size_t>(state.depth_test)));
    glDepthMask(state.depth_write ? GL_TRUE : GL_FALSE);
}

// Alpha accumulates as coverage, so that a picture on a clear background can be composited.
void apply_blend(Blend blend) {
    set_enabled(GL_BLEND, blend != Blend::off);
    switch (blend) {
    case Blend::off:
        break;
    case Blend::alpha:
        glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
        break;
    case Blend::premultiplied:
        glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
        break;
    case Blend::additive:
        glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE, GL_ZERO, GL_ONE);
        break;
    case Blend::multiply:
        glBlendFuncSeparate(GL_DST_COLOR, GL_ZERO, GL_ZERO, GL_ONE);
        break;
    }
}

void apply_faces(const RenderState& state) {
    set_enabled(GL_CULL_FACE, state.cull != Cull::none);
    glCullFace(state.cull == Cull::front ? GL_FRONT : GL_BACK);
    glFrontFace(state.clockwise ? GL_CW : GL_CCW);
}

GLint gl_wrap(Wrap wrap) {
    constexpr std::array<GLint, 3> modes{GL_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT};
    return modes.at(static_cast<std::size_t>(wrap));
}

GLint gl_filter(Filter filter, bool mipmaps) {
    if (filter == Filter::nearest) {
        return mipmaps ? GL_NEAREST_MIPMAP_LINEAR : GL_NEAREST;
    }
    return mipmaps ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR;
}

}  // namespace

StateCache::StateCache(const Caps& caps)
    : max_anisotropy_(caps.max_anisotropy), units_(caps.max_texture_units) {
    glGenVertexArrays(1, &spare_vertex_array_);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_SCISSOR_TEST);
    glDisable(GL_DITHER);
    set_enabled(GL_FRAMEBUFFER_SRGB, caps.srgb_framebuffer);
}

void StateCache::use_program(GLuint program) {
    if (change(program_, program)) {
        glUseProgram(program);
    }
}

void StateCache::bind_vertex_array(GLuint vertex_array) {
    if (change(vertex_array_, vertex_array)) {
        glBindVertexArray(vertex_array);
    }
}

void StateCache::bind_for_editing(GLenum target, GLuint buffer) {
    if (target == GL_ELEMENT_ARRAY_BUFFER) {
        bind_vertex_array(spare_vertex_array_);
        glBindBuffer(target, buffer);
    } else if (change(array_buffer_, buffer)) {
        glBindBuffer(target, buffer);
    }
}

void StateCache::bind_texture(std::size_t unit, GLuint texture) {
    if (change(units_[unit].texture, texture)) {
        activate_unit(unit);
        glBindTexture(GL_TEXTURE_2D, texture);
    }
}

void StateCache::bind_texture_for_editing(GLuint texture) {
    bind_texture(active_unit_, texture);
}

void StateCache::bind_sampler(std::size_t unit, const Sampler& sampler) {
    if (change(units_[unit].sampler, sampler)) {
        glBindSampler(static_cast<GLuint>(unit), sampler_object(sampler));
    }
}

void StateCache::set_viewport(const Rect& area) {
    if (change(viewport_, area)) {
        glViewport(area.position.x, area.position.y, area.size.x, area.size.y);
        glScissor(area.position.x, area.position.y, area.size.x, area.size.y);
    }
}

void StateCache::set_render_state(const RenderState& state) {
    if (!state_ || state_->depth_test != state.depth_test ||
        state_->depth_write != state.depth_write) {
        apply_depth(state);
    }
    if (!state_ || state_->blend != state.blend) {
        apply_blend(state.blend);
    }
    if (!state_ || state_->cull != state.cull || state_->clockwise != state.clockwise) {
        apply_faces(state);
    }
    if (!state_ || state_->color_write != state.color_write) {
        const GLboolean write = state.color_write ? GL_TRUE : GL_FALSE;
        glColorMask(write, write, write, write);
    }
    state_ = state;
}

void StateCache::delete_program(GLuint program) {
    if (program_ == program) {
        use_program(0);
    }
    glDeleteProgram(program);
}

void StateCache::delete_vertex_array(GLuint vertex_array) {
    if (vertex_array_ == vertex_array) {
        vertex_array_ = 0;
    }
    glDeleteVertexArrays(1, &vertex_array);
}

void StateCache::delete_buffer(GLuint buffer) {
    if (array_buffer_ == buffer) {
        array_buffer_ = 0;
    }
    bind_vertex_array(spare_vertex_array_);  // Deleting detaches it from the bound array only.
    glDeleteBuffers(1, &buffer);
}

void StateCache::delete_texture(GLuint texture) {
    for (Unit& unit : units_) {
        if (unit.texture == texture) {
            unit.texture = 0;
        }
    }
    glDeleteTextures(1, &texture);
}

void StateCache::activate_unit(std::size_t unit) {
    if (change(active_unit_, unit)) {
        glActiveTexture(static_cast<GLenum>(GL_TEXTURE0 + unit));
    }
}

GLuint StateCache::sampler_object(const Sampler& sampler) {
    // Whole steps of anisotropy keep the number of objects bounded.
    Sampler key = sampler;
    key.anisotropy = sampler.anisotropy > 1.0F
                         ? std::min(std::round(sampler.anisotropy), max_anisotropy_)
                         : 1.0F;
    const auto known = std::ranges::find(samplers_, key, &std::pair<Sampler, GLuint>::first);
    if (known != samplers_.end()) {
        return known->second;
    }
    GLuint object = 0;
    glGenSamplers(1, &object);
    glSamplerParameteri(object, GL_TEXTURE_MAG_FILTER, gl_filter(key.magnify, false));
    glSamplerParameteri(object, GL_TEXTURE_MIN_FILTER, gl_filter(key.minify, key.mipmaps));
    glSamplerParameteri(object, GL_TEXTURE_WRAP_S, gl_wrap(key.wrap_u));
    glSamplerParameteri(object, GL_TEXTURE_WRAP_T, gl_wrap(key.wrap_v));
    if (key.anisotropy > 1.0F) {
        glSamplerParameterf(object, GL_TEXTURE_MAX_ANISOTROPY, key.anisotropy);
    }
    samplers_.emplace_back(key, object);
    return object;
}

}  // namespace mingl::detail
