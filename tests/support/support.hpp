#pragma once

#include <xcore/bytes.hpp>
#include <xcore/error.hpp>
#include <xcore/geometry/math.hpp>
#include <xcore/log.hpp>

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>

namespace test {

struct Thrown {
    std::optional<xcore::ErrorCode> code;
    std::string message;
};

[[nodiscard]] Thrown error_from(const std::function<void()>& action);

template <glm::length_t Length, typename T>
[[nodiscard]] std::string describe(const glm::vec<Length, T>& vector) {
    std::string text;
    for (glm::length_t index = 0; index < Length; ++index) {
        text += xcore::concat(index == 0 ? "(" : ", ", vector[index]);
    }
    return text + ")";
}

/// Runs `body` once for each SIMD target that this CPU has.
void for_each_simd_target(const std::function<void()>& body);

/// How often this thread calls `operator new` during `action`.
[[nodiscard]] std::size_t count_allocations(const std::function<void()>& action);

/// The folder of third-party test files. Only cases tagged [assets] may use it.
[[nodiscard]] std::filesystem::path assets();

/// The same numbers on every system.
class Random {
public:
    explicit Random(std::uint64_t seed) : state_(seed) {}

    [[nodiscard]] std::uint32_t next();
    [[nodiscard]] std::size_t below(std::size_t limit) { return next() % limit; }
    [[nodiscard]] float between(float lowest, float highest);
    [[nodiscard]] glm::vec3 vector(float lowest, float highest);
    [[nodiscard]] glm::quat rotation();

private:
    std::uint64_t state_;
};

/// Keeps what is logged while it lives.
class LogCapture {
public:
    LogCapture();
    LogCapture(const LogCapture&) = delete;
    LogCapture& operator=(const LogCapture&) = delete;
    ~LogCapture();

    /// A line for each message.
    [[nodiscard]] const std::string& text() const { return text_; }

private:
    std::string text_;
    xcore::LogSink previous_;
};

/// A new folder that goes when this does.
class TempFolder {
public:
    TempFolder();
    TempFolder(const TempFolder&) = delete;
    TempFolder& operator=(const TempFolder&) = delete;
    ~TempFolder();

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    /// Makes the folders on the way, and returns the file's full path.
    std::filesystem::path write(std::string_view name, xcore::ByteView bytes);
    std::filesystem::path write(std::string_view name, std::string_view text);

private:
    std::filesystem::path path_;
};

/// Sets an environment variable while it lives.
class ScopedVariable {
public:
    ScopedVariable(const char* name, const std::string& value);
    ScopedVariable(const ScopedVariable&) = delete;
    ScopedVariable& operator=(const ScopedVariable&) = delete;
    ~ScopedVariable();

private:
    const char* name_;
    std::optional<std::string> previous_;
};

struct Outcome {
    int exit_code = -1;
    std::string output;
    std::string errors;
};

/// Runs a shell command, with the programs that were built beside the test first on the path.
[[nodiscard]] Outcome run(const std::string& command);

}  // namespace test
