#pragma once

#include <mingl/image.hpp>

#include <functional>
#include <initializer_list>

namespace mingl {

/// Returns the image that `make` computes from `sources`, and calls `make` only if no image from
/// the same recipe and the same sources is alive anywhere in the program.
///
/// `recipe` names the computation and all else that its result depends on, such as "tint 1 0.5 0".
/// Sources are the same if they came from the same file contents or the same recipe, or else if
/// they have the same pixels; they may be empty, and need not outlive the result. A thread that
/// asks for what another is making waits for it. What `make` throws is passed on, and not kept.
[[nodiscard]] Image derived_image(std::string_view recipe, std::initializer_list<Image> sources,
                                  const std::function<Image()>& make);

}  // namespace mingl
