#include "animux/playback.hpp"

#include <algorithm>

namespace xanim::detail {
namespace {

// A step of more loops than this reports the events of the first ones only, or it would never end.
constexpr double most_loops = 4096.0;

}  // namespace

Playback::Playback(const Clip& clip, const PlayOptions& options)
    : heaviest_(clip),
      parts_{{{&Access::data(clip), 1.0F}}},
      part_count_(1),
      length_(clip.duration()) {
    start(options);
}

Playback::Playback(const BlendSpace& space, glm::vec2 parameter, const PlayOptions& options)
    : space_(space), heaviest_(space.points().front().clip) {
    set_parameter(parameter);
    start(options);
}

void Playback::start(const PlayOptions& options) {
    mode_ = options.mode;
    speed_ = options.speed;
    position_ = speed_ < 0.0F ? length_ : 0.0;
    if (options.time) {
        seek(*options.time);
    }
}

bool Playback::repeats() const {
    return mode_ == PlayMode::loop || mode_ == PlayMode::ping_pong;
}

double Playback::period() const {
    return mode_ == PlayMode::ping_pong ? 2.0 * length_ : length_;
}

double Playback::wrapped(double position) const {
    if (repeats() && length_ > 0.0) {
        position -= std::floor(position / period()) * period();
    }
    return std::clamp(position, 0.0, period());
}

double Playback::folded(double position) const {
    return position > length_ ? 2.0 * length_ - position : position;
}

bool Playback::at_end() const {
    return !repeats() && position_ == (speed_ < 0.0F ? 0.0 : length_);
}

double Playback::seconds_to_end() const {
    if (repeats() || speed_ == 0.0F) {
        return INFINITY;
    }
    return ((speed_ < 0.0F ? 0.0 : length_) - position_) / (speed_ * rate_);
}

float Playback::time() const {
    return static_cast<float>(folded(position_) / rate_);
}

float Playback::time_in(const ClipData& clip) const {
    return static_cast<float>(folded(position_) * (space_ ? clip.duration : 1.0F));
}

void Playback::seek(float time) {
    position_ = wrapped(time * rate_);
    is_fresh_ = true;
}

bool Playback::set_parameter(glm::vec2 parameter) {
    if (!space_) {
        return false;
    }
    const std::span points = space_->points();
    std::array shares = space_->shares(parameter.x, parameter.y);
    heaviest_ = points[shares.front().point].clip;
    // The order decides which way round rotations blend, so it must not follow the weights.
    std::ranges::sort(shares, {}, &BlendShare::point);

    part_count_ = 0;
    double duration = 0.0;
    double moving = 0.0;  // A clip of one pose has no say in the pace.
    for (const auto& [point, weight] : shares) {
        if (weight > 0.0F) {
            const ClipData& clip = Access::data(points[point].clip);
            parts_[part_count_++] = {&clip, weight};
            duration += double{weight} * clip.duration;
            moving += clip.duration > 0.0F ? weight : 0.0F;
        }
    }
    rate_ = duration > 0.0 ? moving / duration : 1.0;
    return true;
}

Playback::Sweep Playback::advance(double seconds) {
    const double distance = seconds * speed_ * rate_;
    if (distance == 0.0) {
        return {position_, position_, false};
    }
    Sweep sweep{position_, position_ + distance, std::exchange(is_fresh_, false)};
    if (seconds >= seconds_to_end()) {
        sweep.to = speed_ < 0.0F ? 0.0 : length_;  // Rounding must not leave it just short.
    } else if (!repeats() || length_ == 0.0) {
        sweep.to = wrapped(sweep.to);
    }
    position_ = wrapped(sweep.to);
    return sweep;
}

// An event fires when the clock arrives at it, and not again when it leaves.
void Playback::find_events(const Sweep& sweep, std::size_t layer,
                           std::vector<FiredEvent>& events) const {
    const ClipData& clip = Access::data(heaviest_);
    const std::size_t count = clip.events.size();
    const double scale = space_ && clip.duration > 0.0F ? clip.duration : 1.0;
    for (std::size_t index = 0; sweep.is_first && index < count; ++index) {
        if (const Event& event = clip.events[index]; event.time / scale == folded(sweep.from)) {
            events.push_back({event.name, event.time, heaviest_, layer});
        }
    }
    if (count == 0 || sweep.from == sweep.to) {
        return;
    }

    const bool forwards = sweep.to > sweep.from;
    const double direction = forwards ? 1.0 : -1.0;
    const double loops = std::min(std::abs(sweep.to - sweep.from) / period() + 1.0, most_loops);
    // On the way back of a ping-pong each event comes again, but for those at its turns.
    const std::size_t stops = mode_ == PlayMode::ping_pong ? 2 * count : count;
    for (int loop = 0; loop <= (repeats() ? static_cast<int>(loops) : 0); ++loop) {
        const double start = direction * loop * period();
        for (std::size_t step = 0; step < stops; ++step) {
            const std::size_t stop = forwards ? step : stops - 1 - step;
            const bool returning = stop >= count;
            const Event& event = clip.events[returning ? 2 * count - 1 - stop : stop];
            const double outward = event.time / scale;
            const double position = returning ? period() - outward : outward;
            if (!(returning && (outward == 0.0 || outward == length_)) &&
                direction * (sweep.from - start) < direction * position &&
                direction * position <= direction * (sweep.to - start)) {
                events.push_back({event.name, event.time, heaviest_, layer});
            }
        }
    }
}

Stride Playback::stride_in(const RootPath& path, const Sweep& sweep) const {
    const double scale = space_ ? path.keys.back().time : 1.0;
    if (mode_ == PlayMode::ping_pong) {
        return path.between(folded(sweep.from) * scale, folded(wrapped(sweep.to)) * scale);
    }
    return path.between(sweep.from * scale, sweep.to * scale);
}

}  // namespace xanim::detail
