// It follows section 6.4.1 of Lua's reference manual. A "set" is the text of whatever stands for
// one byte: a letter, `.`, a class such as `%d`, or a list in brackets.

#include "pattern_matcher.hpp"

#include "libraries.hpp"

#include <algorithm>
#include <cctype>

namespace xscript::detail {

namespace {

constexpr int deepest_pattern = 200;

bool is_in_class(unsigned char byte, unsigned char name) {
    int found = 0;
    switch (name | 0x20U) {
    case 'a':
        found = std::isalpha(byte);
        break;
    case 'c':
        found = std::iscntrl(byte);
        break;
    case 'd':
        found = std::isdigit(byte);
        break;
    case 'g':
        found = std::isgraph(byte);
        break;
    case 'l':
        found = std::islower(byte);
        break;
    case 'p':
        found = std::ispunct(byte);
        break;
    case 's':
        found = std::isspace(byte);
        break;
    case 'u':
        found = std::isupper(byte);
        break;
    case 'w':
        found = std::isalnum(byte);
        break;
    case 'x':
        found = std::isxdigit(byte);
        break;
    case 'z':
        found = byte == 0 ? 1 : 0;
        break;
    default:
        return byte == name;
    }
    return (found != 0) == (name >= 'a');
}

bool is_in_set(char letter, std::string_view set) {
    const auto byte = static_cast<unsigned char>(letter);
    const auto at = [set](std::size_t index) { return static_cast<unsigned char>(set[index]); };
    if (set.size() == 1) {
        return set[0] == '.' || set[0] == letter;
    }
    if (set[0] == '%') {
        return is_in_class(byte, at(1));
    }
    const bool is_negated = set[1] == '^';
    const std::size_t end = set.size() - 1;
    bool found = false;
    for (std::size_t index = is_negated ? 2 : 1; index < end && !found; ++index) {
        if (set[index] == '%') {
            found = is_in_class(byte, at(++index));
        } else if (index + 2 < end && set[index + 1] == '-') {
            found = at(index) <= byte && byte <= at(index + 2);
            index += 2;
        } else {
            found = at(index) == byte;
        }
    }
    return found != is_negated;
}

bool is_one_of(std::string_view pattern, std::size_t item, std::string_view letters) {
    return item < pattern.size() && std::ranges::find(letters, pattern[item]) != letters.end();
}

std::int64_t cost_of_set(std::string_view set) {
    return static_cast<std::int64_t>(1 + set.size() / 4);
}

}  // namespace

std::size_t PatternMatcher::match_at(std::size_t start) {
    capture_count_ = 0;
    const std::size_t end = match(start, 0);
    whole_ = {start, end - start};
    return end;
}

std::size_t PatternMatcher::match(std::size_t at, std::size_t item) {
    vm_.charge(lua_, 1);
    if (++depth_ > deepest_pattern) {
        luaL_error(lua_, "pattern too complex");
    }
    const std::size_t end = match_rest(at, item);
    --depth_;
    return end;
}

// Walks along the items that leave no choice, and recurses at the first that does.
std::size_t PatternMatcher::match_rest(std::size_t at, std::size_t item) {
    while (item < pattern_.size() && at != no_match) {
        const char first = pattern_[item];
        if (first == '(' || first == ')') {
            return first == '(' ? open_capture(at, item) : close_capture(at, item);
        }
        if (first == '$' && item + 1 == pattern_.size()) {
            return at == subject_.size() ? at : no_match;
        }
        if (first == '%' && is_one_of(pattern_, item + 1, "bf0123456789")) {
            at = match_escape(at, item);
            continue;
        }
        const std::string_view set = set_at(item);
        item += set.size();
        if (!has_at(at, set)) {
            at = is_one_of(pattern_, item, "*-?") ? at : no_match;
            ++item;
        } else if (is_one_of(pattern_, item, "*-?+")) {
            return match_repeats(at, set, item);
        } else {
            ++at;
        }
    }
    return at;
}

// The byte at `at` is known to be in the set.
std::size_t PatternMatcher::match_repeats(std::size_t at, std::string_view set,
                                          std::size_t quantifier) {
    const char kind = pattern_[quantifier];
    if (kind == '-') {
        for (;; ++at) {
            const std::size_t end = match(at, quantifier + 1);
            if (end != no_match || !has_at(at, set)) {
                return end;
            }
        }
    }
    std::size_t reach = at + 1;
    while (kind != '?' && has_at(reach, set)) {
        ++reach;
    }
    for (const std::size_t least = kind == '+' ? at + 1 : at;; --reach) {
        const std::size_t end = match(reach, quantifier + 1);
        if (end != no_match || reach == least) {
            return end;
        }
    }
}

std::size_t PatternMatcher::open_capture(std::size_t at, std::size_t item) {
    if (capture_count_ == static_cast<int>(captures_.size())) {
        luaL_error(lua_, "too many captures");
    }
    const bool is_position = pattern_.substr(item).starts_with("()");
    captures_[static_cast<std::size_t>(capture_count_++)] = {
        at, is_position ? position_only : unfinished};
    const std::size_t end = match(at, item + (is_position ? 2 : 1));
    capture_count_ -= end == no_match ? 1 : 0;
    return end;
}

std::size_t PatternMatcher::close_capture(std::size_t at, std::size_t item) {
    for (int index = capture_count_ - 1; index >= 0; --index) {
        if (Capture& capture = captures_[static_cast<std::size_t>(index)];
            capture.length == unfinished) {
            capture.length = at - capture.start;
            const std::size_t end = match(at, item + 1);
            capture.length = end == no_match ? unfinished : capture.length;
            return end;
        }
    }
    luaL_error(lua_, "invalid pattern capture");
    return no_match;
}

// Matches `%b`, `%f` or `%1`, and moves `item` past it.
std::size_t PatternMatcher::match_escape(std::size_t at, std::size_t& item) const {
    const char kind = pattern_[item + 1];
    item += 2;
    if (kind == 'b') {
        if (item + 2 > pattern_.size()) {
            luaL_error(lua_, "malformed pattern (missing arguments to '%%b')");
        }
        item += 2;
        return match_balanced(at, pattern_[item - 2], pattern_[item - 1]);
    }
    if (kind != 'f') {
        return match_capture_again(at, kind - '1');
    }
    if (!pattern_.substr(item).starts_with('[')) {
        luaL_error(lua_, "missing '[' after '%%f' in pattern");
    }
    const std::string_view set = set_at(item);
    item += set.size();
    vm_.charge(lua_, 2 * cost_of_set(set));
    const bool is_frontier = !is_in_set(at == 0 ? '\0' : subject_[at - 1], set) &&
                             is_in_set(at == subject_.size() ? '\0' : subject_[at], set);
    return is_frontier ? at : no_match;
}

std::size_t PatternMatcher::match_balanced(std::size_t at, char open, char close) const {
    if (!subject_.substr(at).starts_with(open)) {
        return no_match;
    }
    std::size_t unclosed = 1;
    for (++at; at < subject_.size() && unclosed > 0; ++at) {
        vm_.charge(lua_, 1);
        if (subject_[at] == close) {
            --unclosed;
        } else if (subject_[at] == open) {
            ++unclosed;
        }
    }
    return unclosed == 0 ? at : no_match;
}

std::size_t PatternMatcher::match_capture_again(std::size_t at, int index) const {
    if (index < 0 || index >= capture_count_ ||
        captures_[static_cast<std::size_t>(index)].length == unfinished) {
        luaL_error(lua_, "invalid capture index %%%d", index + 1);
    }
    const Capture& capture = captures_[static_cast<std::size_t>(index)];
    if (capture.length == position_only) {
        return no_match;
    }
    charge_bytes(lua_, capture.length);
    return subject_.substr(at).starts_with(subject_.substr(capture.start, capture.length))
               ? at + capture.length
               : no_match;
}

std::string_view PatternMatcher::set_at(std::size_t item) const {
    const std::string_view rest = pattern_.substr(item);
    if (rest[0] != '[') {
        if (rest == "%") {
            luaL_error(lua_, "malformed pattern (ends with '%%')");
        }
        return rest.substr(0, rest[0] == '%' ? 2 : 1);
    }
    // The first member may be a `]`.
    const std::size_t first = rest.starts_with("[^") ? 2 : 1;
    for (std::size_t index = first; index < rest.size(); ++index) {
        if (rest[index] == ']' && index > first) {
            return rest.substr(0, index + 1);
        }
        index += rest[index] == '%' ? 1U : 0U;
    }
    luaL_error(lua_, "malformed pattern (missing ']')");
    return rest;
}

bool PatternMatcher::has_at(std::size_t at, std::string_view set) const {
    vm_.charge(lua_, cost_of_set(set));
    return at < subject_.size() && is_in_set(subject_[at], set);
}

void PatternMatcher::push_capture(int index) const {
    if (index >= std::max(capture_count_, 1)) {
        luaL_error(lua_, "invalid capture index %%%d", index + 1);
    }
    const Capture& capture =
        capture_count_ == 0 ? whole_ : captures_[static_cast<std::size_t>(index)];
    if (capture.length == unfinished) {
        luaL_error(lua_, "unfinished capture");
    } else if (capture.length == position_only) {
        lua_pushinteger(lua_, static_cast<lua_Integer>(capture.start) + 1);
    } else {
        lua_pushlstring(lua_, subject_.data() + capture.start, capture.length);
    }
}

int PatternMatcher::push_captures() const {
    const int count = std::max(capture_count_, 1);
    luaL_checkstack(lua_, count, "too many captures");
    for (int index = 0; index < count; ++index) {
        push_capture(index);
    }
    return count;
}

}  // namespace xscript::detail
