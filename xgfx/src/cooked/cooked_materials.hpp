#pragma once

#include <xgfx/material.hpp>

#include <xcore/detail/cooked_file.hpp>

namespace xgfx::detail {

/// Writes the materials, and each of their images once.
void write_materials(xcore::detail::RecordWriter& root, std::span<const MaterialDesc> materials);

/// An image whose equal is alive from another cooked file is shared with that.
[[nodiscard]] std::vector<MaterialDesc> read_materials(xcore::detail::RecordReader& root);

}  // namespace xgfx::detail
