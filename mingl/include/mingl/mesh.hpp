#pragma once

#include <mingl/buffer.hpp>
#include <mingl/vertex_format.hpp>

#include <vector>

namespace mingl {

namespace detail {
class MeshState;
}

/// A program with tessellation shaders draws `patches`, or `triangles` as patches of three
/// vertices. Any other program draws all but `patches`.
enum class Primitive { triangles, triangle_strip, lines, line_strip, points, patches };

struct VertexStream {
    const VertexBuffer* buffer = nullptr;
    VertexFormat format{};
};

struct MeshDesc {
    std::vector<VertexStream> streams{};   ///< At least one. No attribute may be in two.
    const IndexBuffer* indices = nullptr;  ///< Without them the vertices are taken in order.
    Primitive primitive = Primitive::triangles;
    int patch_size = 3;  ///< Each of `Primitive::patches` has so many vertices, from 1 to 32.
};

/// Buffers and their layout, ready to draw: a vertex array object. It keeps the buffers' storage
/// alive, and draws what they hold at the time.
class Mesh {
public:
    /// Throws if the description is incomplete or a buffer belongs to another device.
    Mesh(Device& device, const MeshDesc& desc);
    Mesh(Mesh&&) noexcept = default;
    Mesh& operator=(Mesh&&) noexcept = default;
    ~Mesh() = default;

private:
    friend struct detail::Access;
    std::shared_ptr<detail::MeshState> state_;
};

}  // namespace mingl
