#pragma once

#include <mingl/render_target.hpp>

#include "render/plan/view_state.hpp"

namespace xgfx::detail {

/// The render targets that passes draw into. Passes and views that want the same kind, one after
/// the other, get the same target.
class TargetPool {
public:
    /// `views` must outlive it.
    explicit TargetPool(const ViewStates& views) : views_(&views) {}

    /// Lends a target, with undefined contents, until the last copy of the pointer has gone.
    [[nodiscard]] std::shared_ptr<const mingl::RenderTarget> acquire(
        mingl::Device& device, const mingl::RenderTargetDesc& desc, glm::ivec2 view_size);

    /// Frees those that have long been idle, and those whose view has gone or changed its size.
    void trim();

private:
    struct Entry {
        std::shared_ptr<const mingl::RenderTarget> target;
        const mingl::Device* device;  // Only its maker can draw into a target.
        std::weak_ptr<const void> device_identity;
        mingl::RenderTargetDesc desc;
        glm::ivec2 view_size{0};
        std::uint64_t used_in_round = 0;
    };

    const ViewStates* views_;
    std::vector<Entry> entries_;
};

}  // namespace xgfx::detail
