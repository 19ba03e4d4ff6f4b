#include <xanim/mesh_keyframes.hpp>

#include "checks.hpp"

namespace xanim {
namespace {

float checked_duration(const MeshKeyframes& frames) {
    const std::vector<float>& times = frames.times;
    if (times.empty()) {
        detail::reject("there are no frame times");
    }
    for (const float time : times) {
        detail::require_finite(time, "time of a frame");
    }
    if (times.front() < 0.0F ||
        std::ranges::adjacent_find(times, std::greater_equal<>()) != times.end()) {
        detail::reject("the frame times do not rise from 0 or later");
    }
    const float span = times.back() - times.front();
    const float interval = times.size() > 1 ? span / static_cast<float>(times.size() - 1) : 0.0F;
    const float duration =
        frames.duration.value_or(std::max(times.back(), frames.loops ? span + interval : 0.0F));
    if (!std::isfinite(duration) || duration < times.back()) {
        detail::reject("the duration is ", duration, ", and the last frame is at ", times.back());
    }
    return duration;
}

}  // namespace

ClipDesc keyframe_clip(const MeshKeyframes& frames) {
    const float duration = xcore::with_context(xcore::concat("clip '", frames.name, "'"),
                                               [&] { return checked_duration(frames); });
    // Which frame shows when. A loop has its neighbours' nearest frames just outside the clip.
    const std::size_t count = frames.times.size();
    std::vector<std::pair<float, std::size_t>> showings;
    if (frames.loops) {
        showings.emplace_back(frames.times.back() - duration, count - 1);
    }
    for (std::size_t frame = 0; frame < count; ++frame) {
        showings.emplace_back(frames.times[frame], frame);
    }
    if (frames.loops) {
        showings.emplace_back(frames.times.front() + duration, 0);
    }

    ClipDesc clip{.name = frames.name, .duration = duration};
    for (std::size_t frame = 0; frame < count; ++frame) {
        Channel channel{.joint = frames.joint,
                        .property = Property::morph_weight,
                        .morph = frames.first_morph + frame};
        const auto shows = [&](std::size_t index) {
            return index < showings.size() && showings[index].second == frame;
        };
        for (std::size_t index = 0; index < showings.size(); ++index) {
            if (shows(index) || shows(index + 1) || (index > 0 && shows(index - 1))) {
                channel.keys.push_back(
                    {showings[index].first, {shows(index) ? 1.0F : 0.0F, 0.0F, 0.0F, 0.0F}});
            }
        }
        clip.channels.push_back(std::move(channel));
    }
    return clip;
}

}  // namespace xanim
