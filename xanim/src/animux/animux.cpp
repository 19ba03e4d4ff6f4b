#include <xanim/animux.hpp>

#include "animux/layer_state.hpp"
#include "checks.hpp"
#include "ik/solvers.hpp"
#include "simd/prefetch.hpp"

namespace xanim {

using detail::Access;
using detail::LayerState;
using detail::require_finite;

namespace {

class UpperLayer : public Layer {
public:
    UpperLayer(detail::Board& board, std::size_t number, const LayerOptions& options)
        : state(board, number, options) {
        attach(state);
    }

    LayerState state;
};

struct FixedJoint {
    std::size_t joint;
    xcore::Transform transform;
};

struct FixedWeight {
    std::size_t pose_offset;
    float weight;
};

std::size_t joint_of(const IkGoal& goal) {
    return std::visit([](const auto& kind) { return kind.joint; }, goal);
}

}  // namespace

struct Animux::State {
    explicit State(const ClipSet& clips)
        : board{clips}, base(board, 0, {}), pose(clips.skeleton()) {
        matrices.resize(clips.skeleton().size());
        to_model_space(pose, matrices);
    }

    // Takes as much of the time as no fade starts or ends in, and returns the rest.
    double step(double seconds) {
        const bool forwards = seconds > 0.0;
        double length = std::min(std::abs(seconds), base.seconds_to_change(forwards));
        for (const auto& layer : upper_layers) {
            length = std::min(length, layer->state.seconds_to_change(forwards));
        }
        length = std::copysign(length, seconds);

        detail::Travel travel;
        base.advance(length, travel);
        for (const auto& layer : upper_layers) {
            layer->state.advance(length, travel);
        }
        stride = stride.then(travel.stride);
        return seconds - length;
    }

    void evaluate() {
        base.start_pose(pose, matrices.data());
        for (const auto& layer : upper_layers) {
            layer->state.apply_to(pose);
        }
        for (const FixedJoint& fixed : fixed_joints) {
            pose.set_transform(fixed.joint, fixed.transform);
        }
        for (const FixedWeight& fixed : fixed_weights) {
            Access::values(pose)[fixed.pose_offset] = fixed.weight;
        }
        for (const IkGoal& goal : goals) {
            detail::solve_checked(goal, pose);
        }
        to_model_space(pose, matrices);
        board.stale = false;
        ++revision;
    }

    detail::Board board;
    LayerState base;
    std::vector<std::unique_ptr<UpperLayer>> upper_layers;
    std::vector<FixedJoint> fixed_joints;
    std::vector<FixedWeight> fixed_weights;
    std::vector<IkGoal> goals;

    detail::Stride stride;
    std::uint64_t revision = 0;
    Pose pose;
    xcore::CArray<xcore::Affine> matrices;
};

Animux::Animux(const ClipSet& clips) : state_(std::make_unique<State>(clips)) {
    attach(state_->base);
}

Animux::Animux(Animux&&) noexcept = default;
Animux& Animux::operator=(Animux&&) noexcept = default;
Animux::~Animux() = default;

const ClipSet& Animux::clips() const {
    return state_->board.clips;
}

Layer& Animux::add_layer(const LayerOptions& options) {
    return *state_->upper_layers.emplace_back(
        std::make_unique<UpperLayer>(state_->board, layer_count(), options));
}

std::size_t Animux::layer_count() const {
    return state_->upper_layers.size() + 1;
}

Layer& Animux::layer(std::size_t index) {
    if (index >= layer_count()) {
        xcore::fail(xcore::ErrorCode::not_found, "there is no layer ", index, " among ",
                    layer_count(), ", which count from 0");
    }
    if (index == 0) {
        return *this;
    }
    return *state_->upper_layers[index - 1];
}

void Animux::set_transform(std::size_t joint, const std::optional<xcore::Transform>& transform) {
    Access::data(clips().skeleton()).check_transform(joint, transform.value_or(xcore::Transform()));
    std::erase_if(state_->fixed_joints,
                  [joint](const auto& fixed) { return fixed.joint == joint; });
    if (transform) {
        state_->fixed_joints.push_back({joint, *transform});
    }
    state_->board.stale = true;
}

void Animux::set_morph_weight(std::size_t joint, std::size_t morph, std::optional<float> weight) {
    const std::size_t offset =
        Access::data(clips().skeleton()).offset_of(joint, Property::morph_weight, morph);
    require_finite(weight.value_or(0.0F), "morph weight");
    std::erase_if(state_->fixed_weights,
                  [offset](const auto& fixed) { return fixed.pose_offset == offset; });
    if (weight) {
        state_->fixed_weights.push_back({offset, *weight});
    }
    state_->board.stale = true;
}

void Animux::set_goal(const IkGoal& goal) {
    detail::check_goal(goal, clips().skeleton());
    const auto same = std::ranges::find_if(state_->goals, [&](const IkGoal& other) {
        return other.index() == goal.index() && joint_of(other) == joint_of(goal);
    });
    if (same == state_->goals.end()) {
        state_->goals.push_back(goal);
    } else {
        *same = goal;
    }
    state_->board.stale = true;
}

void Animux::clear_goals(std::size_t joint) {
    const auto is_its = [joint](const IkGoal& goal) { return joint_of(goal) == joint; };
    state_->board.stale |= std::erase_if(state_->goals, is_its) > 0;
}

void Animux::update(float seconds) {
    advance(seconds);
    evaluate();
}

void Animux::advance(float seconds) {
    require_finite(seconds, "time step");
    xcore::prefetch<sizeof(State)>(state_.get());
    state_->board.events.clear();
    state_->board.events.reserve(state_->board.event_room);
    state_->stride = {};
    for (double left = seconds; left != 0.0;) {
        left = state_->step(left);
    }
}

void Animux::evaluate() {
    if (state_->board.stale) {
        state_->evaluate();
    }
}

std::span<const FiredEvent> Animux::events() const {
    return state_->board.events;
}

RootMotion Animux::root_motion() const {
    return state_->stride.rounded();
}

const Pose& Animux::pose() const {
    return state_->pose;
}

std::span<const xcore::Affine> Animux::model_matrices() const {
    return state_->matrices;
}

std::uint64_t Animux::revision() const {
    return state_->revision;
}

}  // namespace xanim
