#include "mesh/level_geometry.hpp"

#include <xcore/error.hpp>
#include <xcore/geometry/height_field.hpp>

#include "mesh/checks.hpp"

#include <set>

namespace xgame::detail {
namespace {

constexpr std::size_t max_listed_tiles = 65536;

bool is_same(const xcore::Transform& first, const xcore::Transform& second) {
    return first.position == second.position && first.rotation == second.rotation &&
           first.scale == second.scale;
}

}  // namespace

NavVolumeId LevelGeometry::add(const NavVolume& volume) {
    check_nav_area(volume.area);
    const xcore::Aabb bounds = volume.shape.bounds(volume.transform);
    const NavVolumeId id = volume_ids_.acquire();
    volumes_.resize(volume_ids_.index_count());
    volumes_[id.index] = {volume, bounds};
    changes.push_back(bounds);
    return id;
}

void LevelGeometry::remove(NavVolumeId volume) {
    Volume& removed = volumes_[volume_ids_.check(volume, "navigation volume")];
    changes.push_back(removed.bounds);
    removed = Volume();
    volume_ids_.release(volume);
}

void LevelGeometry::update() {
    if (watch_.take_changes(pending_)) {
        included_.clear();
        fields_.clear();
        changes.push_back(nav_everywhere);
    }
    // If the game's function throws, the rest is left for the next call.
    for (; !pending_.empty(); pending_.pop_back()) {
        refresh(pending_.back());
    }
    for (const Collider field : fields_) {
        follow_edits(included_[field.index]);
    }
}

void LevelGeometry::refresh(Collider collider) {
    const CollisionFilter& filter = options_.character.filter;
    const std::optional<ColliderWatch::Facts> facts = watch_.facts(collider);
    const bool counts = facts && (facts->layers & filter.layers) != 0 &&
                        collider != filter.ignore &&
                        (!options_.includes || options_.includes(collider));
    if (!counts && !is_included(collider)) {
        return;
    }
    included_.resize(std::max(included_.size(), collider.index + std::size_t{1}));
    Included& included = included_[collider.index];
    if (counts && included.collider == collider && is_same(included.transform, facts->transform)) {
        return;
    }
    // That may be an earlier collider with the same index.
    if (included.collider) {
        changes.push_back(included.bounds);
        std::erase(fields_, included.collider);
        included = Included();
    }
    if (counts) {
        included = {collider, facts->transform, facts->bounds};
        changes.push_back(included.bounds);
        if (facts->field != nullptr) {
            included.field_revision = facts->field->revision();
            fields_.push_back(collider);
        }
    }
}

void LevelGeometry::follow_edits(Included& included) {
    const std::optional<ColliderWatch::Facts> facts = watch_.facts(included.collider);
    if (!facts || facts->field->revision() == included.field_revision) {
        return;
    }
    const xcore::HeightField& field = *facts->field;
    const xcore::Affine matrix = xcore::to_affine(facts->transform);
    for (const xcore::GridRect& edit : field.changes_since(included.field_revision)) {
        xcore::Aabb box{field.position(glm::max(edit.lower - 1, 0)),
                        field.position(glm::min(edit.upper, field.size() - 1))};
        // The heights from before the edit are not known.
        box.lower.y = -max_nav_extent;
        box.upper.y = max_nav_extent;
        changes.push_back(xcore::transform_box(matrix, box));
    }
    included.field_revision = field.revision();
    included.bounds = facts->bounds;
}

TileInput LevelGeometry::gather(glm::ivec2 place) const {
    TileInput input{place};
    const xcore::Aabb reach = settings_.reach_of(place);
    // What else a search visits depends on the world's past, so the boxes are tested again.
    const auto add_shape = [&](Collider collider, const Shape& shape) {
        if (is_included(collider) && overlaps(included_[collider.index].bounds, reach)) {
            input.convexes.push_back({shape, included_[collider.index].transform});
        }
    };
    const auto add_triangle = [&](Collider collider, const Triangle& triangle) {
        if (is_included(collider) && overlaps(bounds_of(triangle), reach)) {
            input.sheets.push_back(triangle);
        }
    };
    watch_.search(reach, options_.character.filter, std::cref(add_shape), std::cref(add_triangle));
    for (const auto& [volume, bounds] : volumes_) {
        if (overlaps(bounds, reach)) {
            using Role = ConvexInput::Role;
            input.convexes.push_back({volume.shape, volume.transform,
                                      volume.blocks ? Role::obstacle : Role::area, volume.area});
        }
    }
    return input;
}

std::vector<glm::ivec2> LevelGeometry::places_in(const xcore::Aabb& box) const {
    std::set<std::pair<int, int>> found;
    for (const Included& included : included_) {
        if (!overlaps(included.bounds, box)) {
            continue;
        }
        const glm::ivec2 first = settings_.place_of(glm::max(included.bounds.lower, box.lower));
        const glm::ivec2 last = settings_.place_of(glm::min(included.bounds.upper, box.upper));
        for (int z = first.y; z <= last.y; ++z) {
            for (int x = first.x; x <= last.x; ++x) {
                found.emplace(z, x);
            }
            if (found.size() > max_listed_tiles) {
                xcore::fail(xcore::ErrorCode::too_large, "the level covers over ", max_listed_tiles,
                            " navigation tiles of ", settings_.tile_size(),
                            " m; give a smaller box");
            }
        }
    }
    std::vector<glm::ivec2> places;
    places.reserve(found.size());
    for (const auto& [z, x] : found) {
        places.emplace_back(x, z);
    }
    return places;
}

}  // namespace xgame::detail
