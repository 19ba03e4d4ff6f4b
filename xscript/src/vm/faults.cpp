#include "faults.hpp"

#include <xcore/text.hpp>

#include <algorithm>

namespace xscript {

std::string to_string(const Fault& fault) {
    return xcore::concat(fault.script, fault.script.empty() ? "" : ": ",
                         fault.file.empty() ? "" : xcore::concat(fault.file, ":", fault.line, ": "),
                         fault.message, fault.traceback.empty() ? "" : "\n", fault.traceback);
}

namespace detail {

namespace {

constexpr int most_traced_calls = 20;
constexpr std::size_t most_printable_bytes = 4096;

std::string file_of_call(const lua_Debug& call) {
    // `short_src` is cut at 60 bytes.
    return printable(call.source[0] == '@' ? call.source + 1 : &call.short_src[0]);
}

std::string name_of_call(const lua_Debug& call) {
    if (call.name != nullptr && std::string_view(call.name) != "?") {
        return xcore::concat("'", printable(call.name), "'");
    }
    return call.linedefined == 0 ? "the main chunk"
                                 : xcore::concat("the function of line ", call.linedefined);
}

}  // namespace

Fault trace(lua_State* thread) {
    Fault fault;
    const auto add = [&fault](const std::string& line) {
        fault.traceback += (fault.traceback.empty() ? "  " : "\n  ") + line;
    };
    lua_Debug call{};
    for (int level = 0; lua_getstack(thread, level, &call) != 0; ++level) {
        if (level == most_traced_calls) {
            add("...");
            break;
        }
        lua_getinfo(thread, "Sln", &call);
        if (call.currentline > 0) {
            if (fault.file.empty()) {
                fault.file = file_of_call(call);
                fault.line = call.currentline;
            }
            add(xcore::concat(file_of_call(call), ":", call.currentline, ": in ",
                              name_of_call(call)));
        } else if (call.name != nullptr && std::string_view(call.name) != "?") {
            add("in " + name_of_call(call));
        }
    }
    return fault;
}

void set_message(Fault& fault, std::string_view message) {
    const std::size_t end = message.find(": ");
    const std::size_t colon = message.substr(0, end).rfind(':');
    if (end != std::string_view::npos && colon != std::string_view::npos) {
        const std::string_view file = message.substr(0, colon);
        const bool is_cut = file.starts_with("...") && fault.file.ends_with(file.substr(3));
        const std::optional<int> line =
            xcore::parse_int(message.substr(colon + 1, end - colon - 1));
        // A script's own message may start with a time, such as "12:30: ".
        if (line && (file == fault.file || fault.file.empty() || file.ends_with(".lua"))) {
            fault.file = is_cut ? fault.file : printable(file);
            fault.line = *line;
            message.remove_prefix(end + 2);
        }
    }
    fault.message = printable(message);
}

std::string printable(std::string_view text) {
    std::string shown(text.substr(0, most_printable_bytes));
    std::ranges::replace_if(
        shown, [](unsigned char c) { return c < ' ' && c != '\n' && c != '\t'; }, '?');
    return text.size() > shown.size() ? shown + "..." : shown;
}

}  // namespace detail

}  // namespace xscript
