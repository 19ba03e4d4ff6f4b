#include "openal/source.hpp"

#include <xcore/assert.hpp>

#include "checks.hpp"
#include "openal/efx.hpp"

#include <AL/al.h>
#include <AL/alext.h>

#include <algorithm>

namespace xoal::detail {

Source::Source() {
    alGenSources(1, &name_);
    alGenBuffers(chunk_count, buffers_.data());
    alSourcei(name_, AL_SOURCE_RELATIVE, AL_TRUE);
    alSourcef(name_, AL_MAX_GAIN, max_volume);
    // Stereo goes to the two speakers as it is. This has no effect on mono.
    alSourcei(name_, AL_DIRECT_CHANNELS_SOFT, AL_TRUE);
}

Source::~Source() {
    alDeleteSources(1, &name_);
    alDeleteBuffers(chunk_count, buffers_.data());
}

void Source::begin(std::int64_t first, int rate, int channels) {
    XCORE_ASSERT(count_ == 0);
    queue_start_ = queue_end_ = first;
    rate_ = rate;
    channels_ = channels;
    // Stereo is mostly music, in which the aliases of a cheap resampler would be heard.
    constexpr ALint band_limited = 3;
    const ALint usual = alGetInteger(AL_DEFAULT_RESAMPLER_SOFT);
    alSourcei(name_, AL_SOURCE_RESAMPLER_SOFT,
              channels > 1 ? std::max(usual, band_limited) : usual);
}

void Source::queue(std::span<const float> samples) {
    XCORE_ASSERT(has_room() && !samples.empty());
    const int slot = (oldest_ + count_++) % chunk_count;
    alBufferData(buffers_.at(slot),
                 channels_ > 1 ? AL_FORMAT_STEREO_FLOAT32 : AL_FORMAT_MONO_FLOAT32, samples.data(),
                 static_cast<ALsizei>(samples.size_bytes()), rate_);
    alSourceQueueBuffers(name_, 1, &buffers_.at(slot));
    ends_.at(slot) = queue_end_ += std::ssize(samples) / channels_;
}

void Source::play() const {
    alSourcePlay(name_);
}

void Source::clear() {
    alSourceStop(name_);
    alSourcei(name_, AL_BUFFER, 0);
    oldest_ = count_ = 0;
}

void Source::set(const SourceParameters& parameters, const Efx& efx) {
    const auto send = [&](ALenum name, float SourceParameters::* field) {
        if (parameters.*field != sent_.*field) {
            alSourcef(name_, name, parameters.*field);
        }
    };
    send(AL_GAIN, &SourceParameters::gain);
    send(AL_PITCH, &SourceParameters::pitch);
    send(AL_REFERENCE_DISTANCE, &SourceParameters::min_distance);
    send(AL_ROLLOFF_FACTOR, &SourceParameters::rolloff);
    send(AL_SOURCE_RADIUS, &SourceParameters::radius);
    if (const glm::vec3& position = parameters.position; position != sent_.position) {
        alSource3f(name_, AL_POSITION, position.x, position.y, position.z);
    }
    if (parameters.is_placed != sent_.is_placed) {
        alSourcei(name_, AL_SOURCE_RELATIVE, parameters.is_placed ? AL_FALSE : AL_TRUE);
        efx.route(name_, parameters.is_placed);
    }
    sent_ = parameters;
}

void Source::silence() {
    sent_.gain = 0.0F;
    alSourcef(name_, AL_GAIN, 0.0F);
}

std::int64_t Source::poll() {
    ALint played = 0;
    alGetSourcei(name_, AL_BUFFERS_PROCESSED, &played);
    for (; played > 0; --played, --count_) {
        ALuint buffer = 0;
        alSourceUnqueueBuffers(name_, 1, &buffer);
        queue_start_ = chunk_end();
        oldest_ = (oldest_ + 1) % chunk_count;
    }
    // In this order, because the device's thread may stop the source, which resets the offset.
    ALint offset = 0;
    ALint state = AL_STOPPED;
    alGetSourcei(name_, AL_SAMPLE_OFFSET, &offset);
    alGetSourcei(name_, AL_SOURCE_STATE, &state);
    return state == AL_PLAYING ? queue_start_ + offset : queue_end_;
}

}  // namespace xoal::detail
