#pragma once

#include "widgets/theme.hpp"

namespace xeditor {

/// `icons.cpp` has a path for each, in this order.
enum class Icon {
    // clang-format off
    none,
    // Files and the frame.
    file, folder, save, undo, redo, search, settings, menu, close, add, remove, check, trash,
    duplicate, rename, up, down, left, right, maximise, restore, split_right, split_down, eye,
    link, info, warning, error, history, script,
    // Tools and views.
    select, move, rotate, scale, snap, globe, local, pivot, grid, frame, perspective, orthographic,
    wireframe, xray, drop,
    // What a level holds.
    level, empty, cube, sphere, cylinder, prefab, light, sun, camera, sound, particles, image,
    material, collider, trigger, navigation, character,
    // Terrain.
    terrain, raise, lower, smooth, flatten, brush, erase,
    // Modelling and rigging.
    vertex, edge, face, extrude, cut, weld, mirror, palette, uv, bone, weights, ik,
    // Playing and animating.
    play, pause, stop, record, first, last, previous_key, next_key, loop, key, clip, curve, layers,
    // Quests.
    quest, flag, dialogue, target, branch, gift, package,
    // clang-format on
};

/// Draws an icon in a square of `size` pixels. It is made of lines, so it is sharp at any size.
void draw_icon(ImDrawList& list, Icon icon, glm::vec2 center, float size,
               ImU32 color = colors::text);

/// Adds an icon to the current window, as an item that is as high as a line of text.
void icon_item(Icon icon, ImU32 color = colors::dim_text);

}  // namespace xeditor
