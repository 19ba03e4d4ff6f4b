#include <xcore/cpu.hpp>
#include <xcore/files/files.hpp>

#include "support/catch.hpp"

#include <hwy/targets.h>

#include <sys/wait.h>
#include <cstdlib>

namespace test {

namespace fs = std::filesystem;

Thrown error_from(const std::function<void()>& action) {
    try {
        action();
    } catch (const xcore::Error& error) {
        return {error.code(), error.what()};
    }
    return {std::nullopt, "nothing was thrown"};
}

void for_each_simd_target(const std::function<void()>& body) {
    const auto restore = [](const void*) { hwy::SetSupportedTargetsForTest(0); };
    const std::unique_ptr<const void, decltype(restore)> guard(&body, restore);
    for (std::int64_t left = HWY_SUPPORTED_TARGETS & HWY_TARGETS; left != 0; left &= left - 1) {
        const std::int64_t target = left & -left;
        hwy::SetSupportedTargetsForTest(target);
        INFO("on the SIMD target " << hwy::TargetName(target));
        REQUIRE(xcore::simd_target() == hwy::TargetName(target));
        body();
    }
}

fs::path assets() {
    const char* stated = std::getenv("XENGINE_TEST_ASSETS");
    return fs::absolute(stated != nullptr ? stated : "../shared/assets");
}

// The upper half of a 64-bit linear congruential generator, with Knuth's constants.
std::uint32_t Random::next() {
    state_ = state_ * 6364136223846793005U + 1442695040888963407U;
    return static_cast<std::uint32_t>(state_ >> 32U);
}

float Random::between(float lowest, float highest) {
    return lowest + (highest - lowest) * std::ldexp(static_cast<float>(next() >> 8U), -24);
}

glm::vec3 Random::vector(float lowest, float highest) {
    return {between(lowest, highest), between(lowest, highest), between(lowest, highest)};
}

glm::quat Random::rotation() {
    return glm::normalize(glm::quat{between(-1.0F, 1.0F), vector(-1.0F, 1.0F)});
}

LogCapture::LogCapture()
    : previous_(xcore::set_log_sink([this](xcore::LogLevel, std::string_view message) {
          text_ += xcore::concat(message, "\n");
      })) {}

LogCapture::~LogCapture() {
    xcore::set_log_sink(std::move(previous_));
}

TempFolder::TempFolder() {
    std::string name = (fs::temp_directory_path() / "xengine-test-XXXXXX").string();
    if (::mkdtemp(name.data()) == nullptr) {
        throw std::runtime_error("cannot make " + name);
    }
    path_ = fs::canonical(name);
}

TempFolder::~TempFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

fs::path TempFolder::write(std::string_view name, xcore::ByteView bytes) {
    fs::path file = path_ / xcore::path_from_utf8(name);
    fs::create_directories(file.parent_path());
    xcore::write_file(file, bytes);
    return file;
}

fs::path TempFolder::write(std::string_view name, std::string_view text) {
    return write(name, xcore::bytes_of(text));
}

ScopedVariable::ScopedVariable(const char* name, const std::string& value) : name_(name) {
    if (const char* previous = std::getenv(name)) {
        previous_ = previous;
    }
    ::setenv(name, value.c_str(), 1);
}

ScopedVariable::~ScopedVariable() {
    if (previous_) {
        ::setenv(name_, previous_->c_str(), 1);
    } else {
        ::unsetenv(name_);
    }
}

Outcome run(const std::string& command) {
    const TempFolder folder;
    const fs::path output = folder.path() / "output";
    const fs::path errors = folder.path() / "errors";
    const std::string line =
        xcore::concat("PATH='", xcore::executable_folder().string(), "':$PATH; (", command, ") >'",
                      output.string(), "' 2>'", errors.string(), "'");
    const int status = std::system(line.c_str());
    const auto text_in = [](const fs::path& file) {
        return std::string(xcore::text_of(xcore::read_file(file)));
    };
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, text_in(output), text_in(errors)};
}

}  // namespace test
