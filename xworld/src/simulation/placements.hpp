#pragma once

#include <xcore/geometry/transform.hpp>
#include <xgame/objects.hpp>

#include "simulation/by_object.hpp"

namespace xworld::detail {

/// Works out where objects are in the world. It reads the components, and not the `Hierarchy`, so
/// that it is never out of date.
class Placements {
public:
    explicit Placements(const xgame::Objects& objects) : objects_(objects) {}

    /// Throws if the object's parents form a circle.
    [[nodiscard]] xcore::Transform of(xgame::Object object);

    /// Calls `work`, which must move nothing. Meanwhile each parent's place is worked out only
    /// once.
    template <typename Work>
    void while_still(const Work& work) {
        const auto end = [](Placements* self) { self->is_still_ = false; };
        const std::unique_ptr<Placements, decltype(end)> guard(this, end);
        is_still_ = true;
        ++round_;
        work();
    }

private:
    struct Place {
        xcore::Transform transform{};
        std::optional<xcore::Affine> sheared{};  // It is exact where no `Transform` can be.
        std::uint64_t round = 0;
    };

    [[nodiscard]] Place below(const std::optional<Place>& parent, xgame::Object object) const;
    [[nodiscard]] std::optional<Place> known(xgame::Object object) const;

    const xgame::Objects& objects_;
    ByObject<Place> known_;
    std::vector<xgame::Object> ancestors_;
    std::uint64_t round_ = 0;
    bool is_still_ = false;
};

}  // namespace xworld::detail
