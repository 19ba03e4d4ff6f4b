#include <xcore/error.hpp>

#include "fields/encoding.hpp"

#include <nlohmann/json.hpp>

#include <sstream>
#include <unordered_set>

namespace xcore {
namespace {

// Returns where the text in quotes or the comment that starts at `at` ends, or else `at`.
std::size_t end_of_aside(std::string_view text, std::size_t at) {
    const std::string_view rest = text.substr(at);
    if (rest.starts_with("//")) {
        return std::min(text.find_first_of("\r\n", at), text.size());
    }
    if (rest.starts_with("/*")) {
        return std::min(text.find("*/", at + 2), text.size() - 2) + 2;
    }
    if (!rest.starts_with('"')) {
        return at;
    }
    for (++at; at < text.size() && text[at] != '"'; ++at) {
        at += text[at] == '\\' ? 1 : 0;
    }
    return at + 1;
}

// The parser takes comments, but not a comma after the last item, so such a comma becomes a blank.
std::string without_trailing_commas(std::string_view text) {
    std::string cleaned(text);
    std::size_t comma = std::string::npos;
    bool follows_item = false;
    for (std::size_t at = 0; at < text.size();) {
        const char letter = text[at];
        const std::size_t next = std::max(end_of_aside(text, at), at + 1);
        const bool is_comment = letter == '/' && next > at + 1;
        if (!is_comment && std::string_view(" \t\r\n").find(letter) == std::string_view::npos) {
            if (comma != std::string::npos && (letter == ']' || letter == '}')) {
                cleaned[comma] = ' ';
            }
            comma = letter == ',' && follows_item ? at : std::string::npos;
            follows_item = std::string_view("[{,:").find(letter) == std::string_view::npos;
        }
        at = next;
    }
    return cleaned;
}

/// Takes the events of nlohmann's parser.
class ValueBuilder {
public:
    bool null() { return add({}); }
    bool boolean(bool flag) { return add(flag); }
    bool number_integer(std::int64_t number) { return add(number); }
    bool number_unsigned(std::uint64_t number) { return add(number); }
    bool number_float(double number, const std::string& /*text*/) { return add(number); }
    bool string(std::string& text) { return add(std::move(text)); }
    static bool binary(nlohmann::json::binary_t& /*bytes*/) { return false; }
    bool start_array(std::size_t /*size*/) { return open(Value::List()); }
    bool start_object(std::size_t /*size*/) { return open(Value::Map()); }
    bool end_array() { return close(); }
    bool end_object() { return close(); }

    bool key(std::string& name) {
        if (!open_.back().names.insert(name).second) {
            fail(ErrorCode::bad_data, "the name '", name, "' comes twice");
        }
        open_.back().value.as_map().push_back({std::move(name), {}});
        return true;
    }

    // The parser's message starts with its own number for the error, and with the place.
    static bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                            const std::exception& error) {
        std::string_view cause = error.what();
        const std::size_t dash = cause.find(" - ");
        cause.remove_prefix(dash != std::string_view::npos ? dash + 3 : cause.find("] ") + 2);
        fail(ErrorCode::bad_data, cause.substr(0, 200));
    }

    [[nodiscard]] Value take() { return std::move(result_); }

private:
    struct Open {
        Value value;
        std::unordered_set<std::string> names{};
    };

    bool open(Value empty) {
        detail::check_nesting(static_cast<int>(open_.size()) + 1);
        open_.push_back({std::move(empty)});
        return true;
    }

    bool close() {
        Value whole = std::move(open_.back().value);
        open_.pop_back();
        return add(std::move(whole));
    }

    bool add(Value value) {
        if (open_.empty()) {
            result_ = std::move(value);
        } else if (open_.back().value.is_list()) {
            open_.back().value.as_list().push_back(std::move(value));
        } else {
            open_.back().value.as_map().back().value = std::move(value);
        }
        return true;
    }

    std::vector<Open> open_;
    Value result_;
};

std::size_t line_of(std::string_view text, std::size_t position) {
    const char line_end = text.find('\n') != std::string_view::npos ? '\n' : '\r';
    return 1 + static_cast<std::size_t>(std::ranges::count(text.substr(0, position), line_end));
}

// Says in plain words what the parser's message is likely to mean. It stopped at `rest`.
std::string_view advice_for(std::string_view cause, std::string_view rest) {
    if (cause.starts_with("invalid string: ill-formed UTF-8")) {
        return "save the file as UTF-8";
    }
    if (cause.find("after backslash") != std::string_view::npos) {
        return "write a path with /, and a backslash as two";
    }
    if (cause.starts_with("invalid string: control character U+000")) {
        return "a closing quote may be missing";
    }
    if (cause.starts_with("unexpected string literal; expected '") ||
        cause.starts_with("unexpected '{'; expected ']'")) {
        return cause.ends_with("':'") ? "" : "a comma may be missing";
    }
    if (!cause.starts_with("invalid literal") || rest.empty()) {
        return {};
    }
    if (rest.starts_with("\xC2\xA0")) {
        return "there is a no-break space in place of a blank";
    }
    if (rest.starts_with('.') || rest.starts_with('+')) {
        return "a number starts with a digit or a minus, as in 0.5";
    }
    if (rest.starts_with('#')) {
        return "a comment starts with //, and a colour is in quotes";
    }
    return "names and texts need straight double quotes, and true, false and null are lower case";
}

}  // namespace

Value parse_json(std::string_view text) {
    // The parser would take a zero byte for the end of the text.
    if (text.find('\0') != std::string_view::npos) {
        fail(ErrorCode::bad_data,
             "it has zero bytes, so it is UTF-16 or no text; save it as UTF-8");
    }
    // A stream, because it can say how far the parser got.
    std::istringstream stream(without_trailing_commas(text));
    ValueBuilder builder;
    try {
        nlohmann::json::sax_parse(stream, &builder, nlohmann::json::input_format_t::json, true,
                                  true);
    } catch (const Error& error) {
        const auto read =
            static_cast<std::size_t>(stream.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in));
        const std::size_t last = std::max<std::size_t>(read, 1) - 1;
        const std::string_view cause = error.what();
        const std::string_view advice = advice_for(cause, text.substr(last));
        // What was last read may end inside a letter.
        const bool is_plain = last >= text.size() || static_cast<unsigned char>(text[last]) < 0x80;
        const bool shows_all = is_plain && cause.find("UTF-8") == std::string_view::npos;
        fail(error.code(), "line ", line_of(text, last), ": ",
             shows_all ? cause : cause.substr(0, cause.find("; last read")),
             advice.empty() ? "" : "; ", advice);
    }
    return builder.take();
}

}  // namespace xcore
