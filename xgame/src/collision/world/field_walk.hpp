#pragma once

#include <xcore/geometry/height_field.hpp>

#include "collision/world/probe.hpp"

namespace xgame::detail {

using TriangleVisitor = std::function<void(const xcore::HeightField::Triangle&)>;

/// Visits the triangles of the cells that the probe meets, as `BoxTree::search` visits boxes.
void search_field(const xcore::HeightField& field, const Probe& probe, const double& max_time,
                  const TriangleVisitor& visit);

}  // namespace xgame::detail
