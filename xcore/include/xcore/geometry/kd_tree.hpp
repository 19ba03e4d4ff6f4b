#pragma once

#include <xcore/containers/carray.hpp>
#include <xcore/geometry/frustum.hpp>
#include <xcore/geometry/ray.hpp>

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>

namespace xcore {

struct RayHit {
    std::uint32_t id = 0;
    float distance = 0.0F;  ///< In multiples of the ray's direction.
};

/// Boxes that are near each other in a `KdTree`, so that what is worked out for them can be kept.
struct KdCluster {
    std::uint32_t index = 0;               ///< Below `KdTree::cluster_limit`.
    std::uint64_t revision = 0;            ///< The same only while it has the same boxes. Never 0.
    std::span<const std::uint32_t> ids{};  ///< Valid until the tree changes.
};

/// Says how long the diagonal of a box must be, which may grow with its distance from an eye.
struct KdSizeLimit {
    float size = 0.0F;
    float size_per_metre = 0.0F;  ///< It is added for each metre from the eye to the box.
    glm::vec3 eye{0.0F};
};

/// Finds boxes by place. Each insertion and removal costs about the same, in whatever order they
/// come: the tree is never rebuilt. Any number of threads may query it while none changes it.
class KdTree {
public:
    /// Given the id of a box that the ray meets, the distance to the object in it, if that is hit.
    using RayTest = std::function<std::optional<float>(std::uint32_t id)>;

    KdTree();
    KdTree(KdTree&&) noexcept;
    KdTree& operator=(KdTree&&) noexcept;
    ~KdTree();

    /// Ids should be small, like indices: the tree keeps 8 bytes for each up to the largest.
    /// Throws if the id is taken, or the box is empty or not finite.
    void insert(std::uint32_t id, const Aabb& box);
    /// Throws if there is no such id.
    void remove(std::uint32_t id);

    [[nodiscard]] bool contains(std::uint32_t id) const;
    /// Throws if there is no such id.
    [[nodiscard]] Aabb box(std::uint32_t id) const;
    [[nodiscard]] std::size_t size() const;
    [[nodiscard]] std::size_t cluster_limit() const;  ///< The size for an array by cluster index.
    /// The smallest box round all.
    [[nodiscard]] Aabb bounds() const;
    /// Gives the smallest box round those of a cluster. Throws if the cluster is out of date.
    [[nodiscard]] Aabb bounds(const KdCluster& cluster) const;

    /// Appends the id of each box for which `overlaps` is true.
    void query(const Frustum& frustum, CArray<std::uint32_t>& found) const;
    /// The same, but clusters that are wholly inside go to `whole` instead.
    void query(const Frustum& frustum, CArray<std::uint32_t>& found,
               CArray<KdCluster>& whole) const;
    void query(const Aabb& range, CArray<std::uint32_t>& found) const;
    void query(const Sphere& range, CArray<std::uint32_t>& found) const;
    /// Appends the ids of those boxes in the frustum that reach the limit. Parts of the tree that
    /// have only smaller boxes cost nothing.
    void query_large(const Frustum& frustum, const KdSizeLimit& limit,
                     CArray<std::uint32_t>& found) const;

    /// The nearest hit within `max_distance`: of the boxes, or with a `test`, of what is in them.
    [[nodiscard]] std::optional<RayHit> raycast(const Ray& ray, float max_distance = FLT_MAX,
                                                const RayTest& test = {}) const;

private:
    class Cells;
    std::unique_ptr<Cells> cells_;
};

}  // namespace xcore
