#pragma once

#include <xcore/assets/assets.hpp>

#include "support/catch.hpp"

#include <atomic>
#include <chrono>
#include <sstream>
#include <thread>

namespace test {

inline std::string as_text(const xcore::Bytes& bytes) {
    return std::string(xcore::text_of(bytes));
}

inline xcore::Bytes as_bytes(std::string_view text) {
    const xcore::ByteView bytes = xcore::bytes_of(text);
    return {bytes.begin(), bytes.end()};
}

/// Returns false if `holds` has not become true within 20 seconds.
inline bool eventually(const std::function<bool()>& holds) {
    const auto end = std::chrono::steady_clock::now() + std::chrono::seconds(20);
    while (!holds()) {
        if (std::chrono::steady_clock::now() > end) {
            return false;
        }
        std::this_thread::sleep_for(std::chrono::microseconds(200));
    }
    return true;
}

/// Assets from a new folder, each of which is the words of its file joined together. `@path` stands
/// for another asset, `?path` for a file that may be missing, and `!` makes the file a bad one.
struct TextAssets {
    TempFolder folder;
    LogCapture log;
    std::atomic<int> runs = 0;
    xcore::Assets assets;

    explicit TextAssets(const xcore::AssetOptions& options = {.threads = 0, .watch_seconds = 0.0})
        : assets(options) {
        assets.files().mount(folder.path());
        assets.add_loader<std::string>(
            "text", [this](xcore::AssetSource& source) { return read(source); }, "placeholder");
    }

    std::string read(xcore::AssetSource& source) {
        ++runs;
        const xcore::FileReader files = source;
        std::istringstream words(as_text(source.bytes()));
        std::string text;
        for (std::string word; words >> word;) {
            if (word == "!") {
                xcore::fail(xcore::ErrorCode::bad_data, "it has a bad word");
            } else if (word[0] == '@') {
                text += source.need<std::string>(word.substr(1));
            } else if (word[0] == '?') {
                text += as_text(files(source.beside(word.substr(1))).value_or(as_bytes("-")));
            } else {
                text += word;
            }
        }
        return text;
    }

    xcore::Asset<std::string> load(std::string_view path) { return assets.load<std::string>(path); }

    void run_frames(int count) {
        for (int frame = 0; frame < count; ++frame) {
            assets.update();
        }
    }

    bool update_until(const std::function<bool()>& holds) {
        return eventually([&] {
            assets.update();
            return holds();
        });
    }

    [[nodiscard]] auto warnings() const { return std::ranges::count(log.text(), '\n'); }
};

}  // namespace test
