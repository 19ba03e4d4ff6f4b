#include <xcore/assert.hpp>
#include <xcore/log.hpp>
#include <xcore/text.hpp>

#include <cstdlib>

namespace xcore {

void detail::fail_assertion(const char* condition, const char* file, int line) noexcept {
    log(LogLevel::error, concat(file, ":", line, ": assertion failed: ", condition));
    std::abort();
}

}  // namespace xcore
