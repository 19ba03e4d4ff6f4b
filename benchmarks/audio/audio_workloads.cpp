// A listener walks to and fro among 1,000 looping sources, all within earshot. xengine finds the 64
// loudest and mixes them. Those have a sound each. Raw OpenAL is told which they are, and has no
// others.

#include "workload.hpp"

#include <xoal/xoal.hpp>

#include <xcore/error.hpp>

#include <AL/al.h>
#include <AL/alc.h>
#include <AL/alext.h>

#include <array>
#include <cmath>
#include <random>

namespace bench {
namespace {

constexpr int source_count = 1'000;
constexpr int heard_count = 64;
constexpr int sound_count = 64;
constexpr int sound_rate = 44'100;
constexpr int block_frames = xoal::headless_rate / 60;

// One second of a chord, in whole cycles.
std::vector<float> hum(int number) {
    std::vector<float> samples(sound_rate);
    for (int index = 0; index < sound_rate; ++index) {
        const double angle = 2.0 * std::numbers::pi * (100 + 7 * number) * index / sound_rate;
        samples[index] = static_cast<float>(0.2 * std::sin(angle) + 0.1 * std::sin(3.0 * angle));
    }
    return samples;
}

// The first 64 are 4 to 12 m from the origin, and the rest 20 to 200 m.
std::vector<glm::vec3> source_places() {
    std::mt19937 random(1);
    const auto share = [&random] { return static_cast<float>(random() % 1000) / 1000.0F; };
    std::vector<glm::vec3> places;
    for (int index = 0; index < source_count; ++index) {
        const float distance =
            index < heard_count ? 4.0F + 8.0F * share() : 20.0F + 180.0F * share();
        const float angle = 2.0F * std::numbers::pi_v<float> * share();
        places.emplace_back(distance * std::sin(angle), 0.0F, distance * std::cos(angle));
    }
    return places;
}

glm::vec3 ears_in(int frame) {
    return {2.0F * std::sin(static_cast<float>(frame) / 60.0F), 0.0F, 0.0F};
}

class EngineVoices {
public:
    EngineVoices() {
        std::vector<xoal::Sound> sounds;
        sounds.reserve(sound_count);
        for (int number = 0; number < sound_count; ++number) {
            sounds.emplace_back(hum(number), xoal::SoundFormat{.rate = sound_rate});
        }
        std::size_t index = 0;
        for (const glm::vec3& place : source_places()) {
            mixer.play(sounds[index++ % sound_count], {.loop = true, .position = place});
        }
    }

    std::span<const float> step() {
        mixer.set_listener({.position = ears_in(frame_++)});
        mixer.update(1.0F / 60.0F);
        return mixer.samples();
    }

    xoal::Mixer mixer{{.headless = true, .mixed_voices = heard_count, .only_headless = true}};

private:
    int frame_ = 0;
};

class RawVoices {
public:
    RawVoices() {
        // This starts OpenAL Soft without connecting to a sound server.
        const xoal::Mixer first({.headless = true, .only_headless = true});
        const std::array<ALCint, 9> attributes{ALC_FREQUENCY,
                                               xoal::headless_rate,
                                               ALC_FORMAT_CHANNELS_SOFT,
                                               ALC_STEREO_SOFT,
                                               ALC_FORMAT_TYPE_SOFT,
                                               ALC_FLOAT_SOFT,
                                               ALC_OUTPUT_LIMITER_SOFT,
                                               ALC_TRUE,
                                               0};
        device_ = alcLoopbackOpenDeviceSOFT(nullptr);
        context_ = alcCreateContext(device_, attributes.data());
        alcMakeContextCurrent(context_);
        alGenBuffers(sound_count, buffers_.data());
        for (int number = 0; number < sound_count; ++number) {
            alBufferData(buffers_.at(number), AL_FORMAT_MONO_FLOAT32, hum(number).data(),
                         sound_rate * ALsizei{sizeof(float)}, sound_rate);
        }
        alGenSources(heard_count, sources_.data());
        const std::vector<glm::vec3> places = source_places();
        for (int index = 0; index < heard_count; ++index) {
            const ALuint source = sources_.at(index);
            alSourcei(source, AL_BUFFER, static_cast<ALint>(buffers_.at(index % sound_count)));
            alSourcei(source, AL_LOOPING, AL_TRUE);
            alSourcef(source, AL_SOURCE_RADIUS, 0.1F);  // The least that xengine gives one.
            alSource3f(source, AL_POSITION, places[index].x, places[index].y, places[index].z);
        }
        alSourcePlayv(heard_count, sources_.data());
    }
    RawVoices(const RawVoices&) = delete;
    RawVoices& operator=(const RawVoices&) = delete;
    ~RawVoices() {
        alDeleteSources(heard_count, sources_.data());
        alDeleteBuffers(sound_count, buffers_.data());
        alcMakeContextCurrent(nullptr);
        alcDestroyContext(context_);
        alcCloseDevice(device_);
    }

    std::span<const float> step() {
        const glm::vec3 ears = ears_in(frame_++);
        alListener3f(AL_POSITION, ears.x, ears.y, ears.z);
        alcRenderSamplesSOFT(device_, block_.data(), block_frames);
        return block_;
    }

private:
    ALCdevice* device_;
    ALCcontext* context_;
    std::array<ALuint, sound_count> buffers_{};
    std::array<ALuint, heard_count> sources_{};
    std::array<float, std::size_t{2} * block_frames> block_{};
    int frame_ = 0;
};

template <typename Voices>
Step prepare_voices() {
    return [voices = std::make_shared<Voices>()] { voices->step(); };
}

std::string compare_mixes() {
    EngineVoices engine;
    RawVoices raw;
    double signal = 0.0;
    double error = 0.0;
    for (int frame = 0; frame < 180; ++frame) {
        const std::span<const float> ours = engine.step();
        const std::span<const float> theirs = raw.step();
        for (std::size_t index = 0; index < theirs.size(); ++index) {
            signal += theirs[index] * theirs[index];
            error += std::pow(ours[index] - theirs[index], 2.0);
        }
    }
    const xoal::MixerStats stats = engine.mixer.stats();
    if (!(error < 1e-6 * signal) || stats.voices != source_count) {
        xcore::fail(xcore::ErrorCode::bad_data, "the mixes differ by ", std::sqrt(error / signal));
    }
    return xcore::concat(stats.mixed_voices, " of ", stats.voices,
                         " voices are mixed, and the two mixes differ by ",
                         std::sqrt(error / signal));
}

}  // namespace

std::vector<Workload> audio_workloads() {
    return {{"audio/voices",
             {{"xengine", prepare_voices<EngineVoices>}, {"raw", prepare_voices<RawVoices>}},
             compare_mixes}};
}

}  // namespace bench
