#pragma once

#include <xworld/server.hpp>

#include "server/entities.hpp"

#include <deque>

namespace xworld::detail {

/// What the viewers of one server share while they make a snapshot.
struct SnapshotWork {
    /// An object that a client does not have as it should.
    struct Candidate {
        float urgency = 0.0F;
        std::uint32_t slot = 0;
        xgame::ObjectId id = 0;
        float bytes = 0.0F;
        std::uint32_t family = 0;  ///< The slot of its root, if both are new to the client.
    };

    Entities& entities;
    const ServerOptions& options;
    xnet::Host& host;
    float tick_seconds = 0.0F;

    DeltaCoder deltas{};
    std::vector<Candidate> candidates{};
    std::vector<Candidate> chosen{};
    std::vector<Candidate> spawns{};  ///< All that the client has never had, by family.
    xcore::Bytes packet{};
};

/// Knows what one client has, and sends it the snapshots that bring it up to date.
///
/// As in the networking of Tribes, each object that the client lacks gathers priority until it is
/// sent, so none starves. Nothing is sent again as such: an object goes out as it is now until the
/// client acknowledges that. Each packet stands alone, and so a lost one delays only its objects.
/// New objects with a new root, such as the parts of a prefab, go out together in one packet.
class Viewer {
public:
    Viewer(PlayerId player, xnet::PeerId peer) : player_(player), peer_(peer) {}

    /// Throws an `Error` if the client acknowledges what was never sent.
    void acknowledge(const Acks& acks);
    /// Makes sure that the client gets this entity's effect if it is relevant now, even if it dies.
    void note_effect(SnapshotWork& work, std::uint32_t slot);
    /// Works out which objects the client should have. `own` is the slot of the one that it steers.
    void find_relevant(SnapshotWork& work, std::uint32_t own, NetTick tick);
    /// Sends one snapshot, whose header has the tick and the inputs. Throws an `Error` if the
    /// client has not kept up.
    void send(SnapshotWork& work, SnapshotHeader header);

    /// Returns whether the client has the object or is about to.
    [[nodiscard]] bool knows(std::uint32_t slot) const;

    ClientStats stats;

private:
    // What the client has of one object.
    struct Delivery {
        ImageRef acked{};
        ImageRef sent{};  // The last one.
        NetTick acked_at = 0;
        NetTick sent_since = 0;
        NetTick effect_at = 0;  // It is owed an image of this tick or later.
        NetTick chosen_at = 0;
        std::int64_t sequence = 0;  // Of the last packet that held it.
        float urgency = 0.0F;
        std::uint8_t sends = 0;
        bool is_relevant = false;
        bool was_relevant = false;
        bool is_locked = false;  // It is in a large packet, which nothing may overtake.
    };

    struct SentPacket {
        std::int64_t sequence = 0;
        NetTick tick = 0;
        std::vector<std::pair<std::uint32_t, ImageRef>> records{};
    };

    using Candidate = SnapshotWork::Candidate;

    [[nodiscard]] float distance_to(SnapshotWork& work, Entity& entity) const;
    [[nodiscard]] bool wants(SnapshotWork& work, std::uint32_t slot) const;
    [[nodiscard]] const ImageRef& wanted(const SnapshotWork& work, std::uint32_t slot) const;
    [[nodiscard]] float priority_of(SnapshotWork& work, Entity& entity, bool is_change) const;
    void find_candidates(SnapshotWork& work, NetTick tick);
    [[nodiscard]] std::uint32_t family_of(const SnapshotWork& work, std::uint32_t slot) const;
    [[nodiscard]] float bytes_of(const SnapshotWork& work, std::uint32_t slot) const;
    [[nodiscard]] float choose_family(SnapshotWork& work, Candidate& member, NetTick tick);
    void choose(SnapshotWork& work, double allowance, NetTick tick);
    [[nodiscard]] std::span<const Candidate> write_packet(SnapshotWork& work, SnapshotHeader header,
                                                          std::span<const Candidate> records,
                                                          SentPacket& packet);
    void write_packets(SnapshotWork& work, SnapshotHeader header);
    void settle(SentPacket& packet);

    PlayerId player_;
    xnet::PeerId peer_;
    std::vector<Delivery> deliveries_;  // By the entity's slot.
    std::uint32_t own_ = Entity::none;
    Versions own_versions_;
    glm::vec3 eye_{0.0F};
    NetTick joined_at_ = 0;

    std::array<SentPacket, 2 * ack_window> in_flight_{};
    std::deque<SentPacket> large_in_flight_;
    std::int64_t sequence_ = 0;
    Acks acks_;
    double credit_ = 0.0;       // The bytes that may still be sent.
    double large_debt_ = 0.0;   // Large packets are paid off with part of each allowance.
    double compression_ = 1.0;  // The bytes that are really sent for each that is estimated.
};

}  // namespace xworld::detail
