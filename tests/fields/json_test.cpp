#include <xcore/fields/value.hpp>

#include "support/catch.hpp"
#include "support/support.hpp"

using xcore::Value;

TEST_CASE("JSON as people type it gives what clean JSON gives") {
    const Value clean = xcore::parse_json(R"({"a":[1.0,2],"b":"//,]"})");
    const char* typed = GENERATE("\xEF\xBB\xBF{\r\n\t\"a\": [1, 2],\r\n\t\"b\": \"//,]\"\r\n}\r\n",
                                 "// Mine, \"all\r{\"a\": [1, /* one, ] */ 2e0], \"b\": \"//,]\"}",
                                 "{\"a\": [1, 2,], \"b\": \"//,]\", // last\n} // end");
    CHECK(xcore::parse_json(typed) == clean);
}

TEST_CASE("Faulty JSON is refused with its line and the cause") {
    const auto [text, message] = GENERATE(table<std::string, std::string>({
        {"{\n\"a\": 1\n\"b\": 2}", "line 3: unexpected string literal"},
        {"{\"a\": 1,\r\n \"a\": 2}", "line 2: the name 'a' comes twice"},
        {"[,]", "line 1: unexpected ','"},
        {"", "line 1: unexpected end of input"},
        {"[1e999]", "line 1: number overflow"},
        {"[\"Zo\xEB\"]", "line 1: invalid string: ill-formed UTF-8 byte"},
        {std::string("\xFF\xFE[\0]\0", 6), "it has zero bytes, so it is UTF-16"},
        {std::string(100'000, '['), "line 1: values lie more than 64 deep"},
    }));
    const auto thrown =
        test::error_from([&text = text] { static_cast<void>(xcore::parse_json(text)); });
    CHECK(thrown.message.substr(0, message.size()) == message);
}

TEST_CASE("A common slip in JSON is explained in plain words") {
    const auto [text, advice] = GENERATE(table<std::string, std::string>({
        {"{name: 1}", "double quotes"},
        {"{'a': 1}", "double quotes"},
        {"{\xE2\x80\x9Cz\xE2\x80\x9D: 1}", "invalid literal; names and texts need straight"},
        {"[True]", "lower case"},
        {"[1,\xC2\xA0 2]", "invalid literal; there is a no-break space"},
        {"[.5]", "as in 0.5"},
        {"# Mine\n{}", "a comment starts with //"},
        {R"(["models\gate.glb"])", "write a path with /"},
        {"[\"a,\n1]", "a closing quote"},
        {"[{} {}]", "a comma"},
        {R"({"a": 1 "b": 2})", "a comma"},
        {"[\"Zo\xEB\"]", "byte; save the file as UTF-8"},
    }));
    CHECK_THAT(
        test::error_from([&text = text] { static_cast<void>(xcore::parse_json(text)); }).message,
        CONTAINS_TEXT(advice));
}

TEST_CASE("Written JSON has short numbers, and breaks only the lines that are too long") {
    Value level;
    level["z"] = Value::List{0.1F, 1.0F, -0.0F, 1e-7F, 0.1, UINT64_MAX};
    level["a"]["name"] = std::string(80, 'x');
    level["a"]["more"] = Value::Map{{"é", "\n"}, {"none", {}}};
    CHECK(to_json(level) ==
          "{\n"
          "  \"z\": [0.1, 1, -0.0, 1e-07, 0.1, 18446744073709551615],\n"
          "  \"a\": {\n"
          "    \"name\": \"" +
              std::string(80, 'x') +
              "\",\n"
              "    \"more\": {\"é\": \"\\n\", \"none\": null}\n"
              "  }\n"
              "}\n");
    CHECK_THROWS_AS(to_json(Value("\xEB")), xcore::Error);
}

TEST_CASE("A patch is merged into maps name by name") {
    Value value = xcore::parse_json(R"({"a": {"b": 1, "c": [1, 2]}, "d": [5, 6]})");
    value.merge(xcore::parse_json(R"({"a": {"c": [3], "e": null}, "d": {"1": 7}})"));
    CHECK(value == xcore::parse_json(R"({"a": {"b": 1, "c": [3], "e": null}, "d": [5, 7]})"));
    value = value.at("a");
    CHECK(value.take("b") == Value(1));
    CHECK(value.find("b") == nullptr);
}
