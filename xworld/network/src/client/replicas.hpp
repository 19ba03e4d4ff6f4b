#pragma once

#include "protocol.hpp"

#include <unordered_map>

namespace xworld::detail {

/// An object as it was in one snapshot.
struct Sample {
    NetTick tick = 0;
    double starts =
        0.0;        ///< The way to it from the sample before begins no earlier than this tick.
    Image image{};  ///< It has no words if the object has gone.

    [[nodiscard]] bool is_gone() const { return image.words.empty(); }
    [[nodiscard]] bool is_dead() const { return is_gone() || image[Meta::has_died] != 0; }
};

/// What a client keeps for each of the server's objects.
struct Replica {
    xgame::ObjectId id = 0;
    std::vector<Sample> samples{};  ///< Oldest first. There is at least one.
    NetTick baseline = 0;           ///< The server will use no older sample as one.
    std::int64_t sequence = 0;      ///< That of the latest packet when it was last heard of.
    bool is_active = false;

    // The rest is the display's.

    Object object{};
    NetTick shown = 0;  ///< The tick of the sample that the object has.
    bool is_blended = false;
    std::uint64_t visited_in = 0;
    Word effect = 0;               ///< The last `Meta::effect` that was shown.
    std::uint64_t kept_until = 0;  ///< For that, it lives at least to this round.
    std::vector<Link> links{};

    /// Returns null if there is no sample of that tick.
    [[nodiscard]] const Sample* sample_at(NetTick tick) const;
};

/// Reads snapshots, and keeps their images until they have been shown and are no baselines any
/// more.
class Replicas {
public:
    /// Reads one packet, which arrives while `clock` is shown. Returns nothing if it has come too
    /// late to be of use. Throws an `Error` if it is not valid or a limit is passed.
    [[nodiscard]] std::optional<SnapshotHeader> receive(xcore::ByteView bytes, double clock);
    /// Allows the work of another tick.
    void begin_tick() { words_read_ = 0; }

    [[nodiscard]] Replica* find(xgame::ObjectId id);
    void activate(Replica& replica);
    /// Drops from `active` those that have nothing left to show, and forgets those that have gone.
    void retire();

    std::unordered_map<xgame::ObjectId, Replica> all;
    std::vector<Replica*> active;  ///< Those that the display has to look at.
    Acks acks;

private:
    [[nodiscard]] bool read_record(Coder& coder, const RecordHeader& record,
                                   const SnapshotHeader& header, double clock);
    void prune(Replica& replica);
    void recycle(Sample& sample);

    DeltaCoder deltas_;
    std::vector<Image> spare_;
    std::size_t words_held_ = 0;
    std::size_t words_read_ = 0;
};

}  // namespace xworld::detail
