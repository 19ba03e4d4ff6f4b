#pragma once

#include "sounds/container.hpp"

#include <cstdint>
#include <memory>
#include <optional>
#include <span>

namespace xoal::detail {

/// Decodes a file in memory to mono or stereo. Each call throws if the file is damaged.
class Decoder {
public:
    /// The file must outlive the decoder.
    explicit Decoder(const Container& file);
    ~Decoder();

    [[nodiscard]] int rate() const;
    [[nodiscard]] int channels() const;
    /// Returns the length in frames that the file claims, if it claims one.
    [[nodiscard]] std::optional<std::int64_t> claimed_frames() const;

    /// Decodes from frame `first` on. Returns the count of frames, which is short only at the end.
    std::int64_t read(std::int64_t first, std::span<float> samples);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace xoal::detail
