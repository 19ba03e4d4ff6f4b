#include <xoal/sound_files.hpp>

#include <xcore/detail/file_limit.hpp>

#include "checks.hpp"
#include "sounds/container.hpp"
#include "sounds/decoder.hpp"
#include "sounds/sound_data.hpp"
#include "sounds/wav_writer.hpp"

#include <array>

namespace xoal {
namespace {

using detail::Decoder;
using xcore::ErrorCode;

constexpr std::size_t max_file_bytes = std::size_t{1} << 30U;
constexpr std::int64_t max_decoded_samples = std::int64_t{1} << 28U;

// Hands the samples to `take` a block at a time, and returns the count of frames.
template <typename Take>
std::int64_t decode_all(Decoder& decoder, const Take& take) {
    std::array<float, 4096> block{};
    std::int64_t frames = 0;
    for (std::int64_t count = 0; (count = decoder.read(frames, block)) > 0;) {
        frames += count;
        take(std::span(block).first(count * decoder.channels()), frames);
    }
    return frames;
}

// Memory grows with what is really decoded, so a false length in the header costs none.
Sound decode_whole(const detail::Container& file, float max_seconds) {
    Decoder decoder(file);
    const auto check_length = [&](std::int64_t frames) {
        if (static_cast<double>(frames) > double{max_seconds} * decoder.rate()) {
            xcore::fail(ErrorCode::too_large, "it is longer than ", max_seconds,
                        " seconds; set SoundOptions::stream, or raise max_seconds");
        }
        if (frames > max_decoded_samples / decoder.channels()) {
            xcore::fail(ErrorCode::too_large, "it has over ", max_decoded_samples,
                        " samples; set SoundOptions::stream");
        }
    };
    const std::int64_t claimed = file.states_length ? decoder.claimed_frames().value_or(0) : 0;
    check_length(claimed);

    std::vector<float> samples;
    const std::int64_t frames =
        decode_all(decoder, [&](std::span<float> block, std::int64_t total) {
            check_length(total);
            samples.insert(samples.end(), block.begin(), block.end());
        });
    if (frames < claimed) {
        xcore::fail(ErrorCode::bad_data, "the file is truncated or damaged: it has ", frames,
                    " of its ", claimed, " frames");
    }
    return Sound(std::move(samples), {decoder.rate(), decoder.channels()});
}

// A virtual voice must know where a stream ends without decoding it.
Sound open_stream(detail::Container file, std::string_view name) {
    Decoder decoder(file);
    std::int64_t frames = file.states_length ? decoder.claimed_frames().value_or(0) : 0;
    std::array<float, 2> last{};
    if (frames == 0) {
        frames = decode_all(decoder, [](std::span<float> /*block*/, std::int64_t /*total*/) {});
    } else if (frames > INT64_MAX / 4096 || decoder.read(frames - 1, last) == 0) {
        xcore::fail(ErrorCode::bad_data, "the file is truncated or damaged: it lacks its end");
    }
    return Sound(
        std::make_shared<detail::SoundData>(detail::SoundData{.rate = decoder.rate(),
                                                              .channels = decoder.channels(),
                                                              .frames = frames,
                                                              .file = std::move(file),
                                                              .name = std::string(name)}));
}

}  // namespace

Sound load_sound(const std::filesystem::path& path, const SoundOptions& options) {
    return decode_sound(xcore::detail::read_file_up_to(path, max_file_bytes), xcore::to_utf8(path),
                        options);
}

Sound decode_sound(xcore::ByteView bytes, std::string_view name, const SoundOptions& options) {
    detail::require_quantity("SoundOptions::max_seconds", options.max_seconds);
    return xcore::with_context(xcore::concat("cannot load '", name, "'"), [&] {
        detail::Container file = detail::read_container(bytes);
        return options.stream ? open_stream(std::move(file), name)
                              : decode_whole(file, options.max_seconds);
    });
}

void save_wav(const std::filesystem::path& path, const Sound& sound) {
    if (sound.is_streamed()) {
        xcore::reject("cannot write '", xcore::to_utf8(path), "': the sound is streamed");
    }
    detail::WavWriter(path, {sound.rate(), sound.channels()}).append(sound.samples());
}

}  // namespace xoal
