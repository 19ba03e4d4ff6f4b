#include <xcore/containers/handle.hpp>
#include <xcore/error.hpp>
#include <xcore/text.hpp>

#include <random>

namespace xcore::detail {

std::uint32_t random_generation() {
    return std::random_device{}();
}

void throw_bad_handle(const char* kind, bool is_null) {
    fail(ErrorCode::invalid_handle, is_null ? concat("the ", kind, " handle is null")
                                            : concat("the ", kind, " handle is stale: its ", kind,
                                                     " was removed, or belongs to another owner"));
}

}  // namespace xcore::detail
