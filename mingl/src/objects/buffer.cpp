#include <xcore/error.hpp>

#include "objects/buffer_state.hpp"

#include <climits>
#include <limits>

namespace mingl {

using detail::Access;
using detail::BufferState;

namespace {

GLuint create_buffer() {
    GLuint name = 0;
    glGenBuffers(1, &name);
    return name;
}

GLenum gl_usage(Usage usage) {
    constexpr std::array<GLenum, 3> usages{GL_STATIC_DRAW, GL_DYNAMIC_DRAW, GL_STREAM_DRAW};
    return usages.at(static_cast<std::size_t>(usage));
}

template <typename Index>
std::size_t vertices_needed(std::span<const Index> indices) {
    if (indices.empty()) {
        return 0;
    }
    const Index largest = std::ranges::max(indices);
    // OpenGL ES and WebGL always take this one to end a strip.
    if (largest == std::numeric_limits<Index>::max()) {
        xcore::reject("the index ", largest, " is too large for ", 8 * sizeof(Index), " bits");
    }
    return std::size_t{largest} + 1;
}

template <typename Index>
void load_indices(BufferState& buffer, std::span<const Index> indices) {
    const std::size_t needed = vertices_needed(indices);
    buffer.load(std::as_bytes(indices));
    buffer.index_bytes = sizeof(Index);
    buffer.vertices_needed = needed;
}

template <typename Index>
void update_indices(BufferState& buffer, std::size_t first, std::span<const Index> indices) {
    const std::span all(reinterpret_cast<const Index*>(buffer.copy().data()),
                        buffer.size() / sizeof(Index));
    if (buffer.index_bytes != sizeof(Index)) {
        xcore::reject("cannot update ", 8 * buffer.index_bytes, "-bit indices with ",
                      8 * sizeof(Index), "-bit ones");
    }
    if (first > all.size() || indices.size() > all.size() - first) {
        xcore::reject("cannot update ", indices.size(), " indices from ", first,
                      " on in a buffer of ", all.size());
    }
    const std::size_t needed = vertices_needed(indices);
    const bool loses_largest =
        needed < buffer.vertices_needed &&
        vertices_needed<Index>(all.subspan(first, indices.size())) == buffer.vertices_needed;
    buffer.update(first * sizeof(Index), std::as_bytes(indices));
    buffer.vertices_needed =
        loses_largest ? vertices_needed<Index>(all) : std::max(needed, buffer.vertices_needed);
}

}  // namespace

BufferState::BufferState(const Device& device, GLenum target, Usage usage)
    : GlObject(device, Scope::shared,
               device.caps().is_native(Feature::vertex_buffers) ? create_buffer : nullptr,
               [](StateCache& cache, GLuint gone) { cache.delete_buffer(gone); }),
      target_(target),
      usage_(gl_usage(usage)),
      keeps_copy_(target == GL_ELEMENT_ARRAY_BUFFER ||
                  (target == GL_ARRAY_BUFFER && !device.caps().is_native(Feature::instancing))) {}

void BufferState::load(xcore::ByteView bytes) {
    StateCache& cache = device().activate();
    size_ = bytes.size();
    if (!keeps_copy_) {
        upload(bytes);
        return;
    }
    // With room to spare when it grows, since a stream's size may creep up from frame to frame.
    if (bytes.size() > copy_.capacity()) {
        copy_.reserve(std::max(bytes.size(), 2 * copy_.capacity()));
    }
    copy_.assign(bytes.begin(), bytes.end());
    follow_copy(cache);
}

// Meshes know the buffer by its name, so the contents wait in another while it gets new storage.
void BufferState::grow(std::size_t size) {
    StateCache& cache = device().activate();
    if (size <= size_) {
        return;
    }
    if (keeps_copy_) {
        copy_.resize(size);
        size_ = size;
        follow_copy(cache);
        return;
    }
    const auto kept = static_cast<GLsizeiptr>(size_);
    const GLuint waiting = create_buffer();
    cache.bind_for_editing(target_, name());
    glBindBuffer(GL_COPY_WRITE_BUFFER, waiting);
    glBufferData(GL_COPY_WRITE_BUFFER, kept, nullptr, GL_STREAM_COPY);
    glCopyBufferSubData(target_, GL_COPY_WRITE_BUFFER, 0, 0, kept);
    glBufferData(target_, static_cast<GLsizeiptr>(size), nullptr, usage_);
    glCopyBufferSubData(GL_COPY_WRITE_BUFFER, target_, 0, 0, kept);
    glDeleteBuffers(1, &waiting);
    device().check("growing a buffer");
    size_ = size;
}

void BufferState::follow_copy(StateCache& cache) {
    if (name() == 0) {
        cache.forget_common_arrays();  // The copy may have moved.
    } else if (target_ == GL_ARRAY_BUFFER) {
        stale_ = true;
    } else {
        upload(copy_);
    }
}

void BufferState::update(std::size_t offset, xcore::ByteView bytes) {
    if (offset > size_ || bytes.size() > size_ - offset) {
        xcore::reject("cannot update ", bytes.size(), " bytes at offset ", offset,
                      " in a buffer of ", size_);
    }
    StateCache& cache = device().activate();
    if (keeps_copy_) {
        std::ranges::copy(bytes, std::span(copy_).subspan(offset).begin());
    }
    if (name() != 0 && !stale_) {
        cache.bind_for_editing(target_, name());
        glBufferSubData(target_, static_cast<GLintptr>(offset),
                        static_cast<GLsizeiptr>(bytes.size()), bytes.data());
        device().check("updating a buffer");
        device().stats.uploaded_bytes += bytes.size();
    }
}

const void* BufferState::pointer_to(std::size_t offset) const {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): GL's way.
    return name() == 0 ? copy_.data() + offset : reinterpret_cast<const void*>(offset);
}

// New storage each time: the driver keeps the old for draws that still need it, and never waits.
void BufferState::upload(xcore::ByteView bytes) {
    device().activate().bind_for_editing(target_, name());
    glBufferData(target_, static_cast<GLsizeiptr>(bytes.size()), bytes.data(), usage_);
    device().check("loading a buffer");
    device().stats.uploaded_bytes += bytes.size();
    stale_ = false;
}

VertexBuffer::VertexBuffer(Device& device, Usage usage)
    : state_(std::make_shared<BufferState>(device, GL_ARRAY_BUFFER, usage)) {}

void VertexBuffer::load(xcore::ByteView bytes) {
    Access::state(*this).load(bytes);
}

void VertexBuffer::update(std::size_t offset, xcore::ByteView bytes) {
    Access::state(*this).update(offset, bytes);
}

void VertexBuffer::grow(std::size_t size) {
    Access::state(*this).grow(size);
}

std::size_t VertexBuffer::size() const {
    return Access::state(*this).size();
}

unsigned VertexBuffer::native_handle() const {
    Access::state(*this).flush();
    return Access::state(*this).name();
}

IndexBuffer::IndexBuffer(Device& device, Usage usage)
    : state_(std::make_shared<BufferState>(device, GL_ELEMENT_ARRAY_BUFFER, usage)) {}

void IndexBuffer::load(std::span<const std::uint16_t> indices) {
    load_indices(Access::state(*this), indices);
}

void IndexBuffer::load(std::span<const std::uint32_t> indices) {
    load_indices(Access::state(*this), indices);
}

void IndexBuffer::update(std::size_t first, std::span<const std::uint16_t> indices) {
    update_indices(Access::state(*this), first, indices);
}

void IndexBuffer::update(std::size_t first, std::span<const std::uint32_t> indices) {
    update_indices(Access::state(*this), first, indices);
}

void IndexBuffer::grow(std::size_t count) {
    BufferState& buffer = Access::state(*this);
    if (count > INT_MAX) {
        xcore::reject("an index buffer cannot hold ", count, " indices");
    }
    buffer.grow(count * buffer.index_bytes);
    buffer.vertices_needed = std::max<std::size_t>(buffer.vertices_needed, count > 0 ? 1 : 0);
}

unsigned IndexBuffer::native_handle() const {
    return Access::state(*this).name();
}

std::size_t IndexBuffer::count() const {
    const BufferState& buffer = Access::state(*this);
    return buffer.size() / buffer.index_bytes;
}

UniformBuffer::UniformBuffer(Device& device, Usage usage) {
    Access::state(device).require(Feature::uniform_blocks, "a uniform buffer");
    state_ = std::make_shared<BufferState>(device, GL_UNIFORM_BUFFER, usage);
}

void UniformBuffer::load(xcore::ByteView bytes) {
    Access::state(*this).load(bytes);
}

void UniformBuffer::update(std::size_t offset, xcore::ByteView bytes) {
    Access::state(*this).update(offset, bytes);
}

std::size_t UniformBuffer::size() const {
    return Access::state(*this).size();
}

unsigned UniformBuffer::native_handle() const {
    return Access::state(*this).name();
}

}  // namespace mingl
