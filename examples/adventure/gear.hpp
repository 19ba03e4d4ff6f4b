#pragma once

// The meshes of what is carried and worn. What is held has its grip at the origin, and points up.

#include <xgfx/mesh.hpp>

#include "adventure/monster.hpp"

namespace adventure {

/// `number` is that of a key.
[[nodiscard]] xgfx::Mesh item_mesh(Item item, int number = 0);
[[nodiscard]] xgfx::Mesh torch_mesh();
[[nodiscard]] xgfx::Mesh club_mesh();
/// Facing +Z, with its foot at the origin.
[[nodiscard]] xgfx::Mesh portcullis_mesh();

/// These two are relative to the character's neck.
[[nodiscard]] xgfx::Mesh head_mesh(Species species);
[[nodiscard]] xgfx::Mesh eyes_mesh(Species species);

}  // namespace adventure
