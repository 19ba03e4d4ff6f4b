#include "simulation/animations.hpp"

#include <xworld/components/identity.hpp>
#include <xworld/components/models.hpp>
#include <xworld/components/solids.hpp>

#include <xcore/profile.hpp>

#include <algorithm>
#include <utility>

namespace xworld {
namespace {

using xcore::ModelOutline;
using Clip = ModelOutline::Clip;

// The seconds in which a blend covers most of a change in its character's speed.
constexpr float speed_lag = 0.1F;

// A tick that goes round a loop more often than this gives the events of only so many rounds.
constexpr int max_rounds = 8;

const Clip* find_clip(const ModelOutline& outline, std::string_view name) {
    const auto found = std::ranges::find(outline.clips, name, &Clip::name);
    return found != outline.clips.end() && !name.empty() ? &*found : nullptr;
}

float wrap_time(float time, float duration) {
    const float wrapped = duration > 0.0F ? time - std::floor(time / duration) * duration : 0.0F;
    return wrapped >= 0.0F && wrapped < duration ? wrapped : 0.0F;
}

// The clips of a blend on either side of its parameter.
struct Mix {
    const Clip* lower = nullptr;
    const Clip* upper = nullptr;
    float share = 0.0F;  // Of the upper.

    // Returns how many cycles it goes through in a second.
    [[nodiscard]] float rate() const {
        const float duration = glm::mix(lower->duration, upper->duration, share);
        return duration > 0.0F ? 1.0F / duration : 0.0F;
    }
};

std::optional<Mix> mix_of(const AnimationLayer& layer, const ModelOutline& outline) {
    Mix mix;
    float below = -FLT_MAX;
    float above = FLT_MAX;
    for (const BlendClip& point : layer.blend) {
        const Clip* clip = find_clip(outline, point.clip);
        if (clip != nullptr && point.at <= layer.parameter && point.at > below) {
            mix.lower = clip;
            below = point.at;
        } else if (clip != nullptr && point.at > layer.parameter && point.at < above) {
            mix.upper = clip;
            above = point.at;
        }
    }
    if (mix.lower != nullptr && mix.upper != nullptr) {
        mix.share = (layer.parameter - below) / (above - below);
        return mix;
    }
    const Clip* only = mix.lower != nullptr ? mix.lower : mix.upper;
    return only != nullptr ? std::optional(Mix{only, only}) : std::nullopt;
}

// Exporters put the armature's name in front, and artists add to the end, so the clip with the
// shortest name that holds the word is taken.
void add_gaits(std::vector<BlendClip>& blend, const ModelOutline& outline) {
    const auto same_letter = [](char given, char lower) { return (given | 0x20) == lower; };
    using Gait = std::pair<std::string_view, float>;
    for (const auto& [word, speed] : {Gait{"idle", 0.0F}, Gait{"walk", 1.5F}, Gait{"run", 4.0F}}) {
        const Clip* best = nullptr;
        for (const Clip& clip : outline.clips) {
            if (!std::ranges::search(clip.name, word, same_letter).empty() &&
                (best == nullptr || clip.name.size() < best->name.size())) {
                best = &clip;
            }
        }
        if (best != nullptr) {
            blend.push_back({best->name, speed});
        }
    }
}

}  // namespace

std::array<WeightedClip, 4> weighted_clips(const AnimationLayer& layer, const ModelOutline& outline,
                                           float seconds_ago) {
    std::array<WeightedClip, 4> parts{};
    std::size_t count = 0;
    const auto add = [&](const Clip& clip, float time, float weight) {
        if (weight > 0.0F) {
            parts[count++] = {static_cast<int>(&clip - outline.clips.data()), time, weight};
        }
    };
    const auto show = [&](const Playback& playback, float weight) {
        if (const Clip* clip = find_clip(outline, playback.clip)) {
            const bool runs = playback.started && !playback.finished;
            const bool waits_at_end = !playback.started && playback.speed < 0 && playback.time == 0;
            const float time = playback.time - (runs ? playback.speed * seconds_ago : 0.0F);
            const float shown = playback.mode == PlayMode::loop
                                    ? wrap_time(time, clip->duration)
                                    : std::min(std::max(time, 0.0F), clip->duration);
            add(*clip, waits_at_end ? clip->duration : shown, weight);
        } else if (const auto mix = mix_of(layer, outline)) {
            const float phase =
                wrap_time(layer.phase - playback.speed * seconds_ago * mix->rate(), 1.0F);
            add(*mix->lower, phase * mix->lower->duration, weight * (1.0F - mix->share));
            add(*mix->upper, phase * mix->upper->duration, weight * mix->share);
        }
    };
    const float old_share = layer.fade_left > 0.0F && layer.fade > 0.0F
                                ? std::min((layer.fade_left + seconds_ago) / layer.fade, 1.0F)
                                : 0.0F;
    show(layer.previous, old_share);
    show(layer, 1.0F - old_share);
    return parts;
}

namespace detail {

// One tick of one layer.
class Animations::LayerStep {
public:
    LayerStep(Animations& owner, Outline& outline, xgame::ObjectId object, float seconds)
        : owner_(owner), outline_(outline), object_(object), seconds_(seconds) {}

    void run(AnimationLayer& layer, std::size_t number, std::optional<float> speed) {
        layer_ = number;
        if (speed && layer.follows_speed) {
            layer.parameter += (*speed - layer.parameter) * seconds_ / (seconds_ + speed_lag);
            layer.parameter = std::abs(layer.parameter - *speed) < 1e-4F ? *speed : layer.parameter;
        }
        advance_blend(layer);
        if (layer.fade_left > 0.0F) {
            advance(layer.previous, false);
            layer.fade_left = std::max(layer.fade_left - seconds_, 0.0F);
        }
        advance(layer, true);
        if (layer.finished && layer.mode == PlayMode::once && !layer.clip.empty()) {
            Playback& current = layer;
            layer.previous = std::exchange(current, std::exchange(layer.resumed, {}));
            layer.fade_left = layer.fade;
        }
    }

private:
    const Clip* clip_named(const std::string& name) {
        const Clip* clip = find_clip(outline_.data(), name);
        if (clip == nullptr) {
            outline_.warn_of_clip(name, owner_.world_.objects, object_);
        }
        return clip;
    }

    void advance_blend(AnimationLayer& layer) {
        for (const BlendClip& point : layer.blend) {
            clip_named(point.clip);
        }
        if (const auto mix = mix_of(layer, outline_.data())) {
            const float speed = layer.clip.empty() ? layer.speed : 1.0F;
            const float to = layer.phase + speed * seconds_ * mix->rate();
            const Clip& heard = mix->share < 0.5F ? *mix->lower : *mix->upper;
            if (layer.clip.empty()) {
                pass_loop(heard, layer.phase * heard.duration, to * heard.duration);
            }
            layer.phase = wrap_time(to, 1.0F);
        }
    }

    // A clip that the model lacks takes no time, so that a game that waits for it goes on.
    void advance(Playback& playback, bool is_heard) {
        if (playback.clip.empty() || (playback.finished && playback.mode != PlayMode::loop)) {
            return;
        }
        const Clip* clip = clip_named(playback.clip);
        const float duration = clip != nullptr ? clip->duration : 0.0F;
        const bool backwards = playback.speed < 0.0F;
        if (!std::exchange(playback.started, true) && backwards && playback.time == 0.0F) {
            playback.time = duration;
        }
        const float from = playback.time;
        const float to = from + playback.speed * seconds_;
        const bool loops = playback.mode == PlayMode::loop;
        playback.finished = !loops && (backwards ? !(to > 0.0F) : !(to < duration));
        const float end = backwards ? 0.0F : duration;
        playback.time = playback.finished ? end : to;
        if (loops) {
            playback.time = wrap_time(to, duration);
        }
        if (is_heard && clip != nullptr && loops) {
            pass_loop(*clip, from, to);
        } else if (is_heard && clip != nullptr) {
            const float beyond = backwards ? -FLT_MAX : FLT_MAX;
            pass(*clip, from, playback.finished ? beyond : to);
        }
        if (is_heard && playback.finished) {
            post(playback.clip, nullptr);
        }
    }

    // An event at the very end of a loop is passed as one at its start is.
    void pass_loop(const Clip& clip, float from, float to) {
        const bool backwards = to < from;
        for (int round = 0; round < max_rounds && clip.duration > 0.0F; ++round) {
            if (backwards ? to >= 0.0F : to < clip.duration) {
                pass(clip, from, to);
                return;
            }
            pass(clip, from, backwards ? -FLT_MAX : FLT_MAX);
            from = backwards ? clip.duration : 0.0F;
            to += backwards ? clip.duration : -clip.duration;
        }
    }

    // Posts the events from `from` up to `to`, which is left out.
    void pass(const Clip& clip, float from, float to) {
        const bool backwards = to < from;
        for (std::size_t index = 0; index < clip.events.size(); ++index) {
            const auto& event = clip.events[backwards ? clip.events.size() - 1 - index : index];
            if (backwards ? event.time <= from && event.time > to
                          : event.time >= from && event.time < to) {
                post(clip.name, &event.name);
            }
        }
    }

    void post(const std::string& clip, const std::string* event) {
        const std::size_t number = owner_.message_count_++;
        owner_.messages_.resize(std::max(owner_.messages_.size(), number + 1));
        Message& message = owner_.messages_[number];
        message.object = object_;
        message.number = number;
        message.layer = layer_;
        message.clip = clip;
        message.is_event = event != nullptr;
        message.event = event != nullptr ? std::string_view(*event) : std::string_view();
    }

    Animations& owner_;
    Outline& outline_;
    xgame::ObjectId object_;
    float seconds_;
    std::size_t layer_ = 0;
};

std::optional<float> Animations::speed_of(Object object) const {
    const xgame::Objects& objects = world_.objects;
    const auto* character = objects.find<Character>(object);
    if (const auto* parent = objects.find<Parent>(object);
        character == nullptr && parent != nullptr) {
        character = objects.find<Character>(parent->object);
    }
    if (character == nullptr) {
        return std::nullopt;
    }
    const glm::vec3 velocity = character->real_velocity();
    return glm::length(character->grounded() ? velocity : velocity * glm::vec3(1.0F, 0.0F, 1.0F));
}

void Animations::advance(Object object, Animation& animation, const Model& model, float seconds) {
    if (model.asset.empty()) {
        return;
    }
    Outline& outline = *outlines_.get(model.asset);
    const std::optional<float> speed = speed_of(object);
    if (speed && animation.follows_speed && animation.blend.empty()) {
        add_gaits(animation.blend, outline.data());
    }
    LayerStep step(*this, outline, world_.objects.id_of(object), seconds);
    step.run(animation, 0, speed);
    for (std::size_t index = 0; index < animation.layers.size(); ++index) {
        step.run(animation.layers[index], index + 1, speed);
    }
}

void Animations::tick(float seconds) {
    const xcore::ProfileScope scope("Animation states");
    xgame::Objects& objects = world_.objects;
    message_count_ = 0;
    objects.each<Animation, const Model>(
        [&](Object object, Animation& animation, const Model& model) {
            advance(object, animation, model, seconds);
        });
    if (world_.is_replica()) {
        return;
    }

    const std::span posted = std::span(messages_).first(message_count_);
    std::ranges::sort(posted, {},
                      [](const Message& one) { return std::pair(one.object, one.number); });
    for (const Message& message : posted) {
        const Object object = objects.with_id(message.object);
        if (message.is_event) {
            event_.name = message.event;
            event_.clip = message.clip;
            event_.layer = message.layer;
            objects.send(object, event_);
        } else {
            finished_.clip = message.clip;
            finished_.layer = message.layer;
            objects.send(object, finished_);
        }
    }
}

}  // namespace detail
}  // namespace xworld
