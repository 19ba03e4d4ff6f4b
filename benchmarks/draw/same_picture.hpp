#pragma once

#include "draw/draw_contender.hpp"

namespace bench {

/// Throws unless xengine without LODs draws the scene, and each of `others` gives its picture and
/// its number of triangles. Says how far each is out, and xengine with LODs too.
/// The pictures are saved in the folder that `BENCH_PICTURES` names, if it is set.
[[nodiscard]] std::string check_same_picture(const std::string& workload, const SceneDesc& desc,
                                             std::span<const Entrant> others);

/// Throws unless xengine gives exactly the same pixels for both, at twelve points of the walk.
[[nodiscard]] std::string check_same_pixels(const std::string& workload, const SceneDesc& first,
                                            const SceneDesc& second);

/// Throws unless xengine draws the two scenes alike.
[[nodiscard]] std::string check_same_picture(const SceneDesc& first, const SceneDesc& second);

}  // namespace bench
