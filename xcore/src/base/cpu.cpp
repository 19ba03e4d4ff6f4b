#include <xcore/cpu.hpp>

#include <hwy/targets.h>

#include <algorithm>
#include <array>
#include <thread>

#if (defined(__x86_64__) || defined(__i386__)) && __has_include(<cpuid.h>)
#include <cpuid.h>
#define XCORE_HAS_CPUID
#endif

namespace xcore {
namespace {

#ifdef XCORE_HAS_CPUID

enum Register { eax, ebx, ecx, edx };
using Registers = std::array<unsigned, 4>;

// All zero for a leaf that the processor does not have.
Registers cpuid(unsigned leaf) {
    Registers result{};
    __get_cpuid_count(leaf, 0, &result[eax], &result[ebx], &result[ecx], &result[edx]);
    return result;
}

void append_letters(std::string& text, unsigned word) {
    for (; word != 0; word >>= 8U) {
        text += static_cast<char>(word & 0xFFU);
    }
}

void identify(CpuInfo& info) {
    for (const Register part : {ebx, edx, ecx}) {
        append_letters(info.vendor, cpuid(0)[part]);
    }
    for (const unsigned leaf : {0x8000'0002U, 0x8000'0003U, 0x8000'0004U}) {
        for (const unsigned word : cpuid(leaf)) {
            append_letters(info.brand, word);
        }
    }
    info.brand.erase(info.brand.find_last_not_of(' ') + 1);
    info.brand.erase(0, info.brand.find_first_not_of(' '));

    struct Feature {
        const char* name;
        unsigned leaf;
        Register word;
        unsigned bit;
    };
    constexpr std::array<Feature, 11> features{{
        {"sse2", 1, edx, 26},
        {"sse3", 1, ecx, 0},
        {"ssse3", 1, ecx, 9},
        {"sse4.1", 1, ecx, 19},
        {"sse4.2", 1, ecx, 20},
        {"avx", 1, ecx, 28},
        {"f16c", 1, ecx, 29},
        {"fma", 1, ecx, 12},
        {"avx2", 7, ebx, 5},
        {"bmi2", 7, ebx, 8},
        {"avx512f", 7, ebx, 16},
    }};
    for (const Feature& feature : features) {
        if ((cpuid(feature.leaf)[feature.word] >> feature.bit & 1U) != 0) {
            info.features.emplace_back(feature.name);
        }
    }
}

#else

void identify(CpuInfo& info) {
    info.vendor = "unknown";
#if defined(__ARM_NEON) || defined(_M_ARM64)
    info.features.emplace_back("neon");
#endif
}

#endif

}  // namespace

const CpuInfo& cpu_info() {
    static const CpuInfo detected = [] {
        CpuInfo info{.threads = std::max(std::thread::hardware_concurrency(), 1U)};
        identify(info);
        return info;
    }();
    return detected;
}

std::string_view simd_target() {
    const std::int64_t usable = HWY_SUPPORTED_TARGETS & HWY_TARGETS;
    return hwy::TargetName(usable & -usable);  // The lowest bit is the best.
}

}  // namespace xcore
