// A template is plain data, so any script may spawn it or build on it. Spawning makes the prefab's
// objects, lays each base and then the template over them, and only then sends `Spawned`. What is
// drawn goes through Lua's own reader, so it has the forms and limits of the spawning script.

#include <xcore/fields/fields.hpp>
#include <xworld/collider_geometry.hpp>
#include <xworld/components/identity.hpp>
#include <xworld/levels.hpp>

#include <xcore/log.hpp>

#include "bindings/places.hpp"
#include "bindings/references.hpp"
#include "flow/flow.hpp"
#include "flow/variations.hpp"
#include "loader.hpp"

#include <set>

namespace xscript::detail {

struct DeclaredTemplate {
    Value prefab{};
    Value base{};
    Value overrides{};
    Value components{};
    std::size_t bytes = 0;
    std::shared_ptr<const void> charge{};
};

namespace {

constexpr std::size_t max_template_depth = 16;

class Templates final : public Catalog<DeclaredTemplate> {
public:
    Templates() : Catalog("template") {}
    void open(Script& /*script*/, lua_State* lua) override { attach(lua, *this); }

    // Names are checked in the first tick, since a template may stand above what it uses.
    void tick(Script& script, lua_State* lua, float /*seconds*/) override {
        const auto names = unchecked_.extract(script.name);
        if (names.empty()) {
            return;
        }
        for (const std::string& name : names.mapped()) {
            const int top = lua_gettop(lua);
            try {
                if (const Entry* entry = find(name)) {
                    check_names(script, lua, *entry->thing);
                }
            } catch (const xcore::Error& error) {
                xcore::log(xcore::LogLevel::warning,
                           xcore::concat(script.is_mod ? "the mod '" + script.name + "': " : "",
                                         "the template '", name, "': ", error.what()));
            }
            lua_settop(lua, top);
        }
    }

    void check_later(const Script& script, const std::string& name) {
        unchecked_[script.name].insert(name);
    }

private:
    void check_names(Script& script, lua_State* lua, const DeclaredTemplate& made) const {
        if (made.base.is_text() && !made.base.as_text().empty()) {
            static_cast<void>(at(made.base.as_text()));
        }
        script.components->refresh(lua);
        for (const Value::Member& given : made.components.as_map()) {
            push_text(lua, given.name);
            const xcore::Type& type = script.components->get(lua, -1).type();
            lua_pop(lua, 1);
            if (!given.value.is_map() || type.fields.empty()) {
                continue;
            }
            for (const Value::Member& field : given.value.as_map()) {
                if (!field.name.starts_with('$')) {  // That is a variation.
                    push_text(lua, field.name);
                    xcore::with_context("component '" + given.name + "'",
                                        [&] { static_cast<void>(field_called(lua, -1, type)); });
                    lua_pop(lua, 1);
                }
            }
        }
    }

    std::map<std::string, std::set<std::string>> unchecked_;  // By the name of the script.
};

// One spawning of a template.
class Spawning {
public:
    Spawning(lua_State* lua, std::string name) : lua_(lua), script_(Script::of(lua)) {
        while (!name.empty()) {
            if (layers_.size() == max_template_depth) {
                xcore::reject("its bases lie more than ", max_template_depth,
                              " deep, or go round in a circle");
            }
            const DeclaredTemplate& layer =
                *layers_.emplace_front(attached<Templates>(lua).at(name).thing);
            spend(lua, layer.bytes);
            prefab_ = prefab_.empty() ? draw_text(layer.prefab) : prefab_;
            name = draw_text(layer.base);
        }
    }

    [[nodiscard]] Object spawn(const xcore::Transform& place, Object parent) {
        const auto prepare = [&](Object root) {
            for (const auto& layer : layers_) {
                lay_over(root, *layer);
            }
            const auto* own = script_.objects.find<const xcore::Transform>(root);
            xcore::Transform placed = own != nullptr ? xworld::combine(place, *own) : place;
            script_.objects.move_in(root, placed);
        };
        if (!prefab_.empty()) {
            return xworld::spawn_prepared(world(), prefab_, {.parent = parent}, prepare);
        }
        const Object root = script_.objects.spawn(xcore::Transform());
        try {
            if (parent) {
                script_.objects.add(root, xworld::Parent{parent});
            }
            prepare(root);
        } catch (...) {
            script_.objects.kill(root);
            throw;
        }
        script_.objects.send(root, xworld::Spawned{root});
        return root;
    }

private:
    [[nodiscard]] xworld::World& world() const { return script_.runtime.world; }
    [[nodiscard]] std::string draw_text(const Value& recipe) const {
        const Value drawn = draw(recipe, nullptr, world().random);
        return drawn.is_null() ? std::string() : drawn.as_text();
    }

    void lay_over(Object root, const DeclaredTemplate& layer) {
        lay_components(root, layer.components);
        for (const auto& [path, components] : layer.overrides.as_map()) {
            spend(lua_, 200 + 2 * script_.objects.size());
            const Object part = xworld::find_part(world(), root, path);
            if (!part) {
                xcore::reject("its prefab has no object '", path, "' to override");
            }
            xcore::with_context("object '" + path + "'", [&] { lay_components(part, components); });
        }
    }

    void lay_components(Object object, const Value& components) {
        for (const auto& [name, recipe] : components.as_map()) {
            push_text(lua_, name);
            const Component& component = script_.components->get(lua_, -1);
            lua_pop(lua_, 1);
            xcore::with_context("component '" + name + "'",
                                [&] { lay_component(object, component, recipe); });
        }
    }

    // As in a prefab, true gives the defaults, false removes it, and a text sets the first field.
    void lay_component(Object object, const Component& component, const Value& recipe) {
        static const xcore::FieldOptions options;
        xgame::Objects& objects = script_.objects;
        const xcore::Type& type = component.type();
        spend(lua_, 500 + 4 * type.size);
        xcore::Any draft(type);
        if (const xcore::ConstAnyRef own = objects.read(object, type)) {
            copy_fields(draft.ref(), own);
        }
        const Value inherited = to_value(draft.ref(), {.references = &objects.references()});
        Value drawn = draw(recipe, &inherited, world().random);
        if (drawn.is_text() && !type.fields.empty()) {
            drawn = Value::Map{{type.fields[0].name, drawn}};
        }
        if (drawn == Value(false)) {
            objects.remove(object, type);
        } else if (!drawn.is_null()) {
            if (!drawn.is_bool()) {
                push_value(lua_, drawn);
                read_into(lua_, -1, draft.ref(), {&options, true, component.is_built_in});
                lua_pop(lua_, 1);
            }
            if (const xcore::AnyRef own = objects.edit(object, type)) {
                replace_fields(own, draft.ref());
            } else {
                objects.move_in(object, draft.ref());
            }
        }
    }

    lua_State* lua_;
    Script& script_;
    std::deque<std::shared_ptr<const DeclaredTemplate>> layers_;  // The first base comes first.
    std::string prefab_;
};

int declare_template(lua_State* lua) {
    Script& script = Script::of(lua);
    lua_settop(lua, 2);
    const auto name = read_as<std::string>(lua, 1);
    DeclaredTemplate made;
    xcore::with_context("the template '" + name.substr(0, 128) + "'", [&] {
        made.bytes = read_recipe(lua, 2, made.components);
        static_cast<void>(made.components.as_map());
        made.prefab = made.components.take("prefab").value_or(Value());
        made.base = made.components.take("base").value_or(Value());
        made.overrides = made.components.take("overrides").value_or(Value::Map());
        static_cast<void>(made.overrides.as_map());
    });
    made.charge = script.runtime.scripts.charge(entry_bytes + 2 * made.bytes);
    attached<Templates>(lua).declare(&script, name, std::move(made));
    if (script.is_loading()) {
        attached<Templates>(lua).check_later(script, name);
    }
    return 0;
}

constexpr std::array<Native, 1> template_natives{{
    {"template", guarded<declare_template>, "name: string, recipe: table<string, any>", "",
     "Declares a kind of object: a `prefab` or a `base`, and components whose values may `vary`."},
}};

}  // namespace

void add_templates(Runtime& runtime) {
    runtime.add(std::make_shared<Templates>());
    runtime.add(template_natives);
    add_variations(runtime);
    const auto spawn = [&runtime](const std::string& name, std::optional<glm::vec3> position,
                                  std::optional<glm::quat> rotation, std::optional<Object> parent) {
        Script& script = *runtime.current;
        lua_State* lua = script.vm.state();
        const xcore::Transform place{position.value_or(glm::vec3(0.0F)),
                                     rotation.value_or(xcore::no_rotation)};
        static_cast<void>(attached<Templates>(lua).at(name));
        check_parent(lua, {}, parent.value_or(Object()));
        return script.loader->make_once("template " + name, [&] {
            return xcore::with_context("the template '" + name + "'", [&] {
                script.components->refresh(lua);
                return Spawning(lua, name).spawn(place, parent.value_or(Object()));
            });
        });
    };
    runtime.scripts.expose("world.spawn_template", spawn,
                           {.parameters = "name, position, rotation, parent",
                            .summary = "Draws a template's variations, and makes its objects.",
                            .steps = 2000});
}

}  // namespace xscript::detail
