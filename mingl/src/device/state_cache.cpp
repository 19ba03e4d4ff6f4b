#include "device/state_cache.hpp"

#include "device/fixed_pipeline.hpp"
#include "device/srgb_support.hpp"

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
    case Blend::multiply_doubled:
        glBlendFuncSeparate(GL_DST_COLOR, GL_SRC_COLOR, GL_ZERO, GL_ONE);
        break;
    case Blend::sum:
        glBlendFunc(GL_ONE, GL_ONE);
        break;
    }
}

// Drawing marks a pixel in the stencil buffer, and a marked pixel fails the test.
void apply_once_per_pixel(bool once) {
    set_enabled(GL_STENCIL_TEST, once);
    glStencilFunc(once ? GL_NOTEQUAL : GL_ALWAYS, once ? 1 : 0, ~0U);
    glStencilOp(GL_KEEP, GL_KEEP, once ? GL_REPLACE : GL_KEEP);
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

// `set(name, value)` gives one parameter to a texture or a sampler object.
template <typename Set>
void apply_sampler(const SamplerState& state, const Caps& caps, const Set& set) {
    const Sampler& sampler = state.sampler;
    const GLint unfiltered = sampler.mipmaps ? GL_NEAREST_MIPMAP_NEAREST : GL_NEAREST;
    set(GL_TEXTURE_MAG_FILTER, state.filters ? gl_filter(sampler.magnify, false) : GL_NEAREST);
    set(GL_TEXTURE_MIN_FILTER,
        state.filters ? gl_filter(sampler.minify, sampler.mipmaps) : unfiltered);
    set(GL_TEXTURE_WRAP_S, gl_wrap(sampler.wrap_u));
    set(GL_TEXTURE_WRAP_T, gl_wrap(sampler.wrap_v));
    set(GL_TEXTURE_COMPARE_MODE, sampler.compare_depth ? GL_COMPARE_REF_TO_TEXTURE : GL_NONE);
    if (caps.has(Feature::anisotropy)) {
        set(GL_TEXTURE_MAX_ANISOTROPY, static_cast<GLint>(sampler.anisotropy));
    }
}

// What other code may have changed, and mingl does not set for each draw.
void restore_untouched_state(const Caps& caps) {
    glDisable(GL_SAMPLE_ALPHA_TO_COVERAGE);
    for (const GLenum name : {GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_PIXELS,
                              GL_PACK_ROW_LENGTH, GL_PACK_SKIP_ROWS, GL_PACK_SKIP_PIXELS}) {
        glPixelStorei(name, 0);
    }
    glBlendEquation(GL_FUNC_ADD);
    glClearStencil(0);
    glStencilMask(~0U);
    if (caps.version >= 21) {
        glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
        glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    }
    if (caps.version >= 30) {
        glDisable(GL_RASTERIZER_DISCARD);
    }
    if (caps.is_native(Feature::multi_draw)) {
        glBindBuffer(GL_DRAW_INDIRECT_BUFFER, 0);
    }
    if (caps.has(Feature::vertex_assembly)) {
        glDisable(GL_VERTEX_PROGRAM_ARB);
    }
    if (caps.has(Feature::fragment_assembly)) {
        glDisable(GL_FRAGMENT_PROGRAM_ARB);
    }
    if (caps.api == Api::gles) {
        glClearDepthf(1.0F);
        glDepthRangef(0.0F, 1.0F);
        return;
    }
    glClearDepth(1.0);
    glDepthRange(0.0, 1.0);
    glDisable(GL_COLOR_LOGIC_OP);
    glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    if (caps.version >= 31) {
        glDisable(GL_PRIMITIVE_RESTART);
    }
}

void switch_off_arrays(const Caps& caps) {
    for (GLuint location = 0; location < 16 && caps.version >= 20; ++location) {
        glDisableVertexAttribArray(location);
    }
    if (caps.tier != Tier::gl3) {
        glClientActiveTexture(GL_TEXTURE0);
        for (const GLenum array :
             {GL_VERTEX_ARRAY, GL_NORMAL_ARRAY, GL_COLOR_ARRAY, GL_TEXTURE_COORD_ARRAY}) {
            glDisableClientState(array);
        }
    }
}

}  // namespace

void set_enabled(GLenum feature, bool enabled) {
    if (enabled) {
        glEnable(feature);
    } else {
        glDisable(feature);
    }
}

StateCache::StateCache(const Caps& caps)
    : caps_(&caps), has_srgb_switch_(has_srgb_switch(caps)), units_(caps.max_texture_units) {
    if (caps.tier == Tier::gl3) {
        glGenVertexArrays(1, &common_vertex_array_);  // A core profile cannot draw without one.
    }
}

void StateCache::start() {
    restore_defaults();
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_SCISSOR_TEST);
    glDisable(GL_DITHER);
    if (caps_->api == Api::gl && caps_->version >= 32) {
        glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
    }
    running_ = true;
}

void StateCache::reset() {
    restore_defaults();
    glPixelStorei(GL_PACK_ALIGNMENT, 4);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 4);
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_SCISSOR_TEST);
    running_ = false;
}

// It trusts nothing that it knows, and so it ends in a known state whatever has happened.
void StateCache::restore_defaults() {
    forget_bindings();
    srgb_encoding_.reset();
    viewport_.reset();
    state_.reset();

    restore_untouched_state(*caps_);
    set_render_state({.depth_test = DepthTest::less, .cull = Cull::none});
    set_srgb_encoding(false);
    bind_no_arrays();
    if (caps_->version >= 15) {
        bind_vertex_buffer(0);
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, 0);
    }
    bind_vertex_array(0);
    if (caps_->version >= 20) {
        use_program(0);
    }
    const bool has_samplers = caps_->api == Api::gles || caps_->version >= 33;
    for (GLuint unit = 0; unit < units_.size() && has_samplers; ++unit) {
        glBindSampler(unit, 0);
    }
    activate_unit(0);
    if (caps_->tier != Tier::gl3) {
        reset_fixed_function(*this);
    }
}

void StateCache::forget_bindings() {
    program_ = vertex_array_ = vertex_buffer_ = framebuffer_ = std::nullopt;
    std::ranges::fill(units_, Unit());
    uniform_ranges_ = {};
    active_unit_.reset();
    forget_common_arrays();
}

void StateCache::use_program(GLuint program) {
    if (change(program_, program)) {
        glUseProgram(program);
    }
}

void StateCache::bind_vertex_array(GLuint vertex_array) {
    if (change(vertex_array_, vertex_array) && caps_->version >= 30) {
        glBindVertexArray(vertex_array);
    }
}

ArrayState& StateCache::bind_common_arrays() {
    bind_vertex_array(common_vertex_array_);
    return common_arrays_;
}

void StateCache::bind_no_arrays() {
    bind_common_arrays() = {};
    switch_off_arrays(*caps_);
}

void StateCache::bind_vertex_buffer(GLuint buffer) {
    if (change(vertex_buffer_, buffer) && caps_->version >= 15) {
        glBindBuffer(GL_ARRAY_BUFFER, buffer);
    }
}

void StateCache::bind_for_editing(GLenum target, GLuint buffer) {
    if (target == GL_ARRAY_BUFFER) {
        bind_vertex_buffer(buffer);
        return;
    }
    if (target == GL_ELEMENT_ARRAY_BUFFER) {
        bind_common_arrays().mesh = nullptr;
    }
    glBindBuffer(target, buffer);
}

void StateCache::bind_uniform_range(std::size_t binding, const BufferRange& range) {
    if (change(uniform_ranges_[binding], range)) {
        glBindBufferRange(GL_UNIFORM_BUFFER, static_cast<GLuint>(binding), range.buffer,
                          static_cast<GLintptr>(range.offset), static_cast<GLsizeiptr>(range.size));
    }
}

void StateCache::bind_texture(std::size_t unit, GLenum target, GLuint texture) {
    if (change(units_[unit].texture, texture)) {
        activate_unit(unit);
        glBindTexture(target, texture);
    }
}

void StateCache::bind_texture_for_editing(GLenum target, GLuint texture) {
    activate_unit(active_unit_.value_or(0));
    bind_texture(active_unit_.value_or(0), target, texture);
}

void StateCache::change_sampler(std::size_t unit, GLenum target, const Sampler& given, bool filters,
                                std::optional<SamplerState>& known) {
    SamplerState wanted{given, filters};
    // Whole steps of anisotropy keep the number of sampler objects bounded.
    Sampler& sampler = wanted.sampler;
    sampler.anisotropy = sampler.anisotropy > 1.0F && wanted.filters
                             ? std::floor(std::min(sampler.anisotropy, caps_->max_anisotropy))
                             : 1.0F;
    if (target == GL_TEXTURE_CUBE_MAP) {
        sampler.wrap_u = sampler.wrap_v = Wrap::clamp;
    }
    if (caps_->is_native(Feature::sampler_objects)) {
        if (change(units_[unit].sampler, wanted)) {
            glBindSampler(static_cast<GLuint>(unit), sampler_object(wanted));
        }
    } else if (change(known, wanted)) {
        activate_unit(unit);
        apply_sampler(wanted, *caps_,
                      [target](GLenum name, GLint value) { glTexParameteri(target, name, value); });
    }
}

void StateCache::bind_framebuffer(GLuint framebuffer) {
    if (change(framebuffer_, framebuffer) &&
        (caps_->version >= 30 || caps_->is_native(Feature::render_targets))) {
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    }
}

void StateCache::set_srgb_encoding(bool encode) {
    if (change(srgb_encoding_, encode) && has_srgb_switch_) {
        set_enabled(GL_FRAMEBUFFER_SRGB, encode);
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
    if (!state_ || state_->depth_bias != state.depth_bias) {
        set_enabled(GL_POLYGON_OFFSET_FILL, state.depth_bias != 0.0F);
        glPolygonOffset(state.depth_bias, state.depth_bias);
    }
    if (!state_ || state_->once_per_pixel != state.once_per_pixel) {
        apply_once_per_pixel(state.once_per_pixel);
    }
    state_ = state;
}

void StateCache::delete_program(GLuint program) {
    use_program(0);
    glDeleteProgram(program);
}

void StateCache::delete_vertex_array(GLuint vertex_array) {
    bind_common_arrays();
    glDeleteVertexArrays(1, &vertex_array);
}

void StateCache::delete_buffer(GLuint buffer) {
    bind_vertex_buffer(0);
    bind_common_arrays().mesh = nullptr;  // Deleting detaches it from the bound array only.
    uniform_ranges_ = {};
    glDeleteBuffers(1, &buffer);
}

void StateCache::delete_framebuffer(GLuint framebuffer) {
    bind_framebuffer(0);
    glDeleteFramebuffers(1, &framebuffer);
}

void StateCache::delete_texture(GLuint texture) {
    for (Unit& unit : units_) {
        if (unit.texture == texture) {
            unit.texture.reset();
        }
    }
    glDeleteTextures(1, &texture);
}

void StateCache::delete_own_objects() {
    draw_commands_.delete_buffer();
    for (const auto& [sampler, object] : samplers_) {
        glDeleteSamplers(1, &object);
    }
    if (common_vertex_array_ != 0) {
        glDeleteVertexArrays(1, &common_vertex_array_);
    }
}

void StateCache::activate_unit(std::size_t unit) {
    if (change(active_unit_, unit)) {
        glActiveTexture(static_cast<GLenum>(GL_TEXTURE0 + unit));
    }
}

GLuint StateCache::sampler_object(const SamplerState& sampler) {
    const auto known =
        std::ranges::find(samplers_, sampler, &std::pair<SamplerState, GLuint>::first);
    if (known != samplers_.end()) {
        return known->second;
    }
    GLuint object = 0;
    glGenSamplers(1, &object);
    apply_sampler(sampler, *caps_,
                  [object](GLenum name, GLint value) { glSamplerParameteri(object, name, value); });
    samplers_.emplace_back(sampler, object);
    return object;
}

}  // namespace mingl::detail
