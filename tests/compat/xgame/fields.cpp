// Field tables, ids and change trackers.

#include <xcore/xcore.hpp>
#include <xgame/xgame.hpp>

#include "compat/check.hpp"

namespace {

enum class Weapon { sword, axe };

struct Guard {
    int health = 100;
    Weapon weapon = Weapon::sword;
    std::vector<glm::vec3> route{};
    xgame::Object target{};
};

void describe(xcore::FieldTable<Weapon>& table) {
    table.values({"sword", "axe"});
}

void describe(xcore::FieldTable<Guard>& table) {
    table.name("guard")
        .field("health", &Guard::health, {.min = 0, .max = 500, .was = {"hp"}})
        .field("weapon", &Guard::weapon)
        .field("route", &Guard::route, {.saved = true, .edited = true})
        .field("target", &Guard::target);
}

}  // namespace

TEST_CASE("A described type goes through names, JSON, bytes and differences") {
    Guard guard{.route = {{0, 0, 0}}};
    xcore::set_field(guard, "route.0.z", 2.5);
    xcore::assign_fields(guard, xcore::parse_json(R"({"hp": 80, "weapon": "axe",} // typed)"));
    CHECK(xcore::get_field(guard, "weapon").as_text() == "axe");
    CHECK(xcore::to_json(xcore::to_value(guard)) ==
          R"({"health": 80, "weapon": "axe", "route": [[0, 0, 2.5]], "target": null})"
          "\n");

    xcore::ByteWriter writer;
    xcore::write_fields(writer, guard);
    Guard copy;
    xcore::ByteReader reader(writer.bytes());
    xcore::read_fields(reader, copy);
    CHECK(copy.route == guard.route);

    const auto healing = xcore::Difference::of_fields(guard, Guard{});
    healing.apply_to_fields(copy);
    CHECK(copy.health == 100);
    healing.reversed().apply_to_fields(copy);
    CHECK(copy.health == 80);
}

TEST_CASE("Named components are found by ids, and their changes are tracked") {
    xgame::Objects objects;
    objects.add_types<Guard>();
    const xgame::Object sentry = objects.spawn(Guard{});
    xgame::ChangeTracker<Guard> guards(objects);
    xcore::set_field(objects.edit(objects.with_id(1), objects.type("guard")), "target",
                     objects.id_of(sentry), {.references = &objects.references()});
    CHECK(objects.get<const Guard>(sentry).target == sentry);
    CHECK(objects.components_of(sentry).at(0).type->name == "guard");

    int reports = 0;
    guards.update([&](xgame::Object, const Guard*, const Guard*) { ++reports; });
    CHECK(reports == 1);
}
