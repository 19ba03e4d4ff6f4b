#include "server/entities.hpp"

#include <xworld/components/emitter.hpp>
#include <xworld/components/environment.hpp>
#include <xworld/components/sound.hpp>
#include <xworld/components/terrain.hpp>

#include "server/animation_cues.hpp"
#include "simulation/simulation.hpp"
#include "world_state.hpp"

namespace xworld::detail {
namespace {

// A transform that has been still for so long is sent once more, exactly. So a client's walls and
// floors are the server's to the bit, and its prediction comes out the same.
constexpr float seconds_to_rest = 0.25F;

// The owner's `Character` has the first type, so that its section comes first.
constexpr std::uint32_t whole_character_type = 1;

}  // namespace

bool Versions::update(const Image& image) {
    if (current_ && *current_ == image) {
        return false;
    }
    const auto is_free = [](const auto& version) { return version.use_count() == 1; };
    if (all_.size() > 32) {
        std::erase_if(all_, is_free);
    }
    const auto found = std::ranges::find_if(all_, is_free);
    const auto& version =
        found != all_.end() ? *found : all_.emplace_back(std::make_shared<Image>());
    *version = image;
    current_ = version;
    return true;
}

Entities::Entities(Peer& peer)
    : peer_(peer),
      objects_(peer.world.objects),
      whole_character_(layout_of(xcore::type_of<Character>(), Purpose::whole)),
      relevances_(objects_) {
    std::ignore = number_of(whole_character_);
}

std::uint32_t Entities::number_of(const Layout& layout) {
    const Catalogue::Entry entry{layout.type->name, layout.hash};
    auto& entries = catalogue.entries;
    const auto place = std::ranges::find(entries, entry) - entries.begin();
    if (place == std::ssize(entries)) {
        if (entries.size() + 1 >= max_net_types) {
            xcore::fail(xcore::ErrorCode::too_large, "a server can have had at most ",
                        max_net_types - 2, " replicated types");
        }
        entries.push_back(entry);
    }
    return static_cast<std::uint32_t>(place) + 1;
}

void Entities::update_sources() {
    if (types_revision_ == objects_.types_revision()) {
        return;
    }
    sources_.clear();
    for (const Layout& layout : replicated_layouts(objects_)) {
        try {
            sources_.push_back({layout, number_of(layout), objects_.components(*layout.type),
                                xgame::AnyChangeTracker(objects_, *layout.type)});
        } catch (const xcore::Error& error) {
            peer_.warn_once(xcore::concat("some components are not sent: ", error.what()));
        }
    }
    std::ranges::sort(sources_, {}, &Source::type);
    for (Entity& entity : all) {
        entity.is_dirty = true;
    }
    types_revision_ = objects_.types_revision();
}

// After a save has been loaded, the object can have the id of a dead one that clients still show.
std::uint32_t Entities::slot_of(Object object) {
    if (const std::uint32_t* known = slots_.find(object)) {
        return *known;
    }
    if (free_.empty()) {
        free_.push_back(static_cast<std::uint32_t>(all.size()));
        all.emplace_back();
    }
    const auto [place, is_unknown] = slots_by_id_.try_emplace(objects_.id_of(object), free_.back());
    Entity& entity = all[place->second];
    if (is_unknown) {
        free_.pop_back();
    } else {
        ++entity[Meta::life];
        entity[Meta::effect] = 0;
        entity.moved_at = 0;
        entity.is_new = entity.is_dirty = entity.has_cue = true;
        entity.history = {};
    }
    entity.id = place->first;
    entity.object = object;
    return slots_[object] = place->second;
}

void Entities::note_teleports() {
    for (const Object object : peer_.world.teleported()) {
        if (const std::uint32_t* slot = objects_.alive(object) ? slots_.find(object) : nullptr) {
            ++all[*slot][Meta::teleports];
            all[*slot].is_dirty = true;
        }
    }
}

std::span<const std::uint32_t> Entities::capture_effects(NetTick tick, NetTick interval) {
    update_sources();
    effects_.clear();
    for (Source& source : sources_) {
        const xcore::Type* type = source.layout.type;
        if (type != &xcore::type_of<Sound>() && type != &xcore::type_of<Emitter>()) {
            continue;
        }
        while (const auto change = source.tracker.next()) {
            if (objects_.alive(change->object)) {
                effects_.push_back(slot_of(change->object));
            }
        }
    }
    if (!effects_.empty()) {
        peer_.world.state().simulation->hierarchy.update_links();
    }
    for (const std::uint32_t slot : effects_) {
        for (std::uint32_t next = slot; next != Entity::none; next = all[next].parent) {
            all[next][Meta::effect] = tick;
            recapture(next, tick, interval);
        }
    }
    return effects_;
}

void Entities::find_deaths() {
    for (Entity& entity : all) {
        if (entity.object && !objects_.alive(entity.object)) {
            entity.object = {};
            entity.changed_at = tick_;
            if (entity[Meta::effect] != 0) {
                scratch_ = *entity.versions.current();
                scratch_.words[static_cast<std::size_t>(Meta::has_died)] = 1;
                entity.versions.update(scratch_);
            }
        }
    }
}

void Entities::find_changes(float tick_seconds, NetTick interval) {
    const float seconds = tick_seconds * static_cast<float>(interval);
    for (Source& source : sources_) {
        const xcore::Type* type = source.layout.type;
        while (const auto change = source.tracker.next()) {
            if (!objects_.alive(change->object)) {
                continue;
            }
            Entity& entity = all[slot_of(change->object)];
            const bool has_both = change->now && change->before;
            if (type == &xcore::type_of<Animation>()) {
                const bool is_stale = static_cast<float>(tick_ - entity.cued_at) * tick_seconds > 1;
                entity.has_cue |= !has_both || needs_cue(objects_, *change, seconds, is_stale);
                entity.is_dirty |= entity.has_cue;
                continue;
            }
            entity.is_dirty = true;
            if (type == &xcore::type_of<Transform>() && has_both) {
                entity.moved_at = tick_;
            }
        }
    }
    relevances_.update([this](Object object, const Relevance* /*now*/,
                              const Relevance* /*before*/) {
        if (const std::uint32_t* slot = objects_.alive(object) ? slots_.find(object) : nullptr) {
            all[*slot].is_dirty = true;
        }
    });
}

void Entities::capture(NetTick tick, NetTick interval, float tick_seconds, NetTick history) {
    World& world = peer_.world;
    world.update_solids();
    const NetTick last_tick = std::exchange(tick_, tick);
    update_sources();
    find_deaths();
    find_changes(tick_seconds, tick - last_tick);
    // A parent that has no entity yet gets one, which may be in an earlier slot.
    for (std::uint32_t slot = 0; slot < all.size(); ++slot) {
        Entity& entity = all[slot];
        const auto still = static_cast<float>(tick - entity.moved_at) * tick_seconds;
        if (entity.moved_at != 0 && still >= seconds_to_rest) {
            entity.moved_at = 0;
            entity.is_dirty = true;
        }
        for (std::uint32_t next = slot;
             next != Entity::none && all[next].object && all[next].is_dirty;
             next = all[next].parent) {
            recapture(next, tick, interval);
        }
        if (const xgame::Collider collider = world.collider_of(all[slot].object);
            world.solids.contains(collider)) {
            all[slot].history.add(
                {tick, world.solids.transform(collider), all[slot][Meta::teleports]}, last_tick,
                tick - history);
        }
    }
}

void Entities::recapture(std::uint32_t slot, NetTick tick, NetTick interval) {
    const Object object = all[slot].object;
    const auto* parent = objects_.find<const Parent>(object);
    const bool has_parent = parent != nullptr && objects_.alive(parent->object);
    const std::uint32_t parent_slot = has_parent ? slot_of(parent->object) : Entity::none;

    Entity& entity = all[slot];
    if (std::exchange(entity.parent, parent_slot) != parent_slot && entity.versions.current()) {
        ++entity[Meta::teleports];
    }
    entity[Meta::parent] = has_parent ? static_cast<Word>(all[parent_slot].id) : 0;
    const auto* relevance = objects_.find<const Relevance>(object);
    entity.relevance = relevance != nullptr ? *relevance : Relevance();
    if (entity.relevance.audience == Audience::nearby && !entity.relevance.radius &&
        (objects_.find<const Transform>(object) == nullptr ||
         objects_.find<const Terrain>(object) != nullptr ||
         objects_.find<const Environment>(object) != nullptr)) {
        entity.relevance.radius = FLT_MAX;
    }
    const auto* owner = objects_.find<const Owner>(object);
    entity.owner = owner != nullptr ? std::optional(owner->player) : std::nullopt;
    if (std::exchange(entity.is_new, false)) {
        entity[Meta::birth] = entity.id < restored_below_ ? 0 : tick;
    }
    if (entity.has_cue) {
        ++entity[Meta::cues];
        entity.cued_at = tick;
    }

    build(entity, false);
    if (entity.versions.update(scratch_) && entity.changed_at != tick) {
        entity.was_at_rest = std::exchange(entity.changed_at, tick) < tick - interval;
    }
    entity.is_dirty = entity.has_cue = false;
}

const Image& Entities::own_image(std::uint32_t slot) {
    build(all[slot], true);
    return scratch_;
}

void Entities::build(const Entity& entity, bool is_own) {
    scratch_.sections.clear();
    scratch_.words.assign(entity.meta.begin(), entity.meta.end());
    scratch_.end_section(0);
    const auto* character = is_own ? objects_.find<const Character>(entity.object) : nullptr;
    if (character != nullptr) {
        add_section(whole_character_, whole_character_type, character, true);
    }
    for (const Source& source : sources_) {
        const void* component = source.components.read(entity.object);
        const xcore::Type* type = source.layout.type;
        if (component == nullptr || (character != nullptr && type == whole_character_.type)) {
            continue;
        }
        const WordView cue = type == &xcore::type_of<Animation>() && !entity.has_cue
                                 ? entity.versions.current()->find(source.type)
                                 : WordView();
        if (!cue.empty()) {
            scratch_.words.insert(scratch_.words.end(), cue.begin(), cue.end());
            scratch_.end_section(source.type);
        } else {
            const bool rests = type == &xcore::type_of<Transform>() && entity.moved_at == 0;
            add_section(source.layout, source.type, component, is_own || rests);
        }
    }
}

void Entities::add_section(const Layout& layout, std::uint32_t type, const void* component,
                           bool is_exact) {
    const std::size_t before = scratch_.words.size();
    try {
        flatten(layout, component, objects_, scratch_.words, is_exact);
        if (scratch_.words.size() > max_image_words) {
            xcore::fail(xcore::ErrorCode::too_large, "its object has more than ", max_image_words,
                        " numbers to replicate");
        }
        scratch_.end_section(type);
    } catch (const xcore::Error& error) {
        scratch_.words.resize(before);
        peer_.warn_once(
            xcore::concat("a component '", layout.type->name, "' is not sent: ", error.what()));
    }
}

void Entities::free_dead() {
    for (std::uint32_t slot = 0; slot < all.size(); ++slot) {
        Entity& entity = all[slot];
        if (!std::exchange(entity.is_awaited, false) && entity.id != 0 && !entity.object) {
            slots_by_id_.erase(entity.id);
            entity = {};
            free_.push_back(slot);
        }
    }
}

const xcore::Aabb& Entities::bounds_of(Entity& entity) const {
    if (std::exchange(entity.bounded_at, tick_) != tick_) {
        World& world = peer_.world;
        const Solid* solid = world.state().simulation->solids.find(entity.object);
        if (solid != nullptr && !solid->field && world.solids.contains(solid->collider)) {
            entity.bounds = solid->shape.bounds(world.solids.transform(solid->collider));
        } else {
            const glm::vec3 place = world.world_transform(entity.object).position;
            entity.bounds = {place, place};
        }
    }
    return entity.bounds;
}

}  // namespace xworld::detail
