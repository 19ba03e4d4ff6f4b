#include "overlay/font_file.hpp"

namespace test {

using namespace font_tables;

namespace {

Words pair_kerning(int left, int right) {
    return linked({1, Words{1, 1, left}, 4, 0, 1, Words{1, right, -100}});
}

Words positioning(bool by_class) {
    // Each value has a placement before its advance, and the lookup is behind an extension.
    const Words by_classes = Words{2, 32, 5, 0, 42, 50, 2, 2} + Words{0, 0, 0, 0, 0, 0, 7, -100} +
                             Words{2, 1, 1, 2, 0} + Words{1, 1, 1, 1} + Words{2, 1, 2, 2, 1};
    return layout_table({by_class ? Feature{"kern", 9, Words{1, 2, 0, 8} + by_classes}
                                  : Feature{"kern", 2, pair_kerning(1, 2)}});
}

// CFF is made of bytes, which the functions below keep one in each number.
Words cff_step(const Words& operands, int operation) {
    Words bytes;
    for (const int operand : operands) {
        bytes += {28, operand >> 8 & 0xFF, operand & 0xFF};
    }
    return bytes + Words{operation};
}

Words cff_index(const std::vector<Words>& items) {
    Words head{0, static_cast<int>(items.size()), 1, 1};
    Words contents;
    for (const Words& item : items) {
        contents += item;
        head.push_back(1 + static_cast<int>(contents.size()));
    }
    return head + contents;
}

// The same glyphs as a 'CFF ' table (Adobe's Technical Notes 5176 and 5177).
Words postscript_outlines() {
    constexpr int move = 21;
    constexpr int lines = 5;
    constexpr int curves = 8;
    const Words end{14};
    const auto square = [&end](int x, int y, int side) {
        return cff_step({x, y}, move) + cff_step({side, 0, 0, side, -side, 0}, lines) + end;
    };
    // A cubic curve is a parabola if its handles reach two thirds of the way to the corner.
    const Words round =
        cff_step({400, 0}, move) +
        cff_step({267, 0, 133, 133, 0, 267, 0, 267, -133, 133, -267, 0}, curves) +
        cff_step({-267, 0, -133, -133, 0, -267, 0, -267, 133, -133, 267, 0}, curves);
    const Words private_dictionary = cff_step({0}, 20);
    const auto front = [](int size) {
        return Words{1, 0, 4, 2} + cff_index({Words{'T'}}) +
               cff_index({cff_step({size + 4}, 17) + cff_step({4, size}, 18)}) + Words(4);
    };
    Words bytes = front(static_cast<int>(front(0).size())) + private_dictionary +
                  cff_index({end, square(100, 0, 500), round + end, square(250, 300, 250)});
    bytes.resize((bytes.size() + 1) / 2 * 2);
    Words table;
    for (std::size_t index = 0; index < bytes.size(); index += 2) {
        table.push_back(bytes[index] << 8 | bytes[index + 1]);
    }
    return table;
}

struct Boxes {
    int add(char32_t character, int advance) {
        const auto glyph = static_cast<int>(glyphs.size());
        glyphs.push_back({advance, character == U' ' ? Words() : rectangle(0, advance, 500)});
        if (character != 0) {
            characters[character] = glyph;
        }
        return glyph;
    }

    std::vector<Glyph> glyphs{{500}};
    std::map<char32_t, int> characters;
};

}  // namespace

Tables font_file_tables(const FontFile& options) {
    const Words c{-1, 250, 300, 500, 550, 1 | 2 | 8, options.part_of_composite, 200, 300, 0x2000};
    Tables tables = true_type(
        {{500}, {700, rectangle(100, 500, 500)}, {900, rectangle(0, 800, 800, 0)}, {900, c}},
        {{U'A', 1}, {U'B', 2}, {U'C', 3}, {0x1F600, 1}});
    if (!options.wide_map) {
        tables["cmap"] = Words{0, 1, 3, 1, 0, 12} + Words{4, 32, 0, 4, 4, 1, 0} +
                         Words{'C', 0xFFFF, 0, 'A', 0xFFFF} + Words{1 - 'A', 1, 0, 0};
    }
    if (options.kerning == KerningTable::kern) {
        tables["kern"] = {0, 1, 0, 20, 1, 1, 6, 0, 0, 1, 2, -100};
    } else if (options.kerning != KerningTable::none) {
        tables["GPOS"] = positioning(options.kerning == KerningTable::class_pairs);
    }
    if (options.postscript) {
        tables.erase("glyf");
        tables.erase("loca");
        tables["maxp"] = {0, 0x5000, 4};
        tables["CFF "] = postscript_outlines();
    }
    return tables;
}

xcore::Bytes font_file(const FontFile& options) {
    return pack(font_file_tables(options), options.container);
}

xcore::Bytes box_font(std::u32string_view characters, int advance) {
    Boxes font;
    for (const char32_t character : characters) {
        font.add(character, advance);
    }
    return pack(true_type(font.glyphs, font.characters));
}

xcore::Bytes shaping_font() {
    Boxes font;
    font.add(U' ', 300);
    for (const char32_t character : std::u32string_view(U"abfi12()\u05D0\u05D1\u05D2")) {
        font.add(character, 500);
    }
    for (const char32_t character : std::u32string_view(U"\u4E2D\u6587\u3002")) {
        font.add(character, 1000);
    }
    const int hyphen = font.add(U'-', 200);
    const int beh = font.add(0x628, 800);
    const int acute = font.add(0x301, 100);
    const auto coverage = [](int glyph) { return Words{1, 1, glyph}; };
    const auto form = [&](const char* name, int glyph, int advance) {
        return Feature{name, 1, linked({2, coverage(glyph), 1, font.add(0, advance)})};
    };
    const Words ligatures = linked({1, Words{font.add(0, 600), 2, font.characters[U'i']}});
    const Words substitutions =
        layout_table({form("fina", beh, 430),
                      form("init", beh, 410),
                      {"liga", 4, linked({1, coverage(font.characters[U'f']), 1, ligatures})},
                      form("locl", font.characters[U'b'], 550),
                      form("medi", beh, 420)});
    const int a = font.characters[U'a'];
    const Words mark_on_base =
        linked({1, coverage(acute), coverage(a), 1, linked({1, 0, Words{1, 0, 0}}),
                linked({1, Words{1, 250, 600}})});

    Tables tables = true_type(font.glyphs, font.characters);
    tables["GSUB"] = substitutions;
    tables["GPOS"] =
        layout_table({{"kern", 2, pair_kerning(a, hyphen)}, {"mark", 4, mark_on_base}});
    return pack(tables);
}

}  // namespace test
