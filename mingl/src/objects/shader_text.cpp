#include "objects/shader_text.hpp"

#include <xcore/text.hpp>

#include <algorithm>

namespace mingl::detail {
namespace {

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

// Mesa writes "0:12(5): error: ...", NVIDIA "0(12) : error ...", and AMD, Apple and Intel
// "ERROR: 0:12: ...".
std::string locate_message(std::string_view message, std::string_view name) {
    constexpr std::string_view digits = "0123456789";
    std::string_view rest = message;
    const char* severity = skip(rest, "ERROR: ") ? "error: " : "";
    if (skip(rest, "WARNING: ")) {
        severity = "warning: ";
    }
    if (take_any_of(rest, digits).empty() || !(skip(rest, ":") || skip(rest, "("))) {
        return std::string(message);
    }
    const std::string_view line = take_any_of(rest, digits);
    if (skip(rest, "(")) {
        take_any_of(rest, digits);
    }
    take_any_of(rest, "): ");
    return xcore::concat(name, ":", line, ": ", severity, rest);
}

}  // namespace

std::string complete_source(const ShaderSource& source, const std::vector<std::string>& defines) {
    std::string text = "#version 330 core\n";
    for (const std::string& define : defines) {
        text += xcore::concat("#define ", define, "\n");
    }
    std::string_view body = source.text;
    skip(body, "\xEF\xBB\xBF");
    return xcore::concat(text, "#line 1\n", body);
}

std::string locate_messages(std::string_view log, std::string_view name) {
    std::string result;
    while (!log.empty()) {
        const std::string_view message = log.substr(0, log.find_first_of("\r\n"));
        log.remove_prefix(message.size());
        take_any_of(log, "\r\n");
        result += xcore::concat(result.empty() ? "" : "\n", locate_message(message, name));
    }
    return result;
}

}  // namespace mingl::detail
