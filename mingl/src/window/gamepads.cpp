#include "window/gamepads.hpp"

#include <xcore/error.hpp>
#include <xcore/log.hpp>

#include "environment.hpp"

#include <algorithm>
#include <mutex>

namespace mingl {
namespace {

struct GameMappings {
    std::mutex mutex;
    std::string lines;
};

GameMappings& game_mappings() {
    static GameMappings mappings;
    return mappings;
}

// GLFW passes over an indented or malformed line in silence, and the pad would just not work.
std::string checked_mappings(std::string_view text, std::string_view source) {
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    constexpr std::size_t guid_digits = 32;
    text.remove_prefix(text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
    std::string lines;
    for (int number = 1; !text.empty(); ++number) {
        std::string_view line = text.substr(0, text.find('\n'));
        text.remove_prefix(std::min(line.size() + 1, text.size()));
        line.remove_prefix(std::min(line.find_first_not_of(" \t\r"), line.size()));
        line = line.substr(0, line.find('\r'));

        // SDL also has mappings for whole drivers, which GLFW has no use for.
        const std::string_view guid = line.substr(0, line.find(','));
        if (line.empty() || line.starts_with('#') || guid == "xinput" || guid == "hidapi" ||
            guid == "default") {
            continue;
        }
        if (guid.size() != guid_digits ||
            guid.find_first_not_of("0123456789abcdefABCDEF") != std::string_view::npos ||
            line.find(':', line.find(',', guid_digits + 1)) == std::string_view::npos) {
            xcore::fail(xcore::ErrorCode::bad_data, source, ", line ", number,
                        ": expected a GUID of 32 hexadecimal digits, a name and bindings such as "
                        "a:b0, with commas between them, not '",
                        line.substr(0, 60), "'");
        }
        lines += xcore::concat(line, '\n');
    }
    return lines;
}

// A mistake in the player's environment should not stop the game.
std::string player_mappings() {
    constexpr const char* variable = "SDL_GAMECONTROLLERCONFIG";
    try {
        return checked_mappings(detail::environment_text(variable), variable);
    } catch (const xcore::Error& error) {
        xcore::log(xcore::LogLevel::warning, xcore::concat("ignoring ", error.what()));
        return {};
    }
}

}  // namespace

void add_gamepad_mappings(std::string_view text) {
    const std::string lines = checked_mappings(text, "the gamepad mappings");
    const std::scoped_lock lock(game_mappings().mutex);
    game_mappings().lines += lines;
}

void detail::GamepadNumbers::update(std::bitset<joystick_slots> is_gamepad) {
    for (std::optional<int>& slot : slots_) {
        if (slot && !is_gamepad[*slot]) {
            slot.reset();
        }
    }
    for (int slot = 0; slot < joystick_slots; ++slot) {
        const auto vacant = std::ranges::find(slots_, std::optional<int>());
        if (is_gamepad[slot] && vacant != slots_.end() &&
            std::ranges::find(slots_, std::optional(slot)) == slots_.end()) {
            *vacant = slot;
        }
    }
}

std::string detail::MappingFeed::take() {
    std::unique_lock lock(game_mappings().mutex);
    const std::string& all = game_mappings().lines;
    if (bytes_taken_ == all.size()) {
        return {};
    }
    const std::string added = all.substr(bytes_taken_.value_or(0));
    bytes_taken_ = all.size();
    lock.unlock();
    // The player's come last each time, so that they win, as they do in SDL.
    return added + player_mappings();
}

}  // namespace mingl
