#include "common/arguments.hpp"

#include <xcore/text.hpp>

#include <algorithm>
#include <cstdio>

namespace examples {
namespace {

using xcore::concat;

constexpr const char* shared_usage = R"(
  --headless             No window. Time advances 1/60 s a frame, so runs repeat exactly.
  --frames N             Stop after N frames. Headless, the default is 1.
  --size WxH             In pixels. The default is 1280x720.
  --tier fixed|gl2|gl3   Use no more of OpenGL than this.
  --no-lod               Draw every mesh in full. That is also the default.
  --screenshot FILE.png  Save the last frame.
  --stats                At exit, print a line of JSON about the last frame.
  --show-keys            Show the keys even if headless.
  --profile              Start with the statistics and times that F3 shows.
  --help

F1 shows and hides the keys, F3 the statistics, and Escape quits.
)";

bool is_flag(const std::string& word) {
    return word.starts_with('-');
}

}  // namespace

bool Arguments::flag(std::string_view name) {
    return std::erase(words_, name) > 0;
}

std::optional<std::string> Arguments::text(std::string_view name) {
    std::optional<std::string> value;
    for (auto word = words_.begin(); word != words_.end();) {
        if (word->starts_with(concat(name, "="))) {
            value = word->substr(name.size() + 1);
            word = words_.erase(word);
        } else if (*word != name) {
            ++word;
        } else if (word + 1 == words_.end() || word[1].starts_with("--")) {
            throw UsageError(concat(name, " needs a value"));
        } else {
            value = word[1];
            word = words_.erase(word, word + 2);
        }
    }
    return value;
}

std::optional<int> Arguments::integer(std::string_view name, int lowest, int highest) {
    const auto value = text(name);
    if (!value) {
        return std::nullopt;
    }
    const auto number = xcore::parse_int(*value);
    if (!number || *number < lowest || *number > highest) {
        throw UsageError(concat(name, " needs a whole number from ", lowest, " to ", highest,
                                ", not '", *value, "'"));
    }
    return number;
}

std::optional<float> Arguments::number(std::string_view name) {
    const auto value = text(name);
    if (!value) {
        return std::nullopt;
    }
    const auto number = xcore::parse_float(*value);
    if (!number) {
        throw UsageError(concat(name, " needs a number, not '", *value, "'"));
    }
    return number;
}

std::optional<std::string> Arguments::operand() {
    if (const auto unknown = std::ranges::find_if(words_, is_flag); unknown != words_.end()) {
        throw UsageError(concat("there is no flag ", *unknown));
    }
    if (words_.empty()) {
        return std::nullopt;
    }
    std::string value = words_.front();
    words_.erase(words_.begin());
    return value;
}

void Arguments::finish() const {
    if (const auto extra = Arguments(words_).operand()) {
        throw UsageError(concat("'", *extra, "' is one argument too many"));
    }
}

int run(int argc, char** argv, const char* usage, void (*program)(Arguments& arguments),
        Draws draws) {
    try {
        Arguments arguments({argv + std::min(argc, 1), argv + argc});
        if (arguments.flag("--help") || arguments.flag("-h")) {
            std::printf("%s%s", usage, draws == Draws::yes ? shared_usage : "");
        } else {
            program(arguments);
        }
        return 0;
    } catch (const UsageError& error) {
        std::fprintf(stderr, "error: %s; see --help\n", error.what());
        return 2;
    } catch (const std::exception& error) {
        std::string line = error.what();
        std::ranges::replace(line, '\n', ' ');
        std::fprintf(stderr, "error: %s\n", line.c_str());
        return 1;
    }
}

}  // namespace examples
