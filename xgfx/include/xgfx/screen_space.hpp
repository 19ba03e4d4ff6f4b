#pragma once

#include <mingl/image.hpp>

namespace xgfx {

struct AmbientOcclusion {};
struct MotionBlur {};
struct Reflections {};
struct ReflectionBillboardDesc {};

}  // namespace xgfx
