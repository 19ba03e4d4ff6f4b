#pragma once

#include <xgfx/model.hpp>

#include <functional>

namespace xgfx::detail {

/// What a cooked file has ready, and the constructor of a `Model` would work out.
struct CookedParts {
    std::vector<std::uint32_t> joints;  ///< The node of each of the skeleton's joints.
    std::function<std::vector<xanim::Clip>(const xanim::Skeleton&)> make_clips;
    xcore::Aabb bounds;
    std::size_t variant = SIZE_MAX;
};

/// Makes a model of a description that has no clips. Throws as the constructor does, and also if
/// the parts do not fit the description.
[[nodiscard]] Model build_model(ModelDesc desc, const CookedParts& parts);

}  // namespace xgfx::detail
