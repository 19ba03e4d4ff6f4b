#include <xcore/random.hpp>

#include "fields/samples.hpp"
#include "support/catch.hpp"

#include <random>

namespace {

using samples::Knight;
using xcore::parse_json;
using xcore::Value;

Knight knight_of(std::string_view json) {
    return xcore::from_value<Knight>(parse_json(json));
}

std::string refusal_of(std::string_view json) {
    return test::error_from([&] { static_cast<void>(knight_of(json)); }).message;
}

struct Span {
    int low = 0;
    int high = 1;
};

void describe(xcore::FieldTable<Span>& table) {
    table.field("low", &Span::low).field("high", &Span::high).check([](const Span& span) {
        if (span.low > span.high) {
            xcore::reject("it ends before it starts");
        }
    });
}

struct Twice {
    int number = 0;
};

void describe(xcore::FieldTable<Twice>& table) {
    table.field("number", &Twice::number).field("number", &Twice::number);
}

}  // namespace

TEST_CASE("Fields are read and written by their paths") {
    Knight knight{.items = {{"bag", samples::Metal::iron, {{"ring", samples::Metal::gold}}}}};
    CHECK(xcore::get_field(knight, "items.0.contents.0.metal") == Value("gold"));
    xcore::set_field(knight, "place.position.y", 2);
    xcore::set_field(knight, "color.a", 0.5);
    xcore::set_field(knight, "items.0.name", "sack");
    CHECK(knight.place.position == glm::vec3(0, 2, 0));
    CHECK(knight.color == glm::vec4(1, 1, 1, 0.5F));
    CHECK(knight.items.at(0).name == "sack");

    knight.deeds["dragons"] = 1;
    xcore::set_field(knight, "deeds.0.value", 2);
    CHECK(knight.deeds.at("dragons") == 2);
    CHECK(test::error_from([&] { xcore::set_field(knight, "items.1.name", "x"); }).message ==
          "field 'items': there is no item '1' among 1");
}

TEST_CASE("Random values come back from JSON bit for bit") {
    test::Random random(1);
    for (int round = 0; round < 300; ++round) {
        const Knight knight = samples::random_knight(random);
        const std::string json = to_json(xcore::to_value(knight));
        const Knight again = knight_of(json);
        INFO(json);
        REQUIRE(xcore::same_fields(knight, again));
        REQUIRE(again.speed == knight.speed);
        REQUIRE(again.seed == knight.seed);
    }
}

TEST_CASE("People may type numbers, colours, angles and scales in short forms") {
    const Knight knight = knight_of(R"({"health": 4.0, "speed": 0.1, "awake": 0, "color": "#ff8000",
        "heading": {"degrees": 180},
        "place": {"position": {"y": 1}, "rotation": {"degrees": [0, 90, 0]}, "scale": 2}})");
    CHECK(knight.health == 4);
    CHECK(knight.speed == 0.1F);
    CHECK_FALSE(knight.awake);
    CHECK(glm::distance(knight.color, glm::vec4(1, 0.21586F, 0, 1)) < 1e-5F);
    CHECK(knight.heading == 3.14159265F);
    CHECK(knight.place.position == glm::vec3(0, 1, 0));
    CHECK(glm::distance(knight.place.rotation * glm::vec3(0, 0, 1), glm::vec3(1, 0, 0)) < 1e-6F);
    CHECK(knight.place.scale == glm::vec3(2));
    CHECK(knight_of(R"({"color": [0, 0.5, 0]})").color == glm::vec4(0, 0.5F, 0, 1));
}

TEST_CASE("A wrong value is refused with the path of its field and the cause") {
    const auto [json, message] = GENERATE(table<const char*, const char*>({
        {R"({"health": 101})",
         "field 'health': 101 is above the most that is allowed, which is 100"},
        {R"({"health": 1.5})", "field 'health': expected a whole number, but found the number 1.5"},
        {R"({"mood": 200})", "field 'mood': 200 does not fit in 8 bits"},
        {R"({"seed": -1})", "field 'seed': expected a whole number that is not negative"},
        {R"({"speed": 1e39})", "field 'speed': 1e+39 is too large for a float"},
        {R"({"speed": "inf"})", "field 'speed': expected a finite number"},
        {R"({"awake": "yes"})", "field 'awake': expected true or false"},
        {R"({"color": "#ff80"})", "field 'color': expected a list of numbers or \"#rrggbb\""},
        {R"({"place": {"position": [1, 2]}})", "field 'place.position': expected a list of 3"},
        {R"({"place": {"rotation": [0, 0, 0, 0]}})", "field 'place.rotation': the four numbers"},
        {R"({"items": [{}, {"metal": "gld"}]})",
         "field 'items.1.metal': there is no value called 'gld'; the nearest names are 'gold'"},
        {R"({"items": [{"metal": 7}]})", "field 'items.0.metal': 7 is none of the enum's values"},
        {R"({"helth": 1})", "there is no field called 'helth'; the nearest names are 'health'"},
    }));
    CHECK(refusal_of(json).substr(0, std::string_view(message).size()) == message);
}

TEST_CASE("A refused assignment changes nothing") {
    Knight knight{.items = {{"cup"}}};
    const Value wrong = parse_json(R"({"speed": 9, "items": [], "health": -1})");
    CHECK_THROWS_AS(xcore::assign_fields(knight, wrong), xcore::Error);
    CHECK(knight.speed == 1.5F);
    CHECK(knight.items.size() == 1);

    Span span;
    CHECK(test::error_from([&] { xcore::set_field(span, "low", 2); }).message ==
          "it ends before it starts");
    CHECK(span.low == 0);
}

TEST_CASE("A field is found by its former name, unless today's is there too") {
    CHECK(knight_of(R"({"hp": 7})").health == 7);
    CHECK(knight_of(R"({"health": 8, "hp": 7})").health == 8);
}

TEST_CASE("Unknown fields are collected in the shape that merges them back") {
    const Value file = parse_json(R"({"luck": 3, "items": [{}, {"weight": 2, "curse": true}]})");
    Value unknown;
    const auto knight = xcore::from_value<Knight>(file, {.unknown = &unknown});
    Value written = xcore::to_value(knight);
    written.merge(unknown);
    CHECK(written.at("luck") == Value(3));
    CHECK(written.at("items") == parse_json(R"([{"name": "", "metal": "iron", "contents": []},
        {"name": "", "metal": "iron", "contents": [], "weight": 2, "curse": true}])"));
}

TEST_CASE("A conversion takes only the fields of its use") {
    const Value saved = xcore::to_value(Knight{}, {.use = xcore::FieldUse::saved});
    const Value edited = xcore::to_value(Knight{}, {.use = xcore::FieldUse::edited});
    CHECK((saved.find("seed") != nullptr && saved.find("cache") == nullptr));
    CHECK((edited.find("seed") == nullptr && edited.find("cache") != nullptr));
}

TEST_CASE("A visit reaches every text, and may change it") {
    Knight knight{.items = {{"a", {}, {{"b"}}}}, .deeds = {{"c", 1}}};
    xcore::visit_fields(knight, [](xcore::AnyRef part, const xcore::FieldOptions& /*options*/) {
        if (part.type->kind == xcore::TypeKind::text) {
            *static_cast<std::string*>(part.data) += "!";
        }
    });
    CHECK(knight.items.at(0).contents.at(0).name == "b!");
    CHECK(knight.deeds.count("c!") == 1);
}

TEST_CASE("A table with two fields of one name throws each time that it is asked for") {
    CHECK_THROWS_AS(xcore::type_of<Twice>(), xcore::Error);
    CHECK_THROWS_AS(xcore::type_of<Twice>(), xcore::Error);
}

TEST_CASE("Random generators go on from where they were written") {
    std::mt19937 twister(5);
    twister.discard(1000);
    auto twin = xcore::from_value<std::mt19937>(xcore::to_value(twister));
    CHECK(twin() == twister());

    // The first two numbers that the algorithm's reference program gives for this seed.
    xcore::Random random(1234567);
    CHECK(random.next() == 6457827717110365317U);
    CHECK(xcore::from_value<xcore::Random>(xcore::to_value(random)).next() == 3203168211198807973U);
}

TEST_CASE("Random numbers are spread evenly") {
    xcore::Random random(2);
    std::array<int, 4> counts{};
    int inner = 0;
    for (int round = 0; round < 10'000; ++round) {
        ++counts.at(static_cast<std::size_t>(random.below(4)));
        inner += glm::length(random.in_disc(2.0F)) < 1.0F ? 1 : 0;
    }
    // A quarter of each, within four standard deviations.
    for (const int count : {counts[0], counts[3], inner}) {
        CHECK(std::abs(count - 2500) < 173);
    }
    CHECK_THROWS_AS(random.below(0), xcore::Error);
}

TEST_CASE("A map may be typed as names and values, and a path finds a value by its key") {
    std::map<std::string, int> purse;
    xcore::assign_fields(purse, xcore::parse_json(R"({"silver": 7, "gold": 3})"));
    xcore::set_field(purse, "gold", 4);
    CHECK(purse == std::map<std::string, int>{{"gold", 4}, {"silver", 7}});
    CHECK(xcore::get_field(purse, "silver") == xcore::Value(7));
    CHECK_ERROR(xcore::set_field(purse, "tin", 1), not_found, "'tin'");
}
