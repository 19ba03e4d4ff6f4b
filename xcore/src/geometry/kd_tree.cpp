// Each box is filed under its centre. A leaf that fills up is cut at the roundest coordinate
// between its outermost centres, so the cuts fall on a fixed binary grid, and the shape of the
// tree hardly depends on the order of insertion. A centre that lies outside a subtree's part of
// that grid gets a new, coarser cut above it. This is a radix tree over the centres' interleaved
// digits: its depth is bounded by their number, and nothing ever needs rebalancing.

#include <xcore/error.hpp>
#include <xcore/geometry/box_array.hpp>
#include <xcore/geometry/kd_tree.hpp>

#include "geometry/box_side.hpp"

#include <algorithm>
#include <bit>
#include <vector>

namespace xcore {
namespace {

constexpr std::uint32_t none = ~0U;
constexpr std::size_t leaf_capacity = 128;

// A centre on a grid of 1/65,536 m, which spans 2^46 m in each direction.
using GridPoint = std::array<std::uint64_t, 3>;

GridPoint grid_point(const Aabb& box) {
    static constexpr double limit = 0x1p62;
    const auto digits = [](float coordinate) {
        const double steps = std::clamp(std::floor(double{coordinate} * 65536.0), -limit, limit);
        return static_cast<std::uint64_t>(static_cast<std::int64_t>(steps)) + (1ULL << 63U);
    };
    const glm::vec3 center = box.center();
    return {digits(center.x), digits(center.y), digits(center.z)};
}

// One binary digit of one axis, numbered so that coarser cuts are larger.
struct Cut {
    int rank = -1;

    [[nodiscard]] bool exists() const { return rank >= 0; }
    [[nodiscard]] std::size_t side_of(const GridPoint& point) const {
        return point[rank % 3] >> static_cast<unsigned>(rank / 3) & 1U;
    }
    // A view that is nearly along the cut keeps one order, however it trembles.
    [[nodiscard]] std::size_t nearer_side(const glm::vec3& forward) const {
        return forward[rank % 3] < -0.3F ? 1 : 0;
    }
};

// The coarsest cut that separates two points, if they differ.
Cut cut_between(const GridPoint& first, const GridPoint& second) {
    Cut cut;
    for (int axis = 0; axis < 3; ++axis) {
        const int digit = 63 - std::countl_zero(first[axis] ^ second[axis]);
        cut.rank = std::max(cut.rank, 3 * digit + axis);
    }
    return cut;
}

float diagonal_of(const Aabb& box) {
    return glm::distance(box.lower, box.upper);
}

bool reaches(const KdSizeLimit& limit, float diagonal, const Aabb& box) {
    const float distance = glm::distance(limit.eye, glm::clamp(limit.eye, box.lower, box.upper));
    return diagonal >= limit.size + limit.size_per_metre * distance;
}

struct Cell {
    Aabb bounds;
    float longest = 0.0F;  // No box below has a longer diagonal.
    std::uint32_t parent = none;
    std::array<std::uint32_t, 2> children{none, none};
    Cut cut;             // A leaf has none.
    GridPoint sample{};  // Has the digits above the cut that all centres below share.
    BoxArray boxes;      // Only in a leaf.
    std::uint64_t revision = 0;
};

struct Place {
    std::uint32_t leaf = none;
    std::uint32_t position = 0;
};

}  // namespace

class KdTree::Cells {
public:
    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] std::size_t cell_count() const { return cells_.size(); }
    [[nodiscard]] std::uint32_t root() const { return root_; }
    [[nodiscard]] Aabb bounds() const { return cells_[root_].bounds; }
    [[nodiscard]] Aabb bounds(const KdCluster& cluster) const {
        if (cluster.index >= cells_.size() || cells_[cluster.index].revision != cluster.revision) {
            fail(ErrorCode::not_found, "the KD-tree's cluster ", cluster.index, " has changed");
        }
        return cells_[cluster.index].bounds;
    }
    [[nodiscard]] bool contains(std::uint32_t id) const {
        return id < places_.size() && places_[id].leaf != none;
    }
    [[nodiscard]] Aabb box(std::uint32_t id) const {
        const Place place = place_of(id);
        return cells_[place.leaf].boxes.box(place.position);
    }

    void insert(std::uint32_t id, const Aabb& box) {
        if (id >= places_.size()) {
            places_.reserve(id < places_.capacity() ? 0 : std::size_t{id} + id / 4 + 16);
            places_.resize(std::size_t{id} + 1);
        }
        const std::uint32_t leaf = leaf_for(grid_point(box));
        put(leaf, id, box);
        ++size_;
        for (std::uint32_t index = cells_[leaf].parent;
             index != none && !cells_[index].bounds.contains(box); index = cells_[index].parent) {
            cells_[index].bounds.add(box);
        }
        for (std::uint32_t index = cells_[leaf].parent;
             index != none && cells_[index].longest < cells_[leaf].longest;
             index = cells_[index].parent) {
            cells_[index].longest = cells_[leaf].longest;
        }
        // A leaf of boxes that all have one centre cannot be cut, so try ever more rarely.
        if (const std::size_t count = cells_[leaf].boxes.size();
            count >= leaf_capacity && std::has_single_bit(count)) {
            split(leaf);
        }
    }

    void remove(std::uint32_t id) {
        const Place place = place_of(id);
        Cell& leaf = cells_[place.leaf];
        const Aabb gone = leaf.boxes.box(place.position);
        places_[leaf.boxes.ids().back()].position = place.position;
        places_[id] = {};
        leaf.boxes.swap_remove(place.position);
        leaf.revision = ++revision_;
        --size_;

        if (glm::any(glm::equal(gone.lower, leaf.bounds.lower)) ||
            glm::any(glm::equal(gone.upper, leaf.bounds.upper))) {
            refit(place.leaf, gone);
        }
        absorb_if_sparse(place.leaf);
    }

    // Boxes come roughly from front to back, which lets a GPU skip more of what is hidden.
    void query(std::uint32_t index, std::span<const Plane> planes, const glm::vec3& forward,
               CArray<std::uint32_t>& found, CArray<KdCluster>* whole) const {
        const Cell& cell = cells_[index];
        std::array<Plane, 6> crossing;
        std::size_t count = 0;
        for (const Plane& plane : planes) {
            if (largest_distance(plane, cell.bounds) < 0.0F) {
                return;
            }
            if (smallest_distance(plane, cell.bounds) < 0.0F) {
                crossing[count++] = plane;
            }
        }
        if (count == 0) {
            take_all(index, forward, found, whole);
        } else if (cell.cut.exists()) {
            const std::size_t first = cell.cut.nearer_side(forward);
            query(cell.children[first], {crossing.data(), count}, forward, found, whole);
            query(cell.children[1 - first], {crossing.data(), count}, forward, found, whole);
        } else {
            cell.boxes.cull({crossing.data(), count}, found);
        }
    }

    void query_large(std::uint32_t index, const Frustum& frustum, const KdSizeLimit& limit,
                     CArray<std::uint32_t>& found) const {
        const Cell& cell = cells_[index];
        if (!reaches(limit, cell.longest, cell.bounds) || !overlaps(frustum, cell.bounds)) {
            return;
        }
        if (cell.cut.exists()) {
            query_large(cell.children[0], frustum, limit, found);
            query_large(cell.children[1], frustum, limit, found);
            return;
        }
        std::size_t count = found.size();
        cell.boxes.cull(frustum.planes, found);
        for (const std::uint32_t id : std::span(found).subspan(count)) {
            const Aabb box = cell.boxes.box(places_[id].position);
            found[count] = id;
            count += reaches(limit, diagonal_of(box), box) ? 1 : 0;
        }
        found.resize(count);
    }

    template <typename Range>
    void query_range(std::uint32_t index, const Range& range, CArray<std::uint32_t>& found) const {
        const Cell& cell = cells_[index];
        if (!overlaps(range, cell.bounds)) {
            return;
        }
        if (cell.cut.exists()) {
            query_range(cell.children[0], range, found);
            query_range(cell.children[1], range, found);
        }
        for (std::size_t position = 0; position < cell.boxes.size(); ++position) {
            if (overlaps(range, cell.boxes.box(position))) {
                found.push_back(cell.boxes.ids()[position]);
            }
        }
    }

    // `nearest.distance` is the reach so far, and `nearest.id` is `none` until something is hit.
    void raycast(std::uint32_t index, const Ray& ray, const RayTest& test, RayHit& nearest) const {
        const Cell& cell = cells_[index];
        if (!(intersect(ray, cell.bounds).value_or(NAN) <= nearest.distance)) {
            return;
        }
        if (cell.cut.exists()) {
            const std::size_t first = ray.direction[cell.cut.rank % 3] < 0.0F ? 1 : 0;
            raycast(cell.children[first], ray, test, nearest);
            raycast(cell.children[1 - first], ray, test, nearest);
        }
        for (std::size_t position = 0; position < cell.boxes.size(); ++position) {
            const std::uint32_t id = cell.boxes.ids()[position];
            float distance = intersect(ray, cell.boxes.box(position)).value_or(NAN);
            if (test && distance <= nearest.distance) {
                distance = test(id).value_or(NAN);
            }
            if (distance <= nearest.distance) {
                nearest = {id, distance};
            }
        }
    }

private:
    [[nodiscard]] Place place_of(std::uint32_t id) const {
        if (!contains(id)) {
            fail(ErrorCode::not_found, "the KD-tree has no box with the id ", id);
        }
        return places_[id];
    }

    void take_all(std::uint32_t index, const glm::vec3& forward, CArray<std::uint32_t>& found,
                  CArray<KdCluster>* whole) const {
        while (cells_[index].cut.exists()) {
            const std::size_t first = cells_[index].cut.nearer_side(forward);
            take_all(cells_[index].children[first], forward, found, whole);
            index = cells_[index].children[1 - first];
        }
        const Cell& leaf = cells_[index];
        if (whole == nullptr) {
            found.append(leaf.boxes.ids());
        } else if (leaf.boxes.size() > 0) {
            whole->push_back({index, leaf.revision, leaf.boxes.ids()});
        }
    }

    std::uint32_t new_cell() {
        if (unused_.empty()) {
            cells_.emplace_back();
            return static_cast<std::uint32_t>(cells_.size() - 1);
        }
        const std::uint32_t index = unused_.back();
        unused_.pop_back();
        return index;
    }

    void free_cell(std::uint32_t index) {
        cells_[index] = {};
        unused_.push_back(index);
    }

    void put(std::uint32_t leaf, std::uint32_t id, const Aabb& box) {
        Cell& cell = cells_[leaf];
        cell.boxes.push_back(id, box);
        cell.bounds.add(box);
        cell.longest = std::max(cell.longest, diagonal_of(box));
        cell.revision = ++revision_;
        places_[id] = {leaf, static_cast<std::uint32_t>(cell.boxes.size() - 1)};
    }

    // Hangs `replacement` where `old` hangs.
    void replace(std::uint32_t old, std::uint32_t replacement) {
        const std::uint32_t parent = cells_[old].parent;
        cells_[replacement].parent = parent;
        if (parent == none) {
            root_ = replacement;
        } else {
            std::ranges::replace(cells_[parent].children, old, replacement);
        }
    }

    // Puts a cut above `index`, with a new leaf on the side of `point`, and returns that leaf.
    std::uint32_t branch_off(std::uint32_t index, Cut cut, const GridPoint& point) {
        const std::uint32_t fork = new_cell();
        const std::uint32_t leaf = new_cell();
        replace(index, fork);
        Cell& cell = cells_[fork];
        cell.bounds = cells_[index].bounds;
        cell.longest = cells_[index].longest;
        cell.cut = cut;
        cell.sample = point;
        cell.children = {index, index};
        cell.children[cut.side_of(point)] = leaf;
        cells_[index].parent = fork;
        cells_[leaf].parent = fork;
        return leaf;
    }

    std::uint32_t leaf_for(const GridPoint& point) {
        std::uint32_t index = root_;
        while (cells_[index].cut.exists()) {
            const Cell& cell = cells_[index];
            if (const Cut apart = cut_between(cell.sample, point); apart.rank > cell.cut.rank) {
                return branch_off(index, apart, point);
            }
            index = cell.children[cell.cut.side_of(point)];
        }
        return index;
    }

    void split(std::uint32_t leaf) {
        const GridPoint sample = grid_point(cells_[leaf].boxes.box(0));
        Cut cut;
        for (std::size_t position = 1; position < cells_[leaf].boxes.size(); ++position) {
            const GridPoint point = grid_point(cells_[leaf].boxes.box(position));
            cut.rank = std::max(cut.rank, cut_between(sample, point).rank);
        }
        if (!cut.exists()) {
            return;
        }
        const std::uint32_t sample_side = branch_off(leaf, cut, sample);
        const BoxArray boxes = std::exchange(cells_[leaf].boxes, {});
        cells_[leaf].bounds = {};
        cells_[leaf].longest = 0.0F;
        for (std::size_t position = 0; position < boxes.size(); ++position) {
            const Aabb box = boxes.box(position);
            const bool with_sample = cut.side_of(grid_point(box)) == cut.side_of(sample);
            put(with_sample ? sample_side : leaf, boxes.ids()[position], box);
        }
    }

    // Shrinks the bounds of a leaf that has lost the box `gone`, and those above it.
    void refit(std::uint32_t leaf, const Aabb& gone) {
        Aabb bounds;
        const BoxArray& boxes = cells_[leaf].boxes;
        for (std::size_t position = 0; position < boxes.size(); ++position) {
            bounds.add(boxes.box(position));
            if (bounds.contains(cells_[leaf].bounds)) {
                return;
            }
        }
        cells_[leaf].bounds = bounds;
        for (std::uint32_t index = cells_[leaf].parent; index != none && !bounds.contains(gone);
             index = cells_[index].parent) {
            bounds = cells_[cells_[index].children[0]].bounds;
            bounds.add(cells_[cells_[index].children[1]].bounds);
            cells_[index].bounds = bounds;
        }
    }

    // Lets the sibling of a leaf that is empty, or with it nearly so, take their parent's place.
    void absorb_if_sparse(std::uint32_t leaf) {
        const std::uint32_t parent = cells_[leaf].parent;
        if (parent == none) {
            return;
        }
        const auto [first, second] = cells_[parent].children;
        const std::uint32_t sibling = first == leaf ? second : first;
        const BoxArray& boxes = cells_[leaf].boxes;
        const bool fits = !cells_[sibling].cut.exists() &&
                          boxes.size() + cells_[sibling].boxes.size() <= leaf_capacity / 4;
        if (boxes.size() != 0 && !fits) {
            return;
        }
        for (std::size_t position = 0; position < boxes.size(); ++position) {
            put(sibling, boxes.ids()[position], boxes.box(position));
        }
        replace(parent, sibling);
        free_cell(leaf);
        free_cell(parent);
    }

    std::vector<Cell> cells_{1};
    std::vector<std::uint32_t> unused_;
    CArray<Place> places_;  // By id.
    std::uint32_t root_ = 0;
    std::size_t size_ = 0;
    std::uint64_t revision_ = 0;
};

KdTree::KdTree() : cells_(std::make_unique<Cells>()) {}
KdTree::KdTree(KdTree&&) noexcept = default;
KdTree& KdTree::operator=(KdTree&&) noexcept = default;
KdTree::~KdTree() = default;

void KdTree::insert(std::uint32_t id, const Aabb& box) {
    if (box.empty() || !is_finite(box.lower) || !is_finite(box.upper)) {
        reject("the box with the id ", id, " is empty or not finite");
    }
    if (id == none || contains(id)) {
        reject("the id ", id, " is taken in the KD-tree");
    }
    cells_->insert(id, box);
}

void KdTree::remove(std::uint32_t id) {
    cells_->remove(id);
}

bool KdTree::contains(std::uint32_t id) const {
    return cells_->contains(id);
}

Aabb KdTree::box(std::uint32_t id) const {
    return cells_->box(id);
}

std::size_t KdTree::size() const {
    return cells_->size();
}

Aabb KdTree::bounds() const {
    return cells_->bounds();
}

void KdTree::query(const Frustum& frustum, CArray<std::uint32_t>& found) const {
    cells_->query(cells_->root(), frustum.planes, frustum.planes[4].normal, found, nullptr);
}

void KdTree::query(const Frustum& frustum, CArray<std::uint32_t>& found,
                   CArray<KdCluster>& whole) const {
    cells_->query(cells_->root(), frustum.planes, frustum.planes[4].normal, found, &whole);
}

void KdTree::query_large(const Frustum& frustum, const KdSizeLimit& limit,
                         CArray<std::uint32_t>& found) const {
    if (!is_finite(glm::vec2(limit.size, limit.size_per_metre)) || !is_finite(limit.eye)) {
        reject("the size limit has a number that is not finite");
    }
    cells_->query_large(cells_->root(), frustum, limit, found);
}

Aabb KdTree::bounds(const KdCluster& cluster) const {
    return cells_->bounds(cluster);
}

std::size_t KdTree::cluster_limit() const {
    return cells_->cell_count();
}

void KdTree::query(const Aabb& range, CArray<std::uint32_t>& found) const {
    if (!range.empty()) {
        cells_->query_range(cells_->root(), range, found);
    }
}

void KdTree::query(const Sphere& range, CArray<std::uint32_t>& found) const {
    cells_->query_range(cells_->root(), range, found);
}

std::optional<RayHit> KdTree::raycast(const Ray& ray, float max_distance,
                                      const RayTest& test) const {
    RayHit nearest{none, max_distance};
    cells_->raycast(cells_->root(), ray, test, nearest);
    return nearest.id == none ? std::nullopt : std::optional(nearest);
}

}  // namespace xcore
