#include "render/gpu/target_pool.hpp"

namespace xgfx::detail {

std::shared_ptr<const mingl::RenderTarget> TargetPool::acquire(mingl::Device& device,
                                                               const mingl::RenderTargetDesc& desc,
                                                               glm::ivec2 view_size) {
    auto entry = std::ranges::find_if(entries_, [&](const Entry& other) {
        return other.target.use_count() == 1 && other.desc == desc && other.device == &device &&
               !other.device_identity.expired();
    });
    if (entry == entries_.end()) {
        entry = entries_.insert(entry, {std::make_shared<mingl::RenderTarget>(device, desc),
                                        &device, device.identity(), desc});
    }
    entry->view_size = view_size;
    entry->used_in_round = views_->round();
    return entry->target;
}

void TargetPool::trim() {
    std::erase_if(entries_, [this](const Entry& entry) {
        XCORE_ASSERT(entry.target.use_count() == 1);
        return entry.device_identity.expired() || !views_->any_has_size(entry.view_size) ||
               views_->round() - entry.used_in_round > ViewStates::rounds_to_keep;
    });
}

}  // namespace xgfx::detail
