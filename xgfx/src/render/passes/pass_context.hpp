#pragma once

#include "render/gpu/target_pool.hpp"
#include "render/tiers/draw_path.hpp"

namespace xgfx::detail {

struct PassInfo;

/// The window or the view target that a view is for.
struct Destination {
    mingl::Device& device;
    const mingl::RenderTarget* target;
    mingl::Rect area;
    std::optional<int> probe_face{};  ///< Set if the target is a probe's cube.

    /// How many a target that stands in for it should have.
    [[nodiscard]] int samples() const {
        if (!device.caps().has(mingl::Feature::multisampling)) {
            return 1;
        }
        return target != nullptr ? target->samples() : device.samples();
    }
};

/// Something that is being drawn into. The pool has its target back when the last copy has gone.
struct PassTarget {
    std::shared_ptr<const mingl::RenderTarget> pooled;  ///< Null for the destination.
    mingl::Pass pass;
};

/// A name that passes read or write, and what has it now.
struct NamedTarget {
    std::string_view name;
    std::size_t last_pass = 0;  ///< After this one, nothing needs it.
    std::optional<PassTarget> target{};
};

/// What a pass works with. It may use only the names that it has declared.
class PassContext {
public:
    const View& view;
    const Destination& destination;
    /// The renderer's own, for making programs and meshes. The destination's may be another.
    mingl::Device& device;
    DrawPath& path;
    GpuTextures& textures;
    /// A pass adds to these what the surfaces of later passes read.
    SurfaceInputs& inputs;

    /// Borrows a target from the pool, and clears its depth and, if a colour is given, that too.
    [[nodiscard]] PassTarget acquire(const mingl::RenderTargetDesc& desc,
                                     const std::optional<glm::vec4>& clear_color = {}) const;
    /// Starts drawing into the destination, and clears it in the same way.
    [[nodiscard]] PassTarget open_destination(const std::optional<glm::vec4>& clear_color) const;

    /// Gives `name` to the target, for later passes.
    void write(std::string_view name, PassTarget target) const;
    /// Goes on drawing into the target that has the name.
    [[nodiscard]] mingl::Pass& draw_into(std::string_view name) const;
    /// Gives the target that has the name, which must be among the pass's `reads`.
    [[nodiscard]] const mingl::RenderTarget& read(std::string_view name) const;
    /// Gives null if no pass has drawn it, or if it is the destination, which cannot be read.
    [[nodiscard]] const mingl::RenderTarget* read_if_present(std::string_view name) const;

    /// A bucket that is lit with the target "shadow map", if that is present.
    [[nodiscard]] Bucket lit(std::span<const Draw> draws, Purpose purpose = Purpose::color) const;

    // For `PassList`.
    TargetPool& pool;
    std::span<NamedTarget> targets;
    const PassInfo* current = nullptr;

private:
    [[nodiscard]] std::optional<PassTarget>& named(std::string_view name) const;
};

}  // namespace xgfx::detail
