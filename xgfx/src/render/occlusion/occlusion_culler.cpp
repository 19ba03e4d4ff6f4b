// Occlusion culling in three steps. The meshes that look large go into an exact map of the screen,
// from front to back. That map is rasterised conservatively into a coarse depth buffer. The boxes
// of all that is in view are then tested against the buffer, whole clusters first. Large boxes that
// pass get a second test, against the map.

#include "render/occlusion/occlusion_culler.hpp"

#include <xcore/profile.hpp>

#include "assets/materials.hpp"

#include <algorithm>

namespace xgfx::detail {
namespace {

// Of the picture's height, for the diagonal of an occluder's box.
constexpr float least_occluder_share = 0.12F;
// The same, for a box that the cells show to be tested against the map itself.
constexpr float least_exact_share = 0.08F;
constexpr std::size_t most_exact_tests = 256;
constexpr std::size_t few_occluders = 12;
constexpr std::size_t usual_occluder_count = 4096;

constexpr float least_covered_share = 1.0F / 64.0F;
constexpr float least_hidden_share = 0.25F;

// Effort is counted in box tests. This much a frame may go on tries that come to nothing.
constexpr std::size_t effort_per_frame = 128;
constexpr std::size_t effort_per_step = 8;
constexpr std::size_t most_frames_to_skip = 60;
// A small scene has the time to try in every frame.
constexpr std::size_t small_scene_nodes = 256;
constexpr std::size_t small_scene_effort = 2048;

// In square metres.
float largest_side(const xcore::Aabb& box) {
    const glm::vec3 size = box.upper - box.lower;
    return std::max({size.x * size.y, size.y * size.z, size.z * size.x});
}

// The upper quartile, which neither much furniture nor one huge ground can move far.
float typical_wall_area(std::span<const xcore::Aabb> boxes) {
    std::array<float, 64> sample{};
    const std::span areas(sample.data(), std::min(boxes.size(), sample.size()));
    for (std::size_t index = 0; index < areas.size(); ++index) {
        areas[index] = largest_side(boxes[index * boxes.size() / areas.size()]);
    }
    const auto quartile = areas.begin() + std::ssize(areas) * 3 / 4;
    std::ranges::nth_element(areas, quartile);
    return *quartile;
}

float covered_area(std::span<const ScreenPolygon> polygons) {
    float sum = 0.0F;
    for (const ScreenPolygon& polygon : polygons) {
        for (std::size_t corner = 0; polygon.bounds.nearness > 0.0F && corner < most_corners;
             ++corner) {
            const std::size_t next = (corner + 1) % most_corners;
            sum += polygon.x[corner] * polygon.y[next] - polygon.x[next] * polygon.y[corner];
        }
    }
    return sum / 2.0F;
}

bool looks_large(const ScreenLens& lens, const xcore::Aabb& box) {
    const glm::vec3 way = box.center() - lens.eye;
    const glm::vec3 size = (box.upper - box.lower) * lens.focal;
    const float least = least_exact_share * 2.0F * lens.half_size.y;
    return lens.perspective && !box.empty() &&
           glm::dot(size, size) > least * least * glm::dot(way, way);
}

bool has_transparent_tile(const SceneView& scene, const Appearance& appearance) {
    return appearance.faded || std::ranges::any_of(appearance.tiles, [&](const TileUse& use) {
               return use.visible && is_transparent(scene.materials[use.material].desc);
           });
}

// Calls `visit(item, box, hidden)` for each of the items.
template <typename Item, typename BoxOf, typename Visit>
void test_each(const ScreenLens& lens, const DepthCells& cells, std::span<const Item> items,
               const BoxOf& box_of, const Visit& visit) {
    std::array<xcore::Aabb, 64> boxes;
    std::array<bool, boxes.size()> hidden{};
    while (!items.empty()) {
        const std::size_t count = std::min(boxes.size(), items.size());
        std::ranges::transform(items.first(count), boxes.begin(), box_of);
        test_boxes(lens, cells, std::span(boxes).first(count), hidden.data());
        for (std::size_t index = 0; index < count; ++index) {
            visit(items[index], boxes[index], hidden[index]);
        }
        items = items.subspan(count);
    }
}

}  // namespace

OcclusionCuller::OcclusionCuller() : cells_(std::make_unique<DepthCells>()) {
    large_rows_.reserve(most_exact_tests);
    boxes_.reserve(usual_occluder_count);
    screen_boxes_.reserve(usual_occluder_count);
    order_.reserve(usual_occluder_count);
    spare_.reserve(usual_occluder_count);
}

void OcclusionCuller::clear() {
    hidden_.clear();
    dropped_ = 0;
}

void OcclusionCuller::find_hidden(const SceneView& scene, const OcclusionRequest& request) {
    // With room for the whole scene, looking round allocates nothing.
    const auto make_room = [](auto& array, std::size_t size) {
        array.reserve(size > array.capacity() ? size + size / 8 + 16 : 0);
    };
    make_room(hidden_, scene.hierarchy.row_count());
    make_room(rows_, scene.hierarchy.row_count());
    make_room(clusters_, scene.visibility().still().cluster_limit() / 2 + 1);
    if (request.frames_to_skip > 0) {
        --request.frames_to_skip;
        return;
    }

    const xcore::ProfileScope scope("Occlusion culling");
    lens_ = ScreenLens(request.camera, request.picture_size, request.margin);
    keeps_poses_ = request.keeps_poses;
    effort_ = 0;
    occluders_.restart();
    const float covered = draw_occluders(scene, request);
    const bool pays =
        covered >= least_covered_share && test_rows(scene, request.frustum) >= least_hidden_share;
    const bool is_cheap =
        scene.hierarchy.node_count() <= small_scene_nodes && effort_ <= small_scene_effort;
    if (pays || is_cheap) {
        return;
    }
    hidden_.clear();  // So that this frame draws what its neighbours draw.
    // With some occluders still to be made, it may pay in the next frame.
    if (!occluders_.is_busy()) {
        request.frames_to_skip =
            static_cast<int>(std::min(effort_ / effort_per_frame, most_frames_to_skip));
    }
}

bool OcclusionCuller::prepare(const SceneView& scene, std::span<const Row> rows) {
    constexpr float least_wall_area = 2.0F;
    int views_left = 4;
    occluders_.restart();
    for (const Row row : rows) {
        const Appearance& appearance = scene.renderables.appearance(row);
        const float scale_squared = scene.hierarchy.position_and_scale(row).scale_squared;
        if (!OccluderCache::may_occlude(appearance) ||
            largest_side(appearance.mesh->bounds) * scale_squared < least_wall_area) {
            continue;
        }
        for (std::size_t level = 0; level < appearance.mesh->levels.size(); ++level) {
            static_cast<void>(occluders_.find(scene, appearance, level));
            if (occluders_.is_busy()) {
                if (--views_left == 0) {
                    return false;
                }
                occluders_.restart();
            }
        }
    }
    return true;
}

void OcclusionCuller::list_occluders(const SceneView& scene, const OcclusionRequest& request) {
    const xcore::KdTree& tree = scene.visibility().still();
    const float least = least_occluder_share * 2.0F * lens_.half_size.y / lens_.focal;
    rows_.clear();
    tree.query_large(
        request.frustum,
        lens_.perspective ? xcore::KdSizeLimit{0.0F, least, lens_.eye} : xcore::KdSizeLimit{least},
        rows_);
    boxes_.clear();
    for (const Row row : rows_) {
        boxes_.push_back(tree.box(row));
    }
    screen_boxes_.clear();
    project_boxes(lens_, boxes_, screen_boxes_.extend(boxes_.size()));
    order_.clear();
    // What is much shorter than a wall cannot even close the gap between two.
    wall_area_ = boxes_.empty() ? 0.0F : typical_wall_area(boxes_);
    const float least_diagonal =
        boxes_.size() > few_occluders ? 0.7F * std::sqrt(wall_area_) : 0.0F;
    for (std::uint32_t index = 0; index < rows_.size(); ++index) {
        if (glm::distance(boxes_[index].lower, boxes_[index].upper) >= least_diagonal) {
            order_.push_back({xcore::sort_key(-screen_boxes_[index].nearness), index});
        }
    }
    spare_.resize(order_.size());
    xcore::radix_sort(order_, spare_);
    effort_ += 2 * rows_.size();
}

const Occluder* OcclusionCuller::occluder_of(const SceneView& scene,
                                             const OcclusionRequest& request, Row row) {
    const Appearance& appearance = scene.renderables.appearance(row);
    return (appearance.layers & request.layers) != 0 && OccluderCache::may_occlude(appearance)
               ? occluders_.find(scene, appearance, request.level_of(row))
               : nullptr;
}

// Walls go first. Pillars, beams and the ends of walls then only close the gaps between them.
void OcclusionCuller::add_occluders(const SceneView& scene, const OcclusionRequest& request) {
    const auto least_main_area = [&](std::uint32_t index) {
        const float area = largest_side(boxes_[index]);
        return boxes_.size() <= few_occluders || 3.0F * area >= wall_area_ ? area / 4.0F : INFINITY;
    };
    std::size_t shown = 0;
    for (std::size_t rank = 0; rank < order_.size() && !map_.is_complete(); ++rank) {
        const std::uint32_t index = order_[rank].value;
        const ScreenBox& box = screen_boxes_[index];
        if (rank % 8 == 0) {
            map_.settle(box.nearness);
        }
        if (!map_.may_show(box)) {
            continue;
        }
        order_[shown++].value = index;
        const float area = least_main_area(index);
        const Occluder* shape =
            std::isinf(area) ? nullptr : occluder_of(scene, request, rows_[index]);
        if (shape != nullptr) {
            map_.add({*shape, scene.hierarchy.world(rows_[index]), box, area});
        }
    }

    map_.unsettle();
    const float gap_depth = 2.0F * std::sqrt(wall_area_);
    for (std::size_t rank = 0; rank < shown && !map_.is_complete(); ++rank) {
        const std::uint32_t index = order_[rank].value;
        const ScreenBox& box = screen_boxes_[index];
        const float nearness = std::max(lens_.behind(box.nearness, gap_depth), FLT_MIN);
        if (rank % 8 == 0) {
            map_.settle(nearness);
        }
        const Occluder* shape = map_.has_gap_behind({box.lower, box.upper, nearness})
                                    ? occluder_of(scene, request, rows_[index])
                                    : nullptr;
        if (shape != nullptr) {
            map_.add_details(
                {*shape, scene.hierarchy.world(rows_[index]), box, least_main_area(index)},
                nearness);
        }
    }
}

float OcclusionCuller::draw_occluders(const SceneView& scene, const OcclusionRequest& request) {
    list_occluders(scene, request);
    if (rows_.empty()) {
        return 0.0F;
    }
    map_.restart(lens_);
    add_occluders(scene, request);
    effort_ += effort_per_step * map_.steps();

    map_.unsettle();
    const std::span<const ScreenPolygon> polygons = map_.polygons();
    const float share = covered_area(polygons) / (4.0F * lens_.half_size.x * lens_.half_size.y);
    if (share >= least_covered_share) {
        fill_cells(lens_, polygons, *cells_);
        effort_ += effort_per_step * polygons.size();
    }
    return share;
}

float OcclusionCuller::test_rows(const SceneView& scene, const xcore::Frustum& frustum) {
    const VisibilityIndex& index = scene.visibility();
    rows_.clear();
    clusters_.clear();
    index.cull(frustum, rows_, clusters_);
    hidden_.resize(scene.hierarchy.row_count());
    std::size_t in_hidden_clusters = 0;
    test_each<xcore::KdCluster>(
        lens_, *cells_, clusters_,
        [&](const xcore::KdCluster& cluster) { return index.still().bounds(cluster); },
        [&](const xcore::KdCluster& cluster, const xcore::Aabb& /*box*/, bool hidden) {
            if (!hidden) {
                rows_.append(cluster.ids);
                return;
            }
            in_hidden_clusters += cluster.ids.size();
            for (const Row row : cluster.ids) {
                hidden_[row] = 1;
            }
        });
    std::size_t hidden_count = in_hidden_clusters;
    large_rows_.clear();
    boxes_.clear();
    test_each<Row>(
        lens_, *cells_, rows_, [&](Row row) { return index.box(row); },
        [&](Row row, const xcore::Aabb& box, bool hidden) {
            hidden_[row] = hidden ? 1 : 0;
            hidden_count += hidden_[row];
            if (!hidden && large_rows_.size() < most_exact_tests && looks_large(lens_, box)) {
                large_rows_.push_back(row);
                boxes_.push_back(box);
            }
        });
    hidden_count += test_large_rows(scene);
    effort_ += clusters_.size() + rows_.size();
    return static_cast<float>(hidden_count) / static_cast<float>(in_hidden_clusters + rows_.size());
}

std::size_t OcclusionCuller::test_large_rows(const SceneView& scene) {
    screen_boxes_.clear();
    project_boxes(lens_, boxes_, screen_boxes_.extend(boxes_.size()));
    std::size_t count = 0;
    for (std::size_t index = 0; index < large_rows_.size(); ++index) {
        const Row row = large_rows_[index];
        const AppearanceBounds& own =
            scene.appearances.bounds()[appearance_id(scene.renderables.batch(row))];
        const ScreenBox& shown = screen_boxes_[index];
        if (own.billboard || own.deforms ? map_.hides(boxes_[index], {}, shown)
                                         : map_.hides(own.box, scene.hierarchy.world(row), shown)) {
            hidden_[row] = 1;
            ++count;
        }
    }
    effort_ += effort_per_step * large_rows_.size();
    return count;
}

bool OcclusionCuller::hides(const xcore::Sphere& sphere) const {
    return !hidden_.empty() && test_sphere(lens_, *cells_, sphere);
}

// A ghost shows through walls, and displacement can lift a terrain out of its box.
bool OcclusionCuller::may_drop(const Appearance& appearance) const {
    return !appearance.ghost && !appearance.terrain && !(keeps_poses_ && appearance.deforms());
}

std::uint32_t OcclusionCuller::drop_hidden(const SceneView& scene, Batch batch,
                                           std::span<Row> rows) {
    const auto is_hidden = [this](Row row) { return hidden_[row] != 0; };
    std::size_t count = 0;
    if (!hidden_.empty() && std::ranges::any_of(rows, is_hidden)) {
        const Appearance& appearance = scene.appearance_of(batch);
        if (may_drop(appearance) && !has_transparent_tile(scene, appearance)) {
            count = std::ranges::remove_if(rows, is_hidden).size();
        }
    }
    dropped_ += count;
    return static_cast<std::uint32_t>(rows.size() - count);
}

// Panes of glass share copies of the picture by their number, so each of them counts.
bool OcclusionCuller::drop_if_hidden(const SceneView& scene, Row row) {
    if (hidden_.empty() || hidden_[row] == 0) {
        return false;
    }
    const Appearance& appearance = scene.renderables.appearance(row);
    const bool drops = may_drop(appearance) && appearance.tiles.size() == 1 &&
                       !scene.materials[appearance.tiles.front().material].glass;
    dropped_ += drops ? 1 : 0;
    return drops;
}

}  // namespace xgfx::detail
