#include "fields/samples.hpp"
#include "support/catch.hpp"

namespace {

xcore::Bytes bytes_of_fields(xcore::ConstAnyRef source) {
    xcore::ByteWriter writer;
    write_fields(writer, source);
    return writer.bytes();
}

}  // namespace

TEST_CASE("Random values come back from bytes, with their table and with their schema alone") {
    test::Random random(3);
    const xcore::Value schema = xcore::schema_of(xcore::type_of<samples::Knight>());
    for (int round = 0; round < 200; ++round) {
        const samples::Knight knight = samples::random_knight(random);
        const xcore::Bytes bytes = bytes_of_fields(knight);

        samples::Knight again = samples::random_knight(random);
        xcore::ByteReader reader(bytes);
        xcore::read_fields(reader, again);
        REQUIRE(reader.remaining() == 0);
        REQUIRE(xcore::to_value(again) == xcore::to_value(knight));

        reader.seek(0);
        REQUIRE(read_by_schema(reader, schema) == xcore::to_value(knight));
        REQUIRE(reader.remaining() == 0);
    }
}

TEST_CASE("The bytes hold only the values") {
    const samples::Item item{"ab", samples::Metal::gold};
    CHECK(xcore::text_of(bytes_of_fields(item)) == std::string_view("\2ab\4\0", 5));
}

TEST_CASE("Bytes are held to the ranges unless the conversion is unchecked") {
    const xcore::Bytes bytes = bytes_of_fields(samples::Knight{.health = -5});
    samples::Knight knight;
    xcore::ByteReader reader(bytes);
    CHECK(test::error_from([&] { xcore::read_fields(reader, knight); }).message ==
          "field 'health': -5 is below the least that is allowed, which is 0");
    reader.seek(0);
    xcore::read_fields(reader, knight, {.checked = false});
    CHECK(knight.health == -5);
}

TEST_CASE("Bytes that are cut short are refused") {
    test::Random random(4);
    const xcore::Bytes bytes = bytes_of_fields(samples::random_knight(random));
    for (std::size_t length = 0; length < bytes.size(); ++length) {
        samples::Knight knight;
        xcore::ByteReader reader({bytes.data(), length});
        REQUIRE_THROWS_AS(xcore::read_fields(reader, knight), xcore::Error);
    }
}

TEST_CASE("A schema cannot make much out of few bytes") {
    const char* schema =
        GENERATE(R"([["structure", {"again": 0}]])", R"([["array", 1, 1e15], ["structure", {}]])",
                 R"([["array", 1, 1e15], ["array", 1, 0]])", R"([["list", 7]])");
    const xcore::Bytes bytes(16, std::byte{1});
    xcore::ByteReader reader(bytes);
    CHECK_THROWS_AS(read_by_schema(reader, xcore::parse_json(schema)), xcore::Error);
}
