#include "animation/keys.hpp"

#include <algorithm>

namespace xeditor {
namespace {

using xanim::Interpolation;
using xanim::Key;

// A quaternion and its negative are one rotation, but a spline must go to the nearer of the two.
bool faces_away(const Track& track, const glm::vec4& value, const glm::vec4& neighbour) {
    return track.property == xanim::Property::rotation && glm::dot(value, neighbour) < 0.0F;
}

// Returns the Catmull-Rom tangent, limited as Fritsch and Carlson do so that it never overshoots.
glm::vec4 clamped_tangent(const glm::vec4& rise_in, float span_in, const glm::vec4& rise_out,
                          float span_out) {
    glm::vec4 tangent(0.0F);
    for (int axis = 0; axis < 4 && span_in > 0.0F && span_out > 0.0F; ++axis) {
        if (rise_in[axis] * rise_out[axis] > 0.0F) {
            const float limit = 3.0F * std::min(std::abs(rise_in[axis]) / span_in,
                                                std::abs(rise_out[axis]) / span_out);
            const float mean = (rise_in[axis] + rise_out[axis]) / (span_in + span_out);
            tangent[axis] = std::clamp(mean, -limit, limit);
        }
    }
    return tangent;
}

// The ends are flat, unless the track ends as it begins; then it runs smoothly through the loop.
void smooth_tangents(Track& track) {
    std::vector<Key>& keys = track.keys;
    const std::size_t last = keys.size() - 1;
    const auto rise = [&](std::size_t to) { return keys[to].value - keys[to - 1].value; };
    const auto span = [&](std::size_t to) { return keys[to].time - keys[to - 1].time; };
    for (std::size_t index = 1; index <= last; ++index) {
        if (faces_away(track, keys[index].value, keys[index - 1].value)) {
            keys[index].value = -keys[index].value;
        }
    }
    for (std::size_t index = 1; index < last; ++index) {
        keys[index].in_tangent = keys[index].out_tangent =
            clamped_tangent(rise(index), span(index), rise(index + 1), span(index + 1));
    }
    const float sign = faces_away(track, keys[0].value, keys[last].value) ? -1.0F : 1.0F;
    const bool loops = last > 1 && glm::distance(keys[0].value, sign * keys[last].value) < 1e-5F;
    keys[0].in_tangent = keys[0].out_tangent =
        loops ? clamped_tangent(sign * rise(last), span(last), rise(1), span(1)) : glm::vec4(0.0F);
    keys[last].in_tangent = keys[last].out_tangent = sign * keys[0].out_tangent;
}

bool has_own_tangents(const Track& track) {
    if (track.interpolation != Interpolation::cubic_spline) {
        return false;
    }
    Track smoothed = track;
    smooth_tangents(smoothed);
    const auto is_alike = [](const Key& a, const Key& b) {
        const float slack = 1e-3F * (1.0F + glm::length(a.out_tangent));
        return glm::distance(a.in_tangent, b.in_tangent) < slack &&
               glm::distance(a.out_tangent, b.out_tangent) < slack;
    };
    return !std::ranges::equal(track.keys, smoothed.keys, is_alike);
}

// Gives a key that has no tangents those of the curve that it joins, so that the curve keeps its
// shape as far as the key's value allows.
void take_slope(const Track& curve, Key& key) {
    constexpr float step = 1e-3F;
    const glm::vec4 after = value_at(curve, key.time + step);
    key.in_tangent = key.out_tangent = (after - value_at(curve, key.time - step)) / (2.0F * step);
    key.value = faces_away(curve, key.value, after) ? -key.value : key.value;
    const auto old = std::ranges::find(curve.keys, to_tick(key.time),
                                       [](const Key& each) { return to_tick(each.time); });
    if (old != curve.keys.end()) {
        key.in_tangent = old->in_tangent;
        key.out_tangent = old->out_tangent;
    }
}

void replace_track_keys(Track& track, const KeySet& removed, const Track* added) {
    std::set<KeyTick> taken;
    std::vector<Key> fresh = added != nullptr ? added->keys : std::vector<Key>();
    for (const Key& key : fresh) {
        taken.insert(to_tick(key.time));
    }
    std::vector<Key> kept = track.keys;
    std::erase_if(kept, [&](const Key& key) {
        const KeyTick tick = to_tick(key.time);
        return taken.contains(tick) || removed.contains({track.node, track.property, tick});
    });
    if (fresh.empty() && kept.size() == track.keys.size()) {
        return;
    }

    const bool keeps_tangents = !track.keys.empty() && has_own_tangents(track);
    if (keeps_tangents && added != nullptr && added->interpolation != Interpolation::cubic_spline) {
        for (Key& key : fresh) {
            take_slope(track, key);
        }
    }
    track.keys.clear();
    std::ranges::merge(kept, fresh, std::back_inserter(track.keys), {}, &Key::time, &Key::time);
    if (track.interpolation == Interpolation::cubic_spline && !keeps_tangents &&
        !track.keys.empty()) {
        smooth_tangents(track);
    }
}

// A new track is like the node's other morph weights, or else like the clip's first track.
Interpolation interpolation_for(const Clip& clip, const Track& added) {
    if (const Track* sibling = find_track(clip, added.node, added.property)) {
        return sibling->interpolation;
    }
    return clip.tracks.empty() ? Interpolation::cubic_spline : clip.tracks.front().interpolation;
}

}  // namespace

KeyTick to_tick(float seconds) {
    return std::llround(std::clamp(double{seconds}, -1e9, 1e9) * ticks_per_second);
}

float to_seconds(KeyTick tick) {
    return static_cast<float>(static_cast<double>(tick) / ticks_per_second);
}

KeySet keys_of(const Clip& clip, const xgame::Objects& objects) {
    KeySet keys;
    for (const Track& track : clip.tracks) {
        if (!objects.alive(track.node)) {
            continue;
        }
        for (const Key& key : track.keys) {
            keys.insert({track.node, track.property, to_tick(key.time)});
        }
    }
    for (const xanim::Event& event : clip.events) {
        keys.insert({.tick = to_tick(event.time)});
    }
    return keys;
}

std::pair<KeyTick, KeyTick> tick_range(const KeySet& keys) {
    if (keys.empty()) {
        return {0, 0};
    }
    const auto [first, last] = std::ranges::minmax(keys, {}, &KeyId::tick);
    return {first.tick, last.tick};
}

float last_time(const Clip& clip) {
    float last = clip.events.empty() ? 0.0F : clip.events.back().time;
    for (const Track& track : clip.tracks) {
        last = track.node ? std::max(last, track.keys.back().time) : last;
    }
    return last;
}

const Track* find_track(const Clip& clip, xgame::Object node, xanim::Property property,
                        std::uint32_t morph) {
    // Of two for the same property, the later one counts.
    const auto found = std::find_if(clip.tracks.rbegin(), clip.tracks.rend(), [&](const Track& t) {
        return t.node == node && t.property == property && t.morph == morph;
    });
    return found != clip.tracks.rend() ? &*found : nullptr;
}

Clip copy_keys(const Clip& clip, const KeySet& keys) {
    Clip excerpt = clip;
    for (Track& track : excerpt.tracks) {
        std::erase_if(track.keys, [&](const Key& key) {
            return !track.node || !keys.contains({track.node, track.property, to_tick(key.time)});
        });
    }
    std::erase_if(excerpt.tracks, [](const Track& track) { return track.keys.empty(); });
    std::erase_if(excerpt.events, [&](const xanim::Event& event) {
        return !keys.contains({.tick = to_tick(event.time)});
    });
    return excerpt;
}

void retime(Clip& excerpt, float scale, float offset) {
    const auto move = [&](float& time) {
        time = to_seconds(std::llround(static_cast<double>(to_tick(time)) * scale +
                                       double{offset} * ticks_per_second));
        if (time < 0.0F || time > max_clip_seconds) {
            xcore::reject("a key would be at ", time, " s, but keys must be between 0 and ",
                          max_clip_seconds, " s");
        }
    };
    for (Track& track : excerpt.tracks) {
        for (Key& key : track.keys) {
            move(key.time);
            key.in_tangent /= scale;
            key.out_tangent /= scale;
            if (scale < 0.0F) {
                std::swap(key.in_tangent, key.out_tangent);
            }
        }
        if (scale < 0.0F) {
            std::ranges::reverse(track.keys);
        }
    }
    for (xanim::Event& event : excerpt.events) {
        move(event.time);
    }
    if (scale < 0.0F) {
        std::ranges::reverse(excerpt.events);
    }
}

void replace_keys(Clip& clip, const KeySet& removed, const Clip& added) {
    for (const Track& track : added.tracks) {
        if (!std::ranges::all_of(track.keys,
                                 [](const Key& key) { return xcore::is_finite(key.value); })) {
            xcore::reject("a key's value would be out of range");
        }
        if (find_track(clip, track.node, track.property, track.morph) == nullptr) {
            clip.tracks.push_back(
                {track.node, track.property, track.morph, interpolation_for(clip, track)});
        }
    }
    for (Track& track : clip.tracks) {
        replace_track_keys(track, removed,
                           find_track(added, track.node, track.property, track.morph));
    }
    std::erase_if(clip.tracks,
                  [](const Track& track) { return track.keys.empty() || !track.node; });

    std::erase_if(clip.events, [&](const xanim::Event& old) {
        return removed.contains({.tick = to_tick(old.time)}) ||
               std::ranges::any_of(added.events, [&](const xanim::Event& event) {
                   return event.name == old.name && to_tick(event.time) == to_tick(old.time);
               });
    });
    for (const xanim::Event& event : added.events) {
        clip.events.insert(
            std::ranges::upper_bound(clip.events, event.time, {}, &xanim::Event::time), event);
    }
    clip.duration = std::max(clip.duration, last_time(clip));
}

void set_interpolation(Clip& clip, const KeySet& keys, Interpolation interpolation) {
    for (Track& track : clip.tracks) {
        const auto is_chosen = [&](const Key& key) {
            return keys.contains({track.node, track.property, to_tick(key.time)});
        };
        if (track.interpolation == interpolation || std::ranges::none_of(track.keys, is_chosen)) {
            continue;
        }
        track.interpolation = interpolation;
        for (Key& key : track.keys) {
            key.in_tangent = key.out_tangent = glm::vec4(0.0F);
        }
        if (interpolation == Interpolation::cubic_spline) {
            smooth_tangents(track);
        }
    }
}

Clip loop_keys(const Clip& clip) {
    Clip excerpt;
    for (const Track& track : clip.tracks) {
        if (track.node) {
            excerpt.tracks.push_back({.node = track.node,
                                      .property = track.property,
                                      .morph = track.morph,
                                      .keys = {{clip.duration, value_at(track, 0.0F)}}});
        }
    }
    return excerpt;
}

int guess_frame_rate(const Clip& clip, int preferred) {
    for (const int rate : {preferred, 30, 24, 25, 60}) {
        const auto is_on_frame = [rate](const Key& key) {
            const float frame = key.time * static_cast<float>(rate);
            return std::abs(frame - std::round(frame)) < 0.02F;
        };
        const auto fits = [&](const Track& track) {
            return std::ranges::all_of(track.keys, is_on_frame);
        };
        if (std::ranges::all_of(clip.tracks, fits)) {
            return rate;
        }
    }
    return preferred;
}

}  // namespace xeditor
