// The log, bytes, files, threads, memory and containers.

#include <xcore/xcore.hpp>

#include "compat/check.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory_resource>
#include <string>
#include <vector>

using namespace compat;
using namespace std::string_view_literals;

namespace {

bool is_aligned(const void* memory, std::size_t alignment) {
    return reinterpret_cast<std::uintptr_t>(memory) % alignment == 0;
}

}  // namespace

TEST_CASE("The log goes to the sink") {
    const test::LogCapture restore_afterwards;
    std::string lines;
    xcore::set_log_sink([&lines](xcore::LogLevel, std::string_view line) { lines += line; });
    xcore::log(xcore::LogLevel::info, xcore::concat("level ", 3, " at ", 0.5F));
    CHECK(lines == "level 3 at 0.5");
}

TEST_CASE("Numbers are little-endian by default and reading past the end throws") {
    const test::TempFolder folder;
    xcore::ByteWriter writer;
    writer.write(std::uint32_t{0x64636261});
    writer.write(xcore::to_half(0.5F).bits);
    xcore::write_file(folder.path() / "save.bin", writer.bytes());

    const xcore::MappedFile file(folder.path() / "save.bin");
    CHECK(xcore::text_of(file.bytes()) == "abcd\0\x38"sv);
    xcore::ByteReader reader(file.bytes(), "save.bin");
    CHECK(reader.read<std::uint32_t>() == 0x64636261);
    CHECK_REFUSED(reader.read<std::uint32_t>());
}

TEST_CASE("Files are written, read and listed") {
    const test::TempFolder folder;
    const std::filesystem::path path = folder.path() / xcore::path_from_utf8("z\xC3\xB8.txt");
    CHECK(xcore::to_utf8(path.filename()) == "z\xC3\xB8.txt");
    xcore::write_file(path, xcore::bytes_of("old"sv));
    xcore::write_file(path, xcore::bytes_of("new!"sv));
    xcore::write_file(folder.path() / "a.txt", {});
    CHECK(xcore::text_of(xcore::read_file(path)) == "new!");
    CHECK(xcore::list_folder(path.parent_path()) == std::vector{folder.path() / "a.txt", path});
    CHECK_REFUSED(xcore::read_file(folder.path() / "gone"));
}

TEST_CASE("Search paths are tried in order") {
    const test::TempFolder folder;
    xcore::SearchPaths paths;
    for (const char* name : {"mod", "base"}) {
        std::filesystem::create_directory(folder.path() / name);
        xcore::write_file(folder.path() / name / "map", {});
        paths.add(folder.path() / name);
    }
    CHECK(std::filesystem::equivalent(paths.find("map").value(), folder.path() / "mod/map"));
    CHECK(!paths.find("gone"));
}

TEST_CASE("A parallel loop covers each item once") {
    xcore::ThreadPool pool(3);

    std::vector<int> visits(1000);
    pool.parallel_for(visits.size(), 64, [&visits](std::size_t begin, std::size_t end) {
        for (std::size_t item = begin; item < end; ++item) {
            ++visits[item];
        }
    });
    CHECK(std::ranges::count(visits, 1) == 1000);
}

TEST_CASE("Memory is tracked and aligned") {
    xcore::TrackingResource tracker("particles");
    xcore::AlignedResource aligned(256, &tracker);
    {
        const std::pmr::vector<char> block(512, &aligned);
        CHECK(is_aligned(block.data(), 256));
    }
    CHECK(tracker.use().peak_bytes == 512);
}

TEST_CASE("An arena stops allocating once it has seen the largest frame") {
    xcore::TrackingResource tracker("frame");
    xcore::FrameArena arena(&tracker);
    const auto peak_after = [&](int frames) {
        for (int frame = 0; frame < frames; ++frame) {
            static_cast<void>(arena.allocate(100'000));
            arena.reset();
        }
        return tracker.use().peak_bytes;
    };
    const std::size_t peak = peak_after(2);
    CHECK((peak >= 100'000 && peak_after(20) == peak));
}

TEST_CASE("An index array has no gaps and its stale handles throw") {
    xcore::IndexArray<int> array;
    const auto one = array.insert(1);
    const auto two = array.insert(2);
    array.remove(one);
    CHECK((array.size() == 1 && *array.begin() == 2 && array[two] == 2));
    CHECK_REFUSED(array[one]);
}

TEST_CASE("A deque keeps its indices") {
    xcore::IndexDeque<char> deque;
    deque.push_back('a');
    const auto second = deque.push_back('b');
    deque.pop_front();
    CHECK(deque[second] == 'b');
}

TEST_CASE("A radix sort orders floats by their keys") {
    std::array<xcore::SortItem, 3> items{{{.key = xcore::sort_key(2.0F), .value = 0},
                                          {.key = xcore::sort_key(-1.0F), .value = 1},
                                          {xcore::sort_key(3.0F), 2}}};
    std::array<xcore::SortItem, 3> spare{};
    xcore::radix_sort(items, spare);
    CHECK((items[0].value == 1 && items[1].value == 0 && items[2].value == 2));
}

TEST_CASE("A string table has each string once") {
    xcore::StringTable table;
    const auto orc = table.intern("orc");
    CHECK((table.intern("elf") != orc && table.intern("orc") == orc && table[orc] == "orc"));
}
