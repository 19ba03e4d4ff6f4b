#include "client/display.hpp"

#include "simulation/simulation.hpp"
#include "world_state.hpp"

namespace xworld::detail {
namespace {

constexpr int max_depth_at_once = 64;  // The objects that lie deeper come in the next ticks.
// An object stays for so many ticks after a sound or a burst, so that a slow frame sees it too.
constexpr std::uint64_t ticks_after_an_effect = 4;

}  // namespace

void Display::set_catalogue(Catalogue catalogue) {
    if (catalogue.entries.size() >= max_net_types) {
        xcore::fail(xcore::ErrorCode::too_large, "the server has too many types");
    }
    catalogue_ = std::move(catalogue);
    types_revision_ = 0;
}

// A type that differs from the server's, as while a script is reloaded at one end, gets no news
// until they are alike again. The samples have kept all of it.
void Display::match_types() {
    if (std::exchange(types_revision_, objects_.types_revision()) == objects_.types_revision()) {
        return;
    }
    std::vector<Layout> layouts = replicated_layouts(objects_);
    layouts.push_back(layout_of(xcore::type_of<Character>(), Purpose::whole));
    types_.assign(1, {});
    for (const Catalogue::Entry& entry : catalogue_.entries) {
        LocalType& type = types_.emplace_back();
        for (const Layout& layout : layouts) {
            if (layout.type->name == entry.name) {
                type.named = layout.type;
                type.layout = layout.hash == entry.hash ? layout : type.layout;
            }
        }
    }
    for (auto& [id, replica] : replicas_.all) {
        const Sample* shown = replica.sample_at(replica.shown);
        if (shown != nullptr && objects_.alive(replica.object) && id != predicted_) {
            apply(replica, *shown, true);
        }
    }
}

const Display::LocalType& Display::local_type(std::uint32_t type) const {
    return types_[type < types_.size() ? type : 0];
}

const Sample* Display::due_sample(const Replica& replica) const {
    const Sample* due = nullptr;
    for (const Sample& sample : replica.samples) {
        if (static_cast<double>(sample.tick) <= clock_ || sample.tick <= replica.shown ||
            replica.id == predicted_) {
            due = &sample;
        }
    }
    return due;
}

// Returns the last sample of a dead object if that has an effect which is new and was not shown.
const Sample* Display::missed_effect(const Replica& replica, const Sample& due) const {
    const Sample* last = &due;
    while (last->is_gone() && last != replica.samples.data()) {
        --last;
    }
    const Word effect = last->is_gone() ? 0 : last->image[Meta::effect];
    const bool is_new =
        effect > replica.effect && clock_ - static_cast<double>(effect) < new_ticks_;
    return is_new && last->tick > replica.shown ? last : nullptr;
}

// The server's objects that die with a parent here come back when they have one again.
void Display::kill_dying() {
    if (dying_.empty()) {
        return;
    }
    Hierarchy& hierarchy = peer_.world.state().simulation->hierarchy;
    hierarchy.update_links();
    for (const Object root : dying_) {
        hierarchy.collect(objects_.alive(root) ? root : Object(), family_);
        for (const Object member : family_) {
            if (Replica* replica = replicas_.find(objects_.id_of(member))) {
                replica->object = {};
                replicas_.activate(*replica);
            }
            objects_.kill(member);
        }
    }
    dying_.clear();
}

void Display::show(double clock, xgame::ObjectId predicted, double new_ticks) {
    clock_ = clock;
    predicted_ = predicted;
    new_ticks_ = new_ticks;
    ++round_;
    match_types();
    for (const Replica* replica : replicas_.active) {
        const Sample* shown = replica->object ? replica->sample_at(replica->shown) : nullptr;
        const Sample* due = shown != nullptr ? due_sample(*replica) : nullptr;
        if (due != nullptr && !due->is_gone() &&
            due->image[Meta::life] != shown->image[Meta::life]) {
            dying_.push_back(replica->object);
        }
    }
    kill_dying();
    arrivals_.clear();
    for (Replica* replica : replicas_.active) {
        advance(*replica, 0);
    }
    kill_dying();
    replicas_.retire();
    if (!arrivals_.empty()) {
        relink();
    }
    // A handler may make the assets that the colliders need.
    for (const auto& [object, arrived] : arrivals_) {
        objects_.send(object, arrived);
    }
    peer_.world.update_solids();
}

// News of two objects that swap their roles can come one at a time, and must not close a circle.
bool Display::has_parent(const Replica& replica, const Sample& sample, int depth) {
    const auto id = static_cast<xgame::ObjectId>(sample.image[Meta::parent]);
    Replica* parent = replicas_.find(id);
    if (parent != nullptr && parent->is_active && depth < max_depth_at_once) {
        advance(*parent, depth + 1);
    }
    if (parent == nullptr || !objects_.alive(parent->object)) {
        return id == 0;
    }
    const auto* link = objects_.find<const Parent>(replica.object);
    if (!replica.object || (link != nullptr && link->object == parent->object)) {
        return true;
    }
    Object above = parent->object;
    for (std::size_t left = objects_.count<Parent>(); above && above != replica.object && left > 0;
         --left) {
        link = objects_.find<const Parent>(above);
        above = link != nullptr ? link->object : Object();
    }
    return above != replica.object;
}

void Display::advance(Replica& replica, int depth) {
    const Sample* due = due_sample(replica);
    if (due == nullptr || std::exchange(replica.visited_in, round_) == round_) {
        return;
    }
    replica.object = objects_.alive(replica.object) ? replica.object : Object();
    if (const Sample* missed = due->is_dead() ? missed_effect(replica, *due) : nullptr) {
        due = missed;
    } else if (due->is_dead()) {
        if (replica.object && round_ < replica.kept_until) {
            return;
        }
        if (replica.object) {
            dying_.push_back(std::exchange(replica.object, {}));
        }
        replica.shown = due->tick;
        return;
    }
    if (replica.object && replica.id == predicted_) {
        return;
    }
    if (replica.shown != due->tick || !replica.object) {
        if (!has_parent(replica, *due, depth)) {
            return;
        }
        if (!replica.object) {
            make_object(replica, *due);
        }
        apply(replica, *due, false);
    }
    blend(replica, *due);
}

void Display::make_object(Replica& replica, const Sample& sample) {
    const auto birth = static_cast<double>(sample.image[Meta::birth]);
    const bool is_new = birth > 0.0 && clock_ - birth < new_ticks_;
    replica.object = objects_.spawn_with_id(replica.id);
    replica.shown = 0;
    arrivals_.emplace_back(replica.object, Arrived{is_new});
    if (!is_new) {
        objects_.add(replica.object, Resumed{});
    }
}

bool Display::rewind(Replica& replica) {
    match_types();
    const Sample& newest = replica.samples.back();
    const Sample* shown = replica.sample_at(replica.shown);
    if (!objects_.alive(replica.object) || newest.is_dead() || shown == nullptr ||
        shown->image[Meta::life] != newest.image[Meta::life] ||
        !has_parent(replica, newest, max_depth_at_once)) {
        return false;
    }
    apply(replica, newest, true);
    return true;
}

void Display::remove_missing(const Replica& replica, const Image& before, const Image& now) {
    for (const Section& old : before.sections) {
        const xcore::Type* type = local_type(old.type).named;
        const auto is_same = [&](const Section& section) {
            return local_type(section.type).named == type;
        };
        if (type != nullptr && now.find(old.type).empty() &&
            std::ranges::none_of(now.sections, is_same)) {
            objects_.remove(replica.object, *type);
        }
    }
}

// Without `rewrites`, only the components that differ from the shown sample are written.
void Display::apply(Replica& replica, const Sample& sample, bool rewrites) {
    const Image& image = sample.image;
    const Sample* shown = replica.sample_at(std::exchange(replica.shown, sample.tick));
    const Image* before = shown != nullptr && !shown->is_gone() ? &shown->image : nullptr;
    if (before != nullptr) {
        remove_missing(replica, *before, image);
        if (before->sections.size() < image.sections.size()) {
            objects_.remove<Resumed>(replica.object);  // What it gets from now on is new.
        }
        if ((*before)[Meta::teleports] != image[Meta::teleports]) {
            peer_.world.state().teleported.push_back(replica.object);
            peer_.world.state().simulation->solids.mark_teleported(replica.object);
        }
    }
    if (std::exchange(replica.effect, image[Meta::effect]) != image[Meta::effect]) {
        replica.kept_until = round_ + ticks_after_an_effect;
    }
    const bool was_blended = std::exchange(replica.is_blended, false);
    replica.links.clear();
    for (const Section& section : std::span(image.sections).subspan(1)) {
        const LocalType& type = local_type(section.type);
        if (!type.layout) {
            warn_of_type(section.type);
            continue;
        }
        const Layout& layout = *type.layout;
        const WordView words = image.words_of(section);
        const bool differs =
            before == nullptr || !std::ranges::equal(words, before->find(section.type));
        const bool is_cued = layout.type == &xcore::type_of<Animation>();
        // A name that has been written to is compared in every tick, which allocates.
        const bool is_rewritten = rewrites && layout.type != &xcore::type_of<Name>();
        const bool is_due = is_cued ? differs || (*before)[Meta::cues] != image[Meta::cues]
                                    : differs || is_rewritten || layout.has_references ||
                                          (was_blended && layout.is_interpolated);
        if (is_due) {
            write(replica.object, layout, {.words = words, .links = &replica.links});
        }
    }
}

// A tag that only the server knows is no fault.
void Display::warn_of_type(std::uint32_t type) {
    if (type < types_.size() && !std::exchange(types_[type].was_warned_of, true) &&
        catalogue_.entries[type - 1].hash != layout_of(xcore::Type(), Purpose::component).hash) {
        peer_.warn_once("the component '" + catalogue_.entries[type - 1].name +
                        "' gets no news until it is defined as it is on the server");
    }
}

void Display::blend(Replica& replica, const Sample& sample) {
    if (&sample == &replica.samples.back()) {
        return;
    }
    const Sample& next = *std::next(&sample);
    const double starts = std::max(static_cast<double>(sample.tick), next.starts);
    if (next.is_gone() || clock_ <= starts || next.image[Meta::life] != sample.image[Meta::life] ||
        next.image[Meta::teleports] != sample.image[Meta::teleports]) {
        return;
    }
    const auto share =
        static_cast<float>((clock_ - starts) / (static_cast<double>(next.tick) - starts));
    for (const Section& section : sample.image.sections) {
        const std::optional<Layout>& layout = local_type(section.type).layout;
        if (!layout || !layout->is_interpolated) {
            continue;
        }
        const WordView words = sample.image.words_of(section);
        const WordView towards = next.image.find(section.type);
        if (!std::ranges::equal(words, towards)) {
            write(replica.object, *layout, {words, towards, share});
            replica.is_blended = true;
        }
    }
}

// A new component is moved in, so that change trackers need not watch it.
void Display::write(Object object, const Layout& layout, const Reading& reading) {
    try {
        if (objects_.read(object, *layout.type)) {
            unflatten(layout, objects_.edit(object, *layout.type).data, objects_, reading);
        } else {
            xcore::Any component(*layout.type);
            unflatten(layout, component.ref().data, objects_, reading);
            objects_.move_in(object, component.ref());
        }
    } catch (const xcore::Error& error) {
        objects_.remove(object, *layout.type);
        peer_.warn_once(xcore::concat("a component '", layout.type->name,
                                      "' from the server is left out: ", error.what()));
    }
}

// The predicted object gets its references with the next snapshot.
void Display::relink() {
    const auto is_stale = [this](const Link& link) {
        return !objects_.alive(link.object) && objects_.with_id(link.id);
    };
    for (auto& [id, replica] : replicas_.all) {
        if (id != predicted_ && std::ranges::any_of(replica.links, is_stale)) {
            const Sample* shown = replica.sample_at(replica.shown);
            if (shown != nullptr && objects_.alive(replica.object)) {
                apply(replica, *shown, false);
                blend(replica, *shown);
            }
        }
    }
}

}  // namespace xworld::detail
