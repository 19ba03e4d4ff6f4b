#include "overlay/font_tables.hpp"

#include <cstdint>

namespace test::font_tables {
namespace {

xcore::Bytes bytes_of_words(const Words& words) {
    xcore::ByteWriter writer(std::endian::big);
    for (const int word : words) {
        writer.write(static_cast<std::uint16_t>(word));
    }
    return writer.bytes();
}

Words padded(const Words& words) {
    return words + Words(words.size() % 2);
}

Words flavor(const Tables& tables) {
    return tables.contains("CFF ") ? tag("OTTO") : Words{1, 0};
}

// `start` is where it will be in the file.
Words plain_font(const Tables& tables, int start = 0) {
    const auto count = static_cast<int>(tables.size());
    Words directory = flavor(tables) + Words{count, 0, 0, 0};
    Words contents;
    for (const auto& [name, words] : tables) {
        contents = padded(contents);
        directory += tag(name) + Words{0, 0} +
                     long_number(start + 12 + 16 * count + contents.bytes()) +
                     long_number(words.bytes());
        contents += words;
    }
    return directory + contents;
}

Words woff_header(const char* signature, const Tables& tables, int length) {
    return tag(signature) + flavor(tables) + long_number(length) +
           Words{static_cast<int>(tables.size()), 0} +
           long_number(padded(plain_font(tables)).bytes());
}

// The tables are stored, not compressed.
Words woff_font(const Tables& tables) {
    const int start = 44 + 20 * static_cast<int>(tables.size());
    Words directory;
    Words contents;
    for (const auto& [name, words] : tables) {
        directory += tag(name) + long_number(start + contents.bytes()) +
                     long_number(words.bytes()) + long_number(words.bytes()) + Words{0, 0};
        contents += padded(words);
    }
    return woff_header("wOFF", tables, start + contents.bytes()) + Words(12) + directory + contents;
}

// The tables, of under 16 KiB, are not transformed. They are one stored block of Brotli (RFC 7932).
xcore::Bytes woff2_font(const Tables& tables) {
    xcore::ByteWriter body(std::endian::big);
    const auto write_byte = [&body](int value) { body.write(static_cast<std::uint8_t>(value)); };
    Words contents;
    for (const auto& [name, words] : tables) {
        write_byte(name == "glyf" || name == "loca" ? 0xFF : 0x3F);
        body.write_bytes(xcore::bytes_of(name));
        if (words.bytes() >= 128) {
            write_byte(0x80 | words.bytes() >> 7);
        }
        write_byte(words.bytes() & 0x7F);
        contents += words;
    }
    const int block = (contents.bytes() - 1) << 4 | 1 << 20;
    for (const int shift : {0, 8, 16}) {
        write_byte(block >> shift);
    }
    body.write_bytes(bytes_of_words(contents));
    write_byte(3);  // An empty last block.
    body.pad_to(4);

    xcore::ByteWriter file;
    file.write_bytes(
        bytes_of_words(woff_header("wOF2", tables, 48 + static_cast<int>(body.bytes().size())) +
                       long_number(contents.bytes() + 4) + Words(12)));
    file.write_bytes(body.bytes());
    return file.bytes();
}

}  // namespace

Words linked(const std::vector<Field>& fields) {
    Words parent;
    Words children;
    for (const auto& [number, child] : fields) {
        const int offset = 2 * static_cast<int>(fields.size()) + children.bytes();
        parent.push_back(child.empty() ? number : offset);
        children += child;
    }
    return parent + children;
}

Words layout_table(const std::vector<Feature>& features) {
    const auto count = static_cast<int>(features.size());
    std::vector<Field> feature_list{count};
    std::vector<Field> lookup_list{count};
    Words serbian{0, 0xFFFF, count};
    Words others{0, 0xFFFF, 0};
    for (int index = 0; index < count; ++index) {
        const auto& [name, type, subtable] = features[index];
        feature_list.insert(feature_list.end(), {tag(name)[0], tag(name)[1], Words{0, 1, index}});
        lookup_list.emplace_back(linked({type, 0, 1, subtable}));
        serbian.push_back(index);
        if (std::string_view(name) != "locl") {
            others.push_back(index);
            ++others[2];
        }
    }
    const Words script = linked({others, 1, tag("SRB ")[0], tag("SRB ")[1], serbian});
    const Words scripts =
        linked({2, tag("DFLT")[0], tag("DFLT")[1], script, tag("arab")[0], tag("arab")[1], script});
    return linked({1, 0, scripts, linked(feature_list), linked(lookup_list)});
}

Words rectangle(int left, int width, int height, int flags) {
    return Words{1, left, 0, left + width, height} + Words{3, 0, flags, flags} +
           Words{left, 0, width, 0} + Words{0, height, 0, -height};
}

Tables true_type(const std::vector<Glyph>& glyphs, const std::map<char32_t, int>& characters) {
    const auto count = static_cast<int>(glyphs.size());
    const auto groups = static_cast<int>(characters.size());
    Tables tables{
        {"cmap",
         Words{0, 1, 3, 10, 0, 12, 12, 0} + long_number(16 + 12 * groups) + Words{0, 0, 0, groups}},
        {"head", Words{1, 0, 1, 0, 0, 0, 0x5F0F, 0x3CF5, 0, 1000} + Words(15) + Words{1, 0}},
        {"hhea", Words{1, 0, 800, -200} + Words(13) + Words{count}},
        {"loca", {0, 0}},
        {"maxp", Words{1, 0, count} + Words(13)}};
    for (const auto& [character, glyph] : characters) {
        const Words code = long_number(static_cast<int>(character));
        tables["cmap"] += code + code + long_number(glyph);
    }
    for (const auto& [advance, outline] : glyphs) {
        tables["glyf"] += outline;
        tables["loca"] += long_number(tables["glyf"].bytes());
        tables["hmtx"] += {advance, outline.empty() ? 0 : outline[1]};
    }
    return tables;
}

xcore::Bytes pack(const Tables& tables, Container container) {
    switch (container) {
    case Container::collection:
        return bytes_of_words(tag("ttcf") + Words{1, 0, 0, 1, 0, 16} + plain_font(tables, 16));
    case Container::woff:
        return bytes_of_words(woff_font(tables));
    case Container::woff2:
        return woff2_font(tables);
    default:
        return bytes_of_words(plain_font(tables));
    }
}

}  // namespace test::font_tables
