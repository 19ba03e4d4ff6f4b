#include "render/plan/view_state.hpp"

#include <glm/gtc/quaternion.hpp>

namespace xgfx::detail {
namespace {

constexpr std::size_t most_views = 64;

bool is_same(const std::weak_ptr<const void>& first, const std::weak_ptr<const void>& second) {
    return !first.owner_before(second) && !second.owner_before(first);
}

// Below 1 the two may be one camera at two moments. Each term alone reaches 1 at a turn of 45
// degrees, a move of a twentieth of the far plane, a zoom by two, or a shift by half the viewport.
float difference(const ViewKey& first, const ViewKey& second) {
    const Camera& one = first.camera;
    const Camera& other = second.camera;
    const float cosine = glm::dot(glm::normalize(one.rotation), glm::normalize(other.rotation));
    const float zoom = one.projection == Projection::perspective
                           ? one.field_of_view / other.field_of_view
                           : one.height / other.height;
    const glm::vec2 shift = glm::abs(glm::vec2(first.area.position - second.area.position)) +
                            glm::abs(glm::vec2(first.area.size - second.area.size));
    const bool same_kind = one.projection == other.projection && first.layers == second.layers;
    return std::acos(std::min(std::abs(cosine), 1.0F)) / glm::radians(22.5F) +
           glm::distance(one.position, other.position) / std::abs(0.05F * one.far_plane) +
           std::abs(std::log2(zoom)) + 2.0F * glm::length(shift / glm::vec2(first.area.size)) +
           (same_kind ? 0.0F : 1.0F);
}

}  // namespace

std::shared_ptr<ViewState> ViewStates::find(const ViewKey& key) {
    std::erase_if(states_, [this](const std::shared_ptr<ViewState>& state) {
        return state->last.scene.expired() || state->last.device.expired() ||
               round_ - state->drawn_in_round > rounds_to_keep;
    });

    // After a cut a camera takes its old state along, but none takes that of another in one frame.
    std::shared_ptr<ViewState> nearest;
    float least = INFINITY;
    for (const std::shared_ptr<ViewState>& state : states_) {
        const ViewKey& last = state->last;
        if (!is_same(last.scene, key.scene) || !is_same(last.device, key.device) ||
            last.target != key.target) {
            continue;
        }
        const float apart = difference(key, last);
        if ((apart < 1.0F || last.frame != key.frame) && (!nearest || apart < least)) {
            nearest = state;
            least = apart;
        }
    }

    if (nearest) {
        round_ += nearest->drawn_in_round == round_ ? 1 : 0;
        nearest->last = key;
    } else {
        if (states_.size() == most_views) {
            states_.erase(std::ranges::min_element(states_, {}, &ViewState::drawn_in_round));
        }
        nearest = states_.emplace_back(std::make_shared<ViewState>(ViewState{key}));
    }
    nearest->drawn_in_round = round_;
    return nearest;
}

bool ViewStates::any_has_size(glm::ivec2 size) const {
    return std::ranges::any_of(states_, [size](const std::shared_ptr<ViewState>& state) {
        return state->last.area.size == size;
    });
}

}  // namespace xgfx::detail
