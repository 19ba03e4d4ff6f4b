#pragma once

#include <mingl/render_target.hpp>

#include "objects/framebuffer.hpp"
#include "objects/texture_state.hpp"

#include <deque>

namespace mingl::detail {

/// Pictures are drawn into it upside down, as OpenGL sees it, so that their top row is the
/// texture's first. It has a framebuffer for each face and level, or none if it is emulated.
class TargetState : public GlObject {
public:
    /// `desc` has been checked.
    TargetState(const Device& device, const RenderTargetDesc& desc);
    TargetState(const TargetState&) = delete;
    TargetState& operator=(const TargetState&) = delete;
    ~TargetState();

    [[nodiscard]] bool emulated() const { return emulated_; }
    [[nodiscard]] const RenderTargetDesc& desc() const { return desc_; }
    /// The size of what is really drawn into.
    [[nodiscard]] glm::ivec2 stored_size() const { return stored_size_; }
    /// Whether any of what is stored is on the sRGB curve.
    [[nodiscard]] bool wants_srgb() const { return wants_srgb_; }
    [[nodiscard]] bool can_blend() const { return can_blend_; }
    /// Has a bit for each colour texture.
    [[nodiscard]] unsigned color_bits() const { return (1U << colors.size()) - 1; }

    /// Chooses what `level` and `framebuffer` stand for. It makes no GL call.
    void aim_at(int face, int level) {
        level_ = level;
        aimed_ = static_cast<std::size_t>(face) * desc_.levels + level;
    }
    [[nodiscard]] int level() const { return level_; }
    [[nodiscard]] Framebuffer& framebuffer() const { return *framebuffers_[aimed_]; }

    /// Stores an emulated target anew if the window has come to have more or less room for it.
    void follow_window_size();
    /// Starts drawing an emulated target in the back buffer.
    void move_into_back_buffer(StateCache& cache, bool overwrites);
    /// Brings the textures up to date with what has been drawn.
    void complete(StateCache& cache);

    std::vector<Texture> colors;
    std::optional<Texture> depth;

private:
    Texture make_texture(const Device& device, PixelFormat format);
    [[nodiscard]] bool has_stencil() const { return !colors.empty() && !emulated_; }
    [[nodiscard]] GLenum depth_attachment() const {
        return has_stencil() ? GL_DEPTH_STENCIL_ATTACHMENT : GL_DEPTH_ATTACHMENT;
    }
    void make_framebuffers(const Device& device);
    void make_multisampled_framebuffers(const Device& device);
    void resolve(StateCache& cache);

    RenderTargetDesc desc_;
    bool emulated_;
    bool wants_srgb_ = false;
    bool can_blend_ = true;
    glm::ivec2 stored_size_;
    int level_ = 0;
    std::size_t aimed_ = 0;
    std::deque<Renderbuffer> renderbuffers_;
    std::vector<std::unique_ptr<Framebuffer>> framebuffers_;
    std::vector<std::unique_ptr<Framebuffer>>
        resolved_;  // One for each colour, if there are several samples.
};

}  // namespace mingl::detail
