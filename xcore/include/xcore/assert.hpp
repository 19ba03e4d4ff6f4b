#pragma once

namespace xcore::detail {
[[noreturn]] void fail_assertion(const char* condition, const char* file, int line) noexcept;
}

/// Checks an invariant, which is something that no input can make false. If it is false, this logs
/// the place and aborts. With `NDEBUG` the condition is compiled but never evaluated.
#ifdef NDEBUG
#define XCORE_ASSERT(...) static_cast<void>(false && (__VA_ARGS__))
#else
#define XCORE_ASSERT(...) \
    ((__VA_ARGS__) ? void() : xcore::detail::fail_assertion(#__VA_ARGS__, __FILE__, __LINE__))
#endif
