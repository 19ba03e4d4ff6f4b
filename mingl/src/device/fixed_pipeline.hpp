#pragma once

#include <mingl/pass.hpp>

namespace mingl::detail {

class MeshState;
class StateCache;
class TargetState;

/// Throws unless `mesh` can be drawn with `shading` into `target`. Makes no GL call.
void check_fixed_function(const DeviceState& device, const FixedFunction& shading,
                          const MeshState& mesh, const TargetState* target);

struct Destination {
    bool upside_down;
    bool opaque;  ///< Its alpha is known to be 1.
};

/// Draws `count` corners from `options.first` on, once for each instance.
void draw_fixed_function(DeviceState& device, StateCache& cache, const FixedFunction& shading,
                         const MeshState& mesh, const DrawOptions& options, std::size_t count,
                         const Destination& destination);

/// Switches off all that `draw_fixed_function` switches on, and resets the matrices.
void reset_fixed_function(StateCache& cache);

}  // namespace mingl::detail
