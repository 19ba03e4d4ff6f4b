#pragma once

#include <mingl/fixed_function.hpp>
#include <mingl/mesh.hpp>
#include <mingl/program.hpp>
#include <mingl/rect.hpp>
#include <mingl/render_state.hpp>
#include <mingl/uniform.hpp>

#include <optional>

namespace mingl {

class RenderTarget;

namespace detail {
class StateCache;
class TargetState;
enum class Encoder;
}  // namespace detail

struct PassOptions {
    /// Linear, and for all colour textures. Empty keeps what is there.
    std::optional<glm::vec4> clear_color = glm::vec4(0, 0, 0, 1);
    bool clear_depth = true;
    std::optional<Rect> viewport{};  ///< Limits the clearing too. By default all of the target.
    const RenderTarget* target = nullptr;  ///< By default the back buffer.
    int face = 0;                          ///< Of a cube target: +X, -X, +Y, -Y, +Z, -Z.
    int level = 0;  ///< Of the target. The viewport is in this level's pixels.
};

/// Copies of a mesh, each with one record of `stream`.
struct Instances {
    /// May be null if the shader only needs `gl_InstanceID`.
    const VertexStream* stream = nullptr;
    std::size_t first = 0;  ///< The record of the first copy.
    std::size_t count = 1;
};

/// Some of a mesh's indices, and the copies of them to draw.
struct DrawRange {
    std::uint32_t first = 0;  ///< The first index.
    std::uint32_t count = 0;
    std::uint32_t first_instance = 0;  ///< The record of the first copy.
    std::uint32_t instances = 1;
};

struct DrawOptions {
    std::span<const Uniform> uniforms{};  ///< All that the program uses. Others are ignored.
    RenderState state{};
    Instances instances{};
    std::size_t first = 0;               ///< The first index, or vertex if the mesh has no indices.
    std::optional<std::size_t> count{};  ///< By default all from `first` on.
    /// If there are any, these are drawn in their order, in place of the four numbers above. They
    /// need a `Program` and a mesh with indices.
    std::span<const DrawRange> ranges{};
};

/// Draws into one area of the back buffer or of a render target. Making it clears that area.
class Pass {
public:
    /// Throws if the target has no such face or level.
    explicit Pass(Device& device, const PassOptions& options = {});

    /// Throws, and draws nothing, if the program lacks a uniform or attribute or gets one of the
    /// wrong type, or if an index or a range goes past its buffer.
    void draw(const Program& program, const Mesh& mesh, const DrawOptions& options = {});
    /// The same without shaders. Throws unless the device has `Feature::fixed_function`.
    void draw(const FixedFunction& shading, const Mesh& mesh, const DrawOptions& options = {});

private:
    /// Null if there is nothing to draw. `outputs` has a bit for each colour that is written.
    [[nodiscard]] detail::StateCache* begin_draw(bool is_empty_draw, RenderState state,
                                                 unsigned outputs);

    std::shared_ptr<detail::DeviceState> device_;
    std::shared_ptr<detail::TargetState> target_;
    int face_;
    int level_;
    Rect viewport_;  // As OpenGL counts.
    detail::Encoder encoder_;
    bool cleared_opaque_;
};

}  // namespace mingl
