#pragma once

#include <mingl/buffer.hpp>

#include "device/device_state.hpp"

namespace mingl::detail {

class BufferState : public GlObject {
public:
    BufferState(const Device& device, GLenum target, Usage usage);

    void load(xcore::ByteView bytes);
    void update(std::size_t offset, xcore::ByteView bytes);

    /// In bytes.
    [[nodiscard]] std::size_t size() const { return size_; }

    // For indices only.
    std::size_t index_bytes = sizeof(std::uint16_t);
    std::size_t vertices_needed = 0;  ///< One more than the largest index.
    xcore::Bytes index_copy;          ///< Lets an update find the new largest index.

private:
    GLenum target_;
    GLenum usage_;
    std::size_t size_ = 0;
};

}  // namespace mingl::detail
