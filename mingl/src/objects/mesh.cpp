#include <xcore/error.hpp>

#include "objects/mesh_state.hpp"

#include <bit>
#include <climits>

namespace mingl {
namespace detail {
namespace {

using xcore::reject;

const char* first_name(unsigned attributes) {
    return attribute_names.at(std::countr_zero(attributes));
}

GLuint create_vertex_array() {
    GLuint name = 0;
    glGenVertexArrays(1, &name);
    return name;
}

const void* as_pointer(std::size_t offset) {
    return reinterpret_cast<const void*>(offset);  // NOLINT(performance-no-int-to-ptr): GL's way.
}

const std::shared_ptr<BufferState>& checked_buffer(const VertexStream& stream,
                                                   const DeviceState& device) {
    if (stream.buffer == nullptr || stream.format.elements().empty()) {
        reject("a vertex stream needs a buffer and a format");
    }
    Access::state(*stream.buffer).require_device(device, "vertex buffer");
    return Access::shared(*stream.buffer);
}

void add_attributes(AttributeSet& set, const VertexFormat& format) {
    const AttributeSet added = attributes_of(format);
    if (const unsigned twice = set.all & added.all; twice != 0) {
        reject("two vertex streams have ", first_name(twice));
    }
    set.all |= added.all;
    set.integers |= added.integers;
}

// Makes the bound vertex array read `format` from `buffer`, starting at record `first`.
void point_attributes(StateCache& cache, const BufferState& buffer, const VertexFormat& format,
                      std::size_t first, GLuint divisor) {
    cache.bind_for_editing(GL_ARRAY_BUFFER, buffer.name());
    const auto stride = static_cast<GLsizei>(format.stride());
    for (std::size_t index = 0; index < format.elements().size(); ++index) {
        const VertexElement& element = format.elements()[index];
        const auto location = static_cast<GLuint>(element.attribute);
        const ScalarInfo scalar = info_of(element.scalar);
        const void* start = as_pointer(first * format.stride() + format.offset(index));
        if (scalar.integer) {
            glVertexAttribIPointer(location, element.components, scalar.type, stride, start);
        } else {
            glVertexAttribPointer(location, element.components, scalar.type,
                                  scalar.normalised ? GL_TRUE : GL_FALSE, stride, start);
        }
        glVertexAttribDivisor(location, divisor);
        glEnableVertexAttribArray(location);
    }
}

GLenum gl_primitive(Primitive primitive) {
    constexpr std::array<GLenum, 5> modes{GL_TRIANGLES, GL_TRIANGLE_STRIP, GL_LINES, GL_LINE_STRIP,
                                          GL_POINTS};
    return modes.at(static_cast<std::size_t>(primitive));
}

std::size_t triangles_in(Primitive primitive, std::size_t count) {
    if (primitive == Primitive::triangle_strip) {
        return std::max<std::size_t>(count, 2) - 2;
    }
    return primitive == Primitive::triangles ? count / 3 : 0;
}

void check_range(std::size_t first, std::size_t count, std::size_t available, const char* kind) {
    if (first > available || count > available - first || count > INT_MAX) {
        reject("cannot draw ", count, " ", kind, " from ", first, " on: there are ", available);
    }
}

}  // namespace

MeshState::MeshState(const Device& device, const MeshDesc& desc)
    : GlObject(Access::shared(device), create_vertex_array, &StateCache::delete_vertex_array),
      primitive_(desc.primitive) {
    if (desc.streams.empty()) {
        reject("a mesh needs at least one vertex stream");
    }
    for (const VertexStream& stream : desc.streams) {
        streams_.push_back({checked_buffer(stream, this->device()), stream.format});
        add_attributes(attributes_, stream.format);
    }
    if (desc.indices != nullptr) {
        indices_ = Access::shared(*desc.indices);
        indices_->require_device(this->device(), "index buffer");
    }

    StateCache& cache = this->device().activate();
    cache.bind_vertex_array(name());
    for (const Stream& stream : streams_) {
        point_attributes(cache, *stream.buffer, stream.format, 0, 0);
    }
    if (indices_) {
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices_->name());
    }
    this->device().check("making a mesh");
}

void MeshState::check_inputs(const AttributeSet& needed, const Instances& instances) const {
    AttributeSet given = attributes_;
    std::size_t records = INT_MAX;
    if (instances.stream != nullptr) {
        records =
            checked_buffer(*instances.stream, device())->size() / instances.stream->format.stride();
        add_attributes(given, instances.stream->format);
    }
    check_range(instances.first, instances.count, records, "instances");
    if (const unsigned missing = needed.all & ~given.all; missing != 0) {
        reject("the program reads ", first_name(missing), ", which the mesh lacks");
    }
    if (const unsigned wrong = needed.all & (needed.integers ^ given.integers); wrong != 0) {
        reject("the program and the mesh disagree on whether ", first_name(wrong),
               " holds integers");
    }
}

std::size_t MeshState::checked_count(const DrawOptions& options) const {
    const std::size_t vertices = vertex_count();
    if (indices_ && indices_->vertices_needed > vertices) {
        reject("the mesh has the index ", indices_->vertices_needed - 1, " but only ", vertices,
               " vertices");
    }
    const std::size_t available = indices_ ? indices_->size() / indices_->index_bytes : vertices;
    const std::size_t count =
        options.count.value_or(available - std::min(options.first, available));
    check_range(options.first, count, available, indices_ ? "indices" : "vertices");
    return count;
}

void MeshState::draw(StateCache& cache, std::size_t first, std::size_t count,
                     const Instances& instances) {
    cache.bind_vertex_array(name());
    attach_instances(cache, instances);
    const GLenum mode = gl_primitive(primitive_);
    const auto copies = static_cast<GLsizei>(instances.count);
    if (indices_) {
        const GLenum type = indices_->index_bytes == 2 ? GL_UNSIGNED_SHORT : GL_UNSIGNED_INT;
        glDrawElementsInstanced(mode, static_cast<GLsizei>(count), type,
                                as_pointer(first * indices_->index_bytes), copies);
    } else {
        glDrawArraysInstanced(mode, static_cast<GLint>(first), static_cast<GLsizei>(count), copies);
    }
    ++device().stats.draw_calls;
    device().stats.triangles += triangles_in(primitive_, count) * instances.count;
}

std::size_t MeshState::vertex_count() const {
    std::size_t count = SIZE_MAX;
    for (const Stream& stream : streams_) {
        count = std::min(count, stream.buffer->size() / stream.format.stride());
    }
    return count;
}

// OpenGL 3.3 has no base instance, so each draw points at its own first record.
void MeshState::attach_instances(StateCache& cache, const Instances& instances) {
    unsigned wanted = 0;
    if (const VertexStream* stream = instances.stream) {
        point_attributes(cache, Access::state(*stream->buffer), stream->format, instances.first, 1);
        wanted = attributes_of(stream->format).all;
    }
    for (unsigned stale = instance_attributes_ & ~wanted; stale != 0; stale &= stale - 1) {
        glDisableVertexAttribArray(std::countr_zero(stale));
    }
    instance_attributes_ = wanted;
}

}  // namespace detail

Mesh::Mesh(Device& device, const MeshDesc& desc)
    : state_(std::make_shared<detail::MeshState>(device, desc)) {}

}  // namespace mingl
