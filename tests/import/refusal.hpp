#pragma once

#include "support/allocated_bytes.hpp"
#include "support/catch.hpp"

namespace test {

inline constexpr std::size_t mebibyte = std::size_t{1} << 20U;

/// Checks that `action` throws an `Error` with `cause` in it, and allocates under `most_bytes`.
inline void check_refusal(const std::function<void()>& action, const std::string& cause,
                          std::size_t most_bytes = mebibyte) {
    Thrown thrown;
    const std::size_t allocated = count_allocated_bytes([&] { thrown = error_from(action); });
    INFO(thrown.message);
    CHECK_THAT(thrown.message, CONTAINS_TEXT(cause));
    CHECK(allocated < most_bytes);
}

/// A file of that size which takes no room on the disk.
inline std::filesystem::path hollow_file(TempFolder& folder, std::string_view name,
                                         std::uintmax_t size) {
    std::filesystem::path path = folder.write(name, "");
    std::filesystem::resize_file(path, size);
    return path;
}

/// What `piece` gives for each number from 0 to below `count`, joined.
inline std::string joined(int count, const std::function<std::string(int)>& piece) {
    std::string text;
    for (int number = 0; number < count; ++number) {
        text += piece(number);
    }
    return text;
}

inline std::string repeated(int count, const std::string& piece) {
    return joined(count, [&piece](int) { return piece; });
}

}  // namespace test
