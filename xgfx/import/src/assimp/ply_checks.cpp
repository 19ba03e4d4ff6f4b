#include <xcore/error.hpp>

#include "assimp/file_checks.hpp"

#include <map>
#include <sstream>

namespace xgfx::importing::assimp {
namespace {

using xcore::reject;

struct PlyProperty {
    std::size_t count_bytes = 0;  // Of a list's length; 0 for a single value.
    std::size_t value_bytes = 0;
};

struct PlyElement {
    std::size_t count = 0;
    std::vector<PlyProperty> properties;
};

struct Header {
    std::string format;
    std::vector<PlyElement> elements;
};

std::string next_word(std::istream& words) {
    std::string word;
    words >> word;
    return word;
}

std::size_t size_of(const std::string& type) {
    const std::map<std::string, std::size_t> sizes{
        {"char", 1},  {"uchar", 1},   {"int8", 1},   {"uint8", 1},  {"short", 2}, {"ushort", 2},
        {"int16", 2}, {"uint16", 2},  {"int", 4},    {"uint", 4},   {"int32", 4}, {"uint32", 4},
        {"float", 4}, {"float32", 4}, {"double", 8}, {"float64", 8}};
    if (!sizes.contains(type)) {
        reject("its header has the unknown type '", type, "'");
    }
    return sizes.at(type);
}

Header read_header(std::istream& file) {
    Header header;
    for (std::string line; std::getline(file, line) && !file.eof();) {
        std::istringstream words(line);
        words.imbue(std::locale::classic());
        const std::string keyword = next_word(words);
        if (keyword == "end_header") {
            return header;
        }
        if (keyword == "format") {
            header.format = next_word(words);
        } else if (keyword == "element") {
            next_word(words);
            words >> header.elements.emplace_back().count;
        } else if (keyword == "property" && !header.elements.empty()) {
            const std::string type = next_word(words);
            PlyProperty& property = header.elements.back().properties.emplace_back();
            property.count_bytes = type == "list" ? size_of(next_word(words)) : 0;
            property.value_bytes = size_of(type == "list" ? next_word(words) : type);
        }
    }
    reject("it is truncated inside its header");
}

// One value, which means something only if it is an unsigned integer.
std::size_t read_value(std::istream& file, const std::string& format, std::size_t bytes) {
    std::size_t value = 0;
    if (format == "ascii") {
        value = std::strtoul(next_word(file).c_str(), nullptr, 10);
    }
    for (std::size_t index = 0; index < bytes && format != "ascii"; ++index) {
        const std::size_t place = format == "binary_big_endian" ? bytes - 1 - index : index;
        value |= static_cast<std::size_t>(file.get() & 0xFF) << (8 * place);
    }
    if (file.fail()) {
        reject("it is truncated: it has less than its header promises");
    }
    return value;
}

}  // namespace

void check_ply(const Candidate& file) {
    if (!xcore::to_lower(file.text.substr(0, 3)).starts_with("ply")) {
        return;
    }
    std::istringstream stream{std::string(file.text)};
    const Header header = read_header(stream);
    for (const PlyElement& element : header.elements) {
        if (element.count > file.text.size()) {
            reject("it is truncated: its header promises ", element.count, " elements");
        }
        for (std::size_t index = 0; index < element.count * element.properties.size(); ++index) {
            const PlyProperty& property = element.properties[index % element.properties.size()];
            std::size_t values = property.count_bytes == 0
                                     ? 1
                                     : read_value(stream, header.format, property.count_bytes);
            for (; values > 0; --values) {
                read_value(stream, header.format, property.value_bytes);
            }
        }
    }
}

}  // namespace xgfx::importing::assimp
