#pragma once

#include <mingl/program.hpp>

namespace mingl::detail {

/// The source with its text, which is read from its file if it has one.
[[nodiscard]] ShaderSource read_source(const ShaderSource& source);

/// A shader with its includes filled in, and where each line came from. Drivers disagree on what
/// `#line` means, so none is used.
class ShaderText {
public:
    /// Throws an `Error` with the file and the line if an include cannot be found or includes
    /// itself.
    ShaderText(const ShaderSource& source, const std::vector<ShaderSource>& includes);

    /// Without its `#version` and `#extension` lines, which are blank.
    [[nodiscard]] const std::string& body() const { return body_; }
    [[nodiscard]] const std::string& extensions() const { return extensions_; }
    [[nodiscard]] const std::string& name() const { return names_.front(); }

    /// A driver's log with each line that gives a place rewritten as "name:line: message".
    /// The driver had `header_lines` before the body.
    [[nodiscard]] std::string locate_messages(std::string_view log, std::size_t header_lines) const;

    friend bool operator==(const ShaderText&, const ShaderText&) = default;

private:
    struct Origin {
        std::size_t name;
        std::size_t line;

        friend bool operator==(const Origin&, const Origin&) = default;
    };

    void append(const ShaderSource& source, const std::vector<ShaderSource>& includes, int depth);
    [[nodiscard]] std::string locate_message(std::string_view message,
                                             std::size_t header_lines) const;

    std::size_t source_bytes_ = 0;  // With an include as often as it is named.
    std::string body_;
    std::string extensions_;
    std::vector<std::string> names_;
    std::vector<Origin> origins_;  // By line of the body.
};

}  // namespace mingl::detail
