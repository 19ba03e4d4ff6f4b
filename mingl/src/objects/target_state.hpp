#pragma once

#include <mingl/render_target.hpp>

#include "objects/texture_state.hpp"

namespace mingl::detail {

/// Its name is the framebuffer that is drawn into. Pictures are drawn into it upside down, as
/// OpenGL sees it, so that their top row is the texture's first.
class TargetState : public GlObject {
public:
    TargetState(Device& device, const RenderTargetDesc& desc);
    TargetState(const TargetState&) = delete;
    TargetState& operator=(const TargetState&) = delete;
    ~TargetState();

    [[nodiscard]] bool emulated() const { return name() == 0; }
    [[nodiscard]] const RenderTargetDesc& desc() const { return desc_; }
    /// The size of what is really drawn into.
    [[nodiscard]] glm::ivec2 stored_size() const { return stored_size_; }
    /// Whether what is stored is on the sRGB curve.
    [[nodiscard]] bool wants_srgb() const;

    /// Stores an emulated target anew if the window has come to have more or less room for it.
    void follow_window_size();
    /// Starts drawing an emulated target in the back buffer.
    void move_into_back_buffer(StateCache& cache, bool overwrites);
    /// Brings the textures up to date with what has been drawn.
    void complete(StateCache& cache);

    std::optional<Texture> color;
    std::optional<Texture> depth;

private:
    class Renderbuffer;
    class Framebuffer;

    void attach_storage(Device& device);
    void attach_textures(StateCache& cache, GLuint framebuffer) const;

    RenderTargetDesc desc_;
    glm::ivec2 stored_size_;
    std::vector<std::unique_ptr<Renderbuffer>> renderbuffers_;
    std::unique_ptr<Framebuffer> resolved_;  // Holds the textures if there are several samples.
};

}  // namespace mingl::detail
