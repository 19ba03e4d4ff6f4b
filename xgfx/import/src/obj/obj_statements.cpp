#include <xcore/error.hpp>

#include "obj/obj.hpp"
#include "text_tools.hpp"

namespace xgfx::importing::obj {
namespace {

// A comment may end in a Windows path, and so in a backslash.
bool is_continued(std::string_view line) {
    return line.ends_with('\\') && line.find('#') == std::string_view::npos;
}

// Text that was copied from a web page has no-break spaces.
std::string_view with_plain_spaces(std::string_view text, std::string& storage) {
    constexpr std::string_view no_break = "\xC2\xA0";
    if (text.find(no_break) == std::string_view::npos) {
        return text;
    }
    std::string plain;
    for (const char letter : text) {
        plain += letter;
        if (plain.ends_with(no_break)) {
            plain.pop_back();
            plain.back() = ' ';
        }
    }
    return storage = std::move(plain);
}

}  // namespace

bool for_each_statement(xcore::ByteView file, const std::function<void(const Statement&)>& read) {
    std::string storage;
    std::string joined;
    Statement statement;
    bool from_blender = false;
    std::size_t lines = 0;
    std::string_view text = with_plain_spaces(decode_text(file, storage), storage);
    while (!text.empty()) {
        std::string_view line = trim_blanks(take_line(text));
        const std::size_t first_line = ++lines;
        if (is_continued(line)) {
            for (joined = line; is_continued(line); ++lines) {
                joined.back() = ' ';
                line = trim_blanks(take_line(text));
                joined += line;
            }
            line = joined;
        }
        // Files that were joined into one have a byte-order mark at the start of each.
        line.remove_prefix(line.starts_with("\xEF\xBB\xBF") ? 3 : 0);
        const std::string_view keyword = take_word(line);
        if (keyword.empty() || keyword.starts_with('#')) {
            from_blender |= statement.line == 0 && take_word(line) == "Blender";
            continue;
        }
        statement = {keyword, trim_blanks(line), first_line};
        try {
            read(statement);
        } catch (const xcore::Error& error) {
            xcore::fail(error.code(), "line ", first_line, ": ", error.what());
        }
    }
    return from_blender;
}

std::string_view numbers_of(std::string_view rest) {
    std::size_t mark = rest.find('#');
    while (mark != std::string_view::npos && rest.substr(0, mark).ends_with("1.")) {
        mark = rest.find('#', mark + 1);  // It is in a NaN, as "1.#QNAN".
    }
    return rest.substr(0, mark);
}

std::string_view name_of(std::string_view rest) {
    for (std::size_t mark = rest.find('#'); mark != std::string_view::npos;
         mark = rest.find('#', mark + 1)) {
        const char next = mark + 1 < rest.size() ? rest[mark + 1] : ' ';
        if (mark == 0 ? is_blank(next) : is_blank(rest[mark - 1]) && (next < '0' || next > '9')) {
            return trim_blanks(rest.substr(0, mark));
        }
    }
    return rest;
}

std::vector<std::string_view> spellings_of(std::string_view rest) {
    std::vector spellings{rest, name_of(rest), trim_blanks(rest.substr(0, rest.find('#', 1)))};
    spellings.erase(std::ranges::unique(spellings).begin(), spellings.end());
    return spellings;
}

}  // namespace xgfx::importing::obj
