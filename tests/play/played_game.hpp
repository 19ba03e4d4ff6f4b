#pragma once

#include "play/game.hpp"
#include "support/catch.hpp"

namespace test {

/// A game that the test plays, with no window.
struct PlayedGame {
    /// Starts a game whose folder has been filled.
    void start(const std::filesystem::path& files) {
        game = nullptr;
        game = std::make_unique<play::Game>(play::GameOptions{
            .files = files, .mods = mods, .user_folder = folder.path() / "user", .mixer = mixer});
        console = &game->console;
    }
    /// Starts one that is only this script. With `mod`, there is also a mod called "guest".
    void run(std::string_view source, std::string_view mod = {}) {
        folder.write("game/main.lua", source);
        if (!mod.empty()) {
            folder.write("mods/guest/mod.json", R"({"name": "guest", "version": "1"})");
            folder.write("mods/guest/main.lua", mod);
            mods = folder.path() / "mods";
        }
        start(folder.path() / "game");
    }

    void frames(int count = 1, float seconds = 1.0F / 60.0F) {
        for (int index = 0; index < count; ++index) {
            const mingl::Frame frame{.seconds = seconds, .size = size};
            game->update(input, frame, overlay);
            input.begin_frame();
        }
    }
    void tap(xcore::Button button, float seconds = 1.0F / 60.0F) {
        input.send_button(button, true);
        input.send_button(button, false);
        frames(1, seconds);
    }
    void click(std::string_view label) {
        frames();
        const mingl::Rect rect = game->canvas.ui().rect_of(label).value_or(mingl::Rect());
        INFO(label);
        REQUIRE(rect.size.x > 0);
        input.send_cursor(rect.position + rect.size / 2);
        tap(xcore::MouseButton::left);
        frames(2);
    }

    /// Checks what each line gives. For an error, a part of the message is enough.
    void expect(std::initializer_list<std::pair<std::string_view, std::string_view>> lines,
                std::string_view mod = {}) const {
        for (const auto& [code, expected] : lines) {
            const xscript::Evaluation result = game->scripts.evaluate(code, mod);
            const bool fits =
                expected.starts_with("error: ")
                    ? !result.ok && result.text.find(expected.substr(7)) != std::string::npos
                    : result.ok && result.text == expected;
            INFO(code << "\n    gave: " << result.text << "\nexpected: " << expected);
            CHECK(fits);
        }
    }
    [[nodiscard]] std::string faults() const {
        std::string text;
        for (const xscript::Fault& fault : game->scripts.faults()) {
            text += to_string(fault) + '\n';
        }
        return text;
    }

    LogCapture log;
    TempFolder folder;
    std::optional<std::filesystem::path> mods;
    xoal::Mixer* mixer = nullptr;
    xgfx::Overlay* overlay = nullptr;
    glm::ivec2 size{1280, 720};
    xcore::Input input;
    std::unique_ptr<play::Game> game;
    xscript::Console* console = nullptr;
};

}  // namespace test
