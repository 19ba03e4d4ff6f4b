#pragma once

#include <mingl/caps.hpp>

#include "render/shading/surface_variant.hpp"

namespace xgfx::detail {

/// Something that a surface can be drawn without.
struct OptionalPart {
    std::string name;
    std::function<void(SurfaceVariant&)> leave_out;
};

/// Gives those that the variant has, the most important first.
[[nodiscard]] std::vector<OptionalPart> optional_parts(const SurfaceVariant& variant,
                                                       mingl::Tier tier);

}  // namespace xgfx::detail
