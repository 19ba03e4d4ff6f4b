#include "ownership.hpp"

#include <xworld/bad_objects.hpp>
#include <xworld/components/identity.hpp>

#include "runtime.hpp"

#include <algorithm>

namespace xscript::detail {
namespace {

struct Addition {
    std::string mod{};
    std::string component{};

    friend bool operator==(const Addition&, const Addition&) = default;
};

// It is a component so that saves keep it. Only objects that mods have made or added to have one.
struct ModOrigin {
    std::string maker{};
    std::vector<Addition> added{};
};

void describe(xcore::FieldTable<Addition>& table) {
    table.field("mod", &Addition::mod).field("component", &Addition::component);
}

void describe(xcore::FieldTable<ModOrigin>& table) {
    table.name("mod_origin")
        .internal()
        .field("maker", &ModOrigin::maker)
        .field("added", &ModOrigin::added);
}

std::string title_of(const xgame::Objects& objects, Object object) {
    const auto* name = objects.find<xworld::Name>(object);
    return xcore::concat("object ", objects.id_of(object),
                         name != nullptr ? " '" + name->text + "'" : "");
}

}  // namespace

Ownership::Ownership(Runtime& runtime) : runtime_(runtime), objects_(runtime.world.objects) {
    objects_.add_types<ModOrigin>();
    catching_ = objects_.catch_errors(
        [this](Object self, const std::exception& error) { return contain(self, error); });
    forgiving_ = xworld::forgive_bad_objects(
        runtime.world, [this](const std::exception& error) { return contain({}, error); });
}

// One that has only internal components, as the quests' log does, is the engine's own.
void Ownership::note_made(const Script& mod, Object object) {
    const std::vector<xcore::ConstAnyRef> components = objects_.components_of(object);
    const auto is_internal = [](xcore::ConstAnyRef one) { return one.type->is_internal; };
    if (objects_.find<const ModOrigin>(object) == nullptr &&
        (components.empty() || !std::ranges::all_of(components, is_internal))) {
        objects_.add(object, ModOrigin{mod.name});
    }
}

void Ownership::note_adding(const Script& mod, Object object, const xcore::Type& type) {
    auto* origin = objects_.find<ModOrigin>(object);
    if (origin == nullptr) {
        origin = &objects_.add(object, ModOrigin{std::string(maker_of(object))});
    }
    if (origin->maker != mod.name) {
        std::erase_if(origin->added,
                      [&](const Addition& old) { return old.component == type.name; });
        origin->added.push_back({mod.name, type.name});
    }
}

void Ownership::note_change(Script& mod, Object object) {
    changes_.resize(std::max(changes_.size(), std::size_t{object.index} + 1));
    changes_[object.index] = {object, &mod};
}

void Ownership::each_holding(const Script& mod,
                             const std::function<void(Object, const xcore::Type*)>& visit) const {
    objects_.each<const ModOrigin>([&](Object object, const ModOrigin& origin) {
        const bool is_maker = origin.maker == mod.name;
        if (is_maker) {
            visit(object, nullptr);
        }
        for (const xcore::ConstAnyRef component : objects_.components_of(object)) {
            const auto adder =
                std::ranges::find(origin.added, component.type->name, &Addition::component);
            if (adder != origin.added.end() ? adder->mod == mod.name
                                            : is_maker && component.data != &origin) {
                visit(object, component.type);
            }
        }
    });
}

std::string_view Ownership::maker_of(Object object) const {
    if (const auto* origin = objects_.find<const ModOrigin>(object)) {
        return origin->maker;
    }
    for (const auto& script : runtime_.all()) {
        if (script->is_mod && script->making_from != 0 &&
            objects_.id_of(object) >= script->making_from) {
            return script->name;
        }
    }
    const std::string& game = runtime_.game().name;
    for (const xcore::ConstAnyRef component : objects_.components_of(object)) {
        const auto owner = runtime_.component_owners.find(component.type->name);
        if (owner != runtime_.component_owners.end() && owner->second != game) {
            return owner->second;
        }
    }
    return game;
}

bool Ownership::controls(const Script& script, Object object) const {
    return !script.is_mod || maker_of(object) == script.name || (may_remove && may_remove(object));
}

void Ownership::check_whole(const Script& script, Object object, std::string_view deed) const {
    if (!controls(script, object)) {
        xcore::reject("a mod may ", deed, " only its own objects, and ", title_of(objects_, object),
                      " belongs to '", maker_of(object), "'");
    }
}

void Ownership::check_removal(const Script& script, Object object, const xcore::Type& type) const {
    if (controls(script, object) || !objects_.read(object, type)) {
        return;
    }
    const auto owner = runtime_.component_owners.find(type.name);
    const auto* origin = objects_.find<const ModOrigin>(object);
    if ((owner == runtime_.component_owners.end() || owner->second != script.name) &&
        (origin == nullptr ||
         std::ranges::count(origin->added, Addition{script.name, type.name}) == 0)) {
        xcore::reject("a mod may remove only components that it has declared or added, and the '",
                      type.name, "' of ", title_of(objects_, object), " belongs to '",
                      maker_of(object), "'");
    }
}

// Returns the mod that has last changed the object, or else the one that has made it, or null.
Script* Ownership::suspect_for(Object object) const {
    if (object && object.index < changes_.size() && changes_[object.index].object == object) {
        return changes_[object.index].mod;
    }
    Script* maker = runtime_.find(maker_of(object));
    return maker != nullptr && maker->is_mod ? maker : nullptr;
}

// A script that is running gets the error as one of Lua's, and so does not come this far.
bool Ownership::contain(Object self, const std::exception& error) {
    if (runtime_.current != nullptr || runtime_.all().size() == 1) {
        return false;
    }
    const auto* missing = dynamic_cast<const xgame::MissingComponent*>(&error);
    for (const Object object : {missing != nullptr ? missing->object : Object(), self}) {
        if (Script* mod = suspect_for(object)) {
            const bool is_its_own = maker_of(object) == mod->name;
            const std::string message = xcore::concat(
                "the game's code failed on ", title_of(objects_, object), ", which this mod ",
                is_its_own ? "made: " : "changed last: ", error.what());
            if (is_its_own) {
                runtime_.world.kill(object);  // Or else it would cut that handler short for good.
            }
            const Fault fault{.script = mod->name, .message = message};
            mod->is_running() ? mod->fail(fault) : runtime_.report(*mod, fault);
            return true;
        }
    }
    // A mod's file can leave out a component, and no call of the mod shows that.
    if (missing != nullptr) {
        Script& game = runtime_.game();
        game.fail({.script = game.name,
                   .message = xcore::concat("the game's code failed, perhaps because of a mod: ",
                                            error.what())});
    }
    return missing != nullptr;
}

}  // namespace xscript::detail
