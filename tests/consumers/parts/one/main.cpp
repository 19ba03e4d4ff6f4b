#include <xcore/cpu.hpp>

int main() {
    return xcore::simd_target().empty() ? 1 : 0;
}
