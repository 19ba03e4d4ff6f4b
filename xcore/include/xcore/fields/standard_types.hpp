#pragma once

// Field tables for more of the standard library. They are apart because their headers are heavy.

#include <xcore/error.hpp>
#include <xcore/fields/field_table.hpp>

#include <locale>
#include <sstream>

namespace xcore {

template <typename First, typename Second>
void describe(FieldTable<std::pair<First, Second>>& table) {
    table.field("key", &std::pair<First, Second>::first)
        .field("value", &std::pair<First, Second>::second);
}

/// A `std::map` is a list of its keys and values. An unordered one has no table, because its order
/// would change with a save.
template <typename Map>
    requires requires { typename Map::mapped_type; } && requires { typename Map::key_compare; }
void describe(FieldTable<Map>& table) {
    using Pairs = std::vector<std::pair<typename Map::key_type, typename Map::mapped_type>>;
    table.template stored_as<Pairs>(
        [](const Map& map) { return Pairs(map.begin(), map.end()); },
        [](Map& map, const Pairs& pairs) { map = Map(pairs.begin(), pairs.end()); });
}

/// A random number engine, such as `std::mt19937`, is the text that it writes to a stream.
template <typename Engine>
    requires requires(Engine engine, std::istream& stream) {
        engine.discard(1);
        stream >> engine;
    }
void describe(FieldTable<Engine>& table) {
    table.template stored_as<std::string>(
        [](const Engine& engine) {
            std::ostringstream stream;
            stream.imbue(std::locale::classic());
            stream << engine;
            return stream.str();
        },
        [](Engine& engine, const std::string& text) {
            std::istringstream stream(text);
            stream.imbue(std::locale::classic());
            if (!(stream >> engine)) {
                fail(ErrorCode::bad_data, "the text is not the state of this random engine");
            }
        });
}

}  // namespace xcore
