// The functions of `string` that can take far longer than it takes to read their arguments.

#include "libraries.hpp"
#include "pattern_matcher.hpp"

#include <algorithm>

namespace xscript::detail {

namespace {

constexpr std::size_t no_match = PatternMatcher::no_match;

// Returns the offset that an optional argument names. It may be past the end.
std::size_t start_argument(lua_State* lua, int index, std::string_view subject) {
    const auto size = static_cast<lua_Integer>(subject.size());
    const lua_Integer given = luaL_optinteger(lua, index, 1);
    const lua_Integer position = given < 0 ? given + size + 1 : given;
    return static_cast<std::size_t>(std::clamp<lua_Integer>(position, 1, size + 2) - 1);
}

bool take_anchor(std::string_view& pattern) {
    const bool is_anchored = pattern.starts_with('^');
    pattern.remove_prefix(is_anchored ? 1 : 0);
    return is_anchored;
}

void push_offset(lua_State* lua, std::size_t offset) {
    lua_pushinteger(lua, static_cast<lua_Integer>(offset));
}

int find_plain(lua_State* lua, std::string_view subject, std::string_view wanted, std::size_t at) {
    while (at + wanted.size() <= subject.size()) {
        const std::size_t candidate = wanted.empty() ? at : subject.find(wanted[0], at);
        charge_bytes(lua, std::min(candidate, subject.size()) - at + wanted.size());
        if (candidate == std::string_view::npos) {
            break;
        }
        if (subject.substr(candidate).starts_with(wanted)) {
            push_offset(lua, candidate + 1);
            push_offset(lua, candidate + wanted.size());
            return 2;
        }
        at = candidate + 1;
    }
    lua_pushnil(lua);
    return 1;
}

int search_pattern(lua_State* lua, bool gives_range) {
    const std::string_view subject = view_of(lua, 1);
    std::string_view pattern = view_of(lua, 2);
    const std::size_t start = start_argument(lua, 3, subject);
    charge_bytes(lua, pattern.size());
    if (gives_range && (lua_toboolean(lua, 4) != 0 ||
                        pattern.find_first_of("^$*+?.([%-") == std::string_view::npos)) {
        return find_plain(lua, subject, pattern, start);
    }
    const std::size_t last =
        take_anchor(pattern) ? std::min(start, subject.size()) : subject.size();
    PatternMatcher matcher(lua, subject, pattern);
    for (std::size_t at = start; at <= last; ++at) {
        if (const std::size_t end = matcher.match_at(at); end != no_match) {
            if (!gives_range) {
                return matcher.push_captures();
            }
            push_offset(lua, at + 1);
            push_offset(lua, end);
            return 2 + (matcher.capture_count() > 0 ? matcher.push_captures() : 0);
        }
    }
    lua_pushnil(lua);
    return 1;
}

int safe_find(lua_State* lua) {
    return search_pattern(lua, true);
}

int safe_match(lua_State* lua) {
    return search_pattern(lua, false);
}

// The upvalues are the subject, the pattern, where to go on, and where the last match ended.
int next_match(lua_State* lua) {
    const auto offset = [lua](int upvalue) {
        return static_cast<std::size_t>(lua_tointeger(lua, lua_upvalueindex(upvalue)));
    };
    const std::string_view subject = view_of(lua, lua_upvalueindex(1));
    PatternMatcher matcher(lua, subject, view_of(lua, lua_upvalueindex(2)));
    for (std::size_t at = offset(3); at <= subject.size(); ++at) {
        if (const std::size_t end = matcher.match_at(at); end != no_match && end != offset(4)) {
            push_offset(lua, end);
            lua_copy(lua, -1, lua_upvalueindex(3));
            lua_replace(lua, lua_upvalueindex(4));
            return matcher.push_captures();
        }
    }
    return 0;
}

int safe_gmatch(lua_State* lua) {
    const std::size_t start = start_argument(lua, 3, view_of(lua, 1));
    luaL_checkstring(lua, 2);
    lua_settop(lua, 2);
    push_offset(lua, start);
    lua_pushinteger(lua, -1);
    lua_pushcclosure(lua, next_match, 4);
    return 1;
}

void append_template(luaL_Buffer& buffer, const PatternMatcher& matcher, std::string_view match) {
    std::string_view rest = view_of(buffer.L, 3);
    for (std::size_t at = rest.find('%'); at != std::string_view::npos; at = rest.find('%')) {
        append_text(buffer, rest.substr(0, at));
        const char code = at + 1 < rest.size() ? rest[at + 1] : '\0';
        if (code == '%' || code == '0') {
            append_text(buffer, code == '%' ? "%" : match);
        } else if (code >= '1' && code <= '9') {
            matcher.push_capture(code - '1');
            append_value(buffer);
        } else {
            luaL_error(buffer.L, "invalid use of '%%' in replacement string");
        }
        rest.remove_prefix(at + 2);
    }
    append_text(buffer, rest);
}

// The replacement is the third argument.
void append_replacement(luaL_Buffer& buffer, const PatternMatcher& matcher,
                        std::string_view match) {
    lua_State* const lua = buffer.L;
    if (lua_isfunction(lua, 3)) {
        lua_pushvalue(lua, 3);
        lua_call(lua, matcher.push_captures(), 1);
    } else if (lua_istable(lua, 3)) {
        matcher.push_capture(0);
        lua_gettable(lua, 3);
    } else {
        append_template(buffer, matcher, match);
        return;
    }
    if (lua_isstring(lua, -1) != 0) {
        append_value(buffer);
    } else if (lua_toboolean(lua, -1) == 0) {
        lua_pop(lua, 1);
        append_text(buffer, match);
    } else {
        luaL_error(lua, "invalid replacement value (a %s)", luaL_typename(lua, -1));
    }
}

int safe_gsub(lua_State* lua) {
    const std::string_view subject = view_of(lua, 1);
    std::string_view pattern = view_of(lua, 2);
    const lua_Integer most = luaL_optinteger(lua, 4, LUA_MAXINTEGER);
    luaL_argexpected(lua, lua_isstring(lua, 3) || lua_isfunction(lua, 3) || lua_istable(lua, 3), 3,
                     "string/function/table");
    const bool is_anchored = take_anchor(pattern);
    PatternMatcher matcher(lua, subject, pattern);
    luaL_Buffer buffer;
    luaL_buffinit(lua, &buffer);
    lua_Integer count = 0;
    std::size_t copied = 0;
    for (std::size_t at = 0; at <= subject.size() && count < most;) {
        // An empty match right after another does not count.
        if (const std::size_t end = matcher.match_at(at);
            end != no_match && (count == 0 || end != copied)) {
            append_text(buffer, subject.substr(copied, at - copied));
            append_replacement(buffer, matcher, subject.substr(at, end - at));
            ++count;
            at = copied = end;
        } else {
            ++at;
        }
        if (is_anchored) {
            break;
        }
    }
    append_text(buffer, subject.substr(copied));
    luaL_pushresult(&buffer);
    lua_pushinteger(lua, count);
    return 2;
}

int safe_rep(lua_State* lua) {
    const std::size_t size = view_of(lua, 1).size();
    const lua_Integer count = luaL_checkinteger(lua, 2);
    const std::size_t gap = lua_isnoneornil(lua, 3) ? 0 : view_of(lua, 3).size();
    if (count <= 0 || size + gap == 0) {
        lua_pushliteral(lua, "");
        return 1;
    }
    Vm& vm = Vm::of(lua);
    const auto total = static_cast<double>(count) * static_cast<double>(size + gap);
    if (total - static_cast<double>(gap) > static_cast<double>(vm.meter().budget().string_bytes)) {
        vm.overrun(lua, Meter::Overrun::string);
    }
    vm.charge(lua, count);
    return call_original(lua);
}

}  // namespace

void secure_strings(lua_State* lua) {
    static constexpr std::array<luaL_Reg, 5> own{{{"find", safe_find},
                                                  {"gmatch", safe_gmatch},
                                                  {"gsub", safe_gsub},
                                                  {"match", safe_match},
                                                  {nullptr, nullptr}}};
    luaL_setfuncs(lua, own.data(), 0);
    wrap_function(lua, "rep", safe_rep);
    lua_pushnil(lua);
    lua_setfield(lua, -2, "dump");
}

}  // namespace xscript::detail
