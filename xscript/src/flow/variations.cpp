#include "flow/variations.hpp"

#include <xcore/error.hpp>

#include "bindings/parts.hpp"

#include <algorithm>
#include <cmath>

namespace xscript::detail {
namespace {

// Applies `change` to a number, or to each number of a vector or a list. `second` has the same
// shape.
template <typename Change>
Value each_number(const Value& first, const Value& second, const Change& change) {
    if (first.is_number() && second.is_number()) {
        return change(first, second.as_number());
    }
    if (const auto kind = vector_in(first).kind;
        kind != Vector::none && kind == vector_in(second).kind) {
        const auto& [name, axes] = first.as_map()[0];
        return Value::Map{{name, each_number(axes, second.as_map()[0].value, change)}};
    }
    if (!first.is_list() || !second.is_list() ||
        first.as_list().size() != second.as_list().size()) {
        xcore::reject("expected numbers, or vectors of one size, but found ", first.summary(),
                      &first == &second ? "" : " and " + second.summary());
    }
    Value::List items;
    for (const Value& item : first.as_list()) {
        items.push_back(each_number(item, second.as_list()[items.size()], change));
    }
    return items;
}

double draw_share(xcore::Random& random) {
    return static_cast<double>(random.next() >> 11U) * 0x1p-53;
}

// The arguments of one variation, and what it is drawn with.
struct Drawing {
    const Value::List& arguments;
    const Value* inherited;
    xcore::Random& random;

    [[nodiscard]] const Value& at(std::size_t index) const {
        if (index >= arguments.size()) {
            xcore::reject("it needs ", index + 1, " arguments");
        }
        return arguments[index];
    }
    [[nodiscard]] const Value::List& choices() const {
        if (!at(0).is_list() || arguments.size() > 1) {
            xcore::reject("it needs one list in braces, which is not empty");
        }
        return at(0).as_list();
    }
};

Value draw_between(const Drawing& drawing) {
    const double share = draw_share(drawing.random);
    return each_number(drawing.at(0), drawing.at(1), [share](const Value& from, double to) {
        return std::lerp(from.as_number(), to, share);
    });
}

Value draw_integer(const Drawing& drawing) {
    const std::int64_t least = drawing.at(0).as_integer();
    const double span = drawing.at(1).as_number() - static_cast<double>(least);
    if (drawing.at(1).as_integer() < least || span >= 1e9) {
        xcore::reject("its range must hold from 1 to 1,000,000,000 whole numbers");
    }
    return least + drawing.random.below(static_cast<int>(drawing.at(1).as_integer() - least) + 1);
}

Value draw_times(const Drawing& drawing) {
    const double least = drawing.at(0).as_number();
    const double most = drawing.arguments.size() > 1 ? drawing.at(1).as_number() : least;
    const double factor = std::lerp(least, most, draw_share(drawing.random));
    if (drawing.inherited == nullptr) {
        xcore::reject("there is no value to multiply");
    }
    const Value& old = *drawing.inherited;
    return each_number(old, old, [factor](const Value& given, double number) {
        const bool is_whole =
            given.visit([]<typename T>(const T& /*held*/) { return std::is_integral_v<T>; });
        return is_whole ? std::round(number * factor) : number * factor;
    });
}

Value draw_choice(const Drawing& drawing) {
    const Value::List& choices = drawing.choices();
    const int chosen = drawing.random.below(static_cast<int>(choices.size()));
    return choices[static_cast<std::size_t>(chosen)];
}

// Each choice takes over from those before it with its share of the weight so far.
Value draw_weighted(const Drawing& drawing) {
    const Value* chosen = nullptr;
    double total = 0.0;
    for (const Value& pair : drawing.choices()) {
        if (!pair.is_list() || pair.as_list().size() != 2 || pair.as_list()[0].as_number() <= 0.0) {
            xcore::reject("each choice must be {weight, value}, with a weight above 0");
        }
        const double weight = pair.as_list()[0].as_number();
        total += weight;
        if (draw_share(drawing.random) * total < weight || chosen == nullptr) {
            chosen = &pair.as_list()[1];
        }
    }
    return chosen != nullptr ? *chosen : Value();
}

Value draw_chance(const Drawing& drawing) {
    const double share = drawing.at(0).as_number();
    const Value& value = drawing.at(1);
    if (share < 0.0 || share > 1.0) {
        xcore::reject("its share must be from 0 to 1, not ", share);
    }
    return draw_share(drawing.random) < share ? value : Value();
}

struct Variation {
    const char* name;
    Value (*draw)(const Drawing&);  // What it gives may have variations in it.
    const char* parameters;
    const char* summary;
};

constexpr std::array<Variation, 6> variations{{
    {"vary.between", draw_between, "from: number|vec2|vec3|vec4, to: number|vec2|vec3|vec4",
     "Draws a number in the range, or a vector on the line between the two."},
    {"vary.integer", draw_integer, "least: integer, most: integer",
     "Draws a whole number, which may be either end."},
    {"vary.times", draw_times, "least: number, most?: number",
     "Multiplies the inherited number or vector by a factor in the range."},
    {"vary.choice", draw_choice, "choices: any[]", "Draws one of the values."},
    {"vary.weighted", draw_weighted, "choices: [number, any][]",
     "Draws one of the values, with chances in proportion to their weights."},
    {"vary.chance", draw_chance, "share: number, value: any",
     "Gives the value in that share of the spawns, and otherwise leaves what is inherited."},
}};

// Its only key is its name with a dollar in place of "vary.".
std::string_view key_of(const Variation& variation) {
    return std::string_view(variation.name).substr(std::string_view("vary.").size());
}

const Variation* variation_in(const Value& value) {
    if (!value.is_map() || value.as_map().size() != 1 || !value.as_map()[0].name.starts_with('$')) {
        return nullptr;
    }
    const std::string_view key = std::string_view(value.as_map()[0].name).substr(1);
    const auto found = std::ranges::find(variations, key, key_of);  // NOLINT(*-qualified-auto)
    return found != variations.end() ? &*found : nullptr;
}

Value draw_once(const Variation& variation, const Value& value, const Value* inherited,
                xcore::Random& random) {
    static const Value::List none;
    const Value& arguments = value.as_map()[0].value;
    return xcore::with_context(variation.name, [&] {
        return variation.draw(
            {arguments.is_list() ? arguments.as_list() : none, inherited, random});
    });
}

// It draws the variation from a generator of its own, so that a mistake is reported at its line.
int make_variation(lua_State* lua, const Variation& variation) {
    const int count = lua_gettop(lua);
    lua_createtable(lua, count, 0);
    lua_insert(lua, 1);
    for (int place = count; place > 0; --place) {
        lua_rawseti(lua, 1, place);
    }
    lua_createtable(lua, 0, 1);
    lua_insert(lua, 1);
    lua_setfield(lua, 1, xcore::concat("$", key_of(variation)).c_str());

    Value value;
    xcore::with_context(variation.name, [&] { return read_recipe(lua, 1, value); });
    xcore::Random random;
    const Value one = 1;
    static_cast<void>(draw_once(variation, value, &one, random));
    return 1;
}

template <std::size_t Index>
int make_variation_at(lua_State* lua) {
    return make_variation(lua, variations[Index]);
}

template <std::size_t... Each>
constexpr std::array<Native, sizeof...(Each)> variation_natives_for(
    std::index_sequence<Each...> /*all*/) {
    return {Native{variations[Each].name, guarded<make_variation_at<Each>>,
                   variations[Each].parameters, "any", variations[Each].summary}...};
}

constexpr auto variation_natives =
    variation_natives_for(std::make_index_sequence<variations.size()>());

}  // namespace

std::size_t read_recipe(lua_State* lua, int index, Value& recipe) {
    static const xcore::FieldOptions options;
    return read_into(lua, index, recipe, {.options = &options, .is_stored = true});
}

Value draw(const Value& recipe, const Value* inherited, xcore::Random& random) {
    if (const Variation* variation = variation_in(recipe)) {
        return draw(draw_once(*variation, recipe, inherited, random), inherited, random);
    }
    if (recipe.is_list()) {
        Value::List items;
        for (const Value& item : recipe.as_list()) {
            if (Value drawn = draw(item, nullptr, random); !drawn.is_null()) {
                items.push_back(std::move(drawn));
            }
        }
        return items;
    }
    if (!recipe.is_map()) {
        return recipe;
    }
    Value::Map members;
    for (const auto& [name, member] : recipe.as_map()) {
        const Value* old = inherited != nullptr ? inherited->find(name) : nullptr;
        Value drawn =
            xcore::with_context("in '" + name + "'", [&] { return draw(member, old, random); });
        if (!drawn.is_null()) {
            members.push_back({name, std::move(drawn)});
        }
    }
    return members;
}

void add_variations(Runtime& runtime) {
    runtime.add(variation_natives);
}

}  // namespace xscript::detail
