#pragma once

#include "device/device_state.hpp"

namespace mingl::detail {

/// Storage that can be drawn into, and not read.
class Renderbuffer : public GlObject {
public:
    Renderbuffer(const Device& device, GLenum format, glm::ivec2 size, int samples);

    /// Attaches it to the framebuffer that is bound.
    void attach(GLenum attachment) const;
};

class Framebuffer : public GlObject {
public:
    /// It starts out bound, and with nothing attached.
    explicit Framebuffer(const Device& device);

    /// Ends the attaching. Throws if the driver cannot draw into the result.
    void finish(std::size_t color_count);
    /// Lets draws reach only the colour attachments whose bits are set. It must be bound.
    void enable_colors(unsigned colors) {
        if (colors != enabled_) {
            send_colors(colors);
        }
    }

private:
    void send_colors(unsigned colors);

    unsigned enabled_ = 1;
};

}  // namespace mingl::detail
