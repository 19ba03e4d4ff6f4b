#pragma once

#include <mingl/buffer.hpp>

#include "device/device_state.hpp"

namespace mingl::detail {

/// Keeps a copy in memory where something must read it: the indices, to know the largest, and any
/// buffer that an emulation draws from. Vertices with a copy go to the GPU only when a mesh needs
/// them there, so those that only ever serve as instances never do.
class BufferState : public GlObject {
public:
    BufferState(const Device& device, GLenum target, Usage usage);

    void load(xcore::ByteView bytes);
    void update(std::size_t offset, xcore::ByteView bytes);
    void grow(std::size_t size);

    /// Makes sure that the GPU has the contents.
    void flush() {
        if (stale_) {
            upload(copy_);
        }
    }

    /// In bytes.
    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] xcore::ByteView copy() const { return copy_; }
    /// What GL takes for `offset` while this buffer is bound: the offset, or an address in the
    /// copy.
    [[nodiscard]] const void* pointer_to(std::size_t offset) const;

    // For indices only.
    std::size_t index_bytes = sizeof(std::uint16_t);
    std::size_t vertices_needed = 0;  ///< One more than the largest index.

private:
    void upload(xcore::ByteView bytes);
    /// Gives the GPU the copy, now or when it is needed.
    void follow_copy(StateCache& cache);

    GLenum target_;
    GLenum usage_;
    bool keeps_copy_;
    bool stale_ = false;
    std::size_t size_ = 0;
    xcore::Bytes copy_;
};

}  // namespace mingl::detail
