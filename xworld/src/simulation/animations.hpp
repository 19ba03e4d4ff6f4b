#pragma once

#include <xworld/components/animation.hpp>
#include <xworld/components/models.hpp>
#include <xworld/world.hpp>

#include "simulation/outlines.hpp"

namespace xworld::detail {

/// Advances each `Animation` by its model's durations, and sends its messages.
class Animations {
public:
    Animations(World& world, Outlines& outlines) : world_(world), outlines_(outlines) {}

    void tick(float seconds);
    /// Advances one. Outside `tick` that sends no messages.
    void advance(Object object, Animation& animation, const Model& model, float seconds);

private:
    class LayerStep;

    struct Message {
        xgame::ObjectId object = 0;
        std::size_t number = 0;
        std::size_t layer = 0;
        std::string clip{};
        std::string event{};
        bool is_event = false;  // Otherwise the clip has finished.
    };

    [[nodiscard]] std::optional<float> speed_of(Object object) const;

    World& world_;
    Outlines& outlines_;
    std::vector<Message> messages_;  // Entries are used again, so that their texts keep their room.
    std::size_t message_count_ = 0;
    AnimationEvent event_;  // These two keep their room too.
    AnimationFinished finished_;
};

}  // namespace xworld::detail
