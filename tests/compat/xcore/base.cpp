// Errors, text, bytes, files, threads, memory and containers.

#include <xcore/bytes.hpp>
#include <xcore/containers/carray.hpp>
#include <xcore/containers/handle.hpp>
#include <xcore/containers/index_array.hpp>
#include <xcore/containers/index_deque.hpp>
#include <xcore/containers/radix_sort.hpp>
#include <xcore/containers/string_table.hpp>
#include <xcore/cpu.hpp>
#include <xcore/error.hpp>
#include <xcore/files/files.hpp>
#include <xcore/files/mapped_file.hpp>
#include <xcore/files/search_paths.hpp>
#include <xcore/half.hpp>
#include <xcore/log.hpp>
#include <xcore/memory/aligned_resource.hpp>
#include <xcore/memory/frame_arena.hpp>
#include <xcore/memory/pool.hpp>
#include <xcore/memory/tracking_resource.hpp>
#include <xcore/text.hpp>
#include <xcore/thread_pool.hpp>
#include <xcore/xcore.hpp>

#include "../check.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <memory_resource>
#include <numeric>
#include <span>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

using namespace compat;
using namespace std::string_view_literals;

namespace {

bool is_aligned(const void* memory, std::size_t alignment) {
    return reinterpret_cast<std::uintptr_t>(memory) % alignment == 0;
}

}  // namespace

CASE(an_error_has_a_code_and_a_message) {
    for (const xcore::ErrorCode code :
         {xcore::ErrorCode::invalid_argument, xcore::ErrorCode::invalid_handle,
          xcore::ErrorCode::not_found, xcore::ErrorCode::io, xcore::ErrorCode::bad_data,
          xcore::ErrorCode::unsupported, xcore::ErrorCode::too_large, xcore::ErrorCode::graphics}) {
        CHECK(error_of([code] { xcore::fail(code, "level ", 3); }) == code);
    }
    const xcore::Error error(xcore::ErrorCode::io, "the disk is full");
    const std::runtime_error& standard = error;
    CHECK(error.code() == xcore::ErrorCode::io && standard.what() == "the disk is full"sv);
    CHECK_FAILS(invalid_argument, xcore::reject("no ", 2, " ways"));
}

CASE(a_context_comes_before_the_message) {
    CHECK(xcore::with_context("save", [] { return 7; }) == 7);
    std::string message;
    try {
        xcore::with_context("save", [] { xcore::fail(xcore::ErrorCode::io, "slot ", 2); });
    } catch (const xcore::Error& error) {
        CHECK(error.code() == xcore::ErrorCode::io);
        message = error.what();
    }
    CHECK(message == "save: slot 2");
}

CASE(the_log_goes_to_the_sink) {
    std::vector<std::pair<xcore::LogLevel, std::string>> lines;
    const xcore::LogSink old =
        xcore::set_log_sink([&lines](xcore::LogLevel level, std::string_view message) {
            lines.emplace_back(level, message);
        });
    xcore::log(xcore::LogLevel::info, "one");
    xcore::log(xcore::LogLevel::warning, "two");
    xcore::log(xcore::LogLevel::error, "three");
    CHECK(xcore::set_log_sink(old));
    CHECK(lines.size() == 3);
    CHECK(lines[1].first == xcore::LogLevel::warning && lines[1].second == "two");
}

CASE(text_is_joined_and_lowered) {
    CHECK(xcore::concat("a", std::string("b"), "c"sv, 'd', -12, ' ', 0.5F) == "abcd-12 0.5");
    CHECK(xcore::to_lower("Caf\xC3\x89.PNG") == "caf\xC3\x89.png");
}

CASE(the_processor_describes_itself) {
    const xcore::CpuInfo& cpu = xcore::cpu_info();
    CHECK(!cpu.vendor.empty() && cpu.threads >= 1);
    CHECK(!xcore::simd_target().empty());
    const xcore::CpuInfo made_up{.vendor = "a", .brand = "b", .features = {"neon"}, .threads = 2};
    CHECK(made_up.features.front() == "neon");
}

CASE(halves_are_ieee_754) {
    CHECK(xcore::to_half(1.0F).bits == 0x3C00);
    CHECK(xcore::to_float(xcore::Half{.bits = 0xC000}) == -2.0F);
    CHECK(std::isinf(xcore::to_float(xcore::to_half(70000.0F))));
    static_assert(sizeof(xcore::Half) == 2);
}

CASE(numbers_are_little_endian_by_default) {
    static_assert(xcore::Number<float> && xcore::Number<std::uint8_t> && !xcore::Number<bool>);
    xcore::ByteWriter writer;
    writer.write(std::uint16_t{0x6261});
    writer.write_bytes(xcore::bytes_of("c"sv));
    writer.pad_to(4, std::byte{'.'});
    writer.pad_to(6);
    const xcore::Bytes bytes = writer.bytes();
    CHECK(xcore::text_of(bytes) == "abc.\0\0"sv);

    xcore::ByteReader reader(bytes);
    CHECK(reader.read<std::uint16_t>() == 0x6261);
    const xcore::ByteView two = reader.read_bytes(2);
    CHECK(xcore::text_of(two) == "c.");
    CHECK_FAILS(bad_data, reader.read<std::uint32_t>());
    CHECK(reader.position() == 4 && reader.remaining() == 2);
    reader.seek(1);
    CHECK(reader.read<std::uint8_t>() == 'b');
}

CASE(numbers_can_be_big_endian) {
    xcore::ByteWriter writer(std::endian::big);
    writer.write(1.0F);
    CHECK(writer.bytes().front() == std::byte{0x3F});
    CHECK(xcore::ByteReader(writer.bytes(), "save", std::endian::big).read<float>() == 1.0F);
}

CASE(files_are_written_read_mapped_and_listed) {
    const std::filesystem::path path = scratch("") / xcore::path_from_utf8("z\xC3\xB8.txt");
    CHECK(xcore::to_utf8(path.filename()) == "z\xC3\xB8.txt");
    xcore::write_file(path, xcore::bytes_of("old"sv));
    xcore::write_file(path, xcore::bytes_of("new!"sv));
    xcore::write_file(scratch("a.txt"), {});
    CHECK(xcore::text_of(xcore::read_file(path)) == "new!");
    CHECK(xcore::list_folder(path.parent_path()) == std::vector{scratch("a.txt"), path});
    CHECK_FAILS(not_found, xcore::read_file(scratch("gone")));

    xcore::MappedFile file(path);
    xcore::MappedFile moved(std::move(file));
    file = std::move(moved);
    CHECK(xcore::text_of(file.bytes()) == "new!");
    CHECK_FAILS(not_found, xcore::MappedFile(scratch("gone")));
}

CASE(search_paths_are_tried_in_order) {
    xcore::SearchPaths paths;
    for (const char* folder : {"mod", "base"}) {
        std::filesystem::create_directory(scratch(folder));
        xcore::write_file(scratch(folder) / "map", {});
        paths.add(scratch(folder));
    }
    CHECK(std::filesystem::equivalent(paths.find("map").value(), scratch("mod/map")));
    CHECK(std::filesystem::equivalent(paths.locate("map"), scratch("mod/map")));
    CHECK(!paths.find("gone"));
    CHECK_FAILS(not_found, paths.locate("gone"));

    const auto beside_this_program = xcore::list_folder(xcore::executable_folder());
    CHECK(xcore::SearchPaths::standard().find(beside_this_program.at(0).filename()));
}

CASE(a_parallel_loop_covers_each_item_once) {
    CHECK(xcore::ThreadPool().threads() >= 1);
    xcore::ThreadPool pool(3);
    xcore::ThreadPool moved(std::move(pool));
    pool = std::move(moved);
    CHECK(pool.threads() == 3);

    std::vector<int> visits(1000);
    pool.parallel_for(visits.size(), 64, [&visits](std::size_t begin, std::size_t end) {
        for (std::size_t item = begin; item < end; ++item) {
            ++visits[item];
        }
    });
    CHECK(std::ranges::count(visits, 1) == 1000);
    CHECK_THROWS(pool.parallel_for(9, 1, [](auto begin, auto end) { xcore::reject(begin, end); }));
}

CASE(memory_is_tracked_and_aligned) {
    xcore::TrackingResource all("all");
    xcore::TrackingResource tracker("particles", &all);
    xcore::AlignedResource aligned(256, &tracker);
    {
        const std::pmr::vector<char> block(512, &aligned);
        CHECK(is_aligned(block.data(), 256));
        CHECK(tracker.use().bytes == 512 && tracker.use().blocks == 1);
    }
    const xcore::MemoryUse expected{.bytes = 0, .blocks = 0, .peak_bytes = 512, .allocations = 1};
    CHECK(all.use().bytes == expected.bytes && all.use().peak_bytes == expected.peak_bytes);
    CHECK(all.use().allocations == expected.allocations);

    xcore::AlignedResource by_default;
    CHECK(is_aligned(std::pmr::vector<char>(1, &by_default).data(), 64));
    CHECK_THROWS(xcore::AlignedResource(48));
}

CASE(an_arena_frees_all_at_once) {
    xcore::TrackingResource tracker("frame");
    xcore::FrameArena arena(&tracker);
    const std::span<std::uint32_t> numbers = arena.allocate_array<std::uint32_t>(100);
    CHECK(numbers.size() == 100 && arena.used() == 400 && tracker.use().bytes >= 400);
    arena.reset();
    CHECK(arena.used() == 0);

    xcore::FrameArena by_default;
    const std::pmr::vector<char> text(10, &by_default);
    CHECK(by_default.used() >= 10);
}

CASE(a_pool_hands_out_blocks) {
    xcore::TrackingResource tracker("nodes");
    xcore::Pool pool(32, 8, &tracker);
    void* block = pool.allocate(32);
    CHECK(pool.blocks_in_use() == 1 && tracker.use().bytes >= 256);
    pool.deallocate(block, 32);
    CHECK(pool.blocks_in_use() == 0 && xcore::Pool(16).blocks_in_use() == 0);
}

CASE(a_plain_array_grows_and_shrinks) {
    static_assert(std::is_same_v<xcore::CArray<int>::value_type, int>);
    xcore::CArray<int> array;
    const xcore::CArray<int>& view = array;
    CHECK(array.empty());
    array.reserve(20);
    CHECK(array.capacity() >= 20 && is_aligned(array.data(), xcore::CArray<int>::alignment));
    array.push_back(1);
    *array.extend(1) = 2;
    array.append(std::array{3, 4});
    array.resize(5);
    array.resize(6, 9);
    CHECK(std::ranges::equal(view, std::array{1, 2, 3, 4, 0, 9}));
    array.swap_remove(0);
    array.pop_back();
    array[1] = 7;
    array.back() = 5;
    std::sort(array.begin(), array.end());
    CHECK(view.size() == 4 && *view.data() == 3 && view[1] == 5 && view.back() == 9);
    CHECK(std::accumulate(view.begin(), view.end(), 0) == 24);
    array.clear();
    CHECK(array.empty() && array.capacity() >= 20);
}

CASE(a_plain_array_is_copied_and_moved) {
    xcore::TrackingResource tracker("array");
    xcore::CArray<int> array(&tracker);
    array.push_back(5);
    xcore::CArray<int> copy(array);
    xcore::CArray<int> moved(std::move(array));
    CHECK(tracker.use().blocks == 1 && copy[0] == 5 && moved[0] == 5);
    copy.push_back(6);
    array = copy;
    copy = std::move(moved);
    array.swap(copy);
    CHECK(array.size() == 1 && copy.size() == 2);
}

CASE(a_released_handle_is_stale) {
    using Ticket = xcore::Handle<struct TicketTag>;
    xcore::HandlePool<TicketTag> pool;
    const Ticket first = pool.acquire();
    const Ticket second = pool.acquire();
    CHECK(first && !Ticket{} && first != second && (first < second) != (second < first));
    CHECK(Ticket{.index = second.index, .generation = second.generation} == second);
    CHECK(pool.check(second) == 1 && pool.at(1) == second);
    pool.release(first);
    CHECK(!pool.contains(first) && pool.contains(second) && !pool.at(0));
    CHECK(pool.size() == 1 && pool.index_count() == 2);
    CHECK(pool.acquire().index == first.index);
    CHECK_FAILS(invalid_handle, pool.check(first, "ticket"));
}

CASE(an_index_array_has_no_gaps) {
    xcore::IndexArray<int> array;
    const xcore::IndexArray<int>& view = array;
    const xcore::Handle<int> one = array.insert(1);
    const xcore::Handle<int> two = array.insert(2);
    array.remove(one);
    array[two] = 20;
    CHECK(view.size() == 1 && !view.empty() && view[two] == 20 && view.handle_at(0) == two);
    CHECK(*array.begin() == 20 && array.end() == view.begin() + 1 && view.end() == array.end());
    CHECK(!array.contains(one));
    CHECK_FAILS(invalid_handle, array[one]);

    xcore::IndexArray<std::string, struct NameTag> names("name");
    const xcore::Handle<NameTag> name = names.insert("orc");
    CHECK(names[name] == "orc");
}

CASE(a_deque_keeps_its_indices) {
    xcore::IndexDeque<char> deque;
    const xcore::IndexDeque<char>::Index middle = deque.push_back('b');
    CHECK(deque.push_front('a') == middle - 1 && deque.push_back('c') == middle + 1);
    CHECK(deque.pop_front() == 'a' && deque.pop_back() == 'c');
    deque[middle] = 'B';
    CHECK(deque.begin_index() == middle && deque.end_index() == middle + 1);
    CHECK(deque.contains(middle) && !deque.contains(middle + 1) && deque.size() == 1);

    const xcore::IndexDeque<char> copy(deque);
    xcore::IndexDeque<char> moved(std::move(deque));
    deque = {};
    deque.swap(moved);
    CHECK(copy[middle] == 'B' && deque[middle] == 'B' && moved.empty());
    CHECK_THROWS(moved.pop_front());
}

CASE(a_radix_sort_is_stable) {
    std::array<xcore::SortItem, 3> items{{{.key = xcore::sort_key(2.0F), .value = 0},
                                          {.key = xcore::sort_key(-1.0F), .value = 1},
                                          {xcore::sort_key(2.0F), 2}}};
    std::array<xcore::SortItem, 3> spare{};
    xcore::radix_sort(items, spare);
    CHECK(items[0].value == 1 && items[1].value == 0 && items[2].value == 2);
    CHECK_THROWS(xcore::radix_sort(items, {}));
}

CASE(a_string_table_numbers_from_zero) {
    xcore::StringTable table;
    CHECK(table.intern("orc") == 0 && table.intern("elf") == 1 && table.intern("orc") == 0);
    xcore::StringTable moved(std::move(table));
    table = std::move(moved);
    CHECK(table.size() == 2 && table[1] == "elf" && table.find("elf") == 1U && !table.find("imp"));
    CHECK_THROWS(table[2]);
}
