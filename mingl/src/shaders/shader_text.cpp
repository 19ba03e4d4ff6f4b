#include "shaders/shader_text.hpp"

#include <xcore/detail/file_limit.hpp>
#include <xcore/error.hpp>
#include <xcore/files/files.hpp>
#include <xcore/files/search_paths.hpp>

#include <algorithm>
#include <charconv>
#include <utility>

namespace mingl::detail {
namespace {

constexpr int max_include_depth = 32;
constexpr std::size_t max_source_bytes = std::size_t{4} << 20U;

constexpr const char* normal_map_source =
#include "normal_map.glsl.inc"
    ;

bool skip(std::string_view& text, std::string_view prefix) {
    if (!text.starts_with(prefix)) {
        return false;
    }
    text.remove_prefix(prefix.size());
    return true;
}

std::string_view take_any_of(std::string_view& text, std::string_view characters) {
    const std::string_view taken = text.substr(0, text.find_first_not_of(characters));
    text.remove_prefix(taken.size());
    return taken;
}

// Takes one line, without its end.
std::string_view take_line(std::string_view& text) {
    const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
    text.remove_prefix(line.size());
    skip(text, "\r");
    skip(text, "\n");
    return line;
}

// If the line is that directive, what follows it.
std::optional<std::string_view> argument_of(std::string_view directive, std::string_view line) {
    take_any_of(line, " \t");
    const bool has_hash = skip(line, "#");
    take_any_of(line, " \t");
    if (!has_hash || !skip(line, directive)) {
        return std::nullopt;
    }
    take_any_of(line, " \t");
    return line;
}

// Whether a block comment is open at the end of the line.
bool ends_in_comment(std::string_view line, bool in_comment) {
    while (!line.empty() && (in_comment || !line.starts_with("//"))) {
        if (skip(line, in_comment ? "*/" : "/*")) {
            in_comment = !in_comment;
        } else {
            line.remove_prefix(1);
        }
    }
    return in_comment;
}

ShaderSource find_include(std::string_view argument, const ShaderSource& from,
                          const std::vector<ShaderSource>& includes) {
    const std::size_t end = argument.find_first_of("\">", 1);
    if ((!argument.starts_with('"') && !argument.starts_with('<')) ||
        end == std::string_view::npos) {
        xcore::reject("#include needs a name in quotes");
    }
    const std::string name(argument.substr(1, end - 1));
    if (const auto given = std::ranges::find(includes, name, &ShaderSource::name);
        given != includes.end()) {
        return read_source(*given);
    }
    if (name == "mingl/normal_map.glsl") {
        return {normal_map_source, name};
    }
    if (from.file.empty()) {
        xcore::fail(xcore::ErrorCode::not_found, "'", name,
                    "' is not among the program's includes");
    }
    return read_source(
        {.file = (from.file.parent_path() / xcore::path_from_utf8(name)).lexically_normal()});
}

}  // namespace

ShaderSource read_source(const ShaderSource& source) {
    if (source.file.empty()) {
        return source;
    }
    const std::filesystem::path path = xcore::SearchPaths::standard().locate(source.file);
    const xcore::Bytes text = xcore::detail::read_file_up_to(path, max_source_bytes);
    return {std::string(xcore::text_of(text)), xcore::to_utf8(source.file), path};
}

ShaderText::ShaderText(const ShaderSource& source, const std::vector<ShaderSource>& includes) {
    append(read_source(source), includes, 0);
}

void ShaderText::append(const ShaderSource& source, const std::vector<ShaderSource>& includes,
                        int depth) {
    source_bytes_ += source.text.size();
    if (source_bytes_ > max_source_bytes) {
        xcore::fail(xcore::ErrorCode::too_large, source.name,
                    ": with its includes the shader has over ", max_source_bytes, " bytes");
    }
    Origin origin{names_.size(), 0};
    names_.push_back(source.name);
    std::string_view rest = source.text;
    skip(rest, "\xEF\xBB\xBF");
    for (bool in_comment = false; !rest.empty();) {
        const std::string_view line = take_line(rest);
        const std::string_view code =
            std::exchange(in_comment, ends_in_comment(line, in_comment)) ? "" : line;
        ++origin.line;
        if (const auto argument = argument_of("include", code)) {
            const std::string place = xcore::concat(source.name, ":", origin.line);
            if (depth == max_include_depth) {
                xcore::reject(place,
                              ": the includes are nested too deep; does a file include itself?");
            }
            append(xcore::with_context(place,
                                       [&] { return find_include(*argument, source, includes); }),
                   includes, depth + 1);
            continue;
        }
        if (argument_of("extension", code)) {
            extensions_ += xcore::concat(line, "\n");
        } else if (!argument_of("version", code)) {
            body_ += line;
        }
        body_ += '\n';
        origins_.push_back(origin);
    }
}

std::string ShaderText::locate_messages(std::string_view log, std::size_t header_lines) const {
    std::string result;
    while (!log.empty()) {
        if (const std::string_view message = take_line(log); !message.empty()) {
            result +=
                xcore::concat(result.empty() ? "" : "\n", locate_message(message, header_lines));
        }
    }
    return result;
}

// Mesa writes "0:12(5): error: ...", NVIDIA "0(12) : error ...", and AMD, Apple and Intel
// "ERROR: 0:12: ...".
std::string ShaderText::locate_message(std::string_view message, std::size_t header_lines) const {
    constexpr std::string_view digits = "0123456789";
    std::string_view rest = message;
    const char* severity = skip(rest, "ERROR: ") ? "error: " : "";
    if (skip(rest, "WARNING: ")) {
        severity = "warning: ";
    }
    if (origins_.empty() || take_any_of(rest, digits).empty() ||
        !(skip(rest, ":") || skip(rest, "("))) {
        return std::string(message);
    }
    const std::string_view number = take_any_of(rest, digits);
    std::size_t line = 0;
    std::from_chars(number.data(), number.data() + number.size(), line);
    if (skip(rest, "(")) {
        take_any_of(rest, digits);
    }
    take_any_of(rest, "): ");

    // A fault that shows in mingl's own lines is put at the nearest of the user's.
    const Origin& origin =
        origins_[std::clamp(line, header_lines + 1, header_lines + origins_.size()) - header_lines -
                 1];
    return xcore::concat(names_[origin.name], ":", origin.line, ": ", severity, rest);
}

}  // namespace mingl::detail
