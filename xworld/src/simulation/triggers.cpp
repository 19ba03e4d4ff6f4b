#include "simulation/triggers.hpp"

#include <xcore/log.hpp>
#include <xcore/profile.hpp>

#include "bad_objects.hpp"
#include "simulation/names.hpp"

#include <algorithm>
#include <utility>

namespace xworld::detail {

void Triggers::update(std::vector<Object>& changed) {
    tracker_.update([&](Object object, const Trigger* now, const Trigger* before) {
        if (now == nullptr || before == nullptr || now->shape != before->shape ||
            now->size != before->size || now->offset != before->offset ||
            now->layers != before->layers) {
            changed.push_back(object);
        }
        if (now != nullptr) {
            ids_[object] = world_.objects.id_of(object);
        } else if (const xgame::ObjectId* id = ids_.find(object)) {
            for (const Object visitor : before->inside) {
                const Visit visit{*id, world_.objects.id_of(visitor)};
                if (!std::ranges::binary_search(called_off_, visit)) {
                    ended.push_back({visit.trigger, visit.visitor});
                }
            }
        }
        if (now != nullptr && !now->inside.empty()) {
            occupied_.push_back(object);
        }
    });
}

void Triggers::rebuild(Object object) {
    const auto* trigger = world_.objects.find<const Trigger>(object);
    Volume* volume = trigger != nullptr ? &volumes_[object] : volumes_.find(object);
    if (volume == nullptr) {
        return;
    }
    if (volume->collider) {
        space_.remove(volume->collider);
    }
    *volume = {};
    if (trigger == nullptr) {
        return;
    }
    try {
        const Collider outer{trigger->shape, trigger->size, trigger->offset};
        if (const auto geometry =
                make_geometry(world_.objects, object, outer, true, outlines_, volume->outline)) {
            volume->local = geometry->local;
            volume->collider =
                space_.add(geometry->shape, {combine(world_.world_transform(object), volume->local),
                                             trigger->layers, world_.objects.id_of(object)});
        }
    } catch (const xcore::Error& error) {
        xcore::log(xcore::LogLevel::warning, xcore::concat(title_of(world_.objects, object),
                                                           " has no trigger: ", error.what()));
    }
}

void Triggers::place(Object object) {
    const Volume* volume = volumes_.find(object);
    if (volume == nullptr) {
        return;
    }
    try {
        if (volume->collider) {
            space_.set_transform(volume->collider,
                                 combine(world_.world_transform(object), volume->local));
            return;
        }
    } catch (const xcore::Error&) {  // NOLINT(bugprone-empty-catch): rebuilding says why.
    }
    rebuild(object);
}

void Triggers::find_outdated(std::vector<Object>& found) const {
    volumes_.each([&](Object object, const Volume& volume) {
        if (volume.outline && volume.outline->is_outdated()) {
            found.push_back(object);
        }
    });
}

// Everything goes by ids, so that the messages come in the same order after a load. They are sent
// only when all is up to date, since a handler may change anything.
void Triggers::tick(std::vector<Object>& visitors) {
    const xcore::ProfileScope scope("Triggers");
    xgame::Objects& objects = world_.objects;
    const auto put_in_order = [&objects](std::vector<Object>& list) {
        std::erase_if(list, [&](Object object) { return !objects.alive(object); });
        std::ranges::sort(list, {}, [&](Object object) { return objects.id_of(object); });
        list.erase(std::ranges::unique(list).begin(), list.end());
    };
    std::erase_if(occupied_, [&](Object object) {
        const auto* trigger = objects.find<const Trigger>(object);
        return trigger == nullptr || trigger->inside.empty();
    });
    put_in_order(occupied_);

    visits_.clear();
    called_off_.clear();
    if (space_.size() > 0) {
        for (const Object trigger : occupied_) {
            const std::vector<Object>& inside = objects.get<const Trigger>(trigger).inside;
            visitors.insert(visitors.end(), inside.begin(), inside.end());
        }
        put_in_order(visitors);
        for (const Object visitor : visitors) {
            try {
                find_visits(visitor);
            } catch (const xcore::Error& error) {
                complain_of(world_, visitor, error.code(),
                            xcore::concat(title_of(objects, visitor), ": ", error.what()));
            }
        }
        std::ranges::sort(visits_);
    }
    visitors.clear();
    note_leaving();
    note_entering();

    for (const Left& message : left_) {
        objects.send(message.trigger, message);
        objects.send(message.visitor, message);
    }
    send_entered();
}

// An earlier handler may have killed either side, as when two heroes reach one coin. That visit
// then never begins, so nobody hears of its end either.
void Triggers::send_entered() {
    xgame::Objects& objects = world_.objects;
    for (const auto& [visit, message] : entered_) {
        auto* trigger = objects.find<Trigger>(message.trigger);
        if (trigger != nullptr && objects.alive(message.visitor)) {
            objects.send(message.trigger, message);
            objects.send(message.visitor, message);
            continue;
        }
        called_off_.push_back(visit);
        if (trigger != nullptr) {
            std::erase(trigger->inside, message.visitor);
        }
    }
    std::erase_if(ended, [this](const EndedVisit& visit) {
        return std::ranges::binary_search(called_off_, Visit{visit.trigger, visit.visitor});
    });
}

void Triggers::find_visits(Object visitor) {
    const xgame::Objects& objects = world_.objects;
    const Solid* solid = solids_.find(visitor);
    found_.clear();
    if (const auto* character = objects.find<Character>(visitor)) {
        const glm::vec3 feet = world_.world_transform(visitor).position;
        space_.find_overlaps(xgame::Shape::capsule(character->radius, character->height),
                             {feet + glm::vec3(0.0F, character->height / 2, 0.0F)}, found_,
                             {character->layers});
    } else if (solid != nullptr && !solid->field && world_.solids.contains(solid->collider)) {
        space_.find_overlaps(solid->shape, world_.solids.transform(solid->collider), found_,
                             {world_.solids.layers(solid->collider)});
    }
    for (const xgame::Collider volume : found_) {
        const Object trigger = objects.with_id(space_.user(volume));
        if (trigger != visitor && !hierarchy_.is_below(trigger, visitor)) {
            visits_.push_back({space_.user(volume), objects.id_of(visitor)});
        }
    }
}

void Triggers::note_leaving() {
    xgame::Objects& objects = world_.objects;
    left_.clear();
    stays_.clear();
    std::ranges::sort(ended);
    for (const EndedVisit& visit : ended) {
        left_.push_back({objects.with_id(visit.trigger), objects.with_id(visit.visitor)});
    }
    ended.clear();
    for (const Object trigger : occupied_) {
        const std::size_t count =
            std::erase_if(objects.get<Trigger>(trigger).inside, [&](Object one) {
                const Visit visit{objects.id_of(trigger), objects.id_of(one)};
                const bool stays = std::ranges::binary_search(visits_, visit);
                if (stays) {
                    stays_.push_back(visit);
                } else {
                    left_.push_back({trigger, one});
                }
                return !stays;
            });
        if (count > 0) {
            tracker_.accept(trigger);
        }
    }
    std::ranges::sort(stays_);
}

void Triggers::note_entering() {
    xgame::Objects& objects = world_.objects;
    entered_.clear();
    for (const Visit& visit : visits_) {
        if (!std::ranges::binary_search(stays_, visit)) {
            const Entered message{objects.with_id(visit.trigger), objects.with_id(visit.visitor)};
            objects.get<Trigger>(message.trigger).inside.push_back(message.visitor);
            entered_.emplace_back(visit, message);
        }
    }
    // The tracker's copy says who must be told if a handler kills the trigger.
    Object last;
    for (const auto& [visit, message] : entered_) {
        if (std::exchange(last, message.trigger) != message.trigger) {
            tracker_.accept(message.trigger);
            occupied_.push_back(message.trigger);
        }
    }
}

}  // namespace xworld::detail
