#include <xworld/system.hpp>

#include "world_state.hpp"

#include <algorithm>

namespace xworld {

System::System(World& world, Stage stage, OnReplica on_replica)
    : world_(&world),
      stage_(stage),
      runs_on_replica_(on_replica == OnReplica::run || stage == Stage::first ||
                       stage == Stage::last) {
    world.state_->systems.push_back(this);
}

System::~System() {
    if (world_ != nullptr) {
        std::ranges::replace(world_->state_->systems, this, static_cast<System*>(nullptr));
    }
}

World& System::world() const {
    if (world_ == nullptr) {
        xcore::fail(xcore::ErrorCode::invalid_handle,
                    "a system was used after its world was destroyed");
    }
    return *world_;
}

}  // namespace xworld
