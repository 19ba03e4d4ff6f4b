#pragma once

// Wire pictures of what objects have but do not show.

#include "core/document.hpp"
#include "viewport/sketch.hpp"

namespace xeditor {

/// Draws the object's collider, trigger and character capsule.
void draw_solids(Sketch& sketch, xworld::World& world, Object object);

/// Draws how far its light reaches, and the boxes of its decal, probe and navigation
/// volumes.
void draw_reach(Sketch& sketch, const xworld::World& world, Object object);

}  // namespace xeditor
