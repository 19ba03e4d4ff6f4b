#pragma once

#include "import_job.hpp"

namespace xgfx::importing {

/// Gathers any number of bone weights for each vertex, and keeps the four largest.
class WeightCollector {
public:
    explicit WeightCollector(std::size_t vertex_count);

    /// Throws if the vertex or the bone is out of range, or the weight is not finite.
    void add(std::size_t vertex, std::size_t bone, float weight);

    /// Warns if a weight was dropped. A vertex that got none has four weights of zero.
    [[nodiscard]] std::vector<xanim::Influence> finish(ImportJob& job);

private:
    std::vector<xanim::Influence> influences_;
    bool dropped_ = false;
};

/// Merges vertices that are alike in every way. The tile's arrays have one length and its indices
/// are in range.
void weld_vertices(Tile& tile);

}  // namespace xgfx::importing
