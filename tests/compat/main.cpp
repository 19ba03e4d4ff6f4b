// Runs every case of a program, and exits with 1 if any fails.

#include "check.hpp"

#include <cstdio>
#include <exception>
#include <random>
#include <stdexcept>
#include <string>
#include <vector>

namespace {

struct Case {
    const char* name;
    void (*body)();
};

std::vector<Case>& cases() {
    static std::vector<Case> all;
    return all;
}

const std::filesystem::path& scratch_folder() {
    static const std::filesystem::path folder =
        std::filesystem::temp_directory_path() /
        ("xengine_compat_" + std::to_string(std::random_device()()));
    return folder;
}

bool passes(const Case& test) {
    try {
        std::filesystem::create_directory(scratch_folder());
        test.body();
        return true;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s failed: %s\n", test.name, error.what());
        return false;
    }
}

}  // namespace

bool compat::add_case(const char* name, void (*body)()) {
    cases().push_back({name, body});
    return true;
}

void compat::check(bool holds, const char* text, const char* file, int line) {
    if (!holds) {
        throw std::logic_error(std::string(file) + ":" + std::to_string(line) + ": " + text);
    }
}

std::filesystem::path compat::scratch(std::string_view name) {
    return scratch_folder() / name;
}

int main() {
    std::size_t passed = 0;
    for (const Case& test : cases()) {
        passed += passes(test) ? 1 : 0;
        std::error_code ignored;
        std::filesystem::remove_all(scratch_folder(), ignored);
    }
    std::printf("%zu of %zu cases passed\n", passed, cases().size());
    return passed > 0 && passed == cases().size() ? 0 : 1;
}
