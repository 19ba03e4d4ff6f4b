#include "mods/manifest.hpp"

#include <xcore/error.hpp>
#include <xcore/fields/value.hpp>

#include <algorithm>
#include <tuple>

namespace xscript {
namespace {

using xcore::ErrorCode;
using xcore::Value;

constexpr std::size_t longest_mod_name = 64;
constexpr std::size_t most_dependencies = 256;
constexpr std::string_view digits = "0123456789";
constexpr std::string_view version_letters =
    "0123456789.+-_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

std::string_view trimmed(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
    return text.substr(0, text.find_last_not_of(" \t") + 1);
}

// Returns the length of the text, the comment or else the one byte that `json` starts with.
std::size_t token_length(std::string_view json) {
    std::size_t end = 1;
    if (json.starts_with("//")) {
        end = json.find_first_of("\r\n");
    } else if (json.starts_with("/*")) {
        end = std::min(json.find("*/", 2), json.size()) + 2;
    } else if (json.starts_with('"')) {
        while (end < json.size() && json[end] != '"') {
            end += json[end] == '\\' ? 2U : 1U;
        }
        ++end;
    }
    return std::min(end, json.size());
}

// People write versions without quotes. As a number, 1.10 would be 1.1, and 1.2.3 no JSON at all.
std::string with_numbers_quoted(std::string_view json) {
    std::string quoted;
    while (!json.empty()) {
        const std::size_t sign = json.starts_with('-') ? 1 : 0;
        const bool is_number = json.substr(0, 2).find_first_of(digits) == sign;
        const std::string_view token = json.substr(
            0, is_number ? json.find_first_not_of(version_letters) : token_length(json));
        quoted += is_number ? xcore::concat('"', token, '"') : std::string(token);
        json.remove_prefix(token.size());
    }
    return quoted;
}

struct ParsedVersion {
    std::vector<int> numbers;  // Without the zeros at the end.
    bool is_release = true;
    std::string_view preview;  // Such as "-beta".
};

std::optional<ParsedVersion> parse_version(std::string_view text) {
    if (text.size() > longest_mod_name ||
        text.find_first_not_of(version_letters) != std::string_view::npos) {
        return std::nullopt;
    }
    text = text.substr(0, text.find('+'));
    text.remove_prefix(text.starts_with('v') || text.starts_with('V') ? 1 : 0);
    ParsedVersion version;
    for (bool has_more = true; has_more; text.remove_prefix(has_more ? 1 : 0)) {
        const std::string_view part = text.substr(0, text.find_first_not_of(digits));
        const std::optional<int> number = xcore::parse_int(part);
        if (!number) {
            return std::nullopt;
        }
        version.numbers.push_back(*number);
        text.remove_prefix(part.size());
        has_more = text.starts_with('.');
    }
    while (!version.numbers.empty() && version.numbers.back() == 0) {
        version.numbers.pop_back();
    }
    version.is_release = text.empty();
    version.preview = text;
    return version;
}

std::string checked_version(std::string_view text) {
    if (!parse_version(trimmed(text))) {
        xcore::fail(ErrorCode::bad_data,
                    "a version is like \"1.2\" or \"2.0.1-beta\", but this is ",
                    Value(text).summary());
    }
    return std::string(trimmed(text));
}

std::string checked_mod_name(std::string_view text) {
    const std::string_view name = trimmed(text);
    if (name.empty() || name.size() > longest_mod_name ||
        std::ranges::any_of(name, [](unsigned char byte) { return byte < ' '; }) ||
        name.find_first_of("<>=") != std::string_view::npos) {
        xcore::fail(ErrorCode::bad_data, "a name is one line of 1 to ", longest_mod_name,
                    " bytes without '<', '>' or '=', but this is ", Value(text).summary());
    }
    return std::string(name);
}

xworld::ModVersion dependency_on(std::string_view name, std::string_view least) {
    least = trimmed(least);
    least.remove_prefix(least.starts_with(">=") ? 2 : 0);
    return {checked_mod_name(name), least.empty() || least == "*" ? "" : checked_version(least)};
}

// It is "name", "name >= 1.2", or a map with a name and perhaps a version.
xworld::ModVersion read_dependency(const Value& item) {
    if (item.is_map()) {
        const Value* least = item.find("version");
        return dependency_on(item.at("name").as_text(), least != nullptr ? least->as_text() : "");
    }
    const std::string_view text = item.as_text();
    const std::size_t end = std::min(text.find(">="), text.size());
    return dependency_on(text.substr(0, end), text.substr(end));
}

std::vector<xworld::ModVersion> read_dependencies(const Value& value) {
    std::vector<xworld::ModVersion> dependencies;
    if (value.is_map()) {
        for (const auto& [name, least] : value.as_map()) {
            dependencies.push_back(dependency_on(name, least.as_text()));
        }
    } else if (!value.is_null()) {
        const Value list = value.is_text() ? Value(Value::List{value}) : value;
        std::ranges::transform(list.as_list(), std::back_inserter(dependencies), read_dependency);
    }
    if (dependencies.size() > most_dependencies) {
        xcore::fail(ErrorCode::too_large, "there are more than ", most_dependencies);
    }
    return dependencies;
}

void read_manifest_member(ModManifest& manifest, const std::string& key, const Value& value) {
    if (key == "name") {
        manifest.name = checked_mod_name(value.as_text());
        if (detail::is_same_mod(manifest.name, "game")) {
            xcore::fail(ErrorCode::bad_data, "'game' is the name of the game's own scripts");
        }
    } else if (key == "version") {
        manifest.version = checked_version(value.as_text());
    } else if (key == "dependencies") {
        manifest.dependencies = read_dependencies(value);
    } else if (key == "description" && value.is_text()) {
        manifest.description = value.as_text();
    } else if (key.starts_with("depend") || key == "deps" || key.starts_with("require")) {
        // Other keys are the author's own, but this one would silently change the order.
        xcore::fail(ErrorCode::bad_data, "there is no such key; did you mean 'dependencies'?");
    }
}

}  // namespace

bool detail::is_older_version(std::string_view first, std::string_view second) {
    const auto rank = [](std::string_view text) {
        const auto version = parse_version(text).value_or(ParsedVersion{{}, false, {}});
        return std::tuple(version.numbers, version.is_release, version.preview);
    };
    return rank(first) < rank(second);
}

bool detail::is_same_mod(std::string_view first, std::string_view second) {
    return first.size() == second.size() && xcore::to_lower(first) == xcore::to_lower(second);
}

ModManifest read_mod_manifest(std::string_view json) {
    if (json.size() > max_mod_manifest_bytes) {
        xcore::fail(ErrorCode::too_large, "it has more than ", max_mod_manifest_bytes, " bytes");
    }
    const Value file = xcore::parse_json(with_numbers_quoted(json));
    if (const Value* format = file.find("format");
        format != nullptr &&
        (!format->is_text() || xcore::parse_float(format->as_text()) != float{mod_format})) {
        xcore::fail(ErrorCode::unsupported, "its 'format' is ", format->summary(),
                    ", but this game reads format ", mod_format,
                    "; a higher one needs a newer game");
    }
    ModManifest manifest;
    for (const Value::Member& member : file.as_map()) {
        xcore::with_context(xcore::concat("'", member.name, "'"), [&] {
            read_manifest_member(manifest, xcore::to_lower(trimmed(member.name)), member.value);
        });
    }
    if (manifest.name.empty() || manifest.version.empty()) {
        xcore::fail(ErrorCode::bad_data, "it has no '", manifest.name.empty() ? "name" : "version",
                    R"('; the least that it needs is {"name": "my_mod", "version": "1.0"})");
    }
    return manifest;
}

}  // namespace xscript
