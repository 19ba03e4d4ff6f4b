#include <xgame/change_tracker.hpp>

#include <xcore/fields/defined_type.hpp>

#include "support/catch.hpp"

namespace {

using xcore::FieldDefinition;
using xcore::type_of;

const xcore::Type& define(const char* name, const std::vector<FieldDefinition>& fields) {
    return xcore::define_type(name, fields);
}

const xcore::Type& first_torch() {
    return define("torch", {{"lit", &type_of<bool>(), true},
                            {"fuel", &type_of<double>(), 2.5, {.min = 0}},
                            {"label", &type_of<std::string>(), "a label too long to lie inline"},
                            {"bearer", &type_of<xgame::Object>()}});
}

struct Knock {
    int times = 1;
};

void describe(xcore::FieldTable<Knock>& table) {
    table.name("knock").field("times", &Knock::times);
}

}  // namespace

TEST_CASE("A defined type has its initial values and its ranges") {
    xcore::Any torch(first_torch());
    CHECK(to_value(torch.ref()) == xcore::parse_json(R"({"lit": true, "fuel": 2.5,
        "label": "a label too long to lie inline", "bearer": null})"));
    CHECK(first_torch().fields[1].offset == alignof(double));
    CHECK_THROWS_AS(set_field(torch.ref(), "fuel", -1), xcore::Error);
    CHECK_THROWS_AS(define("bad", {{"n", &type_of<int>(), "text"}}), xcore::Error);
    CHECK_THROWS_AS(define("bad", {{"n", &type_of<int>()}, {"n", &type_of<int>()}}), xcore::Error);
}

TEST_CASE("Only an equal definition gives the same type") {
    const xcore::Type* plain = &define("coin", {{"worth", &type_of<int>(), 1}});
    CHECK(plain == &define("coin", {{"worth", &type_of<int>(), 1}}));
    CHECK(plain != &define("coin", {{"worth", &type_of<int>(), 2}}));
    CHECK(plain != &define("coin", {{"worth", &type_of<int>(), 1, {.replicated = true}}}));
}

TEST_CASE("Components keep the fields that fit when their defined type is replaced") {
    xgame::Objects objects;
    objects.add_defined_type(first_torch());
    const xgame::Object torch = objects.spawn();
    objects.move_in(torch, xcore::Any(first_torch()).ref());
    const xcore::Conversion by_id{.references = &objects.references()};
    assign_fields(objects.edit(torch, first_torch()),
                  xcore::parse_json(R"({"fuel": 7, "bearer": 1})"), by_id);
    const xgame::AnyComponents old = objects.components(first_torch());
    const std::uint64_t revision = objects.types_revision();

    const xcore::Type& second = define("torch", {{"oil", &type_of<float>(), 1, {.was = {"fuel"}}},
                                                 {"label", &type_of<int>(), 4},
                                                 {"bearer", &type_of<xgame::Object>()}});
    objects.each_owner(first_torch(), [&](xgame::Object /*owner*/) {
        CHECK_THROWS_AS(objects.add_defined_type(second), xcore::Error);
    });
    objects.add_defined_type(second);

    CHECK(objects.types().size() == 1);
    CHECK(objects.types_revision() != revision);
    CHECK(old.read(torch) == nullptr);
    CHECK(to_value(objects.read(torch, objects.type("torch")), by_id) ==
          xcore::parse_json(R"({"oil": 7, "label": 4, "bearer": 1})"));
}

TEST_CASE("A defined type cannot take the name of a C++ type") {
    xgame::Objects objects;
    objects.add_types<xcore::Transform>();
    objects.add_messages<Knock>();
    CHECK_THROWS_AS(objects.add_defined_type(define("transform", {})), xcore::Error);
    CHECK_THROWS_AS(objects.add_defined_message(define("knock", {})), xcore::Error);
    CHECK(&objects.type("transform") == &type_of<xcore::Transform>());
}

TEST_CASE("A listener hears named messages after the handlers, until it is dropped") {
    xgame::Objects objects;
    objects.add_messages<Knock>();
    objects.add_defined_message(first_torch());
    const xgame::Object door = objects.spawn(1.0F);
    std::string heard;
    objects.on<float, Knock>([&](xgame::Object /*self*/, float& /*component*/, const Knock& knock) {
        heard += xcore::concat("handled ", knock.times, ", ");
    });
    auto subscription = objects.listen([&](xgame::Object receiver, xcore::ConstAnyRef message) {
        heard += xcore::concat(message.type->name, " to ", objects.id_of(receiver), ", ");
    });

    objects.send(door, Knock{2});
    objects.send_any({}, Knock{3});
    objects.send_any(door, xcore::Any(objects.message("torch")).ref());
    objects.send(door, 5);
    subscription.reset();
    objects.send_any(door, Knock{4});
    CHECK(heard == "handled 2, knock to 1, handled 3, knock to 0, torch to 1, handled 4, ");
    CHECK_THROWS_AS(objects.send_any(door, xcore::Transform{}), xcore::Error);
}
