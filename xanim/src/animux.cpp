#include <xanim/animux.hpp>

#include "checks.hpp"
#include "poses/pose_layout.hpp"

#include <algorithm>

namespace xanim {

using detail::Access;
using detail::require_finite;

struct Animux::State {
    struct FixedJoint {
        std::size_t joint;
        xcore::Transform transform;
    };
    struct FixedWeight {
        std::size_t pose_offset;
        float weight;
    };

    explicit State(const ClipSet& set) : clips(set), pose(set.skeleton()) {
        matrices.resize(set.skeleton().size());
        to_model_space(pose, matrices);
    }

    void move_to(double wanted) {
        const double duration = clip ? clip->duration() : 0.0;
        const bool wraps = mode == PlayMode::loop && duration > 0.0;
        const double reached = wraps ? wanted - std::floor(wanted / duration) * duration : wanted;
        const double before = std::exchange(time, std::clamp(reached, 0.0, duration));
        stale |= time != before;
    }

    void evaluate() {
        if (clip) {
            sample(*clip, static_cast<float>(time), pose);
        } else {
            pose.reset();
        }
        for (const FixedJoint& fixed : fixed_joints) {
            pose.set_transform(fixed.joint, fixed.transform);
        }
        for (const FixedWeight& fixed : fixed_weights) {
            Access::values(pose)[fixed.pose_offset] = fixed.weight;
        }
        to_model_space(pose, matrices);
        stale = false;
        ++revision;
    }

    ClipSet clips;
    std::optional<Clip> clip;
    PlayMode mode = PlayMode::loop;
    double time = 0.0;  // A float would lose part of each small step in a long clip.
    float speed = 1.0F;
    std::vector<FixedJoint> fixed_joints;
    std::vector<FixedWeight> fixed_weights;

    bool stale = false;
    std::uint64_t revision = 0;
    Pose pose;
    xcore::CArray<xcore::Affine> matrices;
};

Animux::Animux(const ClipSet& clips) : state_(std::make_unique<State>(clips)) {}
Animux::Animux(Animux&&) noexcept = default;
Animux& Animux::operator=(Animux&&) noexcept = default;
Animux::~Animux() = default;

const ClipSet& Animux::clips() const {
    return state_->clips;
}

void Animux::play(std::string_view name, const PlayOptions& options) {
    play(state_->clips[name], options);
}

void Animux::play(std::size_t index, const PlayOptions& options) {
    play(state_->clips[index], options);
}

void Animux::play(const Clip& clip, const PlayOptions& options) {
    if (clip.skeleton() != state_->clips.skeleton()) {
        detail::reject("clip '", clip.name(), "' is for another skeleton");
    }
    require_finite(options.speed, "speed");
    require_finite(options.time, "time");
    state_->clip = clip;
    state_->mode = options.mode;
    state_->speed = options.speed;
    state_->stale = true;
    state_->move_to(options.time);
}

void Animux::stop() {
    state_->stale |= state_->clip.has_value();
    state_->clip.reset();
    state_->time = 0.0;
}

const Clip* Animux::clip() const {
    const std::optional<Clip>& playing = state_->clip;
    return playing ? &*playing : nullptr;
}

bool Animux::finished() const {
    return clip() != nullptr && state_->mode == PlayMode::hold &&
           state_->time == (state_->speed < 0.0F ? 0.0 : clip()->duration());
}

float Animux::time() const {
    return static_cast<float>(state_->time);
}

void Animux::seek(float time) {
    require_finite(time, "time");
    state_->move_to(time);
}

float Animux::speed() const {
    return state_->speed;
}

void Animux::set_speed(float speed) {
    require_finite(speed, "speed");
    state_->speed = speed;
}

void Animux::set_transform(std::size_t joint, const std::optional<xcore::Transform>& transform) {
    Access::data(state_->clips.skeleton())
        .check_transform(joint, transform.value_or(xcore::Transform()));
    std::erase_if(state_->fixed_joints,
                  [joint](const auto& fixed) { return fixed.joint == joint; });
    if (transform) {
        state_->fixed_joints.push_back({joint, *transform});
    }
    state_->stale = true;
}

void Animux::set_morph_weight(std::size_t joint, std::size_t morph, std::optional<float> weight) {
    const std::size_t offset =
        Access::data(state_->clips.skeleton()).offset_of(joint, Property::morph_weight, morph);
    require_finite(weight.value_or(0.0F), "morph weight");
    std::erase_if(state_->fixed_weights,
                  [offset](const auto& fixed) { return fixed.pose_offset == offset; });
    if (weight) {
        state_->fixed_weights.push_back({offset, *weight});
    }
    state_->stale = true;
}

void Animux::update(float seconds) {
    advance(seconds);
    evaluate();
}

void Animux::advance(float seconds) {
    require_finite(seconds, "time step");
    state_->move_to(state_->time + double{seconds} * state_->speed);
}

void Animux::evaluate() {
    if (state_->stale) {
        state_->evaluate();
    }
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
