#include <xcore/memory/aligned_resource.hpp>
#include <xcore/memory/frame_arena.hpp>
#include <xcore/memory/pool.hpp>
#include <xcore/memory/tracking_resource.hpp>

#include "support/catch.hpp"

#include <list>
#include <numeric>

using namespace xcore;

namespace {

bool is_aligned(const void* memory, std::size_t alignment) {
    return reinterpret_cast<std::uintptr_t>(memory) % alignment == 0;
}

}  // namespace

TEST_CASE("An aligned resource aligns what a standard container asks for") {
    AlignedResource resource(256);
    for (std::size_t size = 1; size < 40; ++size) {
        CHECK(is_aligned(std::pmr::vector<char>(size, &resource).data(), 256));
    }
    CHECK_ERROR(AlignedResource(48), invalid_argument, "48 is not a power of two");
}

TEST_CASE("An arena's blocks are aligned and apart, and a repeated frame takes no new memory") {
    TrackingResource upstream("arena");
    FrameArena arena(&upstream);
    const auto frame = [&] {
        test::Random random(3);
        std::vector<std::span<std::uint8_t>> blocks;
        for (int index = 0; index < 200; ++index) {
            const std::size_t alignment = std::size_t{1} << random.below(9);
            const std::size_t size = 1 + random.below(900);
            blocks.emplace_back(static_cast<std::uint8_t*>(arena.allocate(size, alignment)), size);
            REQUIRE(is_aligned(blocks.back().data(), alignment));
            std::ranges::fill(blocks.back(), index);
        }
        for (int index = 0; index < 200; ++index) {
            REQUIRE(std::ranges::count(blocks[index], index) == std::ssize(blocks[index]));
        }
        arena.reset();
    };
    frame();
    const std::size_t after_first = upstream.use().allocations;
    frame();
    frame();
    CHECK(upstream.use().allocations == after_first);
    CHECK(arena.allocate_array<float>(10).size() == 10);
    CHECK(arena.used() == 40);
}

TEST_CASE("A pool reuses its blocks, passes on what does not fit, and returns all") {
    TrackingResource upstream("pool");
    {
        Pool pool(32, 16, &upstream);
        std::pmr::list<int> numbers(100, &pool);
        std::iota(numbers.begin(), numbers.end(), 1);
        CHECK(std::accumulate(numbers.begin(), numbers.end(), 0) == 5050);
        CHECK(pool.blocks_in_use() == 100);

        const MemoryUse before = upstream.use();
        numbers.clear();
        numbers.resize(100);
        CHECK(upstream.use().allocations == before.allocations);
        const std::pmr::vector<char> large(1000, &pool);
        CHECK(upstream.use().bytes == before.bytes + 1000);
    }
    CHECK(upstream.use().bytes == 0);
    CHECK_ERROR(Pool(0), invalid_argument, "0 bytes");
}

TEST_CASE("A tracking resource reports use, and logs a leak") {
    const test::LogCapture log;
    FrameArena backing;
    {
        TrackingResource tracker("particles", &backing);
        void* first = tracker.allocate(100);
        CHECK(tracker.allocate(30) != first);
        tracker.deallocate(first, 100);
        const MemoryUse use = tracker.use();
        CHECK(std::tuple(use.bytes, use.blocks, use.peak_bytes, use.allocations) ==
              std::tuple(30U, 1U, 130U, 2U));
    }
    CHECK(log.text() == "particles leaked 30 bytes in 1 blocks\n");
}
