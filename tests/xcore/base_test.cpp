#include <xcore/cpu.hpp>
#include <xcore/files/files.hpp>
#include <xcore/half.hpp>
#include <xcore/thread_pool.hpp>

#include "support/catch.hpp"
#include "support/comma_locale.hpp"

#include <atomic>
#include <cfloat>
#include <climits>
#include <cmath>
#include <thread>

using namespace xcore;

TEST_CASE("Numbers are written in the stated byte order and read back") {
    const auto order = GENERATE(std::endian::little, std::endian::big);
    ByteWriter writer(order);
    writer.write<std::uint32_t>(0x61626364);
    writer.write<std::int16_t>(-2);
    writer.pad_to(8, std::byte{'.'});
    writer.write(1.5);
    CHECK(text_of(writer.bytes()).substr(0, 8) ==
          (order == std::endian::big ? "abcd\xFF\xFE.." : "dcba\xFE\xFF.."));

    ByteReader reader(writer.bytes(), "data", order);
    CHECK(reader.read<std::uint32_t>() == 0x61626364);
    CHECK(reader.read<std::int16_t>() == -2);
    reader.seek(8);
    CHECK(reader.read<double>() == 1.5);
    CHECK(reader.remaining() == 0);
}

TEST_CASE("Reading past the end names the data and moves nothing") {
    const Bytes bytes(5);
    ByteReader reader(bytes, "save.bin");
    reader.seek(2);
    CHECK_ERROR(reader.read<float>(), bad_data, "save.bin is truncated");
    CHECK_ERROR(reader.read_bytes(SIZE_MAX), bad_data, "save.bin");
    CHECK_ERROR(reader.seek(6), bad_data, "offset 6");
    CHECK(reader.position() == 2);
}

TEST_CASE("Halves have the values that IEEE 754 gives them") {
    CHECK(to_float({0x3C00}) == 1.0F);
    CHECK(to_float({0xC000}) == -2.0F);
    CHECK(to_float({0x7BFF}) == 65504.0F);
    CHECK(to_float({0x0001}) == 0x1p-24F);
    CHECK(to_float({0x0400}) == 0x1p-14F);
    CHECK(to_half(65519.0F).bits == 0x7BFF);
    CHECK(to_half(-65520.0F).bits == 0xFC00);
    CHECK(to_half(-0.0F).bits == 0x8000);
    CHECK(std::isnan(to_float(to_half(NAN))));
}

TEST_CASE("Every half survives the way there and back, and ties round to even") {
    int wrong = 0;
    for (std::uint16_t bits = 0; bits < 0x7BFF; ++bits) {
        const float value = to_float({bits});
        const float tie = (value + to_float({static_cast<std::uint16_t>(bits + 1)})) / 2.0F;
        const bool right = to_half(value).bits == bits && to_half(tie).bits == bits + bits % 2 &&
                           to_half(std::nextafter(tie, 0.0F)).bits == bits &&
                           to_half(std::nextafter(tie, INFINITY)).bits == bits + 1;
        wrong += right ? 0 : 1;
    }
    CHECK(wrong == 0);
}

TEST_CASE("Text is read as the float that the compiler makes of it, whatever the locale") {
    const test::CommaLocale locale;
    CHECK(parse_float("1.250") == 1.25F);
    CHECK(parse_float("-.1") == -.1F);
    CHECK(parse_float("007.") == 7.0F);
    CHECK(parse_float("1.5E+3") == 1500.0F);
    CHECK(parse_float("0e99") == 0.0F);
    CHECK(std::signbit(parse_float("-0").value()));
    CHECK(parse_float("3.4028235e38") == FLT_MAX);
    CHECK(parse_float("1e-45") == FLT_TRUE_MIN);
    // By way of a double this would round twice, and come to 1.
    CHECK(parse_float("1.00000005960464477539062500001") == 1.0F + FLT_EPSILON);

    for (const char* text :
         {"",    "-",  ".",  "+1",   " 1",  "1 ",  "1,5",    "1.2.3", "1-2",   "1e",
          "1e+", "e1", "1f", "0x10", "inf", "nan", "3.5e38", "-1e39", "1e-46", "1e-40.5"}) {
        CAPTURE(text);
        CHECK_FALSE(parse_float(text));
    }
}

TEST_CASE("Text is read as a whole number only if all of it is one that fits") {
    CHECK(parse_int("-2147483648") == INT_MIN);
    CHECK(parse_int("010") == 10);
    for (const char* text : {"", "+1", " 1", "1 ", "1.0", "2147483648"}) {
        CAPTURE(text);
        CHECK_FALSE(parse_int(text));
    }
}

TEST_CASE("An error keeps its code as it gains context") {
    CHECK_ERROR(
        with_context("level 3", [] { fail(ErrorCode::too_large, 12, " doors of ", 2.5F, " m"); }),
        too_large, "level 3: 12 doors of 2.5 m");
}

TEST_CASE("A replaced log sink gets the messages until it is put back") {
    const test::LogCapture outer;
    {
        const test::LogCapture inner;
        log(LogLevel::warning, "first");
        CHECK(inner.text() == "first\n");
    }
    log(LogLevel::info, "second");
    CHECK(outer.text() == "second\n");
}

#if defined(__x86_64__) && defined(__linux__)
TEST_CASE("The CPU is identified as the kernel identifies it") {
    const std::string kernel(text_of(read_file("/proc/cpuinfo")));
    CHECK(cpu_info().vendor.size() == 12);
    CHECK_THAT(kernel, CONTAINS_TEXT(cpu_info().vendor));
    for (const std::string feature : {"sse2", "ssse3", "avx2", "fma", "avx512f"}) {
        CAPTURE(feature);
        CHECK((std::ranges::count(cpu_info().features, feature) == 1) ==
              (kernel.find(" " + feature + " ") != std::string::npos));
    }
}
#endif

TEST_CASE("A parallel loop visits each item once, in the same ranges for any thread count") {
    ThreadPool pool(GENERATE(1U, 2U, 5U));
    for (const std::size_t count : {0, 1, 7, 1000}) {
        std::vector<std::size_t> range_of(count);
        pool.parallel_for(count, 7, [&](std::size_t begin, std::size_t end) {
            for (std::size_t index = begin; index < end; ++index) {
                range_of[index] += 1 + begin;
            }
        });
        for (std::size_t index = 0; index < count; ++index) {
            REQUIRE(range_of[index] == 1 + index / 7 * 7);
        }
    }
}

TEST_CASE("A pool of two really runs two ranges at once, and a pool of one stays on its thread") {
    std::atomic<int> arrived = 0;
    std::array<std::thread::id, 2> ids;
    ThreadPool(2).parallel_for(2, 1, [&](std::size_t index, std::size_t) {
        ids.at(index) = std::this_thread::get_id();
        for (++arrived; arrived < 2;) {
            std::this_thread::yield();
        }
    });
    CHECK(ids[0] != ids[1]);

    ThreadPool(1).parallel_for(
        2, 1, [&](std::size_t index, std::size_t) { ids.at(index) = std::this_thread::get_id(); });
    CHECK(ids[0] == std::this_thread::get_id());
    CHECK(ids[1] == std::this_thread::get_id());
}

TEST_CASE("A parallel loop passes on an exception, nests, and allocates nothing") {
    ThreadPool pool(3);
    const auto fails = [](std::size_t begin, std::size_t) {
        if (begin == 40) {
            reject("item 40");
        }
    };
    CHECK_ERROR(pool.parallel_for(100, 1, fails), invalid_argument, "item 40");

    std::atomic<std::size_t> total = 0;
    const auto inner = [&](std::size_t begin, std::size_t end) { total += end - begin; };
    const auto outer = [&](std::size_t, std::size_t) { pool.parallel_for(10, 3, inner); };
    CHECK(test::count_allocations([&] { pool.parallel_for(20, 1, outer); }) == 0);
    CHECK(total == 200);
}
