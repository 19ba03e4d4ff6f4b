// Replaces the global allocation functions, in order to count calls and bytes.

#include "support/allocated_bytes.hpp"
#include "support/support.hpp"

#include <algorithm>
#include <cstdlib>
#include <new>

namespace {

thread_local std::size_t allocations = 0;
thread_local std::size_t allocated_bytes = 0;

void* allocate(std::size_t size,
               std::align_val_t alignment = std::align_val_t{alignof(std::max_align_t)}) {
    ++allocations;
    allocated_bytes += size;
    void* memory = nullptr;
    const std::size_t boundary = std::max(static_cast<std::size_t>(alignment), sizeof(void*));
    return ::posix_memalign(&memory, boundary, std::max<std::size_t>(size, 1)) == 0 ? memory
                                                                                    : nullptr;
}

void* or_throw(void* memory) {
    return memory != nullptr ? memory : throw std::bad_alloc();
}

}  // namespace

std::size_t test::count_allocations(const std::function<void()>& action) {
    const std::size_t before = allocations;
    action();
    return allocations - before;
}

std::size_t test::count_allocated_bytes(const std::function<void()>& action) {
    const std::size_t before = allocated_bytes;
    action();
    return allocated_bytes - before;
}

// NOLINTBEGIN(readability-named-parameter, readability-inconsistent-declaration-parameter-name)
// clang-format off
void* operator new(std::size_t size) { return or_throw(allocate(size)); }
void* operator new(std::size_t size, std::align_val_t align) { return or_throw(allocate(size, align)); }
void* operator new(std::size_t size, const std::nothrow_t&) noexcept { return allocate(size); }
void* operator new(std::size_t size, std::align_val_t align, const std::nothrow_t&) noexcept {
    return allocate(size, align);
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t) noexcept { std::free(memory); }
void operator delete(void* memory, std::align_val_t) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t, std::align_val_t) noexcept { std::free(memory); }
// clang-format on
// NOLINTEND(readability-named-parameter, readability-inconsistent-declaration-parameter-name)
