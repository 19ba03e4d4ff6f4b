#pragma once

#include "simulation/hierarchy.hpp"
#include "simulation/solids.hpp"

namespace xworld::detail {

/// Keeps the triggers' volumes in a collision world of their own, and asks that about each visitor.
/// So the cost follows the visitors, however many triggers there are.
class Triggers {
public:
    Triggers(World& world, const Hierarchy& hierarchy, const Solids& solids, Outlines& outlines)
        : world_(world),
          hierarchy_(hierarchy),
          solids_(solids),
          outlines_(outlines),
          tracker_(world.objects) {}

    /// Appends the objects whose volumes have changed.
    void update(std::vector<Object>& changed);
    /// These three are as in `Solids`.
    void rebuild(Object object);
    void place(Object object);
    void find_outdated(std::vector<Object>& found) const;

    /// Finds who is inside, and sends the messages. `visitors` are those who may have come in, and
    /// it is used up.
    void tick(std::vector<Object>& visitors);

    std::vector<EndedVisit> ended;  ///< A save keeps these.

private:
    struct Volume {
        xgame::Collider collider{};
        Transform local{};
        std::shared_ptr<Outline> outline{};
    };

    struct Visit {
        xgame::ObjectId trigger = 0;
        xgame::ObjectId visitor = 0;

        friend auto operator<=>(const Visit&, const Visit&) = default;
    };

    void find_visits(Object visitor);
    void note_leaving();
    void note_entering();
    void send_entered();

    World& world_;
    const Hierarchy& hierarchy_;
    const Solids& solids_;
    Outlines& outlines_;
    xgame::ChangeTracker<Trigger> tracker_;
    xgame::CollisionWorld space_;
    ByObject<Volume> volumes_;
    ByObject<xgame::ObjectId> ids_;
    std::vector<Object> occupied_;
    std::vector<xgame::Collider> found_;
    std::vector<Visit> visits_;
    std::vector<Visit> stays_;
    std::vector<Left> left_;
    std::vector<std::pair<Visit, Entered>> entered_;
    std::vector<Visit> called_off_;  // These are in order, and were never announced.
};

}  // namespace xworld::detail
