#pragma once

#include "bindings/parts.hpp"

#include <xcore/error.hpp>

namespace xscript::detail {

using xcore::FieldOptions;

/// Reads Lua's values into described ones. It looks into tables without their metatables, so no Lua
/// runs meanwhile, and it counts what it makes, since tables that share their parts can stand for
/// far more than they take.
class Reader {
public:
    Reader(lua_State* lua, const Destination& destination) : lua_(lua), to_(destination) {}

    void read(int index, AnyRef target, const FieldOptions& options);
    [[nodiscard]] std::size_t bytes() const { return bytes_; }

private:
    struct VectorTarget {
        AnyRef ref;
        Vector::Kind kind;
    };

    [[noreturn]] void refuse(int index, std::string_view expected) const;
    void expect(int index, int lua_kind, std::string_view expected) const;
    void count(std::size_t items, std::size_t size);

    // Single values, in reader_values.cpp.

    std::string_view text_at(int index);
    void read_real(int index, AnyRef target, const FieldOptions& options);
    void read_integer(int index, AnyRef target, const FieldOptions& options);
    [[nodiscard]] lua_Integer enumerator_at(int index, const xcore::Type& type) const;
    void read_vector(int index, VectorTarget target, const FieldOptions& options);

    // Tables, in reader.cpp.

    void read_compound(int index, AnyRef target, const FieldOptions& options);
    int enter(int index);
    void leave(int table);
    template <typename Work>
    void at_key(const Work& work);
    void read_members(int table, AnyRef target);
    void resize(AnyRef list, std::size_t length);
    std::size_t count_entries(int table);
    [[nodiscard]] std::size_t place_for_key(std::size_t length, bool has_axes) const;
    void read_items(int table, AnyRef target, const FieldOptions& options);
    void read_pairs(int table, AnyRef target, const FieldOptions& options);

    // Plain data, which has no type to go by, in reader_data.cpp.

    Value data_at(int index);
    Value list_at(int table);
    Value map_at(int table);

    lua_State* lua_;
    Destination to_;
    std::size_t bytes_ = 0;
};

// Reads the value on top, and names the key below it in an error.
template <typename Work>
void Reader::at_key(const Work& work) {
    const int value = lua_gettop(lua_);
    const int depth = to_.depth;
    try {
        work(value);
    } catch (const xcore::Error& error) {
        if (depth > 4) {
            throw;
        }
        lua_pushvalue(lua_, value - 1);
        const char* key = lua_tostring(lua_, -1);
        xcore::reject("in '", std::string_view(key != nullptr ? key : "?").substr(0, 64),
                      "': ", error.what());
    }
}

}  // namespace xscript::detail
