#pragma once

#include <xanim/clip.hpp>

namespace xanim {

/// A skeleton and its clips, by name or number. Immutable and cheap to copy.
class ClipSet {
public:
    /// Throws if a clip is for another skeleton.
    explicit ClipSet(const Skeleton& skeleton = {}, std::vector<Clip> clips = {});
    // It has no moves, so that no set is ever left without its data.
    ClipSet(const ClipSet&) = default;
    ClipSet& operator=(const ClipSet&) = default;
    ~ClipSet() = default;

    [[nodiscard]] const Skeleton& skeleton() const;

    [[nodiscard]] std::size_t size() const;
    [[nodiscard]] bool empty() const { return size() == 0; }
    [[nodiscard]] const Clip* begin() const;
    [[nodiscard]] const Clip* end() const { return begin() + size(); }

    /// The number of the first clip with that name.
    [[nodiscard]] std::optional<std::size_t> find(std::string_view name) const;

    /// Throws if there is no such clip.
    [[nodiscard]] const Clip& operator[](std::size_t index) const;
    /// Throws an `Error` that lists the nearest names if there is no such clip.
    [[nodiscard]] const Clip& operator[](std::string_view name) const;

private:
    struct Data;
    std::shared_ptr<const Data> data_;
};

}  // namespace xanim
