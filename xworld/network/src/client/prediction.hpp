#pragma once

#include <xworld/client.hpp>
#include <xworld/components/animation.hpp>

#include "client/display.hpp"

namespace xworld::detail {

/// Keeps the inputs that the server has not yet applied, and predicts the player's object with
/// them.
///
/// With each snapshot the object is put back to the server's exact state, and the later inputs are
/// replayed, as in QuakeWorld. If nothing unforeseen has happened, that ends where it was.
/// Otherwise the difference is added to its position, and fades away.
class Prediction {
public:
    Prediction(Peer& peer, Replicas& replicas, Display& display, const ClientOptions& options)
        : peer_(peer),
          objects_(peer.world.objects),
          replicas_(replicas),
          display_(display),
          options_(options) {}

    void note_snapshot(const SnapshotHeader& header);
    /// Returns the id of the object that the display should leave to it, or 0.
    [[nodiscard]] xgame::ObjectId predicted() const { return options_.predicts ? own_ : 0; }

    /// Takes in the server's newest state of the object, if there is one.
    void reconcile(float seconds);
    /// Takes this tick's input, and applies it. Before the world is there, it is a neutral one.
    void step(float seconds, double seen, bool has_world);
    /// Appends the header of a packet, and inputs that the server has not received.
    void write_packet(xcore::Bytes& packet, float seconds);

    ReplicaStats stats;
    bool is_paused = false;  ///< The server is, and would drop any input.

private:
    static constexpr std::int64_t capacity = 2 * max_queued_inputs;

    [[nodiscard]] TimedInput& input(std::int64_t number) {
        return inputs_[static_cast<std::size_t>(number % capacity)];
    }
    void apply(std::int64_t number, float seconds, bool is_replay);
    void replay(float seconds, bool has_cue);
    void follow_floor();
    void remove_offset();

    Peer& peer_;
    xgame::Objects& objects_;
    Replicas& replicas_;
    Display& display_;
    const ClientOptions& options_;

    std::array<TimedInput, capacity> inputs_{};
    Words dropped_input_;
    InputCoder coder_;
    std::int64_t made_ = 0;
    std::int64_t received_ = 0;
    std::int64_t applied_ = 0;
    std::uint64_t packets_ = 0;
    bool has_gap_ = false;  // The server has had no new input from one snapshot to the next.

    xgame::ObjectId own_ = 0;
    NetTick own_heard_at_ = 0;
    NetTick state_at_ = 0;  // The newest sample is the state in this tick, after `applied_` inputs.
    bool has_news_ = false;
    Object object_;  // It is null until the first replay.

    glm::vec3 offset_{0.0F};
    std::optional<glm::vec3> true_position_;  // While the offset is added.
    Animation animation_;
    bool steers_animation_ = false;
};

}  // namespace xworld::detail
