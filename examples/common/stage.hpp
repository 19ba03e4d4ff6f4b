#pragma once

#include <xgfx/xgfx.hpp>

#include "common/arguments.hpp"
#include "common/orbit.hpp"

#include <functional>

namespace examples {

/// The flags that all examples that draw have in common.
struct StageOptions {
    StageOptions(Arguments& arguments, std::string title);

    mingl::WindowOptions window;
    bool print_stats = false;
};

/// What an example does in each frame, before the scene is updated and drawn.
using Step = std::function<void(mingl::Window& window, const mingl::Frame& frame)>;

/// Opens a window and shows the scene until it closes.
void show(const StageOptions& options, xgfx::Scene& scene, Orbit orbit, const Step& step = {});

/// Lays a chequered floor under `bounds`, with squares of about `square` metres.
void add_floor(xgfx::Scene& scene, const xcore::Aabb& bounds, float square, std::uint32_t light,
               std::uint32_t dark);

}  // namespace examples
