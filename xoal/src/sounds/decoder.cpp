#include "sounds/decoder.hpp"

#include <xcore/error.hpp>

#include "sounds/downmix.hpp"
#include "sounds/sound_data.hpp"

#include <sndfile.h>

#include <algorithm>
#include <cstdio>
#include <mutex>

namespace xoal::detail {
namespace {

struct MemoryFile {
    xcore::ByteView bytes;
    sf_count_t position = 0;

    static MemoryFile& of(void* user) { return *static_cast<MemoryFile*>(user); }
    static sf_count_t size(void* user) { return std::ssize(of(user).bytes); }
    static sf_count_t tell(void* user) { return of(user).position; }

    static sf_count_t seek(sf_count_t offset, int whence, void* user) {
        const sf_count_t end = size(user);
        const sf_count_t base = whence == SEEK_SET ? 0 : (whence == SEEK_CUR ? tell(user) : end);
        return of(user).position = base + std::clamp(offset, -base, end - base);
    }

    static sf_count_t read(void* target, sf_count_t count, void* user) {
        count = std::clamp<sf_count_t>(count, 0, size(user) - tell(user));
        std::copy_n(of(user).bytes.begin() + tell(user), count, static_cast<std::byte*>(target));
        of(user).position += count;
        return count;
    }
};

constexpr sf_count_t frames_to_downmix = 256;

}  // namespace

struct Decoder::State {
    MemoryFile memory;
    SF_INFO info{};
    std::unique_ptr<SNDFILE, int (*)(SNDFILE*)> file{nullptr, sf_close};
    std::int64_t next_frame = 0;
    std::vector<float> surround;

    sf_count_t read_surround(float* stereo, sf_count_t frames) {
        const bool is_ogg = (info.format & SF_FORMAT_TYPEMASK) == SF_FORMAT_OGG;
        frames = sf_readf_float(file.get(), surround.data(), std::min(frames, frames_to_downmix));
        downmix(std::span(surround).first(std::max<sf_count_t>(frames, 0) * info.channels),
                info.channels, is_ogg ? ChannelOrder::vorbis : ChannelOrder::wav, stereo);
        return frames;
    }
};

Decoder::Decoder(xcore::ByteView file) : state_(std::make_unique<State>()) {
    static SF_VIRTUAL_IO callbacks{MemoryFile::size, MemoryFile::seek, MemoryFile::read, nullptr,
                                   MemoryFile::tell};
    // libsndfile keeps the reason why a file did not open in a global.
    static std::mutex opening;
    const std::scoped_lock lock(opening);

    SF_INFO& info = state_->info;
    state_->memory.bytes = file;
    state_->file.reset(sf_open_virtual(&callbacks, SFM_READ, &info, &state_->memory));
    if (!state_->file) {
        xcore::fail(xcore::ErrorCode::bad_data, "it cannot be decoded: ", sf_strerror(nullptr));
    }
    if (info.samplerate < min_rate || info.samplerate > max_rate || info.channels > max_channels) {
        xcore::fail(xcore::ErrorCode::unsupported, "it has ", info.channels, " channels at ",
                    info.samplerate, " Hz; the limits are ", max_channels, " channels and ",
                    min_rate, " to ", max_rate, " Hz");
    }
    state_->surround.resize(info.channels > 2 ? frames_to_downmix * info.channels : 0);
}

Decoder::~Decoder() = default;

int Decoder::rate() const {
    return state_->info.samplerate;
}

int Decoder::channels() const {
    return std::min(state_->info.channels, 2);
}

std::optional<std::int64_t> Decoder::claimed_frames() const {
    const sf_count_t frames = state_->info.frames;
    return frames >= 0 && frames != SF_COUNT_MAX ? std::optional(frames) : std::nullopt;
}

std::int64_t Decoder::read(std::int64_t first, std::span<float> samples) {
    SNDFILE* file = state_->file.get();
    if (first != state_->next_frame && sf_seek(file, first, SEEK_SET) != first) {
        xcore::fail(xcore::ErrorCode::bad_data, "the file is truncated or damaged before frame ",
                    first);
    }
    const std::int64_t wanted = std::ssize(samples) / channels();
    std::int64_t done = 0;
    while (done < wanted) {
        float* target = &samples[done * channels()];
        const sf_count_t frames = state_->surround.empty()
                                      ? sf_readf_float(file, target, wanted - done)
                                      : state_->read_surround(target, wanted - done);
        if (frames <= 0) {
            break;
        }
        done += frames;
    }
    state_->next_frame = first + done;
    if (!std::ranges::all_of(samples.first(done * channels()), is_sane)) {
        xcore::fail(xcore::ErrorCode::bad_data, "a sample is not finite, or is far past full scale");
    }
    return done;
}

}  // namespace xoal::detail
