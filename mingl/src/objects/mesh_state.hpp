#pragma once

#include <mingl/mesh.hpp>
#include <mingl/pass.hpp>

#include "objects/attributes.hpp"
#include "objects/buffer_state.hpp"

namespace mingl::detail {

/// Its name is its vertex array. Where it cannot use that, it points the common arrays instead.
class MeshState : public GlObject {
public:
    /// Where one attribute is.
    struct Source {
        BufferState* buffer = nullptr;
        VertexElement element;
        std::size_t offset = 0;
        std::size_t stride = 0;
    };

    MeshState(const Device& device, const MeshDesc& desc);
    MeshState(const MeshState&) = delete;
    MeshState& operator=(const MeshState&) = delete;
    ~MeshState();

    /// Throws unless a draw with tessellation, or one without, can use this mesh's primitive.
    void check_primitive(bool tessellated) const;
    /// Throws unless this mesh and `instances` between them hold what a draw with `needed` reads.
    void check_inputs(const AttributeSet& needed, const VertexStream* instances) const;
    /// The indices or vertices, and the instances, that `options` asks for. Throws if they are not
    /// all there.
    [[nodiscard]] DrawRange checked_range(const DrawOptions& options) const;
    void check_ranges(std::span<const DrawRange> ranges, const VertexStream* instances) const;

    /// Null if the mesh has no such attribute.
    [[nodiscard]] const Source* find(Attribute attribute) const;
    /// Sends what the GPU does not have yet.
    void flush_buffers() const;
    /// Binds the indices in the vertex array that is bound.
    void attach_indices() const;
    /// Makes a program's attributes read this mesh and, where that is native, the instances.
    void attach(DeviceState& device, StateCache& cache, const Instances& instances);

    /// One GL draw of what is attached. Unless instancing is native, `copies` is 1.
    void draw(DeviceState& device, std::size_t first, std::size_t count, std::size_t copies,
              bool tessellated = false) const;
    /// One GL draw of all the ranges. The instances must be attached from their first record.
    void draw_at_once(DeviceState& device, StateCache& cache, std::span<const DrawRange> ranges,
                      bool tessellated) const;

private:
    /// How many instances a draw can take from the stream, which may be null. Throws if it is
    /// unfit.
    [[nodiscard]] std::size_t record_count(const VertexStream* instances) const;
    /// Throws if an index is past the vertices.
    [[nodiscard]] std::size_t corner_count() const;
    [[nodiscard]] GLenum begin_primitives(bool tessellated) const;
    [[nodiscard]] GLenum index_type() const {
        return indices_->index_bytes == 2 ? GL_UNSIGNED_SHORT : GL_UNSIGNED_INT;
    }

    std::vector<std::shared_ptr<BufferState>> buffers_;
    std::vector<Source> sources_;
    std::shared_ptr<BufferState> indices_;
    Primitive primitive_;
    int patch_size_;
    AttributeSet attributes_;
    ArrayState own_arrays_;
};

/// Makes the bound vertex array read instances from a record on. OpenGL 3.3 has no base instance.
void point_at_instances(const Caps& caps, StateCache& cache, const VertexStream& stream,
                        std::size_t first);

}  // namespace mingl::detail
