#pragma once

#include <xgfx/decal.hpp>
#include <xgfx/environment.hpp>
#include <xgfx/light.hpp>
#include <xgfx/probe.hpp>

namespace xgfx::detail {

/// Each throws if a number is not finite or is out of its range.
void check(const Environment& environment);
void check(const LightDesc& light);
void check(const DecalDesc& decal);
void check(const ProbeDesc& probe);

}  // namespace xgfx::detail
