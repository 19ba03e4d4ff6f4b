#include <xcore/error.hpp>

#include "objects/mesh_state.hpp"

#include <bit>
#include <climits>

namespace mingl {
namespace detail {
namespace {

using xcore::reject;

// What every driver with tessellation allows.
constexpr int max_patch_size = 32;

const char* first_name(unsigned attributes) {
    return attribute_names.at(std::countr_zero(attributes));
}

GLuint create_vertex_array() {
    GLuint name = 0;
    glGenVertexArrays(1, &name);
    return name;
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

// Makes the bound vertex array read an attribute.
void point_attribute(const Caps& caps, StateCache& cache, const MeshState::Source& source) {
    cache.bind_vertex_buffer(source.buffer->name());
    const auto location = static_cast<GLuint>(source.element.attribute);
    const auto stride = static_cast<GLsizei>(source.stride);
    const ScalarInfo scalar = info_of(source.element.scalar);
    const void* start = source.buffer->pointer_to(source.offset);
    if (scalar.integer && caps.tier == Tier::gl3) {
        glVertexAttribIPointer(location, source.element.components, scalar.type, stride, start);
    } else {
        glVertexAttribPointer(location, source.element.components, scalar.type,
                              scalar.normalised ? GL_TRUE : GL_FALSE, stride, start);
    }
}

// `divisor` is 1 for instances.
void set_divisors(unsigned attributes, GLuint divisor) {
    for (; attributes != 0; attributes &= attributes - 1) {
        glVertexAttribDivisor(std::countr_zero(attributes), divisor);
    }
}

void enable_attributes(ArrayState& arrays, unsigned wanted) {
    for (unsigned changed = arrays.enabled ^ wanted; changed != 0; changed &= changed - 1) {
        const int location = std::countr_zero(changed);
        if ((wanted >> location & 1U) != 0) {
            glEnableVertexAttribArray(location);
        } else {
            glDisableVertexAttribArray(location);
        }
    }
    arrays.enabled = wanted;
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
    if (first > available || count > available - first) [[unlikely]] {
        reject("cannot draw ", count, " ", kind, " from ", first, " on: there are ", available);
    }
}

}  // namespace

MeshState::MeshState(const Device& device, const MeshDesc& desc)
    : GlObject(device, Scope::own_context,
               device.caps().is_native(Feature::vertex_arrays) ? create_vertex_array : nullptr,
               [](StateCache& cache, GLuint gone) { cache.delete_vertex_array(gone); }),
      primitive_(desc.primitive),
      patch_size_(desc.primitive == Primitive::patches ? desc.patch_size : 3) {
    if (patch_size_ < 1 || patch_size_ > max_patch_size) {
        reject("the mesh's patch_size is ", patch_size_, ", not from 1 to ", max_patch_size);
    }
    if (desc.streams.empty()) {
        reject("a mesh needs at least one vertex stream");
    }
    for (const VertexStream& stream : desc.streams) {
        BufferState* buffer = buffers_.emplace_back(checked_buffer(stream, owner())).get();
        add_attributes(attributes_, stream.format);
        for (std::size_t index = 0; index < stream.format.elements().size(); ++index) {
            sources_.push_back({buffer, stream.format.elements()[index],
                                stream.format.offset(index), stream.format.stride()});
            if (sources_.back().element.scalar == Scalar::float16) {
                owner().require(Feature::half_float_vertices, "a mesh with float16");
            }
        }
    }
    if (desc.indices != nullptr) {
        indices_ = Access::shared(*desc.indices);
        indices_->require_device(owner(), "index buffer");
    }
}

// The next mesh may get this one's address.
MeshState::~MeshState() {
    if (DeviceState* active = owner().group().last_active) {
        active->forget_mesh();
    }
}

void MeshState::check_primitive(bool tessellated) const {
    if (!tessellated && primitive_ == Primitive::patches) {
        reject("a mesh of patches needs a program with tessellation shaders");
    }
    if (tessellated && primitive_ != Primitive::patches && primitive_ != Primitive::triangles) {
        reject("a program with tessellation shaders needs a mesh of patches or triangles");
    }
}

std::size_t MeshState::record_count(const VertexStream* instances) const {
    const std::size_t records = instances != nullptr ? checked_buffer(*instances, owner())->size() /
                                                           instances->format.stride()
                                                     : INT_MAX;
    return std::min<std::size_t>(records, INT_MAX);
}

void MeshState::check_inputs(const AttributeSet& needed, const VertexStream* instances) const {
    AttributeSet given = attributes_;
    if (instances != nullptr) {
        checked_buffer(*instances, owner());
        add_attributes(given, instances->format);
    }
    if (const unsigned missing = needed.all & ~given.all; missing != 0) {
        reject("the program reads ", first_name(missing), ", which the mesh lacks");
    }
    // Before gl3 a shader has only floats.
    const unsigned wrong = needed.all & (needed.integers ^ given.integers);
    if (wrong != 0 && owner().caps().tier == Tier::gl3) {
        reject("the program and the mesh disagree on whether ", first_name(wrong),
               " holds integers");
    }
}

DrawRange MeshState::checked_range(const DrawOptions& options) const {
    const Instances& instances = options.instances;
    check_range(instances.first, instances.count, record_count(instances.stream), "instances");
    const std::size_t available = corner_count();
    const std::size_t count =
        options.count.value_or(available - std::min(options.first, available));
    check_range(options.first, count, available, indices_ ? "indices" : "vertices");
    return {static_cast<std::uint32_t>(options.first), static_cast<std::uint32_t>(count),
            static_cast<std::uint32_t>(instances.first),
            static_cast<std::uint32_t>(instances.count)};
}

void MeshState::check_ranges(std::span<const DrawRange> ranges,
                             const VertexStream* instances) const {
    if (!indices_) {
        reject("a draw with ranges needs a mesh with indices");
    }
    const std::size_t records = record_count(instances);
    const std::size_t available = corner_count();
    for (const DrawRange& range : ranges) {
        check_range(range.first_instance, range.instances, records, "instances");
        check_range(range.first, range.count, available, "indices");
    }
}

const MeshState::Source* MeshState::find(Attribute attribute) const {
    const auto found = std::ranges::find(
        sources_, attribute, [](const Source& source) { return source.element.attribute; });
    return found != sources_.end() ? &*found : nullptr;
}

void MeshState::flush_buffers() const {
    for (const auto& buffer : buffers_) {
        buffer->flush();
    }
}

void MeshState::attach_indices() const {
    if (indices_ && indices_->name() != 0) {
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices_->name());
    }
}

void MeshState::attach(DeviceState& device, StateCache& cache, const Instances& instances) {
    flush_buffers();
    // Another context's changes to a buffer show only once it has been attached anew.
    const bool has_own = name() != 0 && &device == &owner() && device.group().devices.size() == 1;
    if (has_own) {
        cache.bind_vertex_array(name());
    }
    ArrayState& arrays = has_own ? own_arrays_ : cache.bind_common_arrays();
    const bool can_instance = device.caps().is_native(Feature::instancing);
    if (std::exchange(arrays.mesh, this) != this) {
        for (const Source& source : sources_) {
            point_attribute(device.caps(), cache, source);
        }
        set_divisors(can_instance ? attributes_.all : 0, 0);
        attach_indices();
    }

    unsigned wanted = attributes_.all;
    if (instances.stream != nullptr && can_instance) {
        const unsigned added = attributes_of(instances.stream->format).all;
        point_at_instances(device.caps(), cache, *instances.stream, instances.first);
        set_divisors(added, 1);
        wanted |= added;
    }
    enable_attributes(arrays, wanted);
}

GLenum MeshState::begin_primitives(bool tessellated) const {
    if (!tessellated) {
        return gl_primitive(primitive_);
    }
    glPatchParameteri(GL_PATCH_VERTICES, patch_size_);
    return GL_PATCHES;
}

void MeshState::draw(DeviceState& device, std::size_t first, std::size_t count, std::size_t copies,
                     bool tessellated) const {
    const GLenum mode = begin_primitives(tessellated);
    const auto corners = static_cast<GLsizei>(count);
    if (indices_) {
        const GLenum type = index_type();
        const void* start = indices_->pointer_to(first * indices_->index_bytes);
        if (copies == 1) {
            // Told the range, a driver need not search the indices before it copies client arrays.
            glDrawRangeElements(mode, 0, static_cast<GLuint>(indices_->vertices_needed - 1),
                                corners, type, start);
        } else {
            glDrawElementsInstanced(mode, corners, type, start, static_cast<GLsizei>(copies));
        }
    } else if (copies == 1) {
        glDrawArrays(mode, static_cast<GLint>(first), corners);
    } else {
        glDrawArraysInstanced(mode, static_cast<GLint>(first), corners,
                              static_cast<GLsizei>(copies));
    }
    ++device.stats.draw_calls;
    device.stats.triangles += triangles_in(primitive_, count) * copies;
}

void MeshState::draw_at_once(DeviceState& device, StateCache& cache,
                             std::span<const DrawRange> ranges, bool tessellated) const {
    const void* commands = cache.draw_commands().append(ranges);
    glMultiDrawElementsIndirect(begin_primitives(tessellated), index_type(), commands,
                                static_cast<GLsizei>(ranges.size()), 0);
    ++device.stats.draw_calls;
    for (const DrawRange& range : ranges) {
        device.stats.triangles += triangles_in(primitive_, range.count) * range.instances;
    }
}

std::size_t MeshState::corner_count() const {
    std::size_t vertices = INT_MAX;
    for (const Source& source : sources_) {
        vertices = std::min(vertices, source.buffer->size() / source.stride);
    }
    if (indices_ && indices_->vertices_needed > vertices) {
        reject("the mesh has the index ", indices_->vertices_needed - 1, " but only ", vertices,
               " vertices");
    }
    return indices_ ? std::min<std::size_t>(indices_->size() / indices_->index_bytes, INT_MAX)
                    : vertices;
}

void point_at_instances(const Caps& caps, StateCache& cache, const VertexStream& stream,
                        std::size_t first) {
    const VertexFormat& format = stream.format;
    for (std::size_t index = 0; index < format.elements().size(); ++index) {
        point_attribute(caps, cache,
                        {&Access::state(*stream.buffer), format.elements()[index],
                         first * format.stride() + format.offset(index), format.stride()});
    }
}

}  // namespace detail

Mesh::Mesh(Device& device, const MeshDesc& desc)
    : state_(std::make_shared<detail::MeshState>(device, desc)) {}

}  // namespace mingl
