#pragma once

#include <mingl/mesh.hpp>
#include <mingl/pass.hpp>

#include "objects/attributes.hpp"
#include "objects/buffer_state.hpp"

namespace mingl::detail {

class MeshState : public GlObject {
public:
    MeshState(const Device& device, const MeshDesc& desc);

    /// Throws unless this mesh and `instances` between them hold what a program with `needed`
    /// reads.
    void check_inputs(const AttributeSet& needed, const Instances& instances) const;
    /// The number of indices or vertices that `options` asks for. Throws if they are not all there.
    [[nodiscard]] std::size_t checked_count(const DrawOptions& options) const;

    void draw(StateCache& cache, std::size_t first, std::size_t count, const Instances& instances);

private:
    struct Stream {
        std::shared_ptr<BufferState> buffer;
        VertexFormat format;
    };

    [[nodiscard]] std::size_t vertex_count() const;
    void attach_instances(StateCache& cache, const Instances& instances);

    std::vector<Stream> streams_;
    std::shared_ptr<BufferState> indices_;
    Primitive primitive_;
    AttributeSet attributes_;
    unsigned instance_attributes_ = 0;  // Switched on in the vertex array by the last draw.
};

}  // namespace mingl::detail
