#include "overlay/font_file.hpp"

#include <cstdint>
#include <map>

namespace test {
namespace {

/// Every table here is a list of 16-bit numbers.
using Words = std::vector<int>;

Words operator+(Words first, const Words& second) {
    for (const int word : second) {
        first.push_back(word);
    }
    return first;
}

int bytes_in(const Words& words) {
    return 2 * static_cast<int>(words.size());
}

// `flags` has two points' flags, a byte each.
Words square(int left, int side, int flags) {
    return Words{1, left, 0, left + side, side} + Words{3, 0, flags, flags} +
           Words{left, 0, side, 0} + Words{0, side, 0, -side};
}

Words character_map(bool wide) {
    const Words narrow =
        Words{4, 32, 0, 4, 4, 1, 0} + Words{'C', 0xFFFF, 0, 'A', 0xFFFF} + Words{1 - 'A', 1, 0, 0};
    const Words groups = Words{12, 0, 0, 40, 0, 0, 0, 2} + Words{0, 'A', 0, 'C', 0, 1} +
                         Words{1, 0xF600, 1, 0xF600, 0, 1};
    return Words{0, 1, 3, wide ? 10 : 1, 0, 12} + (wide ? groups : narrow);
}

Words positioning(bool by_class) {
    const Words header{1, 0, 0, 10, 24};
    const Words features{1, 'k' << 8 | 'e', 'r' << 8 | 'n', 8, 0, 1, 0};
    const Words by_glyphs = Words{1, 12, 4, 0, 1, 18} + Words{1, 1, 1} + Words{1, 2, -100};
    // Each value has a placement before its advance, and the lookup is behind an extension.
    const Words by_classes = Words{2, 32, 5, 0, 42, 50, 2, 2} + Words{0, 0, 0, 0, 0, 0, 7, -100} +
                             Words{2, 1, 1, 2, 0} + Words{1, 1, 1, 1} + Words{2, 1, 2, 2, 1};
    return header + features + Words{1, 4} +
           (by_class ? Words{9, 0, 1, 8, 1, 2, 0, 8} + by_classes : Words{2, 0, 1, 8} + by_glyphs);
}

std::map<std::string, Words> tables_of(const FontFile& options) {
    const Words a = square(100, 500, 0x0101);
    const Words b = square(0, 800, 0);
    const Words c{-1, 250, 300, 500, 550, 1 | 2 | 8, options.part_of_composite, 200, 300, 0x2000};
    Words head(27);
    head[9] = 1000;
    Words hhea(18);
    hhea[2] = 800;
    hhea[3] = -200;
    hhea[17] = 3;
    std::map<std::string, Words> tables{
        {"cmap", character_map(options.wide_map)},
        {"glyf", a + b + c},
        {"head", head},
        {"hhea", hhea},
        {"hmtx", {500, 0, 700, 100, 900, 0, 250}},
        {"loca", {0, 0, bytes_in(a) / 2, bytes_in(a + b) / 2, bytes_in(a + b + c) / 2}},
        {"maxp", {0, 0x5000, 4}}};
    if (options.kerning == KerningTable::kern) {
        tables["kern"] = {0, 1, 0, 20, 1, 1, 6, 0, 0, 1, 2, -100};
    } else if (options.kerning != KerningTable::none) {
        tables["GPOS"] = positioning(options.kerning == KerningTable::class_pairs);
    }
    return tables;
}

}  // namespace

xcore::Bytes font_file(const FontFile& options) {
    const std::map<std::string, Words> tables = tables_of(options);
    const auto count = static_cast<int>(tables.size());
    Words directory{1, 0, count, 0, 0, 0};
    Words contents;
    for (const auto& [tag, words] : tables) {
        const int offset = 12 + 16 * count + bytes_in(contents);
        directory = directory + Words{tag[0] << 8 | tag[1], tag[2] << 8 | tag[3], 0, 0} +
                    Words{0, offset, 0, bytes_in(words)};
        contents = contents + words;
    }
    xcore::ByteWriter writer(std::endian::big);
    for (const int word : directory + contents) {
        writer.write(static_cast<std::uint16_t>(word));
    }
    return writer.bytes();
}

}  // namespace test
