#include "clips/track_builder.hpp"

#include "checks.hpp"
#include "clips/curve.hpp"

#include <algorithm>
#include <cfloat>
#include <map>

namespace xanim::detail {
namespace {

// How far the straight lines may stray: of a quaternion's length, or of the way that a value goes.
constexpr float tolerance = 5e-5F;
constexpr int max_halvings = 8;
// Up to this span, 16 bits keep a value within 0.03 mm.
constexpr float max_narrow_span = 4.0F;
constexpr float short_steps = 65534.0F;

using Values = std::array<glm::vec4, lanes>;
using Channels = std::array<const Channel*, lanes>;  // Null in a lane that stands still.

struct Frame {
    float time;
    Values values;
};

float largest_component(const glm::vec4& vector) {
    const glm::vec4 size = glm::abs(vector);
    return std::max({size.x, size.y, size.z, size.w});
}

// The farthest that a channel gets from its first value, roughly. Zero if it stands still.
float travel(const Channel& channel, float duration) {
    float farthest = 0.0F;
    for (const Key& key : channel.keys) {
        farthest = std::max(farthest, largest_component(key.value - channel.keys.front().value));
    }
    if (channel.interpolation == Interpolation::cubic_spline) {
        const float key_interval = duration / static_cast<float>(channel.keys.size());
        for (const Key& key : channel.keys) {
            const float slope =
                std::max(largest_component(key.in_tangent), largest_component(key.out_tangent));
            farthest = std::max(farthest, slope * key_interval / 4.0F);
        }
    }
    return farthest;
}

// Turns the eight channels of one track into frames.
class Flattener {
public:
    Flattener(const Channels& channels, Property property, const Values& still, float duration)
        : channels_(channels), property_(property), still_(still) {
        std::vector<float> times{0.0F, duration};
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            if (const Channel* channel = channels[lane]) {
                tolerances_[lane] =
                    tolerance *
                    (property == Property::rotation ? 1.0F : travel(*channel, duration));
                for (const Key& key : channel->keys) {
                    times.push_back(std::clamp(key.time, 0.0F, duration));
                }
            }
        }
        std::ranges::sort(times);
        times.erase(std::ranges::unique(times).begin(), times.end());

        frames_.push_back(frame_at(0.0F, Side::after));
        for (const float time : std::span(times).subspan(1)) {
            extend_to(frame_at(time, Side::before), 0);
            if (const Frame after = frame_at(time, Side::after); jumps_to(after)) {
                push(after);
            }
        }
    }

    [[nodiscard]] const std::vector<Frame>& frames() const { return frames_; }

private:
    [[nodiscard]] Frame frame_at(float time, Side side) const {
        Frame frame{time, still_};
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            if (channels_[lane] != nullptr) {
                frame.values[lane] = evaluate(*channels_[lane], time, side);
            }
        }
        return frame;
    }

    [[nodiscard]] bool differs(std::size_t lane, const glm::vec4& first,
                               const glm::vec4& second) const {
        const float rounding = 4.0F * FLT_EPSILON * largest_component(first);
        return largest_component(first - aligned_with(first, property_, second)) >
               tolerances_[lane] + rounding;
    }

    [[nodiscard]] bool jumps_to(const Frame& frame) const {
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            if (differs(lane, frames_.back().values[lane], frame.values[lane])) {
                return true;
            }
        }
        return false;
    }

    [[nodiscard]] bool is_curved(const Channel* channel) const {
        return channel != nullptr && (channel->interpolation == Interpolation::cubic_spline ||
                                      (channel->interpolation == Interpolation::linear &&
                                       property_ == Property::rotation));
    }

    // An arc meets its chord halfway, so the places where it strays most are tried as well.
    [[nodiscard]] bool is_straight(const Frame& from, const Frame& to) const {
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            if (!is_curved(channels_[lane])) {
                continue;
            }
            for (const float share : {0.21F, 0.5F, 0.79F}) {
                const double time = from.time + (double{to.time} - from.time) * share;
                if (differs(lane, evaluate(*channels_[lane], time, Side::after),
                            straight_line(property_, from.values[lane], to.values[lane], share))) {
                    return false;
                }
            }
        }
        return true;
    }

    void extend_to(const Frame& end, int halvings) {
        const float start = frames_.back().time;
        const float middle = start + (end.time - start) / 2.0F;
        if (halvings < max_halvings && start < middle && middle < end.time &&
            !is_straight(frames_.back(), end)) {
            extend_to(frame_at(middle, Side::after), halvings + 1);
            extend_to(end, halvings + 1);
        } else {
            push(end);
        }
    }

    void push(Frame frame) {
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            frame.values[lane] =
                aligned_with(frames_.back().values[lane], property_, frame.values[lane]);
        }
        frames_.push_back(frame);
    }

    Channels channels_;
    Property property_;
    Values still_;
    std::array<float, lanes> tolerances_{};
    std::vector<Frame> frames_;
};

std::uint32_t next_offset(std::size_t size) {
    if (size > UINT32_MAX / 2) {
        xcore::fail(xcore::ErrorCode::too_large, "its keys take more than 4 GiB");
    }
    return static_cast<std::uint32_t>(size);
}

// `index` counts through the components, and within each through the lanes.
std::size_t bias_offset(const Track& track, std::size_t index) {
    return track.first_range + 2 * lanes * (index / lanes) + index % lanes;
}

// Stores each value as bias + key * step, with a bias and a step for each component and lane.
void pack_ranges(const std::vector<Frame>& frames, Track& track, ClipData& clip) {
    Values lowest = frames.front().values;
    Values highest = lowest;
    for (const Frame& frame : frames) {
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            lowest[lane] = glm::min(lowest[lane], frame.values[lane]);
            highest[lane] = glm::max(highest[lane], frame.values[lane]);
            if (!xcore::is_finite(frame.values[lane]) ||
                !xcore::is_finite(highest[lane] - lowest[lane])) {
                reject("its values are too large");
            }
            track.wide |= largest_component(highest[lane] - lowest[lane]) > max_narrow_span;
        }
    }

    const int components = static_cast<int>(track.components);
    track.first_range = next_offset(clip.floats.size());
    clip.floats.resize(clip.floats.size() + 2 * lanes * components);
    for (std::size_t index = 0; index < components * lanes; ++index) {
        const int component = static_cast<int>(index / lanes);
        const float low = lowest[index % lanes][component];
        const float span = highest[index % lanes][component] - low;
        clip.floats[bias_offset(track, index)] = track.wide ? 0.0F : low + span / 2.0F;
        clip.floats[bias_offset(track, index) + lanes] = track.wide ? 1.0F : span / short_steps;
    }
}

void pack_keys(const std::vector<Frame>& frames, Track& track, ClipData& clip) {
    const std::size_t components = track.components;
    track.first_key = next_offset(track.wide ? clip.floats.size() : clip.shorts.size());
    for (const Frame& frame : frames) {
        for (std::size_t index = 0; index < components * lanes; ++index) {
            const int component = static_cast<int>(index / lanes);
            const float* bias = &clip.floats[bias_offset(track, index)];
            const float step = bias[lanes];
            const float key =
                step > 0.0F ? (frame.values[index % lanes][component] - *bias) / step : 0.0F;
            if (track.wide) {
                clip.floats.push_back(key);
            } else {
                clip.shorts.push_back(
                    static_cast<std::int16_t>(std::clamp(std::round(key), -32767.0F, 32767.0F)));
            }
        }
    }
}

class TrackBuilder {
public:
    explicit TrackBuilder(ClipData& clip) : clip_(&clip) {}

    // `pose_offset` is where the first lane of the track's first component is.
    void add(std::size_t pose_offset, Channels channels, Property property) {
        const Values still = settle(pose_offset, channels, components_of(property));
        if (channels == Channels{}) {
            return;
        }
        const Flattener flattener(channels, property, still, clip_->duration);
        Track track{.pose_offset = next_offset(pose_offset),
                    .components = static_cast<std::uint32_t>(components_of(property)),
                    .first_time = share_times(flattener.frames()),
                    .frame_count = next_offset(flattener.frames().size())};
        pack_ranges(flattener.frames(), track, *clip_);
        pack_keys(flattener.frames(), track, *clip_);
        clip_->tracks.push_back(track);
    }

private:
    // Moves the channels that stand still into the still pose, and returns that pose's values.
    Values settle(std::size_t pose_offset, Channels& channels, int components) {
        Values still{};
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            float* stored = &clip_->still_pose[pose_offset + lane];
            for (int component = 0; component < components; ++component) {
                still[lane][component] = stored[component * lanes];
            }
            const Channel* channel = channels[lane];
            if (channel == nullptr ||
                (clip_->duration > 0.0F && travel(*channel, clip_->duration) > 0.0F)) {
                continue;
            }
            still[lane] = evaluate(*channel, 0.0, Side::after);
            channels[lane] = nullptr;
            for (int component = 0; component < components; ++component) {
                stored[component * lanes] = still[lane][component];
            }
        }
        return still;
    }

    std::uint32_t share_times(const std::vector<Frame>& frames) {
        std::vector<float> times(frames.size());
        std::ranges::transform(frames, times.begin(), &Frame::time);
        const auto [entry, is_new] =
            known_times_.try_emplace(times, next_offset(clip_->times.size()));
        if (is_new) {
            clip_->times.insert(clip_->times.end(), times.begin(), times.end());
        }
        return entry->second;
    }

    ClipData* clip_;
    std::map<std::vector<float>, std::uint32_t> known_times_;
};

}  // namespace

void build_tracks(std::span<const Channel> channels, ClipData& clip) {
    const SkeletonData& skeleton = Access::data(clip.skeleton);
    clip.cover.resize(skeleton.slots() * lanes);
    std::map<std::size_t, std::pair<Channels, Property>> by_track;
    for (const Channel& channel : channels) {
        const std::size_t offset =
            skeleton.offset_of(channel.joint, channel.property, channel.morph);
        clip.cover[skeleton.cover_index(offset)] = 1.0F;
        auto& [lane_channels, property] = by_track[offset / lanes * lanes];
        lane_channels[offset % lanes] = &channel;
        property = channel.property;
    }

    TrackBuilder builder(clip);
    for (const auto& [pose_offset, track] : by_track) {
        builder.add(pose_offset, track.first, track.second);
    }
    std::ranges::sort(clip.tracks, {}, &Track::first_time);
    clip.slot_tracks.assign(skeleton.slots(), no_track);
    for (std::uint32_t index = 0; index < clip.tracks.size(); ++index) {
        clip.slot_tracks[skeleton.cover_index(clip.tracks[index].pose_offset) / lanes] = index;
    }
    clip.times.shrink_to_fit();
    clip.floats.shrink_to_fit();
    clip.shorts.shrink_to_fit();
}

}  // namespace xanim::detail
