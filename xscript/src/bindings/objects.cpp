// Objects as Lua sees them: their components by name, and their methods.

#include <xworld/components/animation.hpp>
#include <xworld/components/identity.hpp>
#include <xworld/levels.hpp>

#include "bindings/messages.hpp"
#include "bindings/parts.hpp"
#include "bindings/references.hpp"
#include "runtime.hpp"

namespace xscript::detail {
namespace {

Object own_object(lua_State* lua) {
    return *static_cast<const Object*>(lua_touserdata(lua, 1));
}

void check_alive(lua_State* lua, Object object) {
    if (!Script::of(lua).objects.alive(object)) {
        xcore::fail(xcore::ErrorCode::invalid_handle,
                    "the object is dead; ask `object.alive` before using one that may be");
    }
}

// Returns the component that the second argument names, or null if it has pushed something else.
Component* component_or_member(lua_State* lua) {
    Script& script = Script::of(lua);
    const std::string_view name = to_text(lua, 2);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, script.object_methods);
    lua_pushvalue(lua, 2);
    if (lua_rawget(lua, -2) != LUA_TNIL) {
        return nullptr;
    }
    if (name == "alive") {
        lua_pushboolean(lua, script.objects.alive(own_object(lua)) ? 1 : 0);
        return nullptr;
    }
    if (name == "id") {
        check_alive(lua, own_object(lua));
        push_value(lua, script.objects.id_of(own_object(lua)));
        return nullptr;
    }
    if (Component* component = script.components->find(lua, name)) {
        script.components->remember(lua, *component);
        return component;
    }
    std::vector<std::string_view> names = script.components->names();
    names.insert(names.end(), {"alive", "id"});
    for (; lua_next(lua, -2) != 0; lua_pop(lua, 1)) {
        names.push_back(to_text(lua, -2));
    }
    spend(lua, 500 * names.size());
    refuse_name(name, "component or method", names);
}

int index_object(lua_State* lua) {
    Components& components = *Script::of(lua).components;
    Component* component = components.recall(lua_topointer(lua, 2));
    if (component == nullptr) [[unlikely]] {
        component = component_or_member(lua);
        if (component == nullptr) {
            return 1;
        }
    }
    if (!components.is_fresh()) [[unlikely]] {
        components.refresh(lua);
    }
    const Object object = own_object(lua);
    if (component->store.attachment(object) == 0) {
        check_alive(lua, object);
        return 0;
    }
    component->slots.empty() ? push_component(lua, *component, object)
                             : push_instance(lua, *component, object);
    return 1;
}

// Returns the component that the second argument names, for a living object.
Component& named_component(lua_State* lua) {
    static_cast<void>(check_object(lua, 1));
    Script::of(lua).components->refresh(lua);
    return Script::of(lua).components->get(lua, 2);
}

int remove_component(lua_State* lua) {
    const Component& component = named_component(lua);
    Script& script = Script::of(lua);
    const Object object = to_object(lua, 1);
    spend(lua, 50);
    script.runtime.ownership.check_removal(script, object, component.type());
    script.objects.remove(object, component.type());
    return 0;
}

int assign_object(lua_State* lua) {
    if (lua_isnil(lua, 3)) {
        return remove_component(lua);
    }
    set_component(lua, named_component(lua), own_object(lua), 3);
    return 0;
}

int add_component(lua_State* lua) {
    lua_settop(lua, 3);
    Component& component = named_component(lua);
    set_component(lua, component, to_object(lua, 1), 3);
    push_component(lua, component, to_object(lua, 1));
    return 1;
}

int has_component(lua_State* lua) {
    const Object object = to_object(lua, 1);
    if (!object) {
        static_cast<void>(check_object(lua, 1));
    }
    Components& components = *Script::of(lua).components;
    components.refresh(lua);
    lua_pushboolean(lua, components.get(lua, 2).store.read(object) != nullptr ? 1 : 0);
    return 1;
}

int send_to_object(lua_State* lua) {
    send_message(lua, check_object(lua, 1), 2);
    return 0;
}

int object_text(lua_State* lua) {
    const xgame::Objects& objects = Script::of(lua).objects;
    const Object object = own_object(lua);
    const auto* name = objects.find<xworld::Name>(object);
    push_text(lua, !objects.alive(object)
                       ? "dead object"
                       : xcore::concat("object ", objects.id_of(object),
                                       name != nullptr ? " '" + name->text + "'" : ""));
    return 1;
}

constexpr auto object_natives = std::to_array<Native>({
    {"Object:add", guarded<add_component>, "component: string, fields?: any", "any",
     "Gives it a component with these fields and the defaults of the rest, and returns that."},
    {"Object:remove", guarded<remove_component>, "component: string", "",
     "Takes a component away, if it has one."},
    {"Object:has", guarded<has_component>, "component: string", "boolean",
     "Returns whether it has the component. A dead object has none."},
    {"Object:send", guarded<send_to_object>, "message: string, fields?: table", "",
     "Delivers a message to it at once."},
});

constexpr std::string_view object_class = R"(
---A thing in the game. `object.health` is its component of that name, or nil.
---@class Object
---@field alive boolean Whether it still exists. All else of a dead object is an error.
---@field id integer A number that no other object ever has, and that saves keep.
)";

class ObjectTables final : public Feature {
public:
    void open(Script& script, lua_State* lua) override {
        constexpr std::array<luaL_Reg, 4> events{{{"__index", guarded<index_object>},
                                                  {"__newindex", guarded<assign_object>},
                                                  {"__tostring", guarded<object_text>}}};
        script.object_metatable = make_metatable(lua, "object", events.data());
        script.vm.push_weak_table(lua, "v");
        script.known_objects = luaL_ref(lua, LUA_REGISTRYINDEX);
        push_methods(lua, "Object");
        script.object_methods = luaL_ref(lua, LUA_REGISTRYINDEX);
    }
};

struct ClipOptions {
    xworld::PlayMode mode = xworld::PlayMode::loop;
    float speed = 1.0F;
    std::optional<float> fade{};
    std::size_t layer = 0;
};

void describe(xcore::FieldTable<ClipOptions>& table) {
    table.name("clip_options")
        .field("mode", &ClipOptions::mode)
        .field("speed", &ClipOptions::speed, {.min = -1e6, .max = 1e6})
        .field("fade", &ClipOptions::fade, {.min = 0})
        .field("layer", &ClipOptions::layer);
}

void expose_animation(Runtime& runtime) {
    const auto play = [&objects = runtime.world.objects](Object object, const std::string& clip,
                                                         const ClipOptions& options) {
        auto& animation = objects.get<xworld::Animation>(object);
        if (options.layer > animation.layers.size() || clip.size() > 1024) {
            xcore::reject("there is no layer ", options.layer, ", or the clip's name is too long");
        }
        const float fade = options.mode == xworld::PlayMode::once ? 0.1F : 0.2F;
        (options.layer == 0 ? animation : animation.layers[options.layer - 1])
            .play(clip, {options.mode, options.speed, options.fade.value_or(fade)});
    };
    using Options = std::optional<ClipOptions>;
    runtime.scripts.expose(
        "animation:play",
        [play](Object object, const std::string& clip, Options options) {
            play(object, clip, options.value_or(ClipOptions()));
        },
        {"clip, options", "Fades to a clip. A loop that is already playing goes on."});
    runtime.scripts.expose(
        "animation:play_once",
        [play](Object object, const std::string& clip, Options options) {
            ClipOptions once = options.value_or(ClipOptions());
            once.mode = xworld::PlayMode::once;
            play(object, clip, once);
        },
        {"clip, options",
         "Plays a clip from its start, and then goes back to what it interrupted."});
    runtime.scripts.expose("animation:stop",
                           [play](Object object, Options options) {
                               play(object, "", options.value_or(ClipOptions()));
                           },
                           {"options", "Fades back to the blend."});
}

}  // namespace

void push_object(lua_State* lua, Object object) {
    if (!object) {
        lua_pushnil(lua);
        return;
    }
    const Script& script = Script::of(lua);
    const auto key =
        static_cast<lua_Integer>((std::uint64_t{object.index} << 32U) | object.generation);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, script.known_objects);
    if (lua_rawgeti(lua, -1, key) == LUA_TNIL) {
        lua_pop(lua, 1);
        spend(lua, 30);
        ::new (lua_newuserdatauv(lua, sizeof object, 0)) Object(object);
        lua_rawgeti(lua, LUA_REGISTRYINDEX, script.object_metatable);
        lua_setmetatable(lua, -2);
        lua_pushvalue(lua, -1);
        lua_rawseti(lua, -3, key);
    }
    lua_remove(lua, -2);
}

Object to_object(lua_State* lua, int index) {
    if (const auto* object = to_userdata<Object>(lua, index, Script::of(lua).object_metatable)) {
        return *object;
    }
    const Reference* reference = to_reference(lua, index);
    return reference != nullptr && reference->depth == 0 ? reference->object : Object();
}

Object check_object(lua_State* lua, int index) {
    const Object object = to_object(lua, index);
    if (!object) {
        xcore::reject("expected an object, but found ", summary_of(lua, index));
    }
    check_alive(lua, object);
    return object;
}

void add_objects(Runtime& runtime) {
    runtime.add(object_natives, object_class);
    runtime.add(std::make_shared<ObjectTables>());
    expose_animation(runtime);
}

}  // namespace xscript::detail
