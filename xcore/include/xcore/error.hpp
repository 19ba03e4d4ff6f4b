#pragma once

#include <xcore/text.hpp>

#include <stdexcept>
#include <string>

namespace xcore {

/// The kind of failure, for programs that react to one.
enum class ErrorCode {
    invalid_argument,  ///< The caller passed something that makes no sense.
    invalid_handle,    ///< A handle is null, stale or foreign, or an object outlived its window.
    not_found,         ///< No such file or name.
    io,                ///< The system refused to read or write.
    bad_data,          ///< A file is truncated or contradicts itself.
    unsupported,       ///< Valid, but beyond this engine or this driver.
    too_large,         ///< Past one of the stated limits.
    graphics,          ///< No context could be made, or the driver rejected something.
};

/// What every xengine library throws. The object that threw stays as it was.
class Error : public std::runtime_error {
public:
    /// `message` names the file or argument, and the cause.
    Error(ErrorCode code, const std::string& message) : std::runtime_error(message), code_(code) {}

    [[nodiscard]] ErrorCode code() const noexcept { return code_; }

private:
    ErrorCode code_;
};

/// Throws an `Error` whose message is `concat(parts...)`.
template <typename... Parts>
[[noreturn]] void fail(ErrorCode code, const Parts&... parts) {
    throw Error(code, concat(parts...));
}

/// `fail` for an invalid argument.
template <typename... Parts>
[[noreturn]] void reject(const Parts&... parts) {
    fail(ErrorCode::invalid_argument, parts...);
}

/// Calls `work`, and puts "`context`: " before the message of an `Error` that it throws.
template <typename Work>
auto with_context(std::string_view context, const Work& work) {
    try {
        return work();
    } catch (const Error& error) {
        fail(error.code(), context, ": ", error.what());
    }
}

}  // namespace xcore
