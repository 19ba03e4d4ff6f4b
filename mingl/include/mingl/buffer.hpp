#pragma once

#include <mingl/device.hpp>

#include <xcore/bytes.hpp>

#include <cstdint>
#include <span>

namespace mingl {

namespace detail {
class BufferState;
}

/// How often a buffer's contents change.
enum class Usage {
    still,     ///< Loaded once and drawn many times; what OpenGL calls static.
    dynamic,   ///< Changed now and then, or in parts.
    streamed,  ///< Loaded anew each frame. That never waits for draws of the old contents.
};

/// Vertices or instances on the GPU.
class VertexBuffer {
public:
    explicit VertexBuffer(Device& device, Usage usage = Usage::still);
    VertexBuffer(VertexBuffer&&) noexcept = default;
    VertexBuffer& operator=(VertexBuffer&&) noexcept = default;
    ~VertexBuffer() = default;

    /// Replaces the contents and the size. `xcore::bytes_of` makes a view of a vector.
    void load(xcore::ByteView bytes);
    /// Overwrites from byte `offset` on. Throws if that goes past the size.
    void update(std::size_t offset, xcore::ByteView bytes);
    /// Makes the buffer `size` bytes long if it is shorter. It keeps its contents, and the new
    /// bytes are undefined.
    void grow(std::size_t size);

    /// In bytes.
    [[nodiscard]] std::size_t size() const;
    /// OpenGL's name for it, or 0 where vertex buffers are emulated.
    [[nodiscard]] unsigned native_handle() const;

private:
    friend struct detail::Access;
    std::shared_ptr<detail::BufferState> state_;
};

/// Vertex numbers on the GPU, of 16 or 32 bits. The largest number of either width is not allowed.
class IndexBuffer {
public:
    explicit IndexBuffer(Device& device, Usage usage = Usage::still);
    IndexBuffer(IndexBuffer&&) noexcept = default;
    IndexBuffer& operator=(IndexBuffer&&) noexcept = default;
    ~IndexBuffer() = default;

    /// Replaces the contents, the count and the width.
    void load(std::span<const std::uint16_t> indices);
    void load(std::span<const std::uint32_t> indices);
    /// Overwrites from index `first` on. Throws past the count, or if the width is not that loaded.
    void update(std::size_t first, std::span<const std::uint16_t> indices);
    void update(std::size_t first, std::span<const std::uint32_t> indices);
    /// Adds zeros, of the width that was loaded, until there are `count` indices.
    void grow(std::size_t count);

    [[nodiscard]] std::size_t count() const;
    /// OpenGL's name for it, or 0 where vertex buffers are emulated.
    [[nodiscard]] unsigned native_handle() const;

private:
    friend struct detail::Access;
    std::shared_ptr<detail::BufferState> state_;
};

/// The values of uniform blocks on the GPU, laid out by GLSL's std140 rules. A draw takes a range
/// of it as a `UniformBlock`.
class UniformBuffer {
public:
    /// Throws if the device has no `Feature::uniform_blocks`.
    explicit UniformBuffer(Device& device, Usage usage = Usage::dynamic);
    UniformBuffer(UniformBuffer&&) noexcept = default;
    UniformBuffer& operator=(UniformBuffer&&) noexcept = default;
    ~UniformBuffer() = default;

    /// Replaces the contents and the size.
    void load(xcore::ByteView bytes);
    /// Overwrites from byte `offset` on. Throws if that goes past the size.
    void update(std::size_t offset, xcore::ByteView bytes);

    /// Returns the size in bytes.
    [[nodiscard]] std::size_t size() const;
    /// Returns OpenGL's name for it.
    [[nodiscard]] unsigned native_handle() const;

private:
    friend struct detail::Access;
    std::shared_ptr<detail::BufferState> state_;
};

}  // namespace mingl
