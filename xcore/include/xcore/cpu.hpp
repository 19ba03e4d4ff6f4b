#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace xcore {

/// What the processor says of itself.
struct CpuInfo {
    std::string vendor{};  ///< Such as "AuthenticAMD"; "unknown" where it cannot be asked.
    std::string brand{};   ///< The marketing name; may be empty.
    std::vector<std::string> features{};  ///< Such as "sse4.2", "avx2", "fma" or "neon".
    unsigned threads = 1;                 ///< Hardware threads.
};

/// Detected once.
[[nodiscard]] const CpuInfo& cpu_info();

/// The instruction set that the SIMD kernels run on, such as "AVX2".
[[nodiscard]] std::string_view simd_target();

}  // namespace xcore
