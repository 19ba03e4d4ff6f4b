#pragma once

#include <cstddef>
#include <functional>

namespace test {

/// The sum of what this thread asks of `operator new` during `action`, freed again or not.
[[nodiscard]] std::size_t count_allocated_bytes(const std::function<void()>& action);

}  // namespace test
