// The boundary: each call checks its arguments, and then changes the mix under its mutex.

#include <xoal/mixer.hpp>

#include "checks.hpp"
#include "mixing/mix.hpp"
#include "output/output.hpp"
#include "sounds/sound_data.hpp"

#include <cmath>
#include <cstdlib>
#include <random>

namespace xoal {
namespace {

using detail::max_pitch;
using detail::max_quantity;
using detail::max_volume;
using detail::require_quantity;
using detail::require_range;
using detail::VoiceState;

constexpr int max_priority = 100;

bool is_headless_by_environment() {
    const char* text = std::getenv("XENGINE_HEADLESS");
    const std::string value = xcore::to_lower(text != nullptr ? text : "");
    return !value.empty() && value != "0" && value != "false" && value != "no" && value != "off";
}

void check_vector(const char* name, const glm::vec3& vector) {
    if (!glm::all(glm::lessThanEqual(glm::abs(vector), glm::vec3(max_quantity)))) [[unlikely]] {
        xcore::reject(name, " is not finite, or is beyond ", max_quantity);
    }
}

void check_falloff(const Falloff& falloff) {
    require_range("Falloff::min_distance", falloff.min_distance, 1e-3F, max_quantity);
    require_range("Falloff::max_distance", falloff.max_distance, falloff.min_distance,
                  max_quantity);
    require_quantity("Falloff::rolloff", falloff.rolloff);
    require_range("Falloff::doppler", falloff.doppler, 0.0F, 100.0F);
    require_quantity("Falloff::radius", falloff.radius);
}

std::optional<Cone> checked(std::optional<Cone> cone) {
    if (cone) {
        constexpr float full_turn = 2.0F * std::numbers::pi_v<float>;
        const float length = glm::length(cone->direction);
        require_range("the length of Cone::direction", length, 1e-9F, max_quantity);
        require_range("Cone::inner_angle", cone->inner_angle, 0.0F, full_turn);
        require_range("Cone::outer_angle", cone->outer_angle, cone->inner_angle, full_turn);
        require_range("Cone::outer_volume", cone->outer_volume, 0.0F, 1.0F);
        cone->direction /= length;
    }
    return cone;
}

void check_options(const PlayOptions& options) {
    require_range("volume", options.volume, 0.0F, max_volume);
    require_range("pitch", options.pitch, 1.0F / max_pitch, max_pitch);
    check_vector("position", options.position.value_or(glm::vec3(0.0F)));
    check_vector("velocity", options.velocity);
    check_falloff(options.falloff);
    require_range("pan", options.pan, -1.0F, 1.0F);
    require_quantity("fade_in", options.fade_in);
    require_quantity("start", options.start);
    require_quantity("loop_start", options.loop_start);
    require_range("volume_variation", options.volume_variation, 0.0F, 1.0F);
    require_range("pitch_variation", options.pitch_variation, 0.0F, 0.5F);
    require_range("priority", options.priority, -max_priority, max_priority);
}

std::int64_t frame_at(const Sound& sound, float seconds) {
    return std::llround(double{seconds} * sound.rate());
}

VoiceState make_voice(const Sound& sound, const PlayOptions& options) {
    std::optional<std::int64_t> loop_start;
    if (options.loop && sound.frames() > 0) {
        loop_start = frame_at(sound, options.loop_start);
        if (*loop_start >= sound.frames()) {
            xcore::reject("loop_start is ", options.loop_start, ", but the sound ends at ",
                          sound.duration());
        }
    }
    VoiceState voice{.is_placed = options.position.has_value(),
                     .bus = options.bus,
                     .priority = options.priority,
                     .cursor = static_cast<double>(frame_at(sound, options.start)),
                     .rate = static_cast<float>(sound.rate()),
                     .loudness = sound.data().loudness,
                     .volume = detail::Fader(options.volume),
                     .pitch = detail::Fader(options.pitch),
                     .envelope = detail::Fader(0.0F),
                     .position = options.position.value_or(glm::vec3(0.0F)),
                     .velocity = options.velocity,
                     .falloff = options.falloff,
                     .cone = checked(options.cone),
                     .pan = options.pan,
                     .reader = {sound, loop_start}};
    voice.end = static_cast<double>(voice.reader.end());
    voice.envelope.fade_to(1.0F, options.fade_in);
    return voice;
}

}  // namespace

struct Mixer::State {
    struct Question {
        Voice voice;
        glm::vec3 position;
    };

    explicit State(const MixerOptions& options) : mix(options), random(options.seed) {}

    /// Calls `change` with the voice's state, unless the voice has finished.
    template <typename Change>
    void with(Voice voice, const Change& change) {
        const std::scoped_lock lock(mix.mutex);
        if (VoiceState* state = mix.find(voice)) {
            change(*state);
        }
    }

    float random_factor(float variation) {
        const float share = static_cast<float>(random()) / static_cast<float>(random.max());
        return 1.0F + variation * (2.0F * share - 1.0F);
    }

    // Only the game's thread changes the listener, so reading it here needs no lock.
    float occlusion_at(const glm::vec3& position) const {
        const float amount = occlusion(mix.listener.position, position);
        require_range("the result of the occlusion query", amount, 0.0F, 1.0F);
        return amount;
    }

    // The query is the game's code, so it runs without the lock.
    void ask_for_occlusion(float seconds) {
        constexpr float mixed_interval = 0.05F;
        constexpr float virtual_interval = 0.5F;
        constexpr float fade = 0.12F;
        questions.clear();
        std::unique_lock lock(mix.mutex);
        mix.for_each_voice([&](Voice handle, VoiceState& voice) {
            const float interval =
                voice.source != detail::no_source ? mixed_interval : virtual_interval;
            voice.until_query = std::min(voice.until_query, interval) - seconds;
            if (voice.is_placed && voice.gain > 0.0F && voice.until_query <= 0.0F) {
                // The intervals differ, which spreads the questions over the frames.
                voice.until_query =
                    interval * (1.0F - static_cast<float>(handle.index % 16) / 32.0F);
                questions.push_back({handle, voice.position});
            }
        });
        lock.unlock();
        for (const Question& question : questions) {
            const float amount = occlusion_at(question.position);
            with(question.voice, [&](VoiceState& voice) { voice.occlusion.fade_to(amount, fade); });
        }
    }

    detail::Mix mix;
    std::mt19937 random;
    OcclusionQuery occlusion;
    std::vector<Question> questions;
    Voice music;
    std::unique_ptr<detail::Output> output;  // It is last, so its thread ends first.
};

Mixer::Mixer() : Mixer(MixerOptions{}) {}

Mixer::Mixer(const MixerOptions& options) {
    require_range("MixerOptions::mixed_voices", options.mixed_voices, 1, 1024);
    const bool headless = options.headless || is_headless_by_environment();
    if (!headless && !options.record.empty()) {
        xcore::reject("MixerOptions::record needs a headless mixer");
    }
    if (is_headless_by_environment() || (headless && options.only_headless)) {
        detail::Device::avoid_sound_server();
    }
    state_ = std::make_unique<State>(options);
    state_->output = headless ? detail::make_headless_output(state_->mix, options.record)
                              : detail::make_device_output(state_->mix);
}

Mixer::Mixer(Mixer&& other) noexcept = default;
Mixer& Mixer::operator=(Mixer&& other) noexcept = default;
Mixer::~Mixer() = default;

void Mixer::update(float seconds) {
    require_quantity("seconds", seconds);
    if (state_->occlusion) {
        state_->ask_for_occlusion(seconds);
    }
    state_->output->update(seconds);
}

Voice Mixer::play(const Sound& sound, const PlayOptions& options) {
    check_options(options);
    VoiceState voice = make_voice(sound, options);
    detail::Mix& mix = state_->mix;
    if (state_->occlusion && voice.is_placed &&
        glm::distance(voice.position, mix.listener.position) < voice.falloff.max_distance) {
        voice.occlusion = detail::Fader(state_->occlusion_at(voice.position));
    }
    const std::scoped_lock lock(mix.mutex);
    mix.buses.at(options.bus);
    voice.random_volume = state_->random_factor(options.volume_variation);
    voice.random_pitch = state_->random_factor(options.pitch_variation);
    return voice.cursor < voice.end ? mix.add(std::move(voice)) : Voice{};
}

Voice Mixer::play_music(const Sound& music, const MusicOptions& options) {
    require_quantity("fade", options.fade);
    require_range("volume", options.volume, 0.0F, max_volume);
    const Voice old = state_->music;
    bool goes_on = false;
    state_->with(old, [&](VoiceState& voice) {
        goes_on = voice.reader.sound() == music && voice.envelope.target() > 0.0F;
    });
    if (goes_on) {
        set_volume(old, options.volume, options.fade);
        return old;
    }
    state_->music = play(music, {.volume = options.volume,
                                 .loop = options.loop,
                                 .bus = Bus::music,
                                 .fade_in = is_playing(old) ? options.fade : 0.0F,
                                 .start = options.start,
                                 .loop_start = options.loop_start,
                                 .priority = max_priority});
    stop(old, options.fade);
    return state_->music;
}

void Mixer::stop_music(float fade) {
    stop(state_->music, fade);
}

void Mixer::stop(Voice voice, float fade) {
    require_quantity("fade", fade);
    state_->with(voice, [&](VoiceState& state) { state.envelope.fade_to(0.0F, fade); });
}

void Mixer::set_paused(Voice voice, bool paused) {
    state_->with(voice, [&](VoiceState& state) { state.paused = paused; });
}

void Mixer::set_volume(Voice voice, float volume, float fade) {
    require_range("volume", volume, 0.0F, max_volume);
    require_quantity("fade", fade);
    state_->with(voice, [&](VoiceState& state) { state.volume.fade_to(volume, fade); });
}

void Mixer::set_pitch(Voice voice, float pitch, float glide) {
    require_range("pitch", pitch, 1.0F / max_pitch, max_pitch);
    require_quantity("glide", glide);
    state_->with(voice, [&](VoiceState& state) { state.pitch.fade_to(pitch, glide); });
}

void Mixer::set_pan(Voice voice, float pan) {
    require_range("pan", pan, -1.0F, 1.0F);
    state_->with(voice, [&](VoiceState& state) { state.pan = pan; });
}

void Mixer::set_position(Voice voice, const glm::vec3& position, const glm::vec3& velocity) {
    check_vector("position", position);
    check_vector("velocity", velocity);
    state_->with(voice, [&](VoiceState& state) {
        state.is_placed = true;
        state.position = position;
        state.velocity = velocity;
    });
}

void Mixer::set_falloff(Voice voice, const Falloff& falloff) {
    check_falloff(falloff);
    state_->with(voice, [&](VoiceState& state) { state.falloff = falloff; });
}

void Mixer::set_cone(Voice voice, const std::optional<Cone>& cone) {
    const std::optional<Cone> unit = checked(cone);
    state_->with(voice, [&](VoiceState& state) { state.cone = unit; });
}

void Mixer::seek(Voice voice, float seconds) {
    require_quantity("seconds", seconds);
    state_->with(voice, [&](VoiceState& state) {
        state.cursor = static_cast<double>(frame_at(state.reader.sound(), seconds));
        state.has_jumped = true;
        state.pitch_factor = 0.0F;
    });
}

bool Mixer::is_playing(Voice voice) const {
    const std::scoped_lock lock(state_->mix.mutex);
    return state_->mix.find(voice) != nullptr;
}

bool Mixer::is_mixed(Voice voice) const {
    bool mixed = false;
    state_->with(voice, [&](VoiceState& state) { mixed = state.source != detail::no_source; });
    return mixed;
}

float Mixer::time(Voice voice) const {
    double seconds = 0.0;
    state_->with(voice, [&](VoiceState& state) {
        const std::int64_t frame =
            state.reader.wrap(std::llround(std::min(state.cursor, state.end)));
        seconds = static_cast<double>(frame) / state.rate;
    });
    return static_cast<float>(seconds);
}

Bus Mixer::add_bus(Bus parent) {
    const std::scoped_lock lock(state_->mix.mutex);
    return state_->mix.buses.add(parent);
}

void Mixer::stop(Bus bus, float fade) {
    require_quantity("fade", fade);
    detail::Mix& mix = state_->mix;
    const std::scoped_lock lock(mix.mutex);
    mix.buses.at(bus);
    mix.for_each_voice([&](Voice /*handle*/, VoiceState& voice) {
        if (mix.buses.is_within(voice.bus, bus)) {
            voice.envelope.fade_to(0.0F, fade);
        }
    });
}

void Mixer::set_paused(Bus bus, bool paused) {
    const std::scoped_lock lock(state_->mix.mutex);
    state_->mix.buses.at(bus).paused = paused;
}

void Mixer::set_volume(Bus bus, float volume, float fade) {
    require_range("volume", volume, 0.0F, max_volume);
    require_quantity("fade", fade);
    const std::scoped_lock lock(state_->mix.mutex);
    state_->mix.buses.at(bus).volume.fade_to(volume, fade);
}

void Mixer::set_ducking(Bus bus, const std::optional<Ducking>& ducking) {
    const std::scoped_lock lock(state_->mix.mutex);
    state_->mix.buses.set_ducking(bus, ducking);
}

bool Mixer::is_paused(Bus bus) const {
    const std::scoped_lock lock(state_->mix.mutex);
    return state_->mix.buses.at(bus).paused;
}

float Mixer::volume(Bus bus) const {
    const std::scoped_lock lock(state_->mix.mutex);
    return state_->mix.buses.at(bus).volume.target();
}

void Mixer::set_listener(const Listener& listener) {
    check_vector("Listener::position", listener.position);
    check_vector("Listener::velocity", listener.velocity);
    const float length = glm::length(listener.rotation);
    require_range("the length of Listener::rotation", length, 1e-9F, max_quantity);
    const std::scoped_lock lock(state_->mix.mutex);
    state_->mix.listener = {listener.position, listener.rotation / length, listener.velocity};
}

void Mixer::set_occlusion(OcclusionQuery query) {
    state_->occlusion = std::move(query);
    if (!state_->occlusion) {
        const std::scoped_lock lock(state_->mix.mutex);
        state_->mix.for_each_voice(
            [](Voice /*handle*/, VoiceState& voice) { voice.occlusion.fade_to(0.0F, 0.1F); });
    }
}

void Mixer::set_hrtf(bool enabled) {
    const std::scoped_lock lock(state_->mix.mutex);
    state_->mix.hrtf = enabled;
}

ReverbZone Mixer::add_reverb(const Reverb& reverb) {
    const std::scoped_lock lock(state_->mix.mutex);
    return state_->mix.zones.add(reverb);
}

void Mixer::set_reverb(ReverbZone zone, const Reverb& reverb) {
    const std::scoped_lock lock(state_->mix.mutex);
    state_->mix.zones.set(zone, reverb);
}

void Mixer::remove(ReverbZone zone) {
    const std::scoped_lock lock(state_->mix.mutex);
    state_->mix.zones.remove(zone);
}

std::span<const float> Mixer::samples() const {
    return state_->output->samples();
}

std::string Mixer::device_name() const {
    const std::scoped_lock lock(state_->mix.mutex);
    const detail::Device* device = state_->mix.device();
    return device != nullptr ? device->name() : "";
}

MixerStats Mixer::stats() const {
    const std::scoped_lock lock(state_->mix.mutex);
    return state_->mix.stats();
}

}  // namespace xoal
