#pragma once

#include "import_job.hpp"

namespace xgfx::importing {

/// Whether the job's file is FBX, by its ending or by its first bytes.
[[nodiscard]] bool is_fbx(const ImportJob& job);

/// Reads binary or text FBX 7. Older versions are `unsupported`.
[[nodiscard]] Reading read_fbx(ImportJob& job);

}  // namespace xgfx::importing
