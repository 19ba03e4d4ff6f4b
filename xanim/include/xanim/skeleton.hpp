#pragma once

#include <xcore/geometry/transform.hpp>

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace xanim {

namespace detail {
struct Access;
struct SkeletonData;
}  // namespace detail

/// The most joints in a skeleton.
inline constexpr std::size_t max_joints = 65535;

struct Joint {
    std::string name{};                  ///< May be empty or repeated.
    int parent = -1;                     ///< An earlier joint, or -1 for a root.
    xcore::Transform rest{};             ///< Relative to the parent.
    std::vector<float> morph_weights{};  ///< At rest, if this joint drives a mesh's morph targets.
};

/// A tree of joints and their rest pose. Immutable and cheap to copy.
class Skeleton {
public:
    /// With no joints.
    Skeleton();
    /// Throws if a parent does not come before its child, or a value is not finite.
    explicit Skeleton(std::vector<Joint> joints);
    // It has no moves, so that no skeleton is ever left without its data.
    Skeleton(const Skeleton&) = default;
    Skeleton& operator=(const Skeleton&) = default;
    ~Skeleton() = default;

    [[nodiscard]] std::span<const Joint> joints() const;
    [[nodiscard]] std::size_t size() const { return joints().size(); }

    /// The first joint with that name.
    [[nodiscard]] std::optional<std::size_t> find(std::string_view name) const;
    /// As `find`, but throws an `Error` that lists the nearest names.
    [[nodiscard]] std::size_t index_of(std::string_view name) const;

    /// Whether one is a copy of the other.
    friend bool operator==(const Skeleton&, const Skeleton&) = default;

private:
    friend struct detail::Access;
    std::shared_ptr<const detail::SkeletonData> data_;
};

}  // namespace xanim
