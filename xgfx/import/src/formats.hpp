#pragma once

// The readers of OBJ, Collada, PLY and STL. Each knows its files by their ending or their content,
// and needs the thread to have a `CLocale`.

#include "import_job.hpp"

namespace xgfx::importing {

[[nodiscard]] bool is_obj(const ImportJob& job);
[[nodiscard]] Reading read_obj(ImportJob& job);

[[nodiscard]] bool is_collada(const ImportJob& job);
[[nodiscard]] Reading read_collada(ImportJob& job);

[[nodiscard]] bool is_ply(const ImportJob& job);
[[nodiscard]] Reading read_ply(ImportJob& job);

[[nodiscard]] bool is_stl(const ImportJob& job);
[[nodiscard]] Reading read_stl(ImportJob& job);

/// Returns the plain data of a model that was loaded cooked.
[[nodiscard]] ModelDesc unpack_model(const Model& model);

/// Throws `unsupported` for a file that none of our own readers takes. If the ending tells the
/// format, the message has its name and the way out.
[[noreturn]] void refuse_rare_format(const ImportJob& job);

}  // namespace xgfx::importing
