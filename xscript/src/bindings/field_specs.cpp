// Turns a table such as `{ speed = 1.5, hits = field.integer(0, { min = 0 }) }` into a type.

#include "bindings/messages.hpp"
#include "bindings/parts.hpp"
#include "bindings/references.hpp"
#include "handlers.hpp"
#include "runtime.hpp"

#include <algorithm>
#include <mutex>

namespace xscript::detail {
namespace {

constexpr std::size_t max_fields = 256;
// A type lasts until the program ends, so its cost is never given back.
constexpr std::size_t type_cost = std::size_t{16} << 10U;

constexpr const char* spec_metatable = "xscript.field";
// The user values of what `field.number` and the like return, whose bytes are its kind.
constexpr int first_argument = 1;
constexpr int options_argument = 2;

enum class Kind : char {
    number,
    integer,
    boolean,
    text,
    vec2,
    vec3,
    vec4,
    quat,
    color,
    object,
    data,
    choice,
    list
};

template <typename T>
const xcore::Type& single_or_list(bool is_list) {
    return is_list ? xcore::type_of<std::vector<T>>() : xcore::type_of<T>();
}

const xcore::Type& type_for(Kind kind, bool is_list) {
    switch (kind) {
    case Kind::number:
        return single_or_list<Number>(is_list);
    case Kind::integer:
        return single_or_list<std::int64_t>(is_list);
    case Kind::text:
        return single_or_list<std::string>(is_list);
    case Kind::vec2:
        return single_or_list<glm::vec2>(is_list);
    case Kind::vec3:
        return single_or_list<glm::vec3>(is_list);
    case Kind::vec4:
    case Kind::color:
        return single_or_list<glm::vec4>(is_list);
    case Kind::object:
        return single_or_list<Object>(is_list);
    case Kind::data:
        return xcore::type_of<Value>();
    default:
        break;
    }
    if (is_list) {
        xcore::reject(
            "a field.list holds numbers, texts, vectors or objects; for other items, "
            "give a plain table");
    }
    return kind == Kind::quat ? xcore::type_of<glm::quat>() : xcore::type_of<bool>();
}

// As with `xcore::define_type`, equal names give the same type, and it is never freed.
const xcore::Type& choice_type(lua_State* lua, const std::vector<std::string>& names) {
    static std::mutex mutex;
    static auto& known = *new std::map<std::vector<std::string>, xcore::Type>;
    if (names.empty() || names.size() > max_fields ||
        std::ranges::any_of(names, [](const std::string& name) { return name.size() > 64; })) {
        xcore::reject("a field.enum has 1 to ", max_fields, " names of at most 64 bytes");
    }
    xcore::Type type = xcore::type_of<std::int32_t>();
    type.kind = TypeKind::enumeration;
    for (const std::string& name : names) {
        xcore::detail::add_enumerator(type, name, std::ssize(type.enumerators));
    }
    Vm::of(lua).charge_memory(lua, Script::of(lua).is_mod ? 256 * (names.size() + 4) : 0);
    const std::scoped_lock lock(mutex);
    return known.try_emplace(names, std::move(type)).first->second;
}

// The options of a field, as a script gives them.
struct Settings : xcore::FieldOptions {};

void describe(xcore::FieldTable<Settings>& table) {
    table.field("min", &Settings::min)
        .field("max", &Settings::max)
        .field("asset", &Settings::asset)
        .field("was", &Settings::was)
        .field("saved", &Settings::saved)
        .field("edited", &Settings::edited)
        .field("replicated", &Settings::replicated)
        .field("step", &Settings::step, {.min = 0})
        .field("interpolated", &Settings::interpolated);
}

// Returns the kind of a plain value, which for any table is `data`.
Kind kind_of(lua_State* lua, int index) {
    if (const Vector* vector = to_vector(lua, index)) {
        return static_cast<Kind>(static_cast<int>(Kind::vec2) + (vector->kind - Vector::vec2));
    }
    switch (lua_type(lua, index)) {
    case LUA_TNUMBER:
        return Kind::number;
    case LUA_TBOOLEAN:
        return Kind::boolean;
    case LUA_TSTRING:
        return Kind::text;
    default:
        return to_object(lua, index) ? Kind::object : Kind::data;
    }
}

// Plain data cannot hold objects, so a table that starts with one is a list of them.
const xcore::Type& type_of_plain(lua_State* lua, int index) {
    const int top = lua_gettop(lua);
    index = lua_absindex(lua, index);
    const Kind kind = kind_of(lua, index);
    if (kind == Kind::data && to_reference(lua, index) != nullptr) {
        push_copy(lua, index);
        index = top + 1;
    }
    const bool has_objects =
        lua_istable(lua, index) && lua_rawgeti(lua, index, 1) != LUA_TNIL && to_object(lua, -1);
    lua_settop(lua, top);
    return has_objects ? type_for(Kind::object, true) : type_for(kind, false);
}

const Kind* to_spec(lua_State* lua, int index) {
    return static_cast<const Kind*>(luaL_testudata(lua, index, spec_metatable));
}

void read_settings(lua_State* lua, int spec, Settings& settings) {
    if (lua_getiuservalue(lua, spec, options_argument) != LUA_TNIL) {
        read_value(lua, -1, settings);
    }
    lua_pop(lua, 1);
}

// Finds the type and the options of the description at `index`, and leaves its default on top.
const xcore::Type& open_spec(lua_State* lua, int index, Settings& settings) {
    const Kind* spec = to_spec(lua, index);
    if (spec == nullptr) {
        lua_pushvalue(lua, index);
        return type_of_plain(lua, index);
    }
    lua_getiuservalue(lua, index, first_argument);
    const int first = lua_gettop(lua);
    const Kind* item = *spec == Kind::list ? to_spec(lua, first) : nullptr;
    if (item != nullptr) {
        read_settings(lua, first, settings);
    }
    read_settings(lua, index, settings);
    if ((item != nullptr ? *item : *spec) == Kind::color) {
        settings.hint = xcore::FieldHint::color;
    }
    if (*spec != Kind::list && *spec != Kind::choice) {
        return type_for(*spec, false);
    }
    lua_pushnil(lua);
    return *spec == Kind::list ? type_for(item != nullptr ? *item : kind_of(lua, first), true)
                               : choice_type(lua, read_as<std::vector<std::string>>(lua, first));
}

// Calls `visit(name, index of the value)` for each entry, and sorts the fields that it returns,
// since the order of a Lua table differs from run to run.
template <typename Visit>
std::vector<xcore::FieldDefinition> fields_in(lua_State* lua, int table, const Visit& visit) {
    std::vector<xcore::FieldDefinition> fields;
    if (lua_isnil(lua, table)) {
        return fields;
    }
    if (!lua_istable(lua, table)) {
        xcore::reject("expected a table of fields, but found ", summary_of(lua, table));
    }
    const int key = lua_gettop(lua) + 1;
    for (lua_pushnil(lua); lua_next(lua, table) != 0; lua_settop(lua, key)) {
        if (fields.size() == max_fields) {
            xcore::reject("a type may have at most ", max_fields, " fields");
        }
        spend(lua, 50);
        xcore::FieldDefinition& field = fields.emplace_back();
        field.name = check_name(lua, key, "field");
        xcore::with_context(field.name, [&] { visit(field, key + 1); });
    }
    std::ranges::sort(fields, {}, &xcore::FieldDefinition::name);
    return fields;
}

const xcore::Type& define(lua_State* lua, std::string_view name,
                          std::span<const xcore::FieldDefinition> fields, std::size_t bytes) {
    Script& script = Script::of(lua);
    const std::size_t cost = script.is_mod ? type_cost + 512 * fields.size() + bytes : 0;
    spend(lua, 2000 + 500 * fields.size());
    script.vm.charge_memory(lua, cost);
    const xcore::Type& type = xcore::define_type(name, fields);
    if (!script.runtime.defined_types.insert(&type).second) {
        script.vm.refund_memory(cost);
    }
    return type;
}

template <Kind Which>
int make_spec(lua_State* lua) {
    lua_settop(lua, 2);
    if (Which == Kind::object) {
        lua_insert(lua, 1);
    }
    ::new (lua_newuserdatauv(lua, sizeof Which, 2)) Kind(Which);
    luaL_newmetatable(lua, spec_metatable);
    lua_setmetatable(lua, -2);
    lua_insert(lua, 1);
    lua_setiuservalue(lua, 1, options_argument);
    lua_setiuservalue(lua, 1, first_argument);
    return 1;
}

int copy_part(lua_State* lua) {
    lua_settop(lua, 1);
    if (to_reference(lua, 1) != nullptr) {
        push_copy(lua, 1);
    }
    return 1;
}

constexpr auto field_natives = std::to_array<Native>({
    {"field.number", make_spec<Kind::number>, "default?: number, options?: FieldOptions", "number",
     "Describes a field that holds a number."},
    {"field.integer", make_spec<Kind::integer>, "default?: integer, options?: FieldOptions",
     "integer", "Describes a field that holds a whole number."},
    {"field.boolean", make_spec<Kind::boolean>, "default?: boolean, options?: FieldOptions",
     "boolean", "Describes a field that is true or false."},
    {"field.text", make_spec<Kind::text>, "default?: string, options?: FieldOptions", "string",
     "Describes a field that holds a text."},
    {"field.vec2", make_spec<Kind::vec2>, "default?: vec2, options?: FieldOptions", "vec2",
     "Describes a field that holds a vec2."},
    {"field.vec3", make_spec<Kind::vec3>, "default?: vec3, options?: FieldOptions", "vec3",
     "Describes a field that holds a vec3."},
    {"field.vec4", make_spec<Kind::vec4>, "default?: vec4, options?: FieldOptions", "vec4",
     "Describes a field that holds a vec4."},
    {"field.quat", make_spec<Kind::quat>, "default?: quat, options?: FieldOptions", "quat",
     "Describes a field that holds a rotation."},
    {"field.color", make_spec<Kind::color>, "default?: vec3|vec4|string, options?: FieldOptions",
     "vec4", "Describes a field that holds a linear colour, which may be given as \"#rrggbb\"."},
    {"field.object", make_spec<Kind::object>, "options?: FieldOptions", "Object?",
     "Describes a field that refers to an object, or is nil."},
    {"field.enum", make_spec<Kind::choice>, "names: string[], options?: FieldOptions", "string",
     "Describes a field that holds one of these names. The first is its default."},
    {"field.list", make_spec<Kind::list>, "item: any, options?: FieldOptions", "any[]",
     "Describes a list, which starts empty, of numbers, texts, vectors or objects."},
    {"field.data", make_spec<Kind::data>, "default?: any, options?: FieldOptions", "any",
     "Describes a field that holds any booleans, numbers, texts, vectors and tables of those."},
    {"field.copy", guarded<copy_part>, "part: any", "any",
     "Returns a component, or a part of one, as a plain table that no longer follows it."},
});

constexpr std::string_view field_classes = R"(
---@class FieldOptions
---@field min? number
---@field max? number
---@field saved? boolean Whether saves keep it, which by default they do.
---@field edited? boolean Whether level files hold it, which by default they do.
---@field replicated? boolean Whether a server sends it to its clients.
---@field step? number A replicated number is rounded to a multiple of this.
---@field interpolated? boolean Whether a client shows a replicated number moving smoothly.
---@field asset? string The kind of asset that the text names, such as "model".
---@field was? string[] Its former names, under which old files still load.
)";

}  // namespace

const xcore::Type& declare_type(lua_State* lua, std::string_view name, int fields, int options) {
    const Settings common = read_as<std::optional<Settings>>(lua, options).value_or(Settings());
    const xcore::Conversion conversion{.references = &Script::of(lua).objects.references()};
    std::size_t bytes = 0;
    const auto definitions = fields_in(lua, fields, [&](xcore::FieldDefinition& field, int index) {
        Settings settings = common;
        field.type = &open_spec(lua, index, settings);
        field.options = static_cast<const xcore::FieldOptions&>(settings);
        bytes += settings.asset.size();
        for (const std::string& former : settings.was) {
            bytes += sizeof former + former.size();
        }
        if (!lua_isnil(lua, -1)) {
            xcore::Any initial(*field.type);
            bytes += read_into(lua, -1, initial.ref(), {.options = &settings, .is_stored = true});
            field.initial = to_value(initial.ref(), conversion);
        }
        if (!field.initial.is_null() && (field.type == &type_for(Kind::object, false) ||
                                         field.type == &type_for(Kind::object, true))) {
            xcore::reject("a default cannot be an object; use field.object()");
        }
        // The sum is charged at the end, so it must not grow without bound until then.
        if (bytes > Vm::of(lua).options().budget.memory_bytes / 4) {
            xcore::reject("the defaults are too large");
        }
    });
    return define(lua, name, definitions, bytes);
}

const xcore::Type& infer_type(lua_State* lua, std::string_view name, int fields) {
    const auto definitions =
        fields_in(lua, fields, [lua](xcore::FieldDefinition& field, int index) {
            field.type = &type_of_plain(lua, index);
        });
    std::string shape(name);
    for (const xcore::FieldDefinition& field : definitions) {
        shape += xcore::concat(" ", field.name, " ", reinterpret_cast<std::uintptr_t>(field.type));
    }
    auto& inferred = Script::of(lua).handlers->inferred;
    if (const auto known = inferred.find(shape); known != inferred.end()) {
        return *known->second;
    }
    const xcore::Type& type = define(lua, name, definitions, shape.size());
    inferred.emplace(std::move(shape), &type);
    return type;
}

void add_field_specs(Runtime& runtime) {
    runtime.add(field_natives, field_classes);
}

}  // namespace xscript::detail
