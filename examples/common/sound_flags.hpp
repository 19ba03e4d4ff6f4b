#pragma once

#include <xoal/mixer.hpp>

#include "common/arguments.hpp"

#include <cstdlib>

namespace examples {

/// Takes `--record-audio FILE.wav`, which needs a run without a window.
[[nodiscard]] inline xoal::MixerOptions mixer_options(Arguments& arguments, bool headless) {
    const std::optional<std::string> file = arguments.text("--record-audio");
    if (file && !headless && std::getenv("XENGINE_HEADLESS") == nullptr) {
        throw UsageError("--record-audio needs --headless");
    }
    return {.headless = headless, .record = file.value_or(""), .only_headless = headless};
}

}  // namespace examples
