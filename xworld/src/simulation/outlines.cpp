#include "simulation/outlines.hpp"

#include "simulation/names.hpp"

#include <xcore/detail/name_index.hpp>
#include <xcore/log.hpp>

#include <utility>

namespace xworld::detail {
namespace {

using xcore::ModelOutline;

void append_mesh(ModelOutline::Mesh& all, const ModelOutline& outline, int number,
                 const xcore::Affine& place) {
    if (number < 0 || std::cmp_greater_equal(number, outline.meshes.size())) {
        return;
    }
    const auto first = static_cast<std::uint32_t>(all.positions.size());
    for (const glm::vec3& position : outline.meshes[number].positions) {
        all.positions.push_back(transform_point(place, position));
    }
    for (const std::uint32_t index : outline.meshes[number].indices) {
        all.indices.push_back(first + index);
    }
}

// Returns where a node is relative to `top`, or nothing if it is hidden or not below that.
std::optional<xcore::Affine> place_below(const ModelOutline& outline, int number, int top) {
    xcore::Affine place;
    const std::size_t count = outline.nodes.size();
    for (std::size_t depth = 0;
         depth < count && number != top && number >= 0 && std::cmp_less(number, count); ++depth) {
        const ModelOutline::Node& node = outline.nodes[number];
        if (!node.visible) {
            return std::nullopt;
        }
        place = to_affine(node.transform) * place;
        number = node.parent;
    }
    return top < 0 || number == top ? std::optional(place) : std::nullopt;
}

// With -1 for `top`, they are those of the whole model.
ModelOutline::Mesh triangles_of(const ModelOutline& outline, int top) {
    ModelOutline::Mesh all;
    if (top >= 0 && std::cmp_less(top, outline.nodes.size()) && outline.nodes[top].mesh >= 0) {
        append_mesh(all, outline, outline.nodes[top].mesh, {});
        return all;
    }
    for (int number = 0; std::cmp_less(number, outline.nodes.size()); ++number) {
        const int mesh = outline.nodes[number].mesh;
        if (const auto place = mesh >= 0 ? place_below(outline, number, top) : std::nullopt) {
            append_mesh(all, outline, mesh, *place);
        }
    }
    return all;
}

}  // namespace

Outline::Outline(xcore::Asset<ModelOutline> asset)
    : asset_(std::move(asset)), data_(asset_.share()), revision_(asset_.revision()) {}

std::optional<xgame::TriangleMesh> Outline::mesh(std::optional<int> node) {
    if (const auto known = meshes_.find(node); known != meshes_.end()) {
        return known->second;
    }
    const std::size_t count = data_->nodes.size();
    if (node && !asset_.failed() && (*node < 0 || std::cmp_greater_equal(*node, count))) {
        xcore::fail(xcore::ErrorCode::not_found, "'", asset_.path(), "' has no node ", *node);
    }
    ModelOutline::Mesh all = triangles_of(*data_, node.value_or(-1));
    std::optional<xgame::TriangleMesh> made;
    if (!all.indices.empty()) {
        made.emplace(std::move(all.positions), std::move(all.indices));
    }
    return meshes_[node] = made;
}

std::optional<xgame::Shape> Outline::hull(std::optional<int> node) {
    if (const auto known = hulls_.find(node); known != hulls_.end()) {
        return known->second;
    }
    const auto triangles = mesh(node);
    if (!triangles) {
        return std::nullopt;
    }
    return hulls_[node] = xgame::Shape::hull(triangles->positions());
}

void Outline::warn_of_clip(const std::string& name, const xgame::Objects& objects,
                           xgame::ObjectId id) {
    if (asset_.failed() || missing_clips_.size() == 100 || !missing_clips_.insert(name).second) {
        return;
    }
    xcore::detail::NameIndex names;
    for (const ModelOutline::Clip& clip : data_->clips) {
        names.push_back(clip.name);
    }
    try {
        static_cast<void>(names.at(name, "clip"));
    } catch (const xcore::Error& error) {
        xcore::log(xcore::LogLevel::warning,
                   xcore::concat(title_of(objects, objects.with_id(id)), ": '", asset_.path(),
                                 "': ", error.what()));
    }
}

const std::shared_ptr<Outline>& Outlines::get(const std::string& path) {
    auto found = by_path_.find(path);
    if (found == by_path_.end()) {
        auto outline = std::make_shared<Outline>(assets_.load<ModelOutline>(path, "model"));
        found = by_path_.emplace(path, std::move(outline)).first;
    }
    found->second->is_wanted = true;
    return found->second;
}

bool Outlines::drop_outdated() {
    return std::erase_if(by_path_, [](const auto& held) { return held.second->is_outdated(); }) > 0;
}

void Outlines::drop_unused() {
    std::erase_if(by_path_, [](const auto& held) {
        return !std::exchange(held.second->is_wanted, false) && held.second.use_count() == 1;
    });
}

}  // namespace xworld::detail
