#include "render/tiers/palette_split.hpp"

#include "assets/tile_arrays.hpp"

#include <algorithm>
#include <set>

namespace xgfx::detail {
namespace {

using Bones = std::set<std::uint16_t>;

struct Share {
    Bones bones;
    std::vector<std::uint32_t> indices;
};

// Each triangle joins the share to which it adds the fewest bones, among those with room for them.
std::vector<Share> share_out(const Tile& tile, std::size_t max_bones) {
    std::vector<Share> shares;
    for (std::size_t first = 0; first < tile.indices.size(); first += 3) {
        const std::span corners(&tile.indices[first], 3);
        Bones needed;
        for (const std::uint32_t vertex : corners) {
            needed.insert(tile.influences[vertex].bones.begin(),
                          tile.influences[vertex].bones.end());
        }
        Share* best = nullptr;
        std::size_t fewest = max_bones;
        for (Share& share : shares) {
            const std::size_t added = std::ranges::count_if(
                needed, [&share](std::uint16_t bone) { return !share.bones.contains(bone); });
            if (share.bones.size() + added <= max_bones && (best == nullptr || added < fewest)) {
                best = &share;
                fewest = added;
            }
        }
        Share& chosen = best != nullptr ? *best : shares.emplace_back();
        chosen.bones.merge(needed);
        chosen.indices.insert(chosen.indices.end(), corners.begin(), corners.end());
    }
    return shares;
}

PalettePiece piece_of(const Tile& tile, const Share& share) {
    PalettePiece piece{cut_out(tile, share.indices), {share.bones.begin(), share.bones.end()}};
    for (xanim::Influence& influence : piece.tile.influences) {
        for (std::uint16_t& bone : influence.bones) {
            bone = static_cast<std::uint16_t>(std::ranges::lower_bound(piece.bones, bone) -
                                              piece.bones.begin());
        }
    }
    return piece;
}

}  // namespace

std::vector<PalettePiece> split_by_palette(const Tile& tile, std::size_t max_bones) {
    std::vector<PalettePiece> pieces;
    for (const Share& share : share_out(tile, max_bones)) {
        pieces.push_back(piece_of(tile, share));
    }
    return pieces;
}

}  // namespace xgfx::detail
