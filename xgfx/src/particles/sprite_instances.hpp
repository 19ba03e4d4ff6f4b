#pragma once

#include <mingl/uniform.hpp>
#include <mingl/vertex_format.hpp>
#include <xcore/containers/radix_sort.hpp>

#include "particles/quad_layout.hpp"

namespace xgfx::detail {

/// Lists particles as instances of one quad, which sprite.vert.glsl shapes and colours. That takes
/// a fifth of the bytes that `ParticleQuads` writes, and gives the same picture.
class SpriteInstances {
public:
    struct Instance {
        std::uint32_t node;
        glm::vec3 point;
        float size;
        float life;  ///< From 0 at its birth to 1 at its death.
        float angle;
        float color_share;
        float frame;
    };
    [[nodiscard]] static mingl::VertexFormat format();

    /// Whether the shader can do all that the emitter asks for. It has no trails or stretching.
    [[nodiscard]] static bool can_show(const EmitterDesc& emitter);

    /// Blended particles go from back to front. `node` is the emitter's row in the hierarchy.
    void build(const QuadRequest& request, std::uint32_t node);
    /// Adds one that has no area, so that a draw is made even before a particle is born.
    void add_stand_in(std::uint32_t node) { instances_.push_back({node, {}, 0, 0, 0, 0, 0}); }

    [[nodiscard]] std::span<const Instance> instances() const { return instances_; }
    [[nodiscard]] std::span<const mingl::Uniform> uniforms() const { return uniforms_; }

private:
    static constexpr std::size_t max_keys = 8;  // Of each curve, as in the shader.

    void sort_back_to_front(const QuadRequest& request, const QuadLayout& layout);
    void set_uniforms(const QuadRequest& request, const QuadLayout& layout);

    xcore::CArray<Instance> instances_;
    xcore::CArray<xcore::SortItem> order_;
    xcore::CArray<xcore::SortItem> spare_;
    std::array<glm::vec4, 2 * max_keys> size_keys_{};
    std::array<glm::vec4, 2 * max_keys> color_keys_{};
    std::vector<mingl::Uniform> uniforms_;
};

}  // namespace xgfx::detail
