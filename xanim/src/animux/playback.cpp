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
    is_on_plane_ = space.points().size() > 2 &&
                   std::ranges::any_of(space.points(), [&](const BlendPoint& point) {
                       return point.y != space.points().front().y;
                   });
    set_parameter(parameter);
    start(options);
}

void Playback::start(const PlayOptions& options) {
    mode_ = options.mode;
    speed_ = options.speed;
    position_ = speed_ < 0.0F ? length_ : 0.0;
    if (options.time) {
        position_ = wrapped(*options.time * rate_);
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
    const double position = wrapped(time * rate_);
    is_fresh_ = is_fresh_ && position == position_;
    position_ = position;
    if (position_ == (speed_ < 0.0F ? length_ : 0.0)) {
        source_ = heaviest_point_;
    }
}

bool Playback::set_parameter(glm::vec2 parameter) {
    if (!space_) {
        return false;
    }
    const std::span points = space_->points();
    std::array shares = space_->shares(parameter.x, parameter.y);
    heaviest_point_ = static_cast<std::uint8_t>(shares.front().point);
    heaviest_ = points[heaviest_point_].clip;
    // Within a cycle, another clip's events could come a second time or be skipped.
    if (is_fresh_ || points[source_].clip.events().empty()) {
        source_ = heaviest_point_;
    }
    // The order decides which way round rotations blend, so it must not follow the weights.
    std::ranges::sort(shares, {}, &BlendShare::point);

    part_count_ = 0;
    double pace = 0.0;
    double moving = 0.0;  // A clip of one pose has no say in the pace.
    for (const auto& [point, weight] : shares) {
        if (weight > 0.0F) {
            const ClipData& clip = Access::data(points[point].clip);
            parts_[part_count_++] = {&clip, weight, static_cast<std::uint8_t>(point)};
            if (clip.duration > 0.0F) {
                pace += double{weight} / clip.duration;
                moving += weight;
            }
        }
    }
    rate_ = pace > 0.0 ? pace / moving : 1.0;
    // A clip that is hurried counts for that much less, so each gives its share of its own speed.
    for (Part& part : std::span(parts_).first(part_count_)) {
        if (part.clip->duration > 0.0F) {
            part.weight = static_cast<float>(part.weight / (rate_ * part.clip->duration));
        }
    }
    return true;
}

Playback::Sweep Playback::advance(double seconds) {
    const double distance = seconds * speed_ * rate_;
    if (distance == 0.0) {
        return {position_, position_, false, source_};
    }
    Sweep sweep{position_, position_ + distance, std::exchange(is_fresh_, false), source_};
    if (seconds >= seconds_to_end()) {
        sweep.to = speed_ < 0.0F ? 0.0 : length_;  // Rounding must not leave it just short.
    } else if (!repeats() || length_ == 0.0) {
        sweep.to = wrapped(sweep.to);
    }
    position_ = wrapped(sweep.to);
    if (position_ != sweep.to) {
        source_ = heaviest_point_;
    }
    return sweep;
}

double Playback::position_of(const Event& event, const Clip& clip) const {
    const float duration = clip.duration();
    return event.time / (space_ && duration > 0.0F ? double{duration} : 1.0);
}

// An event fires when the clock arrives at it, and not again when it leaves.
void Playback::find_events(const Sweep& sweep, std::size_t layer,
                           std::vector<FiredEvent>& events) const {
    const Clip& source = space_ ? space_->points()[sweep.source].clip : heaviest_;
    const std::vector<Event>& own = Access::data(source).events;
    if (own.empty() && Access::data(heaviest_).events.empty()) {
        return;
    }
    for (const Event& event : own) {
        if (sweep.is_first && position_of(event, source) == folded(sweep.from)) {
            events.push_back({event.name, event.time, source, layer});
        }
    }
    if (sweep.from == sweep.to) {
        return;
    }
    const double loops = std::min(std::abs(sweep.to - sweep.from) / period() + 1.0, most_loops);
    const double loop_length = std::copysign(period(), sweep.to - sweep.from);
    for (int loop = 0; loop <= (repeats() ? static_cast<int>(loops) : 0); ++loop) {
        const double start = loop * loop_length;
        find_events_in_loop(loop == 0 ? source : heaviest_, sweep.from - start, sweep.to - start,
                            layer, events);
    }
}

// On the way back of a ping-pong each event comes again, but for those at its turns.
void Playback::find_events_in_loop(const Clip& clip, double from, double to, std::size_t layer,
                                   std::vector<FiredEvent>& events) const {
    const std::vector<Event>& own = Access::data(clip).events;
    const bool forwards = to > from;
    const std::size_t stops = mode_ == PlayMode::ping_pong ? 2 * own.size() : own.size();
    for (std::size_t step = 0; step < stops; ++step) {
        const std::size_t stop = forwards ? step : stops - 1 - step;
        const bool returning = stop >= own.size();
        const Event& event = own[returning ? stops - 1 - stop : stop];
        const double outward = position_of(event, clip);
        if (returning && (outward == 0.0 || outward == length_)) {
            continue;
        }
        const double position = returning ? period() - outward : outward;
        if (forwards ? from < position && position <= to : to <= position && position < from) {
            events.push_back({event.name, event.time, clip, layer});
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
