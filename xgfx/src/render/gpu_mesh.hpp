#pragma once

#include <xgfx/mesh.hpp>

#include <mingl/mesh.hpp>

#include "render/texel_arrays.hpp"

namespace xgfx::detail {

struct GpuTile {
    mingl::Mesh mesh;
    std::optional<TexelList> morphs;
};

[[nodiscard]] std::vector<GpuTile> upload_mesh(mingl::Device& device, const Mesh& mesh);

}  // namespace xgfx::detail
