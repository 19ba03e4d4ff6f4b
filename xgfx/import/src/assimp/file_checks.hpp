#pragma once

// Assimp trusts a file's counts and references, and recurses through whatever is nested. Each check
// throws for a file that would make it crash, hang or take all memory, and lets a file of another
// format pass.

#include <xcore/bytes.hpp>

#include "import_limits.hpp"

namespace xgfx::importing::assimp {

/// About what Assimp and the model together take for a node.
inline constexpr double node_bytes = 1536.0;

/// A file that Assimp is about to read. It goes by the ending, and failing that by the content.
struct Candidate {
    std::string_view text;  ///< Without a byte-order mark.
    std::string ending;     ///< In lower case, with its dot.
};

void check_fbx(const Candidate& file, Budget& budget);

}  // namespace xgfx::importing::assimp
