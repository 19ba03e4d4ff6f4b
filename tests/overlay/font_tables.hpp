#pragma once

// What the writers of test fonts share. The layouts are those of the OpenType specification.

#include <xcore/bytes.hpp>

#include <map>

namespace test::font_tables {

/// Every table here is a list of 16-bit numbers.
struct Words : std::vector<int> {
    using std::vector<int>::vector;

    Words& operator+=(const Words& more) {
        insert(end(), more.begin(), more.end());
        return *this;
    }
    friend Words operator+(Words first, const Words& second) {
        first += second;
        return first;
    }
    [[nodiscard]] int bytes() const { return 2 * static_cast<int>(size()); }
};

[[nodiscard]] inline Words long_number(int number) {
    return {number >> 16, number & 0xFFFF};
}

[[nodiscard]] inline Words tag(std::string_view name) {
    return {name[0] << 8 | name[1], name[2] << 8 | name[3]};
}

/// A number, or a table that follows its parent and is named there by its offset.
struct Field {
    Field(int value) : number(value) {}
    Field(Words table) : child(std::move(table)) {}

    int number = 0;
    Words child{};
};

[[nodiscard]] Words linked(const std::vector<Field>& fields);

/// A feature with one lookup, which has one subtable.
struct Feature {
    const char* name;
    int lookup_type;
    Words subtable;
};

/// A GSUB or GPOS table for all scripts. A feature named "locl" is for Serbian only.
[[nodiscard]] Words layout_table(const std::vector<Feature>& features);

struct Glyph {
    int advance;
    Words outline{};
};

/// With its left edge at `left`. The `flags` of 0 make its corners the control points of parabolas.
[[nodiscard]] Words rectangle(int left, int width, int height, int flags = 0x0101);

using Tables = std::map<std::string, Words>;

/// The tables of a TrueType font with 1,000 units to the em, 800 above the baseline and 200 below.
[[nodiscard]] Tables true_type(const std::vector<Glyph>& glyphs,
                               const std::map<char32_t, int>& characters);

enum class Container { plain, collection, woff, woff2 };

[[nodiscard]] xcore::Bytes pack(const Tables& tables, Container container = Container::plain);

}  // namespace test::font_tables
