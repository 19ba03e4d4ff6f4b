// `world`, and the methods of objects that ask the world.

#include <xworld/components/identity.hpp>
#include <xworld/levels.hpp>

#include "bindings/messages.hpp"
#include "bindings/parts.hpp"
#include "bindings/references.hpp"
#include "holdings.hpp"
#include "loader.hpp"
#include "runtime.hpp"

#include <bit>

namespace xscript::detail {
namespace {

using std::optional;
using xcore::Transform;

struct RayOptions {
    std::uint32_t layers = ~0U;
    Object ignore{};
};

void describe(xcore::FieldTable<RayOptions>& table) {
    table.name("ray_options")
        .field("layers", &RayOptions::layers)
        .field("ignore", &RayOptions::ignore);
}

struct RayHit {
    Object object{};
    float distance = 0.0F;
    glm::vec3 position{0.0F};
    glm::vec3 normal{0.0F};
};

void describe(xcore::FieldTable<RayHit>& table) {
    table.name("ray_hit")
        .field("object", &RayHit::object)
        .field("distance", &RayHit::distance)
        .field("position", &RayHit::position)
        .field("normal", &RayHit::normal);
}

optional<Object> or_nil(Object object) {
    return object ? optional(object) : std::nullopt;
}

// Some calls first compare every component that may have changed, which only a mod pays for.
void spend_on_update(Runtime& runtime) {
    if (Script* script = runtime.current; script != nullptr && script->is_mod) {
        spend(script->vm.state(), 200 + 2 * runtime.world.objects.size());
    }
}

// Its upvalues are the objects that were there at the start, the place among them, and the names.
int next_owner(lua_State* lua) {
    Components& components = *Script::of(lua).components;
    components.refresh(lua);
    const std::span owners(static_cast<const Object*>(lua_touserdata(lua, lua_upvalueindex(1))),
                           lua_rawlen(lua, lua_upvalueindex(1)) / sizeof(Object));
    auto place = static_cast<std::size_t>(lua_tointeger(lua, lua_upvalueindex(2)));
    bool has_all = false;
    while (place < owners.size() && !has_all) {
        const Object object = owners[place++];
        spend(lua, 10);
        has_all = true;
        for (int name = lua_upvalueindex(3); has_all && !lua_isnone(lua, name); --name) {
            has_all =
                static_cast<Component*>(lua_touserdata(lua, name))->store.read(object) != nullptr;
        }
    }
    lua_pushinteger(lua, static_cast<lua_Integer>(place));
    lua_replace(lua, lua_upvalueindex(2));
    if (!has_all) {
        return 0;
    }
    lua_settop(lua, 0);
    push_object(lua, owners[place - 1]);
    for (int name = lua_upvalueindex(3); !lua_isnone(lua, name); --name) {
        push_component(lua, *static_cast<Component*>(lua_touserdata(lua, name)), owners[place - 1]);
    }
    return lua_gettop(lua);
}

Component& component_at(lua_State* lua, int index) {
    Components& components = *Script::of(lua).components;
    components.refresh(lua);
    return components.get(lua, index);
}

int each_owner(lua_State* lua) {
    const int names = lua_gettop(lua);
    luaL_argcheck(lua, names <= 8, 9, "at most 8 components can be asked for");
    const Component& first = component_at(lua, 1);
    spend(lua, 50 + first.store.size());
    auto* owners =
        static_cast<Object*>(lua_newuserdatauv(lua, first.store.size() * sizeof(Object), 0));
    Script::of(lua).objects.each_owner(first.type(),
                                       [&owners](Object owner) { *owners++ = owner; });
    lua_pushinteger(lua, 0);
    for (int name = 1; name <= names; ++name) {
        lua_pushlightuserdata(lua, &component_at(lua, name));
    }
    lua_pushcclosure(lua, guarded<next_owner>, names + 2);
    return 1;
}

int first_owner(lua_State* lua) {
    each_owner(lua);
    lua_call(lua, 0, 1);
    return 1;
}

int count_owners(lua_State* lua) {
    push_value(lua, component_at(lua, 1).store.size());
    return 1;
}

int knows_component(lua_State* lua) {
    push_value(lua, Script::of(lua).components->find(lua, luaL_checkstring(lua, 1)) != nullptr);
    return 1;
}

int broadcast_message(lua_State* lua) {
    send_message(lua, {}, 1);
    return 0;
}

// As Lua's own, but from the world's generator, so that a save or a replay goes on alike.
int draw_random(lua_State* lua) {
    xcore::Random& random = Script::of(lua).runtime.world.random;
    const int given = lua_gettop(lua);
    if (given == 0) {
        lua_pushnumber(lua, static_cast<double>(random.next() >> 11U) * 0x1p-53);
        return 1;
    }
    const lua_Integer least = given > 1 ? luaL_checkinteger(lua, 1) : 1;
    const lua_Integer most = luaL_checkinteger(lua, given > 1 ? 2 : 1);
    const bool wants_bits = given == 1 && most == 0;
    luaL_argcheck(lua, least <= most || wants_bits, given, "the interval is empty");
    const std::uint64_t span = static_cast<std::uint64_t>(most) - static_cast<std::uint64_t>(least);
    const std::uint64_t mask = span == 0 ? 0 : UINT64_MAX >> std::countl_zero(span);
    std::uint64_t drawn = random.next() & mask;
    while (drawn > span) {
        drawn = random.next() & mask;
    }
    push_value(lua, drawn + static_cast<std::uint64_t>(least));
    return 1;
}

int seed_random(lua_State* lua) {
    const auto seed = static_cast<std::uint64_t>(luaL_optinteger(lua, 1, 0));
    if (Script& script = Script::of(lua); !script.is_mod && lua_gettop(lua) > 0) {
        script.runtime.world.random = xcore::Random(seed);
    }
    return 0;
}

constexpr auto world_natives = std::to_array<Native>({
    {"world.each", guarded<each_owner>, "component: string, ...: string",
     "fun(): Object, any, any, any",
     "Goes through the objects that have all these components, and gives each with them."},
    {"world.first", guarded<first_owner>, "component: string, ...: string", "Object?",
     "Returns the first object that `world.each` would give."},
    {"world.count", guarded<count_owners>, "component: string", "integer",
     "Returns how many objects have the component."},
    {"world.knows", guarded<knows_component>, "component: string", "boolean",
     "Returns whether there is such a type of component, which may be another mod's."},
    {"world.broadcast", guarded<broadcast_message>, "message: string, fields?: table", "",
     "Delivers a message to all objects at once."},
});

class WorldRandom final : public Feature {
public:
    void open(Script& /*script*/, lua_State* lua) override {
        lua_pushcfunction(lua, draw_random);
        publish(lua, "math.random");
        lua_pushcfunction(lua, seed_random);
        publish(lua, "math.randomseed");
    }
};

void expose_making(Runtime& runtime) {
    Scripts& scripts = runtime.scripts;
    const auto make = [&runtime](auto from_file) {
        return [&runtime, from_file](const std::string& path, optional<glm::vec3> position,
                                     optional<glm::quat> rotation, optional<Object> parent) {
            const Transform place{position.value_or(glm::vec3(0.0F)),
                                  rotation.value_or(xcore::no_rotation)};
            check_parent(runtime.current->vm.state(), {}, parent.value_or(Object()));
            return runtime.current->loader->make_once(path, [&] {
                return from_file(runtime.world, path, place, parent.value_or(Object()));
            });
        };
    };
    scripts.expose("world.spawn", make(xworld::spawn),
                   {.parameters = "prefab, position, rotation, parent",
                    .summary = "Makes the objects of a prefab, and returns their root.",
                    .steps = 2000});
    scripts.expose(
        "world.load_level",
        make([](xworld::World& world, std::string_view path, const Transform& place,
                Object parent) { return xworld::load_level(world, path, {place, parent}); }),
        {.parameters = "path, position, rotation, parent",
         .summary = "Reads a level, adds its objects, and returns their root.",
         .steps = 1'000'000});
    scripts.expose(
        "world.unload_level",
        [&runtime](Object level) {
            spend_on_update(runtime);
            runtime.ownership.check_whole(*runtime.current, level, "unload");
            xworld::unload_level(runtime.world, level);
        },
        {.parameters = "level", .summary = "Kills a level, and frees its files.", .steps = 20'000});
}

// A mistake in any component leaves no object behind.
int create_object(lua_State* lua) {
    Script& script = Script::of(lua);
    lua_settop(lua, 1);
    if (!lua_isnil(lua, 1)) {
        luaL_checktype(lua, 1, LUA_TTABLE);
    }
    push_object(lua, script.loader->make_once("", [&] {
        const xgame::ObjectId id = script.objects.next_id();
        const Object object = script.objects.spawn();
        try {
            script.holdings->adopt(lua, id);
            for (lua_pushnil(lua); lua_istable(lua, 1) && lua_next(lua, 1) != 0;
                 lua_settop(lua, 2)) {
                set_component(lua, component_at(lua, 2), object, 3);
            }
        } catch (...) {
            script.objects.kill(object);
            throw;
        }
        script.objects.send(object, xworld::Spawned{object});
        return object;
    }));
    return 1;
}

constexpr auto creation_natives = std::to_array<Native>({
    {"world.create", guarded<create_object>, "components?: table<string, any>", "Object",
     "Makes an object from a table of components, and sends it `spawned`."},
});

void expose_queries(Runtime& runtime) {
    Scripts& scripts = runtime.scripts;
    xworld::World& world = runtime.world;
    scripts.expose("world.find",
                   [&runtime](const std::string& name) {
                       const Object object = runtime.world.find(name);
                       if (!object) {
                           spend_on_update(runtime);
                       }
                       return or_nil(object);
                   },
                   {"name", "Returns the oldest object that has this name, or nil."});
    scripts.expose(
        "world.get",
        [&runtime](const std::string& name) {
            const Object object = runtime.world.find(name);
            if (!object) {
                spend(runtime.current->vm.state(),
                      500 * runtime.world.objects.count<xworld::Name>());
            }
            return object ? object
                          : runtime.world.get(name.substr(0, 64) + (name.size() > 64 ? "..." : ""));
        },
        {"name", "As `world.find`, but it is an error if there is none."});
    scripts.expose("world.with_id",
                   [&world](xgame::ObjectId id) { return or_nil(world.objects.with_id(id)); },
                   {"id", "Returns the object that has this id, or nil."});
    scripts.expose(
        "world.raycast",
        [&runtime](glm::vec3 from, glm::vec3 direction, optional<float> distance,
                   optional<RayOptions> options) -> optional<RayHit> {
            if (!(glm::length(direction) > 0.0F)) {
                return std::nullopt;
            }
            spend_on_update(runtime);
            xworld::World& its_world = runtime.world;
            const RayOptions filter = options.value_or(RayOptions());
            its_world.update_solids();
            const auto hit = its_world.solids.raycast(
                {from, glm::normalize(direction)}, distance.value_or(FLT_MAX),
                {filter.layers, its_world.collider_of(filter.ignore)});
            return hit ? optional(RayHit{its_world.object_of(hit->collider), hit->distance,
                                         hit->position, hit->normal})
                       : std::nullopt;
        },
        {.parameters = "from, direction, distance, options",
         .summary = "Returns where a ray first meets a collider within that many metres, or nil.",
         .steps = 200});
    scripts.expose("world.time", [&world] { return world.seconds(); },
                   {.summary = "Returns the seconds that have been played. Saves keep them."});
    scripts.expose("world.ticks", [&world] { return world.ticks(); },
                   {.summary = "Returns how many ticks have been run."});
    scripts.expose("world.is_replica", [&world] { return world.is_replica(); },
                   {.summary = "Returns whether this is a network client, where no rules run."});
    scripts.expose(
        "world.random",
        [&world](float least, float most) { return world.random.between(least, most); },
        {"least, most", "Returns a real number in the range, from the generator that saves keep."});
    scripts.expose("reloading", [&runtime] { return runtime.current->loader->is_reloading(); },
                   {.summary = "Returns whether the files are being run again after a change."});
}

void expose_hierarchy(Runtime& runtime) {
    Scripts& scripts = runtime.scripts;
    xworld::World& world = runtime.world;
    scripts.expose("Object:kill",
                   [&runtime](Object object) {
                       spend_on_update(runtime);
                       runtime.ownership.check_whole(*runtime.current, object, "kill");
                       runtime.world.kill(object);
                   },
                   {.summary = "Kills it and all below it.", .steps = 200});
    scripts.expose("Object:children",
                   [&runtime](Object object) {
                       spend_on_update(runtime);
                       return runtime.world.children(object);
                   },
                   {.summary = "Returns the objects whose parent it is, oldest first."});
    scripts.expose(
        "Object:part",
        [&runtime](Object object, const std::string& path) {
            spend_on_update(runtime);
            return or_nil(xworld::find_part(runtime.world, object, path));
        },
        {"path", "Returns the object below this prefab or level that has this id in its file."});
    scripts.expose(
        "Object:world_transform", [&world](Object object) { return world.world_transform(object); },
        {.summary = "Returns a copy of its transform with its parents' applied.", .steps = 100});
    scripts.expose(
        "Object:world_position",
        [&world](Object object) { return world.world_transform(object).position; },
        {.summary = "Returns where it is, with its parents' transforms applied.", .steps = 50});
    scripts.expose(
        "Object:set_world_transform",
        [&world](Object object, const Transform& place) {
            world.set_world_transform(object, place);
        },
        {.parameters = "transform", .summary = "Places it, whatever its parents.", .steps = 100});
    scripts.expose(
        "Object:teleport",
        [&runtime](Object object, glm::vec3 position, optional<glm::quat> rotation) {
            spend_on_update(runtime);
            const Transform now = runtime.world.world_transform(object);
            runtime.world.teleport(object, {position, rotation.value_or(now.rotation), now.scale});
        },
        {.parameters = "position, rotation",
         .summary = "Puts it elsewhere, so that it is not seen on the way and carries nobody.",
         .steps = 200});
}

}  // namespace

void add_world(Runtime& runtime) {
    runtime.add(world_natives);
    runtime.add(creation_natives);
    runtime.add(std::make_shared<WorldRandom>());
    expose_making(runtime);
    expose_queries(runtime);
    expose_hierarchy(runtime);
}

}  // namespace xscript::detail
