// Parses text FBX. A record is `Name: value, value { children }`, an array is
// `*COUNT { a: 1,2,3 }`, and a comment runs from a semicolon to the end of its line.

#include <xcore/error.hpp>

#include "fbx/fbx_records.hpp"
#include "import_limits.hpp"

#include <charconv>
#include <cmath>
#include <limits>
#include <optional>
#include <utility>

namespace xgfx::importing::fbx {
namespace {

bool is_blank(char letter) {
    return static_cast<unsigned char>(letter) <= ' ';
}

bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

// Commas count as blanks, since nothing depends on them.
void skip_separators(std::string_view& rest) {
    while (!rest.empty()) {
        if (rest.front() == ';') {
            rest.remove_prefix(std::min(rest.find_first_of("\r\n"), rest.size()));
        } else if (is_blank(rest.front()) || rest.front() == ',') {
            rest.remove_prefix(1);
        } else {
            return;
        }
    }
}

std::string_view take_word(std::string_view& rest) {
    const auto ends_word = [](char letter) {
        return is_blank(letter) || letter == ',' || letter == ':' || letter == '{' ||
               letter == '}' || letter == ';' || letter == '"';
    };
    const std::string_view word =
        rest.substr(0, std::ranges::find_if(rest, ends_word) - rest.begin());
    rest.remove_prefix(word.size());
    return word;
}

bool take_letter(std::string_view& rest, char letter) {
    const bool is_there = rest.starts_with(letter);
    rest.remove_prefix(is_there ? 1 : 0);
    return is_there;
}

// Returns the sign's value.
int take_sign(std::string_view& rest) {
    take_letter(rest, '+');
    return take_letter(rest, '-') ? -1 : 1;
}

double times_power_of_ten(double number, std::int64_t exponent) {
    static constexpr auto exact =
        std::to_array({1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
                       1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22});
    const auto size = static_cast<std::size_t>(std::abs(exponent));
    const double power =
        size < exact.size() ? exact[size] : std::pow(10.0, static_cast<double>(size));
    return exponent < 0 ? number / power : number * power;
}

// Right to the last digit or two of a double, whatever the locale. Other words, such as the "nan"
// and "1.#INF" that exporters write, are NaN.
double to_number(std::string_view word) {
    const int sign = take_sign(word);
    std::uint64_t digits = 0;
    std::int64_t exponent = 0;
    const auto take_digits = [&](bool is_fraction) {
        const std::size_t length = word.size();
        for (; !word.empty() && is_digit(word.front()); word.remove_prefix(1)) {
            const bool has_room = digits < 1'000'000'000'000'000'000U;
            digits = has_room ? 10 * digits + static_cast<unsigned>(word.front() - '0') : digits;
            exponent += (has_room ? 0 : 1) - (is_fraction ? 1 : 0);
        }
        return word.size() < length;
    };
    bool has_digits = take_digits(false);
    if (take_letter(word, '.')) {
        has_digits |= take_digits(true);
    }
    if (take_letter(word, 'e') || take_letter(word, 'E')) {
        take_letter(word, '+');
        const std::optional<int> stated = xcore::parse_int(std::exchange(word, {}));
        has_digits &= stated.has_value();
        exponent += stated.value_or(0);
    }
    return has_digits && word.empty()
               ? sign * times_power_of_ten(static_cast<double>(digits), exponent)
               : std::numeric_limits<double>::quiet_NaN();
}

Value word_value(std::string_view word) {
    // A lone letter is a byte, as it is in a binary file.
    if (word.size() == 1 && !is_digit(word.front())) {
        return {.number = static_cast<double>(static_cast<unsigned char>(word.front()))};
    }
    Value value{.number = to_number(word)};
    const bool is_negative = take_sign(word) < 0;
    std::uint64_t size = 0;
    std::from_chars(word.data(), word.data() + word.size(), size);
    value.id = static_cast<std::int64_t>(is_negative ? 0 - size : size);
    return value;
}

class TextParser {
public:
    explicit TextParser(std::string_view file) : file_(file), rest_(file) {}

    void read_children(Record& parent, std::size_t depth) {
        check_nesting(depth);
        for (skip_separators(rest_); !rest_.empty(); skip_separators(rest_)) {
            if (depth > 0 && take_letter(rest_, '}')) {
                return;
            }
            Record& record = parent.children.emplace_back(Record{take_word(rest_)});
            if (record.name.empty() || !take_letter(rest_, ':')) {
                refuse("a name and a colon");
            }
            read_values(record);
            if (take_letter(rest_, '{')) {
                read_children(record, depth + 1);
            }
        }
        if (depth > 0) {
            refuse("a closing brace");
        }
    }

private:
    [[noreturn]] void refuse(const char* expected) const {
        const auto line = std::ranges::count(file_.substr(0, file_.size() - rest_.size()), '\n');
        xcore::reject(rest_.empty() ? "it is truncated: " : "it is damaged: ", expected,
                      " should come in line ", line + 1);
    }

    void read_values(Record& record) {
        for (skip_separators(rest_); !rest_.empty(); skip_separators(rest_)) {
            if (take_letter(rest_, '"')) {
                record.values.push_back(
                    {.kind = Value::Kind::text, .data = take_up_to('"', "a closing quote")});
            } else if (take_letter(rest_, '*')) {
                record.values.push_back(read_array());
            } else {
                std::string_view ahead = rest_;
                const std::string_view word = take_word(ahead);
                if (word.empty() || ahead.starts_with(':')) {
                    return;
                }
                rest_ = ahead;
                record.values.push_back(word_value(word));
            }
        }
    }

    std::string_view take_up_to(char last, const char* its_name) {
        const std::string_view text = rest_.substr(0, rest_.find(last));
        rest_.remove_prefix(text.size());
        if (!take_letter(rest_, last)) {
            refuse(its_name);
        }
        return text;
    }

    Value read_array() {
        const std::string_view count = take_word(rest_);
        std::uint64_t size = 0;
        skip_separators(rest_);
        if (std::from_chars(count.data(), count.data() + count.size(), size).ec != std::errc{} ||
            !take_letter(rest_, '{')) {
            refuse("the size of an array and a brace");
        }
        check_element_count(static_cast<std::size_t>(std::min<std::uint64_t>(size, SIZE_MAX)));
        std::string_view elements = take_up_to('}', "a closing brace");
        elements.remove_prefix(std::min(elements.find("a:"), elements.size()));
        elements.remove_prefix(elements.empty() ? 0 : 2);
        if (size > elements.size()) {
            xcore::reject("it is truncated: an array promises ", size, " values");
        }
        return {.kind = Value::Kind::text_array,
                .count = static_cast<std::uint32_t>(size),
                .data = elements};
    }

    std::string_view file_;
    std::string_view rest_;
};

}  // namespace

Record parse_text(std::string_view file) {
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    file.remove_prefix(file.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
    // The first line is "; FBX 6.1.0 project file". The rest of so old a file might not parse.
    if (file.starts_with("; FBX ") && file.size() > 8 && is_digit(file[6]) && file[7] == '.') {
        check_version(1000.0 * to_number(file.substr(6, 3)));
    }
    Record root;
    TextParser(file).read_children(root, 0);
    return root;
}

std::vector<double> decode_text_array(const Value& array) {
    std::vector<double> numbers(array.count);
    std::string_view rest = array.data;
    for (double& number : numbers) {
        skip_separators(rest);
        const std::string_view word = take_word(rest);
        if (word.empty()) {
            xcore::reject("it is damaged: an array promises ", array.count, " values, but has ",
                          &number - numbers.data());
        }
        number = to_number(word);
    }
    return numbers;
}

void decode_base64(std::string_view text, xcore::Bytes& bytes) {
    constexpr std::string_view alphabet =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    unsigned bits = 0;
    unsigned bit_count = 0;
    for (const char letter : text) {
        if (const std::size_t digit = alphabet.find(letter); digit != std::string_view::npos) {
            bits = bits << 6U | static_cast<unsigned>(digit);
            bit_count += 6;
        }
        if (bit_count >= 8) {
            bit_count -= 8;
            bytes.push_back(static_cast<std::byte>(bits >> bit_count & 0xFFU));
        }
    }
}

}  // namespace xgfx::importing::fbx
