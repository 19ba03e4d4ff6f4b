#pragma once

#include "shaders/dialect.hpp"

namespace mingl::detail {

/// Turns a shader's body into the device's GLSL, word by word and keeping its lines. `in` and `out`
/// also mark a function's parameters, so the preprocessor cannot do this: only those outside all
/// brackets are rewritten.
class Rewriter {
public:
    Rewriter(Stage stage, const Caps& caps) : stage_(stage), caps_(&caps) {}

    /// `body` must outlive the rewriter.
    [[nodiscard]] std::string rewrite(std::string_view body);

    /// The name of the fragment shader's output at location 0, if it has one.
    [[nodiscard]] std::string_view color_output() const { return color_output_; }
    /// The names of all its outputs.
    [[nodiscard]] const std::vector<std::string>& outputs() const { return outputs_; }

private:
    void note_word(std::string_view word);
    void note_sign(char sign);
    void note_output(std::string_view name);
    void require(Feature feature, std::string_view purpose) const;
    [[nodiscard]] std::string_view rewrite_word(std::string_view word);
    [[nodiscard]] std::string_view rewrite_fragment_out();

    Stage stage_;
    const Caps* caps_;
    std::string result_;
    int depth_ = 0;       // Of brackets.
    int conditions_ = 0;  // The open `#if`s.
    bool after_hash_ = false;
    std::string_view last_word_;
    std::string_view before_last_;
    std::optional<std::size_t> layout_start_;  // In the result, if this declaration has a `layout`.
    std::string_view location_;                // The one that this declaration gives.
    std::string_view color_output_;
    std::vector<std::string> outputs_;
};

}  // namespace mingl::detail
