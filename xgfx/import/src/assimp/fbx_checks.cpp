#include <xcore/error.hpp>

#include "assimp/file_checks.hpp"

#include <charconv>
#include <cstdint>
#include <map>
#include <optional>
#include <utility>

namespace xgfx::importing::assimp {
namespace {

using xcore::reject;
using Id = std::uint64_t;

/// An element's name and its first values, which is all that the checks need.
struct FbxElement {
    std::string_view name{};
    std::vector<std::optional<Id>> values{};  // Nothing for what is no whole number.

    void add(std::optional<Id> value) {
        if (values.size() < 3) {
            values.push_back(value);
        }
    }
    [[nodiscard]] std::optional<Id> id(std::size_t index) const {
        return index < values.size() ? values[index] : std::nullopt;
    }
};

/// FBX lists its nodes flat, and its connections make them a hierarchy.
class Links {
public:
    void add(const FbxElement& element) {
        const auto first = element.id(0);
        const auto child = element.id(1);
        const auto parent = element.id(2);
        if (element.name == "Model" && first) {
            numbers_.emplace(*first, numbers_.size());
        } else if (element.name == "C" && child && parent) {
            connections_.emplace_back(*child, *parent);
        }
    }

    void check(Budget& budget) const {
        Hierarchy children(numbers_.size());
        for (const auto& [child, parent] : connections_) {
            if (numbers_.contains(child) && numbers_.contains(parent)) {
                children[numbers_.at(parent)].push_back(numbers_.at(child));
            }
        }
        budget.spend(static_cast<double>(check_hierarchy(children, 1)) * node_bytes, "nodes");
    }

private:
    std::map<Id, std::size_t> numbers_{{0, 0}};  // The root is not listed.
    std::vector<std::pair<Id, Id>> connections_;
};

std::optional<Id> whole_number(std::string_view word) {
    const bool negative = word.starts_with('-');
    word.remove_prefix(negative ? 1 : 0);
    Id number = 0;
    if (std::from_chars(word.data(), word.data() + word.size(), number).ec != std::errc{}) {
        return std::nullopt;
    }
    return negative ? 0 - number : number;
}

// A comment, a string, a word or one other character.
std::string_view take_token(std::string_view& rest) {
    const auto is_delimiter = [](char letter) {
        return static_cast<unsigned char>(letter) <= ' ' || letter == ',' || letter == ':' ||
               letter == '{' || letter == '}' || letter == ';' || letter == '"';
    };
    std::size_t length = 1;
    if (rest.front() == ';') {
        length = rest.find_first_of(std::string_view("\r\n\f\0", 4));
    } else if (rest.front() == '"') {
        length = std::min(rest.find('"', 1), rest.size()) + 1;
    } else if (!is_delimiter(rest.front())) {
        length = std::ranges::find_if(rest, is_delimiter) - rest.begin();
    }
    const std::string_view token = rest.substr(0, length);
    rest.remove_prefix(token.size());
    return token;
}

void scan_text(std::string_view rest, Links& links) {
    FbxElement element;
    std::string_view word;
    std::size_t depth = 0;
    while (!rest.empty()) {
        const std::string_view token = take_token(rest);
        const char first = token.front();
        if (first == ':') {
            links.add(std::exchange(element, {word}));
        } else if (first == '{') {
            check_nesting(++depth);
        } else if (first == '}') {
            depth -= depth > 0 ? 1 : 0;
        } else if (first == '*') {
            const Id count = whole_number(token.substr(1)).value_or(UINT64_MAX);
            check_element_count(count);
            if (count > rest.size()) {
                reject("it is truncated: an array promises ", count, " values");
            }
        } else if (static_cast<unsigned char>(first) > ' ' && first != ',' && first != ';') {
            word = token;
            element.add(element.values.size() < 3 ? whole_number(word) : std::nullopt);
        }
    }
    links.add(element);
}

void skip_array(xcore::ByteReader& reader, std::size_t value_bytes, Budget& budget) {
    const std::size_t count = reader.read<std::uint32_t>();
    const bool is_deflated = reader.read<std::uint32_t>() != 0;
    const std::size_t stored = reader.read_bytes(reader.read<std::uint32_t>()).size();
    check_element_count(count);
    if (count * value_bytes > stored * (is_deflated ? max_deflate_ratio : 1)) {
        reject("it is truncated: an array promises ", count, " values in ", stored, " bytes");
    }
    budget.spend(static_cast<double>(count * value_bytes), "arrays");
}

std::optional<Id> take_value(xcore::ByteReader& reader, Budget& budget) {
    const auto skip = [&reader](std::size_t bytes) { reader.seek(reader.position() + bytes); };
    switch (const char type = reader.read<char>()) {
    case 'L':
        return reader.read<Id>();
    case 'C':
        skip(1);
        break;
    case 'Y':
        skip(2);
        break;
    case 'I':
    case 'F':
        skip(4);
        break;
    case 'D':
        skip(8);
        break;
    case 'S':
    case 'R':
        skip(reader.read<std::uint32_t>());
        break;
    case 'b':
    case 'c':
        skip_array(reader, 1, budget);
        break;
    case 'i':
    case 'f':
        skip_array(reader, 4, budget);
        break;
    case 'l':
    case 'd':
        skip_array(reader, 8, budget);
        break;
    default:
        reject("it is damaged: a value has the unknown type ", static_cast<int>(type));
    }
    return std::nullopt;
}

// Each record says where it ends. Its children follow its values, and a record of zeros ends them.
void scan_binary(std::string_view file, Links& links, Budget& budget) {
    constexpr std::size_t version_offset = 23;
    constexpr std::uint32_t first_with_64_bits = 7500;
    xcore::ByteReader reader(xcore::bytes_of(file), "the file");
    reader.seek(version_offset);
    const bool is_wide = reader.read<std::uint32_t>() >= first_with_64_bits;
    const auto read_size = [&]() -> std::uint64_t {
        return is_wide ? reader.read<std::uint64_t>() : reader.read<std::uint32_t>();
    };

    std::vector<std::uint64_t> ends;
    while (reader.remaining() > 0) {
        const std::uint64_t end = read_size();
        if (end == 0 && ends.empty()) {
            return;
        }
        const std::uint64_t values = read_size();
        read_size();
        FbxElement element{xcore::text_of(reader.read_bytes(reader.read<std::uint8_t>()))};
        for (std::uint64_t index = 0; index < values; ++index) {
            element.add(take_value(reader, budget));
        }
        links.add(element);
        if (end != 0) {
            ends.push_back(end);
            check_nesting(ends.size());
        }
        while (!ends.empty() && ends.back() <= reader.position()) {
            ends.pop_back();
        }
    }
}

// Assimp tries a file that says "fbx" near its start, whatever its name.
bool may_be_text_fbx(const Candidate& file) {
    const std::string start = xcore::to_lower(file.text.substr(0, 256));
    return file.ending == ".fbx" || (start.find("fbx") != std::string::npos &&
                                     file.text.find("FBXHeaderExtension") != std::string::npos);
}

}  // namespace

void check_fbx(const Candidate& file, Budget& budget) {
    Links links;
    if (file.text.starts_with("Kaydara FBX Binary")) {
        scan_binary(file.text, links, budget);
    } else if (may_be_text_fbx(file)) {
        scan_text(file.text, links);
    } else {
        return;
    }
    links.check(budget);
}

}  // namespace xgfx::importing::assimp
