#include "environment.hpp"

#include <xcore/error.hpp>

#include <charconv>
#include <cstdlib>

namespace mingl::detail {

std::string_view environment_text(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

bool environment_switch(const char* name) {
    const std::string value = xcore::to_lower(environment_text(name));
    return !value.empty() && value != "0" && value != "false" && value != "no" && value != "off";
}

std::optional<int> environment_number(const char* name) {
    const std::string_view text = environment_text(name);
    if (text.empty()) {
        return std::nullopt;
    }
    int number = 0;
    const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (failure != std::errc() || end != text.data() + text.size() || number < 0) {
        reject_variable(name, "a whole number");
    }
    return number;
}

void reject_variable(const char* name, std::string_view expected) {
    xcore::reject(name, " is '", environment_text(name), "', but must be ", expected);
}

}  // namespace mingl::detail
