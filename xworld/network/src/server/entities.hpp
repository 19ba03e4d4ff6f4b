#pragma once

#include <xcore/geometry/aabb.hpp>
#include <xgame/change_tracker.hpp>

#include "peer.hpp"
#include "server/collider_history.hpp"
#include "simulation/by_object.hpp"

namespace xworld::detail {

/// Null stands for an object that a client should not have.
using ImageRef = std::shared_ptr<const Image>;

/// The images of one object that some client may still need. Those that none does are used again.
class Versions {
public:
    /// Makes `image` the current one if it differs from that, and returns whether it did.
    bool update(const Image& image);
    [[nodiscard]] const ImageRef& current() const { return current_; }

private:
    ImageRef current_;
    std::vector<std::shared_ptr<Image>> all_;
};

/// What a server keeps for each object that clients may get.
struct Entity {
    static constexpr std::uint32_t none = UINT32_MAX;

    xgame::ObjectId id = 0;  ///< It is 0 in a free slot.
    Object object{};         ///< It is null once the object has died.
    std::uint32_t parent = none;
    Relevance relevance{};
    std::optional<PlayerId> owner{};
    Versions versions{};
    std::array<Word, static_cast<std::size_t>(Meta::count)> meta{};

    NetTick changed_at = 0;  ///< When it got its current image, or died.
    NetTick moved_at = 0;    ///< It is 0 once its transform has been captured exactly.
    NetTick cued_at = 0;
    bool was_at_rest = false;
    bool is_new = true;
    bool is_dirty = true;
    bool has_cue = true;
    bool is_awaited = false;  ///< It is dead, but some client may not know.

    NetTick bounded_at = 0;
    xcore::Aabb bounds{};
    ColliderHistory history{};

    Word& operator[](Meta word) { return meta[static_cast<std::size_t>(word)]; }
    [[nodiscard]] Word operator[](Meta word) const { return meta[static_cast<std::size_t>(word)]; }
};

/// Keeps an image of each object up to date, once for all clients. Only the components that a
/// `ChangeTracker` reports are looked at.
class Entities {
public:
    explicit Entities(Peer& peer);

    /// Is called at the end of each tick.
    void note_teleports();
    /// Is too. Captures the objects whose `Sound` or `Emitter` has changed, with their parents, for
    /// the snapshot of `tick`, by which they may be dead. Returns their slots until the next call.
    [[nodiscard]] std::span<const std::uint32_t> capture_effects(NetTick tick, NetTick interval);
    /// Is called when a save has replaced all objects.
    void note_restore() { restored_below_ = objects_.next_id(); }
    /// Takes in all that has changed. It keeps the colliders' places for `history` ticks.
    void capture(NetTick tick, NetTick interval, float tick_seconds, NetTick history);
    /// Returns the entity's image for the player who steers it, which is exact and has all of its
    /// `Character`. It is valid until the next call.
    [[nodiscard]] const Image& own_image(std::uint32_t slot);
    /// Frees the slots of the dead that are not awaited.
    void free_dead();

    /// Returns the slot of a living object, and gives it one if it has none.
    [[nodiscard]] std::uint32_t slot_of(Object object);
    /// Returns the box round the entity's collider, or else its place.
    [[nodiscard]] const xcore::Aabb& bounds_of(Entity& entity) const;

    std::vector<Entity> all;
    Catalogue catalogue;

private:
    struct Source {
        Layout layout;
        std::uint32_t type;
        xgame::AnyComponents components;
        xgame::AnyChangeTracker tracker;
    };

    void update_sources();
    [[nodiscard]] std::uint32_t number_of(const Layout& layout);
    void find_deaths();
    void find_changes(float tick_seconds, NetTick interval);
    void recapture(std::uint32_t slot, NetTick tick, NetTick interval);
    void build(const Entity& entity, bool is_own);
    void add_section(const Layout& layout, std::uint32_t type, const void* component,
                     bool is_exact);

    Peer& peer_;
    xgame::Objects& objects_;
    Layout whole_character_;
    std::vector<Source> sources_;  // In the order of their types.
    xgame::ChangeTracker<Relevance> relevances_;
    std::uint64_t types_revision_ = 0;
    ByObject<std::uint32_t> slots_;
    std::unordered_map<xgame::ObjectId, std::uint32_t> slots_by_id_;
    std::vector<std::uint32_t> free_;
    std::vector<std::uint32_t> effects_;
    Image scratch_;
    NetTick tick_ = 0;
    xgame::ObjectId restored_below_ = 0;  // The objects with lower ids came from a save.
};

}  // namespace xworld::detail
