#pragma once

#include <xgfx/import.hpp>
#include <xgfx/scene.hpp>

#include <xcore/error.hpp>

#include "fuzz/target.hpp"

namespace fuzz {

/// Says whether `import()` gives a model. If so, that goes into a scene, is played and is picked.
template <typename Import>
bool import_and_play(const Import& import) {
    std::optional<xgfx::Model> model;
    try {
        model = import();
    } catch (const xcore::Error& error) {
        const std::string_view message = error.what();
        require(message.starts_with("cannot import '"), "an error names the file");
        require(message.find("its parser failed") == std::string_view::npos,
                "the reader finds each fault itself");
        return false;
    }
    xgfx::Scene scene;
    const xgfx::Node instance = scene.add(*model);
    if (model->clips().size() > 0) {
        scene.animux(instance).play(model->clips()[0]);
    }
    scene.update(0.4F);
    static_cast<void>(scene.bounds(instance));
    static_cast<void>(scene.raycast({{0.3F, 0.3F, 5.0F}}));
    return true;
}

}  // namespace fuzz
