#pragma once

#include "progress.hpp"
#include "simulation/by_object.hpp"
#include "simulation/geometry.hpp"

#include <xcore/geometry/height_field.hpp>

namespace xworld::detail {

/// The collider that stands for an object in `World::solids`.
struct Solid {
    xgame::Collider collider{};
    xgame::Shape shape{};  ///< What triggers test. For a mesh, that is the box round it.
    Transform local{};
    std::shared_ptr<Outline> outline{};
    std::shared_ptr<xcore::HeightField> field{};
    bool is_wanted = false;  ///< It should have a collider, though making one may have failed.
    std::size_t move = 0;    ///< Where its entry in the list of moves is, if it has one.
};

/// Mirrors colliders, solid characters and terrains into `World::solids`.
///
/// Characters feel how each collider has moved since they last did. That motion is kept here, by
/// id and from where it began, so that it can be saved and no extra update changes it.
class Solids {
public:
    Solids(World& world, Outlines& outlines) : world_(world), outlines_(outlines) {}

    /// Makes the object's collider anew from its components, or removes it.
    void rebuild(Object object, const std::shared_ptr<xcore::HeightField>& field);
    /// Puts its collider where the object is.
    void place(Object object);
    /// Keeps its collider from carrying or pushing anybody until the characters have next moved.
    void mark_teleported(Object object);
    /// Appends the objects whose models have been reloaded.
    void find_outdated(std::vector<Object>& found) const;

    [[nodiscard]] const Solid* find(Object object) const { return solids_.find(object); }
    [[nodiscard]] xgame::Collider collider_of(Object object) const;
    [[nodiscard]] Object object_of(xgame::Collider collider) const;

    /// Returns the collision world's revision as of the last `settle`.
    [[nodiscard]] std::uint64_t settled_at() const { return settled_at_; }
    /// Appends the objects whose colliders are not where they were at the last `settle`.
    void find_moved(std::vector<Object>& found) const;
    /// Ends all motions, once the characters have felt them.
    void settle();

    void save(Progress& progress) const;
    void restore(const Progress& progress);

private:
    void add(Object object, Solid& solid);
    void remove(Object object, Solid& solid);
    [[nodiscard]] Transform place_of(Object object, const Solid& solid) const;
    ColliderMove* note_move(Object object, Solid& solid);
    void show_move(const Solid& solid, const ColliderMove* move);

    World& world_;
    Outlines& outlines_;
    ByObject<Solid> solids_;
    std::vector<Object> owners_;  // By the collider's index.
    std::vector<ColliderMove> moves_;
    xgame::ObjectId first_new_ = 0;
    std::uint64_t settled_at_ = 0;
};

}  // namespace xworld::detail
