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

/// Brings a tile from the conventions of the formats before glTF to ours: V counts from the top,
/// and colours are linear. Exporters write NaN for normals and UVs that they leave to the reader,
/// so those become zero.
void convert_classic_vertices(Tile& tile);

/// Sets the tangents of a tile that has normals, from those to the right of the image and up it.
/// One that is broken spoils them all, and the tile gets none.
void set_tangents(Tile& tile, std::span<const glm::vec3> rights, std::span<const glm::vec3> ups);

}  // namespace xgfx::importing
