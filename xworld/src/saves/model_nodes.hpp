#pragma once

// `Model::node` is a number, and exporting a model again can change its nodes' numbers. So a save
// keeps their names, and a load finds them by those.

#include <xworld/world.hpp>

namespace xworld::detail {

struct ModelNodes {
    std::string asset{};
    std::vector<std::string> names{};  ///< There is one for each node, in order.
};

void describe(xcore::FieldTable<ModelNodes>& table);

/// Returns the names in each model of which an object shows a single node. A model with no
/// names is left out, so what a view makes by code does not show in a save.
[[nodiscard]] std::vector<ModelNodes> name_model_nodes(World& world);
/// Gives each `Model` the number that its node has now. One whose node has gone shows nothing.
void renumber_model_nodes(World& world, std::span<const ModelNodes> saved);

}  // namespace xworld::detail
