#pragma once

// What a server and a client say to each other. Snapshots and input are coded bytes on the
// unreliable channel, a snapshot of one large object is the same on the background channel, and
// the rest are typed messages on the reliable one.

#include <xworld/multiplayer.hpp>

#include "image.hpp"

namespace xworld::detail {

inline constexpr int protocol_version = 1;
inline constexpr std::size_t max_name_size = 64;
inline constexpr std::size_t max_input_words = 128;
inline constexpr std::size_t max_request_words = 1024;
inline constexpr std::size_t max_message_words = 65'536;
/// A server holds this many inputs that it has not yet applied.
inline constexpr std::int64_t max_queued_inputs = 128;
/// A client acknowledges its latest packet and this many before it, and ignores older ones.
inline constexpr std::int64_t ack_window = 64;
/// An input says what the player saw in parts of a tick, of which there are this many.
inline constexpr double parts_of_a_tick = 16.0;

/// Something that both ends must have alike.
struct Signature {
    std::string kind{};  ///< Such as "mod" or "component".
    std::string name{};
    std::string version{};
};

/// A client's first message.
struct Hello {
    std::string name{};
    std::vector<Signature> signatures{};
};

/// Lets a client in, and is sent again whenever the players change.
struct Roster {
    PlayerId you = 0;
    std::vector<Player> players{};
    bool is_paused = false;  ///< The server's world has stopped ticking.
};

/// The types that sections stand for, from 1 on. It only grows.
struct Catalogue {
    struct Entry {
        std::string name{};
        std::uint64_t hash = 0;

        friend bool operator==(const Entry&, const Entry&) = default;
    };

    std::vector<Entry> entries{};
};

/// Carries a declared message.
struct Envelope {
    std::string name{};
    std::uint64_t hash = 0;
    xgame::ObjectId object = 0;
    NetTick tick = 0;  ///< A client holds it until it shows this tick.
    Words words{};
};

void describe(xcore::FieldTable<Signature>& table);
void describe(xcore::FieldTable<Hello>& table);
void describe(xcore::FieldTable<Roster>& table);
void describe(xcore::FieldTable<Catalogue::Entry>& table);
void describe(xcore::FieldTable<Catalogue>& table);
void describe(xcore::FieldTable<Envelope>& table);

/// Says in words how a client's signatures differ from the server's, or returns nothing.
[[nodiscard]] std::string differences(std::span<const Signature> server,
                                      std::span<const Signature> client);

/// Begins each packet of a snapshot. Records follow, each after a set bit.
struct SnapshotHeader {
    std::int64_t sequence = 0;  ///< Counts the unreliable packets from 1. A large one has 0.
    NetTick tick = 0;
    NetTick interval = 1;  ///< The ticks from one snapshot to the next.
    bool has_world = false;
    std::int64_t inputs_received = 0;
    std::int64_t inputs_applied = 0;
    xgame::ObjectId own = 0;  ///< The object that the player steers.
    NetTick own_since = 0;    ///< Its images from this tick on are up to date. With 0, none is.

    void code(Coder& coder);
};

/// Begins the record of one object. Unless it has gone, the difference of its image follows.
struct RecordHeader {
    xgame::ObjectId id = 0;
    bool is_gone = false;
    bool was_at_rest = false;  ///< It had not changed in the snapshot before.
    NetTick baseline_age = 0;  ///< With 0, the baseline is empty.
};

/// Codes the records of one packet, whose ids rise.
class RecordCoder {
public:
    /// Codes whether another follows.
    bool more(Coder& coder, bool value) { return coder.bit(more_, value); }
    /// Throws an `Error` if what it reads is not valid.
    void code(Coder& coder, RecordHeader& record);

private:
    xgame::ObjectId last_id_ = 0;
    BitModel more_;
    BitModel is_gone_;
    BitModel was_at_rest_;
    NumberModel id_gap_;
    NumberModel baseline_age_;
};

/// What a client has received.
struct Acks {
    std::int64_t latest = 0;
    std::uint64_t earlier = 0;  ///< Bit 0 is the packet before the latest.
    std::int64_t large = 0;     ///< Counts the packets of the background channel.

    [[nodiscard]] bool has(std::int64_t sequence) const;
    void add(std::int64_t sequence);
};

/// Begins a client's packet. Inputs follow, each after a set bit. They are repeated until the
/// server has acknowledged them, so that a lost packet loses none.
struct InputHeader {
    Acks acks{};
    float tick_seconds = 0.0F;
    std::int64_t first = 0;  ///< The number of the first input. They count from 1.

    void code(Coder& coder);
};

/// One tick's input, and the moment that the player saw when they gave it.
struct TimedInput {
    Word seen = 0;  ///< In `parts_of_a_tick`.
    Words words{};
};

/// Codes the inputs of one packet, each as its difference from the one before.
class InputCoder {
public:
    void reset();
    bool more(Coder& coder, bool value) { return coder.bit(more_, value); }
    /// Throws an `Error` if what it reads is too long.
    void code(Coder& coder, TimedInput& input);

private:
    DeltaCoder deltas_;
    TimedInput last_;
    BitModel more_;
    NumberModel seen_;
    NumberModel size_;
};

}  // namespace xworld::detail
