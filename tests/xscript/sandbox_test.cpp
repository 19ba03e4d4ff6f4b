// The ways out of one Lua state. None of these is timed: a way that is open never returns.

#include "support/catch.hpp"
#include "vm/vm.hpp"

#include <array>
#include <thread>

namespace {

using xscript::Fault;
using xscript::detail::Vm;

constexpr xscript::Budget small_budget{.steps = 300'000,
                                       .steps_per_tick = 50'000,
                                       .uncounted_seconds = 1e9,
                                       .memory_bytes = std::size_t{2} << 20U,
                                       .string_bytes = std::size_t{64} << 10U};

struct Sandbox {
    explicit Sandbox(const xscript::Budget& budget = small_budget, bool trusted = false)
        : vm({.name = "mod",
              .budget = budget,
              .trusted = trusted,
              .print = [this](std::string_view line) { printed += xcore::concat(line, "\n"); }}) {}

    /// Returns what the code prints, and then the message of its fault.
    std::string run(std::string_view code) {
        printed.clear();
        fault = vm.run(code, "main.lua").value_or(Fault());
        return printed + fault.message;
    }
    void add_function(const char* name, lua_CFunction function) {
        REQUIRE_FALSE(vm.protect([&](lua_State* lua) { lua_register(lua, name, function); }));
    }

    std::string printed;
    Fault fault;
    Vm vm;
};

constexpr const char* escape_helpers = R"(
    function spin() while true do end end
    function closer(f) return setmetatable({}, {__close = f}) end
    huge = math.maxinteger - 1
    liar = setmetatable({}, {__len = function() return huge end})
    long = ("a"):rep(30000))";

// Each is one line, and must be stopped there or in a helper, without printing.
void check_stopped(std::initializer_list<const char*> escapes, const xscript::Budget& budget,
                   std::string_view reason) {
    for (const char* escape : escapes) {
        for (const bool trusted : {false, true}) {
            Sandbox box(budget, trusted);
            REQUIRE(box.run(escape_helpers).empty());
            const std::string said = box.run(xcore::concat(escape, " print('free')"));
            CAPTURE(escape, trusted, said, box.fault.file);
            CHECK((said.starts_with(reason) && box.fault.script == "mod" &&
                   box.fault.file.ends_with(".lua") && box.fault.line > 0 &&
                   !box.fault.traceback.empty() && box.vm.stopped().has_value() != trusted));
        }
    }
}

void check_out_of_time(std::initializer_list<const char*> escapes) {
    check_stopped(escapes, small_budget, "it overran its time budget of 300000 steps");
}

void check_out_of_memory(std::initializer_list<const char*> escapes) {
    xscript::Budget patient = small_budget;
    patient.steps = 20'000'000;
    check_stopped(escapes, patient, "it overran its memory budget");
}

void burn_processor(double seconds) {
    const std::clock_t start = std::clock();
    while (static_cast<double>(std::clock() - start) < seconds * CLOCKS_PER_SEC) {
    }
}

}  // namespace

TEST_CASE("A mod has no files, processes, native code or debug library") {
    Sandbox box;
    CHECK(
        box.run(R"(
        local names = {}
        for name in pairs(_G) do names[#names + 1] = name end
        table.sort(names)
        print(table.concat(names, " "), string.dump, ("").dump))") ==
        "_G _VERSION assert collectgarbage coroutine error getmetatable ipairs load math next "
        "pairs pcall print rawequal rawget rawlen rawset require select setmetatable string table "
        "tonumber tostring type utf8 xpcall\tnil\tnil\n");
    for (const char* name : {"io", "os", "debug", "package"}) {
        CHECK_THAT(box.run(xcore::concat("require '", name, "'")), CONTAINS_TEXT("cannot find"));
    }
    for (const char* name : {"../x", "/etc/passwd", "a..b", "c:x", "a\\\\b", "a\\0", ""}) {
        CHECK_THAT(box.run(xcore::concat("require '", name, "'")),
                   CONTAINS_TEXT("has a name such"));
    }
    CHECK_THAT(box.run("collectgarbage('stop')"), CONTAINS_TEXT("invalid option"));
}

TEST_CASE("Bytecode is refused from a file, a string and a reader") {
    Sandbox box;
    std::string code;
    REQUIRE_FALSE(box.vm.protect([&](lua_State* lua) {
        box.vm.load(lua, "print('free')", "x.lua");
        const auto write = [](lua_State* /*lua*/, const void* bytes, std::size_t size, void* text) {
            static_cast<std::string*>(text)->append(static_cast<const char*>(bytes), size);
            return 0;
        };
        lua_dump(lua, write, &code, 0);
        lua_pushlstring(lua, code.data(), code.size());
        lua_setglobal(lua, "code");
    }));
    CHECK(box.run(code) == "the file is bytecode, and only text is run");
    CHECK_THAT(box.run("assert(load(code, 'x', 'b'))()"), CONTAINS_TEXT("binary chunk"));
    CHECK_THAT(box.run("assert(load(function() local c = code; code = nil; return c end))()"),
               CONTAINS_TEXT("binary chunk"));
}

TEST_CASE("An endless loop is stopped, whatever catches its error") {
    check_out_of_time({
        "spin()",
        "::again:: goto again",
        "local function f() return f() end f()",
        "for i = 1, huge do end",
        "while true do pcall(spin) end",
        "pcall(pcall, pcall, spin)",
        "while true do pcall(error) end",
        "xpcall(spin, spin)",
        "xpcall(error, spin)",
        "xpcall(spin, function() print('handled') end)",
        "load(spin)",
        "while true do load('return 1') end",
        "while true do pcall(require, 'gone') end",
    });
}

TEST_CASE("An endless loop is stopped in and between coroutines") {
    check_out_of_time({
        "coroutine.resume(coroutine.create(spin))",
        "pcall(coroutine.wrap(spin))",
        "coroutine.wrap(function() while true do pcall(spin) end end)()",
        "coroutine.wrap(function() xpcall(spin, spin) end)()",
        "for _ in coroutine.wrap(function() while true do coroutine.yield(1) end end) do end",
        // Each is too short for its own hook to fire.
        ("local function f(n) if n < 60 then coroutine.wrap(f)(n + 1) coroutine.wrap(f)(n + 1) end "
         "end f(0)"),
    });
}

TEST_CASE("An endless loop is stopped in a __close or in an error's __tostring") {
    check_out_of_time({
        "do local x <close> = closer(spin) end",
        "local x <close> = closer(function() print('closed') end) spin()",
        "local function f() local a <close> = closer(f) local b <close> = closer(f) spin() end f()",
        "coroutine.wrap(function() local x <close> = closer(spin) spin() end)()",
        "coroutine.wrap(function() local x <close> = closer(spin) error() end)()",
        ("local c = coroutine.create(xpcall) coroutine.resume(c, function() local x <close> = "
         "closer(spin) coroutine.yield() end, spin) coroutine.close(c)"),
        "error(setmetatable({}, {__tostring = spin}))",
    });
    // Its hook is still off, since it died in there.
    Sandbox game(small_budget, true);
    game.run(escape_helpers);
    game.run(
        "c = coroutine.create(function() local x <close> = closer(spin) spin() end) "
        "coroutine.resume(c)");
    CHECK(game.fault.kind == Fault::Kind::time);
    CHECK(game.run("print(coroutine.close(c))") == "true\n");
}

TEST_CASE("No finaliser runs, neither in a collection nor when the state is closed") {
    Sandbox box;
    box.run(escape_helpers);
    for (const char* finaliser : {"spin", "true", "false"}) {
        CHECK_THAT(box.run(xcore::concat("setmetatable({}, {__gc = ", finaliser, "})")),
                   CONTAINS_TEXT("__gc is not allowed"));
    }
    CHECK(box.run(R"(
        local late = {}
        setmetatable({}, late)
        kept = setmetatable({}, late)
        late.__gc = spin
        collectgarbage()
        waiting = coroutine.wrap(function() local x <close> = closer(spin) coroutine.yield() end)
        waiting())")
              .empty());
}

TEST_CASE("string.rep and the other makers of strings stay within the budget") {
    CHECK(Sandbox().run("print(#(''):rep(math.maxinteger), #(''):rep(1 << 60, ''))") == "0\t0\n");
    check_out_of_time({"while true do long:rep(2) end", "while true do long:upper() end",
                       "while true do local s = long .. long end",
                       "while true do tonumber(long) end"});
    check_out_of_memory({
        "pcall(string.rep, 'x', 1 << 40)",
        "pcall(string.rep, long, math.maxinteger, long)",
        "pcall(string.rep, '', 1 << 40, 'x')",
        "pcall(function() local s = 'x' while true do s = s .. s end end)",
        "pcall(string.gsub, long, '.', long)",
        "pcall(string.pack, 'c2000000000', '')",
        "pcall(string.format, '%s%s%s', long, long, long)",
        "pcall(table.concat, {1, 2, 3, 4}, long)",
        "load(function() return long end)",
    });
}

TEST_CASE("A search that backtracks or is quadratic is stopped") {
    check_out_of_time({
        "long:find(('a*'):rep(20) .. 'b')",
        "long:match(('a-'):rep(20) .. 'b')",
        "for _ in long:gmatch('(.*)(.*)(.*)b') do end",
        "long:gsub(('a?'):rep(40) .. ('a'):rep(40) .. 'b', '')",
        "long:find('(a+)%1b')",
        "long:find('%bab')",
        "long:find('%f[' .. ('b'):rep(9000) .. ']')",
        "long:find(('a'):rep(9000) .. 'b', 1, true)",
        "long:find(('a'):rep(9000) .. 'b')",
        "long:gsub('', ('%0'):rep(9000))",
    });
}

TEST_CASE("The table library is stopped on a huge range or a lying length") {
    check_out_of_time({
        "table.insert(liar, 1, 0)",
        "table.remove(liar, 1)",
        "table.move({}, 1, huge, 2)",
        "table.concat(setmetatable({}, {__index = function() return '' end}), '', 1, huge)",
        ("table.sort(setmetatable({}, {__len = function() return 1 << 30 end, __index = rawlen, "
         "__newindex = rawequal}))"),
        "local t = {} for i = 1, 4000 do t[i] = long end math.max(table.unpack(t))",
    });
    for (const char* code :
         {"table.unpack(liar)", "table.unpack({}, math.mininteger, math.maxinteger)",
          "long:byte(1, -1)", "utf8.codepoint(long, 1, -1)"}) {
        Sandbox box;
        box.run(escape_helpers);
        CHECK_THAT(box.run(code), CONTAINS_TEXT("too many results"));
    }
}

TEST_CASE("Memory runs out for good, and garbage does not count") {
    check_out_of_memory({
        "local t = {} while true do t = {t} end",
        "local t = {} while true do pcall(function() while true do t[#t + 1] = 1 end end) end",
        "local t = {} while true do t[#t + 1] = coroutine.create(spin) end",
        "local t coroutine.resume(coroutine.create(function() while true do t = {t} end end))",
    });
    xscript::Budget patient = small_budget;
    patient.steps = 20'000'000;
    Sandbox box(patient);
    CHECK(box.run(R"(
        kept = {}
        for i = 1, 50 do kept[i] = ("x"):rep(30000) .. i end
        for i = 1, 300 do local _ = table.concat({kept[1], kept[2]}) end)")
              .empty());
    CHECK(box.vm.meter().memory() > 50 * 30000);
    CHECK(box.vm.protect([&](lua_State* lua) { box.vm.charge_memory(lua, 1'000'000); })
              .value_or(Fault())
              .kind == Fault::Kind::memory);
}

TEST_CASE("Collecting garbage is charged, and no table makes it quadratic") {
    check_out_of_time({"while true do collectgarbage() end"});
    const std::string_view code = R"(
        local mode = {}
        local weak = setmetatable({[{}] = 1}, mode)
        mode.__mode = "k"
        collectgarbage()
        print(next(weak) ~= nil))";
    CHECK(Sandbox().run(code) == "true\n");
    CHECK(Sandbox(small_budget, true).run(code) == "false\n");

    Sandbox box;
    int type = LUA_TNONE;
    REQUIRE_FALSE(box.vm.protect([&](lua_State* lua) {
        Vm::push_weak_table(lua, "v");
        lua_newtable(lua);
        lua_rawseti(lua, 1, 1);
        lua_gc(lua, LUA_GCCOLLECT);
        type = lua_rawgeti(lua, 1, 1);
    }));
    CHECK(type == LUA_TNIL);
}

TEST_CASE("Deep recursion in Lua, in C and in the parser is an error and no crash") {
    const std::array<std::array<const char*, 2>, 9> cases{{
        {"local function f() return 1 + f() end f()", "stack overflow"},
        {"local t = {} setmetatable(t, {__call = t}) t()", "stack overflow"},
        {"local function f() ('a'):gsub('a', f) end f()", "stack overflow"},
        {"local function f() coroutine.wrap(f)() end f()", "stack overflow"},
        {"local t = setmetatable({}, {__tostring = tostring}) print(t)", "stack overflow"},
        {"assert(load('return ' .. ('('):rep(9000)))", "overflow"},
        {"('a'):rep(300):find(('a?'):rep(300))", "too complex"},
        {"('a'):find(('('):rep(300))", "too many captures"},
        {R"(local function f()
                local c = coroutine.create(function()
                    local x <close> = setmetatable({}, {__close = f})
                    coroutine.yield()
                end)
                coroutine.resume(c)
                assert(coroutine.close(c))
            end
            f())",
         "close one another"},
    }};
    xscript::Budget patient = small_budget;
    patient.steps = 20'000'000;
    for (const auto& [code, reason] : cases) {
        CAPTURE(code);
        CHECK_THAT(Sandbox(patient).run(code), CONTAINS_TEXT(reason));
    }
    Sandbox box(patient);
    box.add_function("reenter", [](lua_State* lua) {
        const std::optional<Fault> fault = Vm::of(lua).run("coroutine.wrap(reenter)()", "x.lua");
        return luaL_error(lua, "%s", fault.value_or(Fault()).message.c_str());
    });
    CHECK_THAT(box.run("reenter()"), CONTAINS_TEXT("stack overflow"));
}

TEST_CASE("A loop of slow instructions is stopped by the clock") {
    xscript::Budget timed = small_budget;
    timed.steps = INT64_MAX;
    timed.uncounted_seconds = 0.02;
    check_stopped(
        {"local a, b = ('\\0'):rep(9000), ('\\0'):rep(9000) while a <= b do end",
         "local t = {} for i = 1, 60000 do t[i] = i end for i = 1, 59999 do t[i] = nil end "
         "while next(t) do end"},
        timed, "it overran its time budget of 0.02 seconds");
}

TEST_CASE("Time that a script did not use does not count against it") {
    xscript::Budget timed = small_budget;
    timed.uncounted_seconds = 0.04;
    Sandbox box(timed);
    box.add_function("suspend", [](lua_State* lua) {
        std::this_thread::sleep_for(std::chrono::milliseconds(6));
        Vm::of(lua).charge(lua, 1000);
        return 0;
    });
    box.add_function("stall", [](lua_State* lua) {
        burn_processor(0.06);
        Vm::of(lua).charge(lua, 1000);
        return 0;
    });
    CHECK(box.run("for i = 1, 12 do suspend() end stall()").empty());

    box.vm.begin_tick();

    // Nor does that of another state, which a message has reached meanwhile.
    box.add_function("send", [](lua_State* /*lua*/) {
        Sandbox other;
        static_cast<void>(other.vm.protect([](lua_State* /*lua*/) { burn_processor(0.01); }));
        return 0;
    });
    CHECK(box.run("for i = 1, 10 do send() end").empty());
}

TEST_CASE("Ticks give steps back, up to the budget") {
    // An empty numeric loop is one instruction a turn.
    Sandbox box;
    CHECK(box.run("for i = 1, 280000 do end").empty());
    for (int tick = 0; tick < 10; ++tick) {
        box.vm.begin_tick();
        CHECK(box.run("for i = 1, 45000 do end").empty());
    }
    for (int tick = 0; tick < 100; ++tick) {
        box.vm.begin_tick();
    }
    box.run("for i = 1, 310000 do end");
    CHECK(box.fault.kind == Fault::Kind::time);
    box.vm.begin_tick();
    CHECK_THAT(box.run("print('again')"), CONTAINS_TEXT("overran"));
    CHECK(box.printed.empty());

    Sandbox game(small_budget, true);
    CHECK_THAT(game.run("while true do end"), CONTAINS_TEXT("endless loop"));
    CHECK(game.run("print('again')") == "again\n");
}

TEST_CASE("A flood of print is cut short, and cannot drive a terminal") {
    xscript::Budget patient = small_budget;
    patient.steps = 20'000'000;
    Sandbox box(patient);
    CHECK(box.run(R"(print("\27[2J\r", 1))") == "?[2J?\t1\n");
    CHECK(box.run("print(('x'):rep(60000))").size() < 5000);
    box.run("while true do print('x') end");
    CHECK(box.fault.kind == Fault::Kind::time);
    CHECK(std::ranges::count(box.printed, '\n') == 998);
    CHECK(box.printed.ends_with("lines are left out)\n"));
}

TEST_CASE("A state's strings and libraries are its own") {
    Sandbox first;
    Sandbox second;
    CHECK(first.run("print(getmetatable('')) string.upper = string.lower; shared = 1") == "nil\n");
    CHECK(second.run("print(('a'):upper(), shared)") == "A\tnil\n");
}

TEST_CASE("A fault has the file, the line and the calls") {
    Sandbox box;
    box.run("\xEF\xBB\xBFlocal function inner()\r\n  error('12:30: late')\r\nend\r\ninner()\r\n");
    CHECK(to_string(box.fault) ==
          "mod: main.lua:2: 12:30: late\n  in 'error'\n  main.lua:2: in 'inner'\n"
          "  main.lua:4: in the main chunk");
    CHECK(box.run("error('12:30: late', 0)") == "12:30: late");
    CHECK(box.run("error({})") == "an error whose value is a table");
    CHECK(box.run("error(setmetatable({}, {__tostring = function() return 'odd' end}))") == "odd");

    const std::string file = std::string(80, 'f') + ".lua";
    for (const char* code : {"\nx = = 1", "\nx = nil + 1"}) {
        const Fault fault = box.vm.run(code, file).value_or(Fault());
        CHECK(xcore::concat(fault.file, ":", fault.line) == file + ":2");
    }
    CHECK(box.vm.protect([](lua_State* /*lua*/) { xcore::reject("from C++"); })
              .value_or(Fault())
              .message == "from C++");
}

// Lua's own libraries are the reference.
TEST_CASE("The counted libraries give what Lua's own give") {
    const std::string code = R"lua(
        local seed, lines = 1, {}
        local function pick(list)
            seed = (seed * 1103515245 + 12345) % 2147483648
            return list[seed // 65536 % #list + 1]
        end
        local function note(ok, ...)
            local line = tostring(ok)
            for i = 1, ok and select("#", ...) or 0 do line = line .. " " .. tostring((select(i, ...))) end
            lines[#lines + 1] = line
        end
        local function join(list)
            local text = ""
            for _ = 1, pick{0, 1, 2, 3, 4, 6} do text = text .. pick(list) end
            return text
        end
        local function all(...)
            local text = ""
            for a, b in string.gmatch(...) do text = text .. a .. "," .. tostring(b) .. ";" end
            return text
        end
        local items = {"a", "a", "b", ".", "%a", "%S", "%d", "%W", "%.", "[ab]", "[^a]", "[]a]", "[a-c]",
            "[%d-]", "[^]]", "*", "*", "+", "-", "?", "(", ")", "(a*)", "(.)", "()", "%1", "%2", "%b()",
            "%f[%w]", "%f[%z]", "^", "$", "%", "[", "]", "\0", "%b", "%f"}
        local letters = {"a", "a", "ab", "b", "(", ")", "1", " ", "]", "-", "\0", "^", "."}
        local places = {-9, -2, 0, 1, 1, 2, 3, 4, 5, 9}
        for _ = 1, 3000 do
            local s, p, at = join(letters), join(items), pick(places)
            note(pcall(string.find, s, p))
            note(pcall(string.find, s, join(letters), at, true))
            note(pcall(string.match, s, p, at))
            note(pcall(all, s, p, at))
            note(pcall(string.gsub, s, p, pick{"", "<%0>", "%1%%", "%2", "%", 7, {a = 1, b = false},
                       string.upper}, pick{99, 99, 1, 0}))
        end
        for _ = 1, 600 do
            local t, i, j = table.pack(("dacb"):byte(1, pick{0, 1, 3, 4})), pick(places), pick(places)
            note(pcall(table.insert, t, i, 5))
            note(pcall(table.remove, t, pick{j, nil}))
            note(pcall(table.concat, t, "-", pick{1, i}, pick{#t, j}))
            note(pcall(table.sort, t, pick{math.ult, nil}))
            note(pcall(function() table.move(t, i, j, pick(places)) end))
            note(pcall(table.unpack, t, -2, j))
            note(pcall(string.rep, join(letters), i, join(letters)))
            note(pcall(string.byte, join(letters), i, j))
        end
        local c = coroutine.create(function(...)
            local x <close> = setmetatable({}, {__close = function() note(true, "closed") end})
            note(true, pcall(function(...) error(coroutine.yield(...), 0) end, ...))
            note(true, xpcall(coroutine.yield, print, 3, 4))
            note(true, xpcall(error, string.upper, "e", 0))
            note(true, coroutine.resume(coroutine.running()))
            coroutine.yield()
        end)
        for i = 1, 3 do note(true, coroutine.resume(c, i, nil)) end
        note(true, coroutine.close(c), coroutine.status(c), coroutine.resume(c))
        note(true, pcall(coroutine.wrap(error), 5))
        note(true, load("return x", "x", "t", {x = 2})())
        return lines)lua";
    const auto lines_of = [&code](lua_State* lua) {
        luaL_loadstring(lua, code.c_str());
        lua_call(lua, 0, 1);
        std::vector<std::string> lines;
        for (int index = 1; lua_rawgeti(lua, -1, index) == LUA_TSTRING; ++index, lua_pop(lua, 1)) {
            lines.emplace_back(lua_tostring(lua, -1), lua_rawlen(lua, -1));
        }
        return lines;
    };
    const std::unique_ptr<lua_State, decltype(&lua_close)> plain(luaL_newstate(), lua_close);
    luaL_openlibs(plain.get());
    const std::vector<std::string> expected = lines_of(plain.get());
    std::vector<std::string> found;
    REQUIRE_FALSE(
        Sandbox(xscript::Budget()).vm.protect([&](lua_State* lua) { found = lines_of(lua); }));
    REQUIRE(found.size() == expected.size());
    CHECK(std::ranges::count(expected, "false") < std::ssize(expected) / 3);
    for (std::size_t index = 0; index < found.size(); ++index) {
        if (found[index] != expected[index]) {
            FAIL("result " << index << " is '" << found[index] << "', not '" << expected[index]
                           << "'");
        }
    }
}
