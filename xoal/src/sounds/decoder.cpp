#include "sounds/decoder.hpp"

#include <xcore/error.hpp>

#include "sounds/downmix.hpp"
#include "sounds/sound_data.hpp"

#include <sndfile.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <mutex>

namespace xoal::detail {
namespace {

struct MemoryFile {
    xcore::ByteView bytes;
    sf_count_t end = 0;  // Where a seek finds the end. Only such a seek gets past the bytes.
    sf_count_t position = 0;

    static MemoryFile& of(void* user) { return *static_cast<MemoryFile*>(user); }
    static sf_count_t size(void* user) { return std::ssize(of(user).bytes); }
    static sf_count_t tell(void* user) { return of(user).position; }

    static sf_count_t seek(sf_count_t offset, int whence, void* user) {
        const sf_count_t end = of(user).end;
        const sf_count_t base = whence == SEEK_SET ? 0 : (whence == SEEK_CUR ? tell(user) : end);
        return of(user).position = base + std::clamp(offset, -base, end - base);
    }

    static sf_count_t read(void* target, sf_count_t count, void* user) {
        if (tell(user) > size(user)) {
            count = std::clamp<sf_count_t>(count, 0, of(user).end - tell(user));
            std::fill_n(static_cast<std::byte*>(target), count, std::byte{0});
            of(user).position += count;
            return count;
        }
        count = std::clamp<sf_count_t>(count, 0, size(user) - tell(user));
        std::copy_n(of(user).bytes.begin() + tell(user), count, static_cast<std::byte*>(target));
        of(user).position += count;
        return count;
    }
};

constexpr sf_count_t frames_to_downmix = 256;

// Returns the layout that a WAV file's mask states, or else the usual one.
std::string layout_of(SNDFILE* file, const SF_INFO& info) {
    const bool is_ogg = (info.format & SF_FORMAT_TYPEMASK) == SF_FORMAT_OGG;
    std::string layout(
        usual_layout(info.channels, is_ogg ? ChannelOrder::vorbis : ChannelOrder::wav));
    std::vector<int> speakers(info.channels);
    const auto bytes = static_cast<int>(speakers.size() * sizeof(int));
    if (sf_command(file, SFC_GET_CHANNEL_MAP_INFO, speakers.data(), bytes) == SF_TRUE &&
        std::ranges::count(speakers, SF_CHANNEL_MAP_INVALID) == 0) {
        // By SF_CHANNEL_MAP_*, up to the last that has a side.
        constexpr std::string_view sides = "CCLRCLRCClrCLRlrClrClr";
        layout.clear();
        for (const std::size_t speaker : speakers) {
            layout += speaker < sides.size() ? sides[speaker] : 'C';
        }
    }
    return layout;
}

}  // namespace

struct Decoder::State {
    MemoryFile memory;
    SF_INFO info{};
    std::unique_ptr<SNDFILE, int (*)(SNDFILE*)> file{nullptr, sf_close};
    std::int64_t next_frame = 0;
    std::vector<float> surround;
    std::string layout;
    std::int64_t run_up = 0;  // A seek lands this many frames early, and no later than the next.
    std::int64_t latest_landing = INT64_MAX;

    bool seek(std::int64_t frame) {
        std::int64_t at = std::max<std::int64_t>(std::min(frame - run_up, latest_landing), 0);
        if (sf_seek(file.get(), at, SEEK_SET) != at) {
            return false;
        }
        std::array<float, 4 * max_channels> skipped{};
        for (sf_count_t count = 1; at < frame && count > 0; at += count) {
            count = sf_readf_float(file.get(), skipped.data(),
                                   std::min(frame - at, std::ssize(skipped) / info.channels));
        }
        return at == frame;
    }

    sf_count_t read_surround(float* stereo, sf_count_t frames) {
        frames = sf_readf_float(file.get(), surround.data(), std::min(frames, frames_to_downmix));
        downmix(std::span(surround).first(std::max<sf_count_t>(frames, 0) * info.channels),
                info.channels, layout, stereo);
        return frames;
    }
};

Decoder::Decoder(const Container& file) : state_(std::make_unique<State>()) {
    static SF_VIRTUAL_IO callbacks{MemoryFile::size, MemoryFile::seek, MemoryFile::read, nullptr,
                                   MemoryFile::tell};
    // libsndfile keeps the reason why a file did not open in a global.
    static std::mutex opening;
    const std::scoped_lock lock(opening);

    SF_INFO& info = state_->info;
    // libsndfile stops where it guesses that an MP3 file ends, from the file's size and its first
    // frame. Bit rates differ by a factor of 40 at most, so with this size the guess is too long.
    state_->memory = {file.bytes, std::ssize(file.bytes) * (file.states_length ? 1 : 64)};
    state_->file.reset(sf_open_virtual(&callbacks, SFM_READ, &info, &state_->memory));
    if (!state_->file) {
        xcore::fail(xcore::ErrorCode::bad_data, "it cannot be decoded: ", sf_strerror(nullptr));
    }
    if (info.samplerate < min_rate || info.samplerate > max_rate || info.channels > max_channels) {
        xcore::fail(xcore::ErrorCode::unsupported, "it has ", info.channels, " channels at ",
                    info.samplerate, " Hz; the limits are ", max_channels, " channels and ",
                    min_rate, " to ", max_rate, " Hz");
    }
    if (info.channels > 2) {
        state_->surround.resize(frames_to_downmix * info.channels);
        state_->layout = layout_of(state_->file.get(), info);
    }
    // An MP3 frame borrows bits from those before it, and libsndfile 1.2 lands in the wrong place
    // on the last page of a Vorbis file.
    if (const int codec = info.format & SF_FORMAT_SUBMASK; codec == SF_FORMAT_MPEG_LAYER_III) {
        state_->run_up = 16'384;
    } else if (codec == SF_FORMAT_VORBIS) {
        constexpr std::int64_t longest_block = 8'192;
        state_->latest_landing = info.frames - file.last_page_frames - longest_block;
    }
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
    if (first != state_->next_frame && !state_->seek(first)) {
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
        xcore::fail(xcore::ErrorCode::bad_data,
                    "a sample is not finite, or is far past full scale");
    }
    return done;
}

}  // namespace xoal::detail
