// vec2, vec3, vec4 and quat, and the few additions to `math`.

#include "bindings/parts.hpp"
#include "runtime.hpp"

#include <utility>

namespace xscript::detail {
namespace {

[[noreturn]] void refuse_operand(lua_State* lua, int index, const char* expected) {
    const std::string found = summary_of(lua, index);
    luaL_error(lua, "expected a %s, but found %s", expected, found.c_str());
    std::abort();
}

inline float float_at(lua_State* lua, int index) {
    int is_number = 0;
    const lua_Number number = lua_tonumberx(lua, index, &is_number);
    if (is_number == 0) {
        refuse_operand(lua, index, "number");
    }
    return static_cast<float>(number);
}

inline const Vector& vector_at(lua_State* lua, int index, Vector::Kind kind = Vector::none) {
    const Vector* vector = to_vector(lua, index);
    if (vector == nullptr || (kind != Vector::none && vector->kind != kind)) [[unlikely]] {
        refuse_operand(lua, index, kind == Vector::none ? "vector" : name_of(kind));
    }
    return *vector;
}

glm::vec3 vec3_at(lua_State* lua, int index) {
    return vector_at(lua, index, Vector::vec3).axes;
}

glm::quat quat_at(lua_State* lua, int index) {
    return vector_at(lua, index, Vector::quat).rotation();
}

int give(lua_State* lua, Vector::Kind kind, const glm::vec4& axes) {
    push_vector(lua, kind, axes);
    return 1;
}
int give(lua_State* lua, const glm::vec3& vector) {
    return give(lua, Vector::vec3, {vector, 0.0F});
}
int give(lua_State* lua, const glm::quat& rotation) {
    return give(lua, Vector::quat, {rotation.x, rotation.y, rotation.z, rotation.w});
}
int give(lua_State* lua, double number) {
    lua_pushnumber(lua, number);
    return 1;
}

// Clears the axes that the vector lacks, where dividing has made them no numbers.
int give_trimmed(lua_State* lua, const Vector& like, glm::vec4 axes) {
    for (int axis = like.size(); axis < 4; ++axis) {
        axes[axis] = 0.0F;
    }
    return give(lua, like.kind, axes);
}

template <typename T>
T unit_or_zero(const T& vector) {
    const float length = glm::length(vector);
    return length > 0.0F ? vector / length : T(0.0F);
}

template <Vector::Kind Kind>
int make_vector(lua_State* lua) {
    constexpr int size = Kind - Vector::vec2 + 2;
    const int given = lua_gettop(lua);
    if (given > 1 && given != size) {
        return luaL_error(lua, "%s takes %d numbers, one or none", name_of(Kind), size);
    }
    glm::vec4 axes(0.0F);
    for (int axis = 0; axis < size && given > 0; ++axis) {
        axes[axis] = float_at(lua, given == 1 ? 1 : axis + 1);
    }
    return give(lua, Kind, axes);
}

int make_quat(lua_State* lua) {
    return lua_gettop(lua) == 1
               ? give(lua, xcore::no_rotation)
               : give(lua, Vector::quat,
                      {float_at(lua, 2), float_at(lua, 3), float_at(lua, 4), float_at(lua, 5)});
}

int add_two(lua_State* lua) {
    const Vector& first = vector_at(lua, 1);
    return give(lua, first.kind, first.axes + vector_at(lua, 2, first.kind).axes);
}

int subtract_two(lua_State* lua) {
    const Vector& first = vector_at(lua, 1);
    return give(lua, first.kind, first.axes - vector_at(lua, 2, first.kind).axes);
}

int multiply_two(lua_State* lua) {
    const Vector* first = to_vector(lua, 1);
    const Vector* second = to_vector(lua, 2);
    if (first == nullptr || second == nullptr) {
        const Vector& only = vector_at(lua, first != nullptr ? 1 : 2);
        return give_trimmed(lua, only, only.axes * float_at(lua, first != nullptr ? 2 : 1));
    }
    if (first->kind != Vector::quat) {
        return give(lua, first->kind, first->axes * vector_at(lua, 2, first->kind).axes);
    }
    return second->kind == Vector::quat
               ? give(lua, first->rotation() * second->rotation())
               : give(lua, glm::normalize(first->rotation()) * vec3_at(lua, 2));
}

int divide_two(lua_State* lua) {
    const Vector& first = vector_at(lua, 1);
    return give_trimmed(lua, first,
                        to_vector(lua, 2) != nullptr
                            ? first.axes / vector_at(lua, 2, first.kind).axes
                            : first.axes / float_at(lua, 2));
}

int negate_vector(lua_State* lua) {
    const Vector& vector = vector_at(lua, 1);
    return give(lua, vector.kind, glm::vec4(0.0F) - vector.axes);
}

int same_vector(lua_State* lua) {
    const Vector* first = to_vector(lua, 1);
    const Vector* second = to_vector(lua, 2);
    push_value(lua, first != nullptr && second != nullptr && first->kind == second->kind &&
                        first->axes == second->axes);
    return 1;
}

int index_vector(lua_State* lua) {
    const auto& vector = *static_cast<const Vector*>(lua_touserdata(lua, 1));
    const std::string_view name = to_text(lua, 2);
    if (const std::size_t axis = axis_called(name); std::cmp_less(axis, vector.size())) {
        return give(lua, vector.axes[static_cast<int>(axis)]);
    }
    const int methods = Script::of(lua).vector_methods[vector.kind - Vector::vec2];
    lua_rawgeti(lua, LUA_REGISTRYINDEX, methods);
    lua_pushvalue(lua, 2);
    if (lua_rawget(lua, -2) != LUA_TNIL) {
        return 1;
    }
    std::vector<std::string_view> names{"x", "y", "z", "w"};
    names.resize(vector.size());
    while (lua_next(lua, 3) != 0) {
        names.push_back(to_text(lua, -2));
        lua_pop(lua, 1);
    }
    spend(lua, 10'000);
    refuse_name(name, xcore::concat("part of a ", name_of(vector.kind)), names);
}

int assign_vector(lua_State* lua) {
    return luaL_error(lua,
                      "a vector cannot be changed; assign a new one, as in "
                      "`transform.position = transform.position:with_y(3)`");
}

int vector_text(lua_State* lua) {
    const Vector& vector = vector_at(lua, 1);
    std::string text = name_of(vector.kind);
    for (int axis = 0; axis < vector.size(); ++axis) {
        text += xcore::concat(axis == 0 ? "(" : ", ", vector.axes[axis] + 0.0F);
    }
    spend(lua, 200);
    push_text(lua, text + ")");
    return 1;
}

// Returns the second argument, which must be of the first one's kind.
const glm::vec4& other_axes(lua_State* lua) {
    return vector_at(lua, 2, vector_at(lua, 1).kind).axes;
}

int vector_length(lua_State* lua) {
    return give(lua, glm::length(vector_at(lua, 1).axes));
}
int vector_distance(lua_State* lua) {
    return give(lua, glm::distance(vector_at(lua, 1).axes, other_axes(lua)));
}
int vector_dot(lua_State* lua) {
    return give(lua, glm::dot(vector_at(lua, 1).axes, other_axes(lua)));
}
int vector_cross(lua_State* lua) {
    return give(lua, glm::cross(vec3_at(lua, 1), vec3_at(lua, 2)));
}
int vector_normalized(lua_State* lua) {
    return give(lua, vector_at(lua, 1).kind, unit_or_zero(vector_at(lua, 1).axes));
}
int vector_lerp(lua_State* lua) {
    const Vector& from = vector_at(lua, 1);
    return give_trimmed(lua, from, glm::mix(from.axes, other_axes(lua), float_at(lua, 3)));
}
int vector_limited(lua_State* lua) {
    const Vector& vector = vector_at(lua, 1);
    const float most = float_at(lua, 2);
    return give_trimmed(
        lua, vector,
        glm::length(vector.axes) > most ? unit_or_zero(vector.axes) * most : vector.axes);
}
int vector_move_towards(lua_State* lua) {
    const Vector& from = vector_at(lua, 1);
    const glm::vec4 way = other_axes(lua) - from.axes;
    const float step = float_at(lua, 3);
    return give_trimmed(
        lua, from,
        glm::length(way) > step ? from.axes + unit_or_zero(way) * step : other_axes(lua));
}
// Kahan's form, which stays exact for small angles.
int vector_angle_to(lua_State* lua) {
    const glm::vec4 first = unit_or_zero(vector_at(lua, 1).axes);
    const glm::vec4 second = unit_or_zero(other_axes(lua));
    return give(lua, 2 * std::atan2(glm::length(first - second), glm::length(first + second)));
}
template <int Axis>
int vector_with(lua_State* lua) {
    Vector vector = vector_at(lua, 1);
    vector.axes[Axis] = float_at(lua, 2);
    return give_trimmed(lua, vector, vector.axes);
}
int vector_unpack(lua_State* lua) {
    const Vector& vector = vector_at(lua, 1);
    for (int axis = 0; axis < vector.size(); ++axis) {
        lua_pushnumber(lua, vector.axes[axis]);
    }
    return vector.size();
}

glm::quat from_angles(float pitch, float yaw, float roll) {
    return glm::angleAxis(yaw, glm::vec3(0, 1, 0)) * glm::angleAxis(pitch, glm::vec3(1, 0, 0)) *
           glm::angleAxis(roll, glm::vec3(0, 0, 1));
}

int quat_euler(lua_State* lua) {
    return give(lua, from_angles(float_at(lua, 1), float_at(lua, 2), float_at(lua, 3)));
}
int quat_angle_axis(lua_State* lua) {
    return give(lua,
                glm::normalize(glm::angleAxis(float_at(lua, 1), unit_or_zero(vec3_at(lua, 2)))));
}
int quat_facing(lua_State* lua) {
    const glm::vec3 way = vec3_at(lua, 1);
    return give(lua, from_angles(std::atan2(-way.y, std::hypot(way.x, way.z)),
                                 std::atan2(way.x, way.z), 0.0F));
}
int quat_angles(lua_State* lua) {
    const glm::quat rotation = glm::normalize(quat_at(lua, 1));
    const glm::vec3 way = rotation * glm::vec3(0, 0, 1);
    const float pitch = std::atan2(-way.y, std::hypot(way.x, way.z));
    const float yaw = std::atan2(way.x, way.z);
    const glm::vec3 side =
        glm::conjugate(from_angles(pitch, yaw, 0.0F)) * rotation * glm::vec3(1, 0, 0);
    return give(lua, pitch) + give(lua, yaw) + give(lua, std::atan2(side.y, side.x));
}
int quat_inverse(lua_State* lua) {
    return give(lua, glm::conjugate(glm::normalize(quat_at(lua, 1))));
}
int quat_slerp(lua_State* lua) {
    return give(lua, glm::slerp(glm::normalize(quat_at(lua, 1)), glm::normalize(quat_at(lua, 2)),
                                float_at(lua, 3)));
}

float angle_between(const glm::quat& first, const glm::quat& second) {
    const glm::quat turn = glm::conjugate(first) * second;
    return 2 * std::atan2(glm::length(glm::vec3(turn.x, turn.y, turn.z)), std::abs(turn.w));
}
int quat_angle_to(lua_State* lua) {
    return give(lua, angle_between(quat_at(lua, 1), quat_at(lua, 2)));
}
int quat_turn_towards(lua_State* lua) {
    const glm::quat from = glm::normalize(quat_at(lua, 1));
    const glm::quat to = glm::normalize(quat_at(lua, 2));
    const float angle = angle_between(from, to);
    const float step = std::max(float_at(lua, 3), 0.0F);
    return give(lua, angle > step ? glm::slerp(from, to, step / angle) : to);
}

int math_clamp(lua_State* lua) {
    const lua_Number number = luaL_checknumber(lua, 1);
    const lua_Number least = luaL_checknumber(lua, 2);
    lua_pushvalue(lua, number > luaL_checknumber(lua, 3) ? 3 : number < least ? 2 : 1);
    return 1;
}
int math_lerp(lua_State* lua) {
    return give(lua, std::lerp(luaL_checknumber(lua, 1), luaL_checknumber(lua, 2),
                               luaL_checknumber(lua, 3)));
}

// "vector" stands for each of vec2, vec3 and vec4.
constexpr auto shared_methods = std::to_array<Native>({
    {"length", vector_length, "", "number", "Returns its length."},
    {"distance", vector_distance, "other: vector", "number", "Returns how far apart the two are."},
    {"dot", vector_dot, "other: vector", "number", "Returns the dot product."},
    {"normalized", vector_normalized, "", "vector", "Returns it with length 1. Zero stays zero."},
    {"limited", vector_limited, "length: number", "vector", "Returns it with at most that length."},
    {"lerp", vector_lerp, "to: vector, share: number", "vector", "Returns a point on the way."},
    {"move_towards", vector_move_towards, "to: vector, distance: number", "vector",
     "Returns the point that far along the way, and never passes the end."},
    {"angle_to", vector_angle_to, "other: vector", "number", "Returns the angle in radians."},
    {"unpack", vector_unpack, "", "number ...", "Returns its numbers."},
    {"with_x", vector_with<0>, "x: number", "vector", "Returns a copy that has this x."},
    {"with_y", vector_with<1>, "y: number", "vector", "Returns a copy that has this y."},
    {"with_z", vector_with<2>, "z: number", "vector", "Returns a copy that has this z."},
    {"with_w", vector_with<3>, "w: number", "vector", "Returns a copy that has this w."},
});

constexpr auto vector_natives = std::to_array<Native>({
    {"vec2", make_vector<Vector::vec2>, "x?: number, y?: number", "vec2",
     "Makes a vector. One number serves for all axes, and with none it is zero."},
    {"vec3", make_vector<Vector::vec3>, "x?: number, y?: number, z?: number", "vec3",
     "Makes a vector. One number serves for all axes, and with none it is zero."},
    {"vec4", make_vector<Vector::vec4>, "x?: number, y?: number, z?: number, w?: number", "vec4",
     "Makes a vector. One number serves for all axes, and with none it is zero."},
    {"vec3:cross", vector_cross, "other: vec3", "vec3", "Returns the cross product."},
    {"quat.euler", quat_euler, "pitch: number, yaw: number, roll: number", "quat",
     "Rolls about Z, pitches about X and then yaws about Y, in radians."},
    {"quat.angle_axis", quat_angle_axis, "angle: number, axis: vec3", "quat",
     "Turns about an axis, in radians."},
    {"quat.facing", quat_facing, "direction: vec3", "quat",
     "Points +Z, which is a character's front, along the direction, with no roll."},
    {"quat:angles", quat_angles, "", "number, number, number", "Returns its pitch, yaw and roll."},
    {"quat:inverse", quat_inverse, "", "quat", "Returns the rotation that undoes it."},
    {"quat:slerp", quat_slerp, "to: quat, share: number", "quat",
     "Returns a rotation on the shortest way."},
    {"quat:turn_towards", quat_turn_towards, "to: quat, angle: number", "quat",
     "Returns the rotation that far along the way, and never passes the end."},
    {"quat:angle_to", quat_angle_to, "other: quat", "number", "Returns the angle in radians."},
    {"quat:unpack", vector_unpack, "", "number, number, number, number", "Returns x, y, z and w."},
    {"math.clamp", math_clamp, "number: number, least: number, most: number", "number",
     "Returns the nearest number in the range."},
    {"math.lerp", math_lerp, "from: number, to: number, share: number", "number",
     "Returns a number on the way."},
});

constexpr std::string_view vector_class = R"(
---It cannot be changed. Operators and methods give a new one.
---@class vector
---@operator add(vector): vector
---@operator sub(vector): vector
---@operator mul(vector|number): vector
---@operator div(vector|number): vector
---@operator unm: vector
)";

constexpr std::string_view quat_class = R"(
---A rotation. `quat()` turns nothing, and `a * b` turns by b and then by a.
---@class quat
---@field x number
---@field y number
---@field z number
---@field w number
---@operator mul(quat): quat
---@operator mul(vec3): vec3
)";

// The methods and classes of vec2, vec3 and vec4, spelt out for each.
struct SpeltOut {
    SpeltOut() {
        for (int size = 2; size <= 4; ++size) {
            const std::string kind = xcore::concat("vec", size);
            const auto spelt = [&](std::string text) {
                for (std::size_t at = 0; (at = text.find("vector")) != std::string::npos;) {
                    text.replace(at, 6, kind);
                }
                return texts.emplace_back(std::move(text)).c_str();
            };
            for (const Native& method :
                 std::span(shared_methods).first(shared_methods.size() - 4 + size)) {
                methods.push_back({spelt(xcore::concat("vector:", method.name)), method.function,
                                   spelt(method.parameters), spelt(method.results),
                                   method.summary});
            }
            classes += spelt(std::string(vector_class));
            for (const char axis : std::string_view("xyzw", size)) {
                classes += xcore::concat("---@field ", axis, " number\n");
            }
        }
    }

    std::deque<std::string> texts;
    std::vector<Native> methods;
    std::string classes;
};

class Vectors final : public Feature {
public:
    void open(Script& script, lua_State* lua) override {
        constexpr std::array<luaL_Reg, 10> events{{{"__index", guarded<index_vector>},
                                                   {"__newindex", assign_vector},
                                                   {"__add", add_two},
                                                   {"__sub", subtract_two},
                                                   {"__mul", multiply_two},
                                                   {"__div", divide_two},
                                                   {"__unm", negate_vector},
                                                   {"__eq", same_vector},
                                                   {"__tostring", vector_text}}};
        script.vector_metatable = make_metatable(lua, "vector", events.data());
        for (const Vector::Kind kind : {Vector::vec2, Vector::vec3, Vector::vec4, Vector::quat}) {
            push_methods(lua, name_of(kind));
            script.vector_methods[kind - Vector::vec2] = luaL_ref(lua, LUA_REGISTRYINDEX);
        }
        constexpr std::array<luaL_Reg, 2> callable{{{"__call", make_quat}}};
        lua_getglobal(lua, "quat");
        lua_rawgeti(lua, LUA_REGISTRYINDEX, make_metatable(lua, "quat", callable.data()));
        lua_setmetatable(lua, -2);
    }
};

}  // namespace

void add_vectors(Runtime& runtime) {
    static const SpeltOut spelt_out;
    runtime.add(spelt_out.methods, spelt_out.classes);
    runtime.add(vector_natives, quat_class);
    runtime.add(std::make_shared<Vectors>());
}

}  // namespace xscript::detail
