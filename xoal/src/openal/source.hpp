#pragma once

#include <xcore/geometry/math.hpp>

#include <array>
#include <cstdint>
#include <span>

namespace xoal::detail {

class Efx;

/// How a source is heard. OpenAL applies the distance law, so that a source which stands still
/// needs no call when the listener moves. All else has been applied to the gain and the pitch.
struct SourceParameters {
    float gain = 1.0F;
    float pitch = 1.0F;
    bool is_placed = false;  ///< If not, the position is in the listener's frame.
    glm::vec3 position{0.0F};
    float min_distance = 1.0F;
    float rolloff = 1.0F;
    float radius = 0.0F;
};

/// An OpenAL source that plays a short queue of chunks, and counts them in the frames of its voice.
/// The device must be current.
class Source {
public:
    Source();
    Source(const Source&) = delete;
    Source& operator=(const Source&) = delete;
    ~Source();

    /// Prepares an idle source to play from frame `first` on.
    void begin(std::int64_t first, int rate, int channels);
    void queue(std::span<const float> samples);
    void play() const;
    /// Stops at once and drops the queue, which makes the source idle.
    void clear();

    /// After either, OpenAL ramps to the new gain over the next block that it mixes.
    void set(const SourceParameters& parameters, const Efx& efx);
    void silence();

    /// Drops the chunks that have been played, and returns the frame that is mixed next. If the
    /// queue has run out, that is `queue_end()`.
    [[nodiscard]] std::int64_t poll();

    [[nodiscard]] int channels() const { return channels_; }
    [[nodiscard]] bool has_room() const { return count_ < chunk_count; }
    /// Returns the frame after the oldest chunk. Before it is reached, `poll` drops nothing.
    [[nodiscard]] std::int64_t chunk_end() const { return ends_.at(oldest_); }
    [[nodiscard]] std::int64_t queue_end() const { return queue_end_; }

private:
    static constexpr int chunk_count = 3;

    unsigned name_ = 0;
    std::array<unsigned, chunk_count> buffers_{};  // A ring, as `ends_` is.
    std::array<std::int64_t, chunk_count> ends_{};
    int oldest_ = 0;
    int count_ = 0;
    std::int64_t queue_start_ = 0;
    std::int64_t queue_end_ = 0;
    int rate_ = 0;
    int channels_ = 1;
    SourceParameters sent_;
};

}  // namespace xoal::detail
