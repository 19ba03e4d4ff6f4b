#pragma once

// Assimp trusts these formats' counts and references, and crashes or hangs where they lie. Each
// check throws for such a file, and lets a file of another format pass.

#include <xcore/bytes.hpp>

namespace xgfx::importing::assimp {

void check_collada(xcore::ByteView file);
void check_ply(xcore::ByteView file);

}  // namespace xgfx::importing::assimp
