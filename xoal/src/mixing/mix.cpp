// Every voice is virtual at heart: a cursor that moves with time. The most audible ones borrow a
// source, and feed it chunks from their cursor on. So one mechanism serves too many voices, a
// pause, a seek, a starved stream and a lost device: the voice gives its source up, and enters
// again later.

#include "mixing/mix.hpp"

#include <xcore/error.hpp>
#include <xcore/log.hpp>
#include <xcore/profile.hpp>

#include "sounds/sound_data.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>
#include <optional>
#include <utility>

namespace xoal::detail {
namespace {

constexpr float inaudible_gain = 1e-4F;
// A quieter voice does not make a bus duck.
constexpr float ducking_gain = 0.01F;
// A mixed voice counts as this much louder, so that two which are alike do not take turns.
constexpr float incumbent_bonus = 1.25F;
// A source has three chunks, so it survives for 0.16 seconds if our own thread is held up.
constexpr float chunk_seconds = 0.08F;
constexpr std::int64_t max_chunk_frames = 32'768;
// Within this time a device's own thread has mixed a source's ramp to silence.
constexpr double release_seconds = 0.1;

// This sorts by priority, then by audibility, and then by index.
std::uint64_t rank_of(const VoiceState& voice, std::uint32_t index) {
    const float audibility =
        voice.gain * voice.loudness * (voice.source != no_source ? incumbent_bonus : 1.0F);
    const int priority = voice.priority + 128;
    return static_cast<std::uint64_t>(priority) << 56U |
           std::uint64_t{std::bit_cast<std::uint32_t>(audibility) >> 7U} << 32U | ~index;
}

std::uint32_t index_of_rank(std::uint64_t rank) {
    return ~static_cast<std::uint32_t>(rank);
}

}  // namespace

Mix::Mix(const MixerOptions& options)
    : hrtf(options.hrtf), mixed_voices_(options.mixed_voices), scratch_(2 * max_chunk_frames) {
    releases_.reserve(device_options(false).sources);
}

Voice Mix::add(VoiceState voice) {
    const Voice handle = handles_.acquire();
    voices_.resize(handles_.index_count());
    ranks_.reserve(voices_.capacity());
    voices_[handle.index] = std::move(voice);
    voices_[handle.index].is_live = true;
    return handle;
}

MixerStats Mix::stats() const {
    const auto is_mixed = [](const VoiceState& voice) { return voice.source != no_source; };
    return {static_cast<int>(handles_.size()),
            static_cast<int>(std::ranges::count_if(voices_, is_mixed))};
}

// The spare sources let voices fade out while others take their places.
DeviceOptions Mix::device_options(bool loopback) const {
    return {loopback, 2 * static_cast<int>(mixed_voices_) + 8, hrtf};
}

std::unique_ptr<Device> Mix::replace_device(std::unique_ptr<Device> device) {
    for (VoiceState& voice : voices_) {
        voice.source = no_source;
    }
    releases_.clear();
    idle_sources_.clear();
    for (int source = device ? device->options().sources : 0; source > 0; --source) {
        idle_sources_.push_back(source - 1);
    }
    std::swap(device_, device);
    return device;
}

void Mix::prepare(float seconds) {
    const xcore::ProfileScope profile("Sound");
    buses.advance(seconds);
    if (!device_) {
        rank_voices(seconds);
        return;
    }
    device_->set_hrtf(hrtf);
    const Device::Scope scope(*device_);
    const double released = time_ - (device_->options().loopback ? 0.0 : release_seconds);
    std::erase_if(releases_, [&](const Release& release) {
        if (release.time < released) {
            device_->source(release.source).clear();
            idle_sources_.push_back(release.source);
        }
        return release.time < released;
    });

    device_->begin_changes(listener);
    device_->efx().set_room(room());
    rank_voices(seconds);
    device_->set_gain(headroom_.advance(peak_ahead(), seconds));
    lend_sources();
    device_->end_changes();
}

// A bus's volume acts before the reverb, so this is what ends the echo of a mix that is silenced.
Room Mix::room() {
    const BusState& master = buses[Bus::master];
    return master.is_halted || master.gain == 0.0F ? Room{} : zones.room_at(listener.position);
}

float Mix::peak_ahead() const {
    float bound = 0.0F;
    for (const std::uint64_t rank : ranks_) {
        const VoiceState& voice = voices_[index_of_rank(rank)];
        bound += voice.gain * voice.reader.sound().data().peak;
    }
    if (bound <= Headroom::ceiling) {
        return 0.0F;
    }
    MixProbe probe;
    for (const std::uint64_t rank : ranks_) {
        probe.add(voices_[index_of_rank(rank)]);
    }
    return probe.peak();
}

// Leaves the voices that are to be mixed in `ranks_`, and makes the others virtual.
void Mix::rank_voices(float seconds) {
    ranks_.clear();
    std::size_t incumbents = 0;
    std::uint64_t weakest_incumbent = UINT64_MAX;
    for_each_voice([&](Voice handle, VoiceState& voice) {
        BusState& bus = buses[voice.bus];
        if (voice.paused || bus.is_halted) {
            voice.gain = voice.pitch_factor = 0.0F;
        } else {
            voice.hear(listener, bus.gain, seconds);
        }
        if (voice.gain < inaudible_gain) {
            voice.envelope.target() == 0.0F ? finish(voice) : make_virtual(voice);
            return;
        }
        bus.sounds |= voice.gain >= ducking_gain;
        ranks_.push_back(rank_of(voice, handle.index));
        if (voice.source != no_source) {
            ++incumbents;
            weakest_incumbent = std::min(weakest_incumbent, ranks_.back());
        }
    });
    // Few voices beat one that is already mixed, so this leaves little to be sorted.
    if (incumbents == mixed_voices_) {
        std::erase_if(ranks_, [=](std::uint64_t rank) { return rank < weakest_incumbent; });
    }
    if (ranks_.size() > mixed_voices_) {
        const auto cut = ranks_.begin() + static_cast<std::ptrdiff_t>(mixed_voices_);
        std::ranges::nth_element(ranks_, cut, std::greater());
        for (; ranks_.size() > mixed_voices_; ranks_.pop_back()) {
            make_virtual(voices_[index_of_rank(ranks_.back())]);
        }
    }
}

void Mix::lend_sources() {
    for (const std::uint64_t rank : ranks_) {
        VoiceState& voice = voices_[index_of_rank(rank)];
        if (voice.source != no_source &&
            (voice.has_jumped || voice.channels() != device_->source(voice.source).channels())) {
            make_virtual(voice);
        }
        if (voice.source != no_source) {
            device_->source(voice.source).set(voice.parameters(), device_->efx());
        } else if (!idle_sources_.empty() && std::round(voice.cursor) < voice.end) {
            start(voice);
        }
    }
}

void Mix::start(VoiceState& voice) {
    voice.source = idle_sources_.back();
    idle_sources_.pop_back();
    voice.has_jumped = false;
    Source& source = device_->source(voice.source);
    source.begin(std::llround(voice.cursor), voice.reader.sound().rate(), voice.channels());
    source.set(voice.parameters(), device_->efx());
    feed(voice, true);
    source.play();
}

void Mix::feed(VoiceState& voice, bool is_entry) {
    Source& source = device_->source(voice.source);
    const std::int64_t chunk_frames = std::min<std::int64_t>(
        std::llround(chunk_seconds * voice.rate * std::max(voice.pitch_factor, 1.0F)),
        max_chunk_frames);
    try {
        for (; source.has_room() && source.queue_end() < voice.reader.end(); is_entry = false) {
            const std::int64_t first = source.queue_end();
            const std::int64_t frames = std::min(chunk_frames, voice.reader.end() - first);
            source.queue(voice.reader.read(
                {first, frames, source.channels(), is_entry, voice.clarity()}, scratch_));
        }
    } catch (const xcore::Error& error) {
        xcore::log(xcore::LogLevel::warning,
                   xcore::concat("the stream '", voice.reader.sound().data().name,
                                 "' ends early: ", error.what()));
        finish(voice);
    }
}

void Mix::advance(double seconds) {
    time_ += seconds;
    std::optional<Device::Scope> scope;
    if (device_) {
        scope.emplace(*device_);
    }
    for (VoiceState& voice : voices_) {
        voice.cursor += seconds * voice.rate * voice.pitch_factor;
        if (voice.source != no_source && !voice.has_jumped) {
            follow_source(voice);
        }
        if (voice.is_live && voice.source == no_source && voice.cursor + 0.5 >= voice.end) {
            finish(voice);
        }
    }
}

// The device has its own clock, so whenever a chunk should be over, the cursor is set by it.
void Mix::follow_source(VoiceState& voice) {
    Source& source = device_->source(voice.source);
    if (voice.cursor + 0.5 < static_cast<double>(source.chunk_end())) {
        return;
    }
    const std::int64_t frame = source.poll();
    if (frame < source.queue_end()) {
        voice.cursor = static_cast<double>(frame);
        feed(voice, false);
    } else {
        voice.cursor = std::max(voice.cursor, static_cast<double>(frame));
        source.clear();
        idle_sources_.push_back(std::exchange(voice.source, no_source));
    }
}

void Mix::make_virtual(VoiceState& voice) {
    if (voice.source != no_source) {
        device_->source(voice.source).silence();
        releases_.push_back({std::exchange(voice.source, no_source), time_});
    }
}

void Mix::finish(VoiceState& voice) {
    make_virtual(voice);
    handles_.release(handles_.at(static_cast<std::uint32_t>(&voice - voices_.data())));
    voice = {};
}

}  // namespace xoal::detail
