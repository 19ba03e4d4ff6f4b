#pragma once

#include <xgfx/material.hpp>

#include <optional>

namespace xgfx::detail {

/// The blended material that is drawn for one with `transmission` where nothing refracts. It is
/// empty for any other material.
[[nodiscard]] std::optional<MaterialDesc> blended_glass(const MaterialDesc& material);

}  // namespace xgfx::detail
