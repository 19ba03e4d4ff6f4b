// Ids only ever rise, so a list in the order of spawning is sorted, and needs no hash table.

#include <xgame/objects.hpp>

#include <xcore/error.hpp>

#include <algorithm>

namespace xgame {

ObjectId Objects::id_of(Object object) const {
    return alive(object) ? id_by_index_[object.index] : 0;
}

Object Objects::with_id(ObjectId id) const {
    const auto found = std::ranges::lower_bound(identities_, id, {}, &Identity::id);
    return found != identities_.end() && found->id == id && alive(found->object) ? found->object
                                                                                 : Object{};
}

Object Objects::spawn_with_id(ObjectId id) {
    const bool is_newest = identities_.empty() || identities_.back().id < id;
    if (id == 0 || id == UINT64_MAX || (!is_newest && with_id(id))) {
        xcore::reject("a new game object cannot have the id ", id);
    }
    const Object object = handles_.acquire();
    if (object.index == id_by_index_.size()) {
        id_by_index_.emplace_back();
        identities_.reserve(2 * id_by_index_.capacity());
    }
    id_by_index_[object.index] = id;
    next_id_ = std::max(next_id_, id + 1);

    // Ahead of any dead object that had the same id.
    identities_.insert(is_newest ? identities_.end()
                                 : std::ranges::lower_bound(identities_, id, {}, &Identity::id),
                       {id, object});
    return object;
}

void Objects::set_next_id(ObjectId id) {
    const std::vector<Object> living = all();
    if (id == 0 || (!living.empty() && id <= id_of(living.back()))) {
        xcore::reject("the next id, ", id, ", must be above those of all living objects");
    }
    next_id_ = id;
}

std::vector<Object> Objects::all() const {
    std::vector<Object> living;
    living.reserve(size());
    for (const Identity& identity : identities_) {
        if (alive(identity.object)) {
            living.push_back(identity.object);
        }
    }
    return living;
}

void Objects::forget_dead_ids() {
    if (identities_.size() > size() + size() / 2) {
        std::erase_if(identities_, [this](const Identity& entry) { return !alive(entry.object); });
    }
}

}  // namespace xgame
