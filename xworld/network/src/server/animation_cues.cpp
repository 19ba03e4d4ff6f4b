#include "server/animation_cues.hpp"

#include <xworld/components/identity.hpp>
#include <xworld/components/solids.hpp>

#include <algorithm>

namespace xworld::detail {
namespace {

// A loop that has gone round is near its start, or backwards anywhere beyond where it was.
bool has_run_on(const Playback& now, const Playback& before, float seconds) {
    const float travel = now.speed * seconds;
    const float slack = 0.002F + 1e-5F * now.time;
    if (now.clip.empty() || now.finished || now.time == before.time ||
        std::abs(now.time - before.time - travel) < slack) {
        return true;
    }
    return now.mode == PlayMode::loop &&
           (travel >= 0.0F ? now.time <= travel + slack : before.time <= slack - travel);
}

bool is_cue(const AnimationLayer& now, const AnimationLayer& before, float seconds,
            bool has_character, bool is_stale) {
    const auto same_clip = [](const BlendClip& first, const BlendClip& second) {
        return first.clip == second.clip && first.at == second.at;
    };
    const bool is_same = now.clip == before.clip && now.mode == before.mode &&
                         now.speed == before.speed && now.finished == before.finished &&
                         now.mask == before.mask && now.weight == before.weight &&
                         now.follows_speed == before.follows_speed &&
                         std::ranges::equal(now.blend, before.blend, same_clip);
    const bool follows = now.follows_speed && has_character;
    const bool has_new_fade = now.fade_left > 0.0F && now.fade_left >= before.fade_left;
    const bool ends = !now.clip.empty() && now.mode != PlayMode::loop && !now.finished;
    return !is_same || has_new_fade || (!follows && now.parameter != before.parameter) ||
           !has_run_on(now, before, seconds) || (is_stale && ends);
}

}  // namespace

bool needs_cue(const xgame::Objects& objects, const xgame::AnyChangeTracker::Change& change,
               float seconds, bool is_stale) {
    const auto& now = *static_cast<const Animation*>(change.now.data);
    const auto& before = *static_cast<const Animation*>(change.before.data);
    const auto* parent = objects.find<Parent>(change.object);
    const bool has_character =
        objects.find<Character>(change.object) != nullptr ||
        (parent != nullptr && objects.find<Character>(parent->object) != nullptr);
    const auto runs_on = [&](const AnimationLayer& first, const AnimationLayer& second) {
        return !is_cue(first, second, seconds, has_character, is_stale);
    };
    return !runs_on(now, before) || !std::ranges::equal(now.layers, before.layers, runs_on);
}

}  // namespace xworld::detail
