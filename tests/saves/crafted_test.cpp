// These saves have good checksums, as one from a stranger may.

#include <xworld/components/identity.hpp>
#include <xworld/saves.hpp>
#include <xworld/world.hpp>

#include "saves/crafting.hpp"
#include "support/allocated_bytes.hpp"
#include "support/catch.hpp"

namespace crafted {
namespace {

using xcore::Value;
using Numbers = std::vector<std::uint64_t>;

struct Block {
    std::string type = "thing";
    Value schema = xcore::parse_json(R"([["boolean"]])");
    Numbers owners{1};
    xcore::Bytes fields{std::byte{1}};
};

struct Forgery {
    std::uint64_t next_id = 3;
    Numbers ids{1, 2};
    std::vector<Block> blocks{};

    [[nodiscard]] xcore::Bytes bytes() const {
        xworld::World empty;
        const saves::Sections model = saves::sections_of(xworld::save_to_bytes(empty));
        xcore::ByteWriter writer;
        const auto write_all = [&writer](const Numbers& numbers) {
            xcore::write_varint(writer, numbers.size());
            for (const std::uint64_t number : numbers) {
                xcore::write_varint(writer, number);
            }
        };
        // An empty world ends with its next id and two counts.
        writer.write_bytes(xcore::ByteView(model.body).first(model.body.size() - 3));
        xcore::write_varint(writer, next_id);
        write_all(ids);
        xcore::write_varint(writer, blocks.size());
        for (const Block& block : blocks) {
            xcore::write_value(writer, block.type);
            xcore::write_value(writer, block.schema);
            write_all(block.owners);
            xcore::write_varint(writer, block.fields.size());
            writer.write_bytes(block.fields);
        }
        return saves::sealed(model.head, writer.bytes());
    }
};

void load(xcore::ByteView save) {
    xworld::World world;
    xworld::load_from_bytes(world, save);
}

void load(const Forgery& forgery) {
    load(forgery.bytes());
}

}  // namespace

TEST_CASE("A save that contradicts itself is refused") {
    CHECK_NOTHROW(load(Forgery{.blocks = {{}}}));
    CHECK_ERROR(load(Forgery{.ids = {2, 1}}), bad_data, "object 1 is out of order");
    CHECK_ERROR(load(Forgery{.ids = {0}}), bad_data, "object 0 is out of order");
    CHECK_ERROR(load(Forgery{.next_id = 2}), bad_data, "the next id");
    CHECK_ERROR(load(Forgery{.next_id = UINT64_MAX}), bad_data, "the next id");
    CHECK_ERROR(load(Forgery{.blocks = {{}, {}}}), bad_data, "'thing' is out of order");
    CHECK_ERROR(load(Forgery{.blocks = {{.owners = {7}}}}), bad_data, "object 7, component");
    CHECK_ERROR(load(Forgery{.blocks = {{.owners = {1, 1}}}}), bad_data, "it has two");
    CHECK_ERROR(load(Forgery{.blocks = {{.owners = {1, 2}}}}), bad_data, "object 2, component");
    CHECK_ERROR(load(Forgery{.blocks = {{.owners = {}}}}), bad_data, "bytes after");
    CHECK_ERROR(load(Forgery{.blocks = {{.type = "transform"}}}), bad_data, "'transform'");
}

TEST_CASE("A newer format is refused as such") {
    saves::Sections sections = saves::sections_of(Forgery().bytes());
    sections.head.front() = std::byte{2};
    CHECK_ERROR(load(saves::sealed(sections.head, sections.body)), unsupported, "format 2");
}

TEST_CASE("A schema that makes a few bytes into gigabytes is refused early") {
    const std::string long_name(50'000, 'n');
    const auto schema = xcore::parse_json(GENERATE_COPY(
        R"([["array", 1, 50000], ["structure", {")" + long_name + R"(": 2}], ["boolean"]])",
        R"([["array", 1, 50000], ["enumeration", {")" + long_name + R"(": 0}]])"));
    const xcore::Bytes save =
        Forgery{.blocks = {{.schema = schema, .fields = xcore::Bytes(50'000)}}}.bytes();
    CHECK(test::count_allocated_bytes([&] { CHECK_ERROR(load(save), too_large, "expands"); }) <
          50'000'000);
}

TEST_CASE("A schema that holds itself, or has one name without end, is refused") {
    const Value endless = xcore::parse_json(R"([["structure", {"again": 0}]])");
    CHECK_ERROR(load(Forgery{.blocks = {{.schema = endless}}}), too_large, "deep");

    const Value repeated =
        Value::List{Value::List{"structure", Value::Map(100, {"same", 1})}, Value::List{"boolean"}};
    CHECK_ERROR(load(Forgery{.blocks = {{.schema = repeated, .fields = xcore::Bytes(100)}}}),
                bad_data, "'same' is repeated");
}

}  // namespace crafted
