// Evaluates FBX's animation curves. A file does not store automatic tangents, and Autodesk does not
// publish how its SDK works them out. The rules here are those that the ufbx project found by
// measuring Maya and MotionBuilder.

#include "fbx/fbx_curves.hpp"

#include <xcore/error.hpp>

#include <limits>

namespace xgfx::importing::fbx {
namespace {

using CurveKey = Curve::Key;
using Beyond = Curve::Extrapolation::Mode;

// The bits of "KeyAttrFlags". A key that is neither stepped nor cubic is linear.
constexpr std::uint32_t key_stepped = 0x2;
constexpr std::uint32_t key_cubic = 0x8;
constexpr std::uint32_t key_steps_at_once = 0x100;
constexpr std::uint32_t key_tcb = 0x200;
constexpr std::uint32_t key_user_tangents = 0x400;
constexpr std::uint32_t key_flat_beside_equal = 0x1000;
constexpr std::uint32_t key_time_independent = 0x2000;
constexpr std::uint32_t key_without_overshoot = 0x4000;
constexpr std::uint32_t key_weighted_out = 0x100'0000;
constexpr std::uint32_t key_weighted_next_in = 0x200'0000;

bool has_flag(const CurveKey& key, std::uint32_t flag) {
    return (key.flags & flag) != 0;
}

/// The four floats that come with a key's flags. Their meaning depends on the flags.
using KeyData = std::array<float, 4>;

std::uint32_t bits_of(double whole_number) {
    return std::abs(whole_number) < 1e18
               ? static_cast<std::uint32_t>(static_cast<std::int64_t>(whole_number))
               : 0;
}

double finite_or_zero(float number) {
    return std::isfinite(number) ? number : 0.0;
}

// Runs of keys share one set of flags and data. Gives each key its flags, and returns its data.
std::vector<KeyData> read_key_attributes(const Document& document, const Record& curve,
                                         std::span<CurveKey> keys) {
    const std::vector<double> flags = document.numbers(curve.child("KeyAttrFlags"));
    const std::vector<double> numbers = document.numbers(curve.child("KeyAttrDataFloat"));
    const std::vector<double> lengths = document.numbers(curve.child("KeyAttrRefCount"));
    // Weights are packed into a float's bits, so text files since 7.2 print the bits.
    const bool is_bits = document.is_text() && document.version() >= 7200.0;
    std::vector<KeyData> data(keys.size());
    std::size_t run = 0;
    double used = 0.0;
    for (std::size_t index = 0; index < keys.size() && !flags.empty(); ++index) {
        if (run + 1 < std::min(flags.size(), lengths.size()) && used >= lengths[run]) {
            ++run;
            used = 0.0;
        }
        ++used;
        keys[index].flags = bits_of(flags[run]);
        for (std::size_t field = 0; field < 4 && 4 * run + field < numbers.size(); ++field) {
            const double number = numbers[4 * run + field];
            data[index].at(field) =
                is_bits ? std::bit_cast<float>(bits_of(number)) : static_cast<float>(number);
        }
    }
    return data;
}

/// The straight ways from the key before and to the key after. A missing one takes no time.
struct Chords {
    double time_in = 0.0;
    double time_out = 0.0;
    double slope_in = 0.0;
    double slope_out = 0.0;

    Chords(std::span<const CurveKey> keys, std::size_t index) {
        const CurveKey& key = keys[index];
        if (index > 0 && keys[index - 1].time < key.time) {
            time_in = key.time - keys[index - 1].time;
            slope_in = (key.value - keys[index - 1].value) / time_in;
        }
        if (index + 1 < keys.size() && keys[index + 1].time > key.time) {
            time_out = keys[index + 1].time - key.time;
            slope_out = (keys[index + 1].value - key.value) / time_out;
        }
    }

    [[nodiscard]] bool has_both() const { return time_in > 0.0 && time_out > 0.0; }
};

// `bias` leans the slope towards the chord out, or if it is negative, the chord in; 1 is all the
// way.
double automatic_slope(const CurveKey& key, const Chords& chords, double bias) {
    if (!chords.has_both()) {
        return has_flag(key, key_without_overshoot) ? 0.0 : chords.slope_in + chords.slope_out;
    }
    if (has_flag(key, key_flat_beside_equal) &&
        (chords.slope_in == 0.0 || chords.slope_out == 0.0)) {
        return 0.0;
    }
    double slope = std::lerp(chords.slope_in, chords.slope_out,
                             chords.time_out / (chords.time_in + chords.time_out));
    if (!has_flag(key, key_time_independent)) {
        slope = std::lerp((chords.slope_in + chords.slope_out) / 2.0,
                          bias > 0.0 ? chords.slope_out : chords.slope_in, std::abs(bias));
    }
    if (has_flag(key, key_without_overshoot)) {
        // Neither handle may reach past the value of the key that it points to.
        for (const double steepest : {chords.slope_in / std::max(key.in.weight, 1e-4),
                                      chords.slope_out / std::max(key.out.weight, 1e-4)}) {
            slope = std::clamp(slope, std::min(steepest, 0.0), std::max(steepest, 0.0));
        }
    }
    return slope;
}

// Kochanek and Bartels, "Interpolating Splines with Local Tension, Continuity, and Bias Control".
void set_tcb_slopes(CurveKey& key, const Chords& chords, const KeyData& data) {
    const double tension = finite_or_zero(data[0]);
    const double continuity = finite_or_zero(data[1]);
    const double bias = finite_or_zero(data[2]);
    const double share = (1.0 - tension) * (chords.has_both() ? 0.5 : 1.0);
    const double from_before = share * (1.0 + bias) * chords.slope_in;
    const double from_after = share * (1.0 - bias) * chords.slope_out;
    key.in.slope = (1.0 - continuity) * from_before + (1.0 + continuity) * from_after;
    key.out.slope = (1.0 + continuity) * from_before + (1.0 - continuity) * from_after;
}

// Sets the key's handles, and returns the handle into the next key as this key's data states it.
Curve::Handle set_cubic_handles(CurveKey& key, const Chords& chords, const KeyData& data,
                                ImportJob& job) {
    if (has_flag(key, key_tcb)) {
        set_tcb_slopes(key, chords, data);
        return {};
    }
    Curve::Handle next{.slope = finite_or_zero(data[1])};
    key.out.slope = finite_or_zero(data[0]);
    const auto weights = std::bit_cast<std::uint32_t>(data[2]);
    if (has_flag(key, key_weighted_out)) {
        key.out.weight = std::min((weights & 0xFFFFU) / 9999.0, 1.0);
    }
    if (has_flag(key, key_weighted_next_in)) {
        next.weight = std::min((weights >> 16U) / 9999.0, 1.0);
    }
    if (!has_flag(key, key_user_tangents)) {
        // In place of its slopes, an automatic key stores MotionBuilder's biases, in percent.
        if (!has_flag(key, key_time_independent) && std::abs(key.out.slope) > 500.0) {
            job.warn("MotionBuilder's automatic tangents with a bias over 500 are approximated");
        }
        key.in.slope = automatic_slope(key, chords, -key.in.slope / 100.0);
        key.out.slope = automatic_slope(key, chords, key.out.slope / 100.0);
    }
    return next;
}

void set_handles(std::span<CurveKey> keys, std::span<const KeyData> data, ImportJob& job) {
    Curve::Handle next;
    bool follows_cubic = false;
    for (std::size_t index = 0; index < keys.size(); ++index) {
        CurveKey& key = keys[index];
        const Chords chords(keys, index);
        key.in = next;
        const bool is_cubic = has_flag(key, key_cubic) && !has_flag(key, key_stepped);
        if (is_cubic) {
            next = set_cubic_handles(key, chords, data[index], job);
            key.in = follows_cubic || index == 0 ? key.in : keys[index - 1].out;
        } else {
            key.out = next = {.slope = has_flag(key, key_stepped) ? 0.0 : chords.slope_out};
        }
        follows_cubic = is_cubic;
    }
}

double bezier(double first, double second, double third, double fourth, double along) {
    const double rest = 1.0 - along;
    return rest * rest * (rest * first + 3.0 * along * second) +
           along * along * (3.0 * rest * third + along * fourth);
}

double cubic_segment(const CurveKey& from, const CurveKey& to, double share) {
    const double duration = to.time - from.time;
    double along = share;
    // Weights bend time as well. It never runs backwards, so bisection finds the place.
    if (std::abs(from.out.weight - 1.0 / 3.0) + std::abs(to.in.weight - 1.0 / 3.0) > 1e-9) {
        along = 0.5;
        for (int halving = 2; halving < 36; ++halving) {
            const bool is_early =
                bezier(0.0, from.out.weight, 1.0 - to.in.weight, 1.0, along) < share;
            along += std::ldexp(is_early ? 1.0 : -1.0, -halving);
        }
    }
    return bezier(from.value, from.value + from.out.slope * from.out.weight * duration,
                  to.value - to.in.slope * to.in.weight * duration, to.value, along);
}

Curve::Extrapolation read_extrapolation(const Record& record, const TimeSpan& keyed) {
    const int letter = to_int(record.child("Type").number('C'));
    const double count = record.child("Repetition").number(-1.0);
    const double cycles =
        count >= 0.0 ? std::floor(count) : std::numeric_limits<double>::infinity();
    if (letter == 'K') {
        return {Beyond::slope};
    }
    if (cycles == 0.0 || keyed.stop - keyed.start < instant) {
        return {};
    }
    switch (letter) {
    case 'R':
        return {Beyond::repeat, cycles};
    case 'M':
        return {Beyond::mirror, cycles};
    case 'A':
        return {Beyond::repeat_with_offset, cycles};
    default:
        return {};
    }
}

std::vector<CurveKey> read_curve_keys(const Document& document, const Record& curve) {
    const std::vector<double> ticks = document.numbers(curve.child("KeyTime"));
    const std::vector<double> values = document.numbers(curve.child("KeyValueFloat"));
    if (ticks.size() != values.size()) {
        xcore::reject("a curve has ", ticks.size(), " times but ", values.size(), " values");
    }
    document.job().budget().spend(static_cast<double>(ticks.size()) * sizeof(CurveKey), "keys");
    std::vector<CurveKey> keys(ticks.size());
    for (std::size_t index = 0; index < keys.size(); ++index) {
        if (!std::isfinite(ticks[index]) || !std::isfinite(values[index])) {
            xcore::reject("a key of a curve is not finite");
        }
        if (index > 0 && ticks[index] < ticks[index - 1]) {
            xcore::reject("the keys of a curve are out of order");
        }
        keys[index] = {ticks[index] / document.ticks_per_second(), values[index]};
    }
    return keys;
}

}  // namespace

Curve::Curve(const Document& document, const Object& object)
    : keys_(read_curve_keys(document, *object.record)) {
    if (keys_.empty()) {
        return;
    }
    set_handles(keys_, read_key_attributes(document, *object.record, keys_), document.job());
    before_ = read_extrapolation(object.record->child("Pre-Extrapolation"), keyed_span());
    after_ = read_extrapolation(object.record->child("Post-Extrapolation"), keyed_span());
    can_jump_ = before_.mode == Beyond::repeat || after_.mode == Beyond::repeat;
    for (std::size_t index = 1; index < keys_.size(); ++index) {
        const Key& from = keys_[index - 1];
        const Key& to = keys_[index];
        varies_ |= from.value != to.value || from.out.slope != 0.0 || to.in.slope != 0.0;
        can_jump_ |= has_flag(from, key_stepped) || to.time - from.time < instant;
    }
}

double Curve::at(double time) const {
    if (!varies_) {
        return keys_.front().value;
    }
    return time < keys_.front().time || time > keys_.back().time ? beyond_keys(time)
                                                                 : between_keys(time);
}

double Curve::between_keys(double time) const {
    const auto next = std::ranges::upper_bound(keys_, time, {}, &Key::time);
    if (next == keys_.begin() || next == keys_.end()) {
        return next == keys_.begin() ? keys_.front().value : keys_.back().value;
    }
    const Key& from = *(next - 1);
    if (time == from.time) {
        return from.value;
    }
    if (has_flag(from, key_stepped)) {
        return has_flag(from, key_steps_at_once) ? next->value : from.value;
    }
    const double share = (time - from.time) / (next->time - from.time);
    return has_flag(from, key_cubic) ? cubic_segment(from, *next, share)
                                     : std::lerp(from.value, next->value, share);
}

double Curve::beyond_keys(double time) const {
    const bool is_after = time > keys_.back().time;
    const Extrapolation& how = is_after ? after_ : before_;
    const Key& near_end = is_after ? keys_.back() : keys_.front();
    const Key& far_end = is_after ? keys_.front() : keys_.back();
    if (how.mode == Beyond::constant) {
        return near_end.value;
    }
    if (how.mode == Beyond::slope) {
        return near_end.value +
               (is_after ? near_end.in : near_end.out).slope * (time - near_end.time);
    }
    // The cycles that have begun count from 1. A moment on the seam belongs to the later one.
    const double periods = (time - near_end.time) / (near_end.time - far_end.time);
    const double cycle =
        std::min(std::floor(periods + (is_after ? 1e-9 : -1e-9)) + 1.0, how.cycles);
    const double share = std::clamp(periods - (cycle - 1.0), 0.0, 1.0);
    const bool is_reversed = how.mode == Beyond::mirror && std::fmod(cycle, 2.0) == 1.0;
    const double offset =
        how.mode == Beyond::repeat_with_offset ? cycle * (near_end.value - far_end.value) : 0.0;
    return offset +
           between_keys(std::lerp(far_end.time, near_end.time, is_reversed ? 1.0 - share : share));
}

void Curve::list_corners(const TimeSpan& span, Budget& budget, std::vector<double>& times) const {
    if (!varies_) {
        return;
    }
    // Here cycle 0 is the keys themselves, and those before them count down from -1.
    const auto [start, stop] = keyed_span();
    const double period = stop - start;
    const auto cycle_at = [&, origin = start](double time) {
        return period > 0.0 ? std::clamp(std::floor((time - origin) / period), -before_.cycles,
                                         after_.cycles)
                            : 0.0;
    };
    const double first = cycle_at(span.start);
    const double count = cycle_at(span.stop) - first + 1.0;
    if (!std::isfinite(count)) {
        xcore::reject("a curve repeats too often to be counted");
    }
    budget.spend(count * static_cast<double>(keys_.size()) * sizeof(double), "keys");
    for (std::size_t done = 0; static_cast<double>(done) < count; ++done) {
        const double cycle = first + static_cast<double>(done);
        const bool is_reversed =
            (cycle < 0.0 ? before_ : after_).mode == Beyond::mirror && std::fmod(cycle, 2.0) != 0.0;
        for (const Key& key : keys_) {
            const double time = (is_reversed ? start + stop - key.time : key.time) + cycle * period;
            if (time > span.start && time < span.stop) {
                times.push_back(time);
            }
        }
    }
}

}  // namespace xgfx::importing::fbx
