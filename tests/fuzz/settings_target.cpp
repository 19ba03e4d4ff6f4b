#include <xcore/error.hpp>
#include <xcore/files/files.hpp>
#include <xgame/settings.hpp>

#include "fuzz/target.hpp"

#include <tuple>

namespace fuzz {
namespace {

struct Config {
    float volume = 0.8F;
    float any = 0.0F;
    int width = 1280;
    bool fullscreen = false;
    std::string name = "Hero";
    xcore::Keymap keys{{{"jump", {xcore::Key::space, xcore::GamepadButton::a}}, {"map"}}};

    std::vector<xgame::Setting> settings() {
        return {{"volume", volume, 0, 1},   {"any", any},   {"video.width", width, 320, 8192},
                {"fullscreen", fullscreen}, {"name", name}, {"key", keys}};
    }
    [[nodiscard]] auto values() const {
        return std::tie(volume, any, width, fullscreen, name, keys.action("jump").buttons,
                        keys.action("map").buttons);
    }
    bool operator==(const Config& other) const { return values() == other.values(); }
};

void check_saved(const std::filesystem::path& path, Config config) {
    xgame::save_settings(path, config.settings());
    Config again{0.0F, 1.0F, 320, !config.fullscreen, "other"};
    xgame::load_settings(path, again.settings());
    require(again == config, "saved settings come back");
}

bool run(xcore::ByteView input) {
    const std::filesystem::path path = scratch_file("settings.txt", input);
    Config config;
    try {
        xgame::load_settings(path, config.settings());
    } catch (const xcore::Error&) {
        require(config == Config{}, "a refused file changes nothing");
        return false;
    }
    require(config.volume >= 0.0F && config.volume <= 1.0F && config.width >= 320 &&
                config.width <= 8192,
            "values are in their ranges");
    check_saved(path, config);
    return true;
}

std::vector<xcore::Bytes> seeds() {
    Config config{0.25F, -1e20F, 800, true, " \"Zoë\" # 1"};
    const std::filesystem::path path = scratch_file("seed.txt", {});
    xgame::save_settings(path, config.settings());
    return {xcore::read_file(path),
            to_bytes("\xEF\xBB\xBF# Mine\r\n\tVolume\t= 0,25 # quiet\r\n; old\r\nname =\r\n"),
            to_bytes("key.jump = 22\nkey.map = 3\n"),
            to_bytes("KEY.Jump = esc, \"F13,pad_b # Hop\nkey.map = 1\n"),
            to_bytes("any=\"+2.5e-1\"\rfullscreen\xC2\xA0= Yes #\rname = #ff8800\runknown = 1")};
}

}  // namespace

Target settings_target() {
    return {run, seeds};
}

}  // namespace fuzz
