#include "saves/model_nodes.hpp"

#include <xworld/components/models.hpp>
#include <xworld/components/solids.hpp>

#include <xcore/log.hpp>
#include <xcore/model_outline.hpp>

#include "simulation/names.hpp"

#include <map>
#include <utility>

namespace xworld::detail {
namespace {

using NodeNames = std::vector<std::string>;

// Returns no names for a model that is missing.
NodeNames node_names_in(World& world, const std::string& path) {
    const auto outline = world.assets.load<xcore::ModelOutline>(path, "model");
    outline.wait();
    NodeNames names;
    if (!outline.failed()) {
        for (const xcore::ModelOutline::Node& node : outline->nodes) {
            names.push_back(node.name);
        }
    }
    return names;
}

// Returns each old node's new number, or -1. Nodes that share a name are paired in their order.
std::vector<int> match_node_names(const NodeNames& before, const NodeNames& now) {
    std::map<std::string_view, std::vector<int>> unmatched;
    for (int node = static_cast<int>(now.size()) - 1; node >= 0; --node) {
        unmatched[now[node]].push_back(node);
    }
    std::vector<int> numbers(before.size(), -1);
    for (std::size_t node = 0; node < before.size(); ++node) {
        if (std::vector<int>& namesakes = unmatched[before[node]]; !namesakes.empty()) {
            numbers[node] = namesakes.back();
            namesakes.pop_back();
        }
    }
    // A new name in the place of one that has gone is taken for a renamed node.
    for (std::size_t node = 0; node < before.size() && before.size() == now.size(); ++node) {
        const std::vector<int>& left = unmatched[now[node]];
        if (numbers[node] < 0 && !left.empty() && std::cmp_greater_equal(node, left.back())) {
            numbers[node] = static_cast<int>(node);
        }
    }
    return numbers;
}

}  // namespace

void describe(xcore::FieldTable<ModelNodes>& table) {
    table.name("model_nodes").field("asset", &ModelNodes::asset).field("names", &ModelNodes::names);
}

std::vector<ModelNodes> name_model_nodes(World& world) {
    std::map<std::string_view, NodeNames> by_asset;
    world.objects.each<const Model>([&](Object /*object*/, const Model& model) {
        if (model.node && !model.asset.empty() && !by_asset.contains(model.asset)) {
            by_asset[model.asset] = node_names_in(world, model.asset);
        }
    });
    std::vector<ModelNodes> all;
    all.reserve(by_asset.size());
    for (auto& [asset, names] : by_asset) {
        if (!std::ranges::all_of(names, [](const std::string& name) { return name.empty(); })) {
            all.push_back({std::string(asset), std::move(names)});
        }
    }
    return all;
}

void renumber_model_nodes(World& world, std::span<const ModelNodes> saved) {
    std::map<std::string_view, std::vector<int>> changed;
    for (const auto& [asset, names] : saved) {
        if (const NodeNames now = node_names_in(world, asset); !now.empty() && now != names) {
            changed[asset] = match_node_names(names, now);
        }
    }
    world.objects.each<const Model>([&](Object object, const Model& model) {
        const auto found = changed.find(model.asset);
        const auto old = static_cast<std::size_t>(model.node.value_or(-1));
        if (found == changed.end() || old >= found->second.size()) {
            return;
        }
        if (found->second[old] >= 0) {
            world.objects.get<Model>(object).node = found->second[old];
            return;
        }
        xcore::log(xcore::LogLevel::warning,
                   xcore::concat(title_of(world.objects, object), " has lost its mesh, which '",
                                 model.asset, "' no longer has"));
        world.objects.remove<Model>(object);
        if (const auto* collider = world.objects.find<const Collider>(object);
            collider != nullptr && !collider->size && collider->asset.empty()) {
            world.objects.remove<Collider>(object);
        }
    });
}

}  // namespace xworld::detail
