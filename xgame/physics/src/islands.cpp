// Islands by union-find.

#include "islands.hpp"

#include <algorithm>
#include <numeric>

namespace xgame::detail {
namespace {

bool is_moved(const BodyData* body) {
    return body != nullptr && !body->is_kinematic && !body->state.is_asleep;
}

bool is_lost(const BodyData* body) {
    return body != nullptr && body->state.is_lost;
}

const BodyData* moved_end(const JointData* joint) {
    return is_moved(joint->first) ? joint->first : joint->second;
}

// Takes from the front of `rest` the items for which `belongs` holds.
template <typename Item, typename Belongs>
std::span<Item* const> take_while(std::span<Item* const>& rest, const Belongs& belongs) {
    const std::span<Item* const> taken(rest.begin(), std::ranges::find_if_not(rest, belongs));
    rest = rest.subspan(taken.size());
    return taken;
}

}  // namespace

std::uint32_t Islands::root(std::uint32_t place) {
    while (parents_[place] != place) {
        place = parents_[place] = parents_[parents_[place]];
    }
    return place;
}

void Islands::unite(const BodyData* first, const BodyData* second) {
    if (is_moved(first) && is_moved(second)) {
        const std::uint32_t one = root(first->place);
        const std::uint32_t other = root(second->place);
        parents_[glm::max(one, other)] = glm::min(one, other);
    }
}

void Islands::build(std::span<BodyData* const> awake, std::span<Manifold> manifolds) {
    parents_.resize(awake.size());
    std::iota(parents_.begin(), parents_.end(), 0U);
    joints_.clear();
    for (const BodyData* body : awake) {
        for (JointData* joint : body->joints) {
            if (moved_end(joint) == body && !is_lost(joint->first) && !is_lost(joint->second)) {
                joints_.push_back(joint);
                unite(joint->first, joint->second);
            }
        }
    }
    for (const Manifold& manifold : manifolds) {
        unite(manifold.first, manifold.second);
    }
    for (std::uint32_t place = 0; place < awake.size(); ++place) {
        parents_[place] = root(place);
    }
    const auto key = [this](const BodyData* body) {
        return std::uint64_t{parents_[body->place]} << 32U | body->place;
    };
    bodies_.assign(awake.begin(), awake.end());
    std::ranges::sort(bodies_, {}, key);
    std::ranges::sort(joints_, {}, [&](const JointData* joint) {
        return std::array{key(moved_end(joint)) >> 32U, joint->options.id, joint->first->id};
    });
    keyed_.clear();
    for (Manifold& manifold : manifolds) {
        keyed_.push_back({{key(manifold.first), manifold.other_id(), manifold.order}, &manifold});
    }
    std::ranges::sort(keyed_);
    manifolds_.clear();
    for (const auto& keyed : keyed_) {
        manifolds_.push_back(keyed.second);
    }

    islands_.clear();
    Island rest{bodies_, manifolds_, joints_};
    while (!rest.bodies.empty()) {
        const std::uint32_t island = rest.bodies.front()->place;
        const auto holds = [&](const BodyData* body) { return parents_[body->place] == island; };
        islands_.push_back(
            {take_while(rest.bodies, holds),
             take_while(rest.manifolds, [&](const Manifold* each) { return holds(each->first); }),
             take_while(rest.joints,
                        [&](const JointData* each) { return holds(moved_end(each)); })});
    }
}

}  // namespace xgame::detail
