#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace examples {

/// A wrong command line.
class UsageError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// The words of a command line. Each question takes away those that answer it, so ask for the
/// flags first. All throw `UsageError`.
class Arguments {
public:
    explicit Arguments(std::vector<std::string> words) : words_(std::move(words)) {}

    [[nodiscard]] bool flag(std::string_view name);
    /// What follows `name`, as the next word or after "=".
    [[nodiscard]] std::optional<std::string> text(std::string_view name);
    [[nodiscard]] std::optional<int> integer(std::string_view name, int lowest, int highest);
    [[nodiscard]] std::optional<float> number(std::string_view name);
    /// The first word that is not a flag.
    [[nodiscard]] std::optional<std::string> operand();
    /// Throws if a word is left.
    void finish() const;

private:
    std::vector<std::string> words_;
};

/// Whether a program takes the flags that those which draw share.
enum class Draws { yes, no };

/// Runs a program, and turns `--help` and exceptions into messages and exit codes.
int run(int argc, char** argv, const char* usage, void (*program)(Arguments& arguments),
        Draws draws = Draws::yes);

}  // namespace examples
