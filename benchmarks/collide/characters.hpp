#pragma once

#include "workload.hpp"

namespace bench {

/// A tick of 100 characters who run in circles over hills and among 400 boxes.
[[nodiscard]] Workload characters_workload();

}  // namespace bench
