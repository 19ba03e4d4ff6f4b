#include "client/prediction.hpp"

#include <xcore/fields/fields.hpp>
#include <xnet/options.hpp>

#include "simulation/simulation.hpp"
#include "world_state.hpp"

namespace xworld::detail {
namespace {

constexpr float least_correction = 1e-4F;
// A packet has the last few inputs. Now and then, and after a gap, it has all that are unconfirmed.
constexpr std::int64_t usual_inputs = 4;
constexpr std::uint64_t packets_between_repeats = 16;

}  // namespace

void Prediction::note_snapshot(const SnapshotHeader& header) {
    if (header.inputs_received > made_) {
        xcore::fail(xcore::ErrorCode::bad_data, "the server has input that was never sent");
    }
    if (header.tick > own_heard_at_) {
        has_gap_ = header.inputs_received == received_;
    }
    received_ = std::max(received_, header.inputs_received);
    if (header.tick >= own_heard_at_) {
        own_heard_at_ = header.tick;
        own_ = header.own;
    }
    const Replica* replica = replicas_.find(own_);
    const NetTick newest = replica != nullptr ? replica->samples.back().tick : 0;
    const bool has_state = header.own == own_ && header.own_since != 0 &&
                           newest >= header.own_since && newest <= header.tick;
    if (header.tick > state_at_ && (has_state || own_ == 0)) {
        state_at_ = header.tick;
        applied_ = std::max(applied_, header.inputs_applied);
        has_news_ = has_state;
    }
}

void Prediction::remove_offset() {
    if (true_position_) {
        if (auto* transform = objects_.find<Transform>(object_)) {
            transform->position = *true_position_;
        }
        true_position_.reset();
    }
}

// The client shows a lift where it was a moment ago, so whoever stands on it is taken back with it.
void Prediction::follow_floor() {
    World& world = peer_.world;
    auto* character = objects_.find<Character>(object_);
    const xgame::Collider floor =
        character != nullptr ? world.collider_of(character->floor) : xgame::Collider();
    if (character == nullptr || !character->grounded() || !world.solids.contains(floor)) {
        return;
    }
    xgame::CharacterState& state = character->state;
    const Transform shown = world.solids.transform(floor);
    Transform placed = world.world_transform(object_);
    if (same_place(shown, state.floor_transform) || character->placed_at != placed.position) {
        return;
    }
    const glm::qua<double> turn(glm::normalize(shown.rotation) *
                                glm::conjugate(glm::normalize(state.floor_transform.rotation)));
    state.feet = glm::dvec3(shown.position) +
                 turn * (state.feet - glm::dvec3(state.floor_transform.position));
    state.floor_transform = shown;
    placed.position = state.feet;
    world.set_world_transform(object_, placed);
    character->placed_at = world.world_transform(object_).position;
}

void Prediction::apply(std::int64_t number, float seconds, bool is_replay) {
    peer_.input.read(input(number).words);
    peer_.steer(object_, {seconds, peer_.own_player.value_or(0), is_replay});
    if (objects_.find<const Character>(object_) != nullptr) {
        peer_.world.state().simulation->characters.move_one(object_, seconds);
    }
}

// An animation that the input starts is predicted too, so the server's cue is wound forward to the
// present. Otherwise a cue plays from its start, and a replay leaves the animation as it is.
void Prediction::replay(float seconds, bool has_cue) {
    const bool winds = has_cue && steers_animation_;
    if (const auto* animation = objects_.find<const Animation>(object_)) {
        animation_ = *animation;
    }
    for (std::int64_t number = applied_ + 1; number <= made_; ++number) {
        apply(number, seconds, true);
        const auto* model = objects_.find<const Model>(object_);
        if (auto* animation = objects_.find<Animation>(object_);
            winds && animation != nullptr && model != nullptr) {
            peer_.world.state().simulation->animations.advance(object_, *animation, *model,
                                                               seconds);
        }
    }
    if (auto* animation = objects_.find<Animation>(object_); animation != nullptr && !winds) {
        *animation = animation_;
    }
}

void Prediction::reconcile(float seconds) {
    remove_offset();
    Replica* replica = replicas_.find(predicted());
    if (replica == nullptr || replica->object != object_) {
        object_ = {};
        offset_ = {};
    }
    const Sample* shown = replica != nullptr ? replica->sample_at(replica->shown) : nullptr;
    if (!has_news_ || shown == nullptr || shown->is_gone() || replica->samples.back().is_gone()) {
        return;
    }
    const auto position = [&] {
        const auto* transform = objects_.find<const Transform>(replica->object);
        return transform != nullptr ? transform->position : glm::vec3(0.0F);
    };
    const Image& newest = replica->samples.back().image;
    const bool jumps = !object_ || shown->image[Meta::teleports] != newest[Meta::teleports];
    const bool has_cue = shown->image[Meta::cues] != newest[Meta::cues];
    const glm::vec3 before = position();
    if (!display_.rewind(*replica)) {
        return;
    }
    has_news_ = false;
    // Until the server has applied an input, it is not known which tick each one is for.
    object_ = applied_ > 0 ? replica->object : Object();
    follow_floor();
    replay(seconds, has_cue);

    const glm::vec3 error = before - position();
    if (!jumps && glm::length(error) > least_correction) {
        ++stats.corrections;
        stats.last_correction = glm::length(error);
    }
    offset_ += error;
    if (jumps || !(glm::length(offset_) <= options_.max_smoothed)) {
        offset_ = {};
        peer_.world.state().teleported.push_back(replica->object);
    }
}

// When the server is paused, or has been silent for too long, the player's time stands still.
void Prediction::step(float seconds, double seen, bool has_world) {
    if (is_paused) {
        peer_.take_input(dropped_input_);
    } else if (made_ - applied_ < capacity) {
        TimedInput& next = input(++made_);
        next.seen = static_cast<Word>(std::round(seen * parts_of_a_tick));
        peer_.take_input(next.words);
        if (!has_world) {
            next.words = peer_.input.neutral();
        }
        const auto* animation = objects_.find<const Animation>(object_);
        if (animation != nullptr) {
            animation_ = *animation;
        }
        apply(made_, seconds, false);
        steers_animation_ |= animation != nullptr && !xcore::same_fields(*animation, animation_);
    }

    offset_ *= options_.smoothing > 0.0F ? std::exp(-seconds / options_.smoothing) : 0.0F;
    if (glm::length(offset_) < least_correction) {
        offset_ = {};
    } else if (auto* transform = objects_.find<Transform>(object_)) {
        true_position_ = transform->position;
        transform->position += offset_;
    }
}

void Prediction::write_packet(xcore::Bytes& packet, float seconds) {
    Coder coder(packet);
    const bool repeats_all = ++packets_ % (has_gap_ ? 2 : packets_between_repeats) == 0;
    const std::int64_t before = repeats_all ? received_ : std::max(received_, made_ - usual_inputs);
    InputHeader header{replicas_.acks, seconds, before + 1};
    header.code(coder);
    coder_.reset();
    const std::int64_t last = std::min(made_, before + max_queued_inputs);
    for (std::int64_t number = header.first;
         coder_.more(coder, number <= last && packet.size() < xnet::datagram_size * 3 / 4);
         ++number) {
        coder_.code(coder, input(number));
    }
    coder.finish();
}

}  // namespace xworld::detail
