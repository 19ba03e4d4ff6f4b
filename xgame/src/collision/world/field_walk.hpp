#pragma once

#include <xcore/geometry/height_field.hpp>

#include "collision/world/sweep.hpp"

namespace xgame::detail {

using TriangleVisitor = std::function<void(const xcore::HeightField::Triangle&)>;

/// Visits the triangles of the cells that the swept box meets, as `BoxTree::search` visits boxes.
void search_field(const xcore::HeightField& field, const SweptBox& swept, const double& max_time,
                  const TriangleVisitor& visit);

}  // namespace xgame::detail
