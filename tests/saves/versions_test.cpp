#include <xworld/components/identity.hpp>
#include <xworld/components/solids.hpp>
#include <xworld/saves.hpp>
#include <xworld/world.hpp>

#include <xcore/fields/fields.hpp>
#include <xcore/files/files.hpp>
#include <xgame/behavior.hpp>

#include "support/catch.hpp"

namespace versions {
namespace {

using xcore::Value;
using xgame::Object;
using xworld::World;

namespace first {

enum class Weapon { sword, axe };

struct Item {
    int count = 0;
    Object giver{};
};

struct Guard {
    std::int16_t hp = 0;
    float feet = 0.0F;
    Weapon weapon = Weapon::sword;
    Object friend_of{};
    std::vector<Item> items{};
};

void describe(xcore::FieldTable<Weapon>& table) {
    table.values({"sword", "axe"});
}

void describe(xcore::FieldTable<Item>& table) {
    table.field("count", &Item::count).field("giver", &Item::giver);
}

void describe(xcore::FieldTable<Guard>& table) {
    table.name("guard")
        .field("hp", &Guard::hp)
        .field("feet", &Guard::feet)
        .field("weapon", &Guard::weapon)
        .field("friend_of", &Guard::friend_of)
        .field("items", &Guard::items);
}

}  // namespace first

// Fields are added, removed, renamed, reordered and widened, and an enum has a new order.
namespace second {

enum class Weapon { bow, axe, sword };

struct Item {
    double count = 0.0;
};

struct Guard {
    Weapon weapon = Weapon::bow;
    std::int64_t health = 0;
    int armour = 7;
    std::vector<Item> items{};
};

void describe(xcore::FieldTable<Weapon>& table) {
    table.values({"bow", "axe", "sword"});
}

void describe(xcore::FieldTable<Item>& table) {
    table.field("count", &Item::count);
}

void describe(xcore::FieldTable<Guard>& table) {
    table.name("guard")
        .field("weapon", &Guard::weapon)
        .field("health", &Guard::health, {.was = {"hp"}})
        .field("armour", &Guard::armour)
        .field("items", &Guard::items);
}

}  // namespace second

// It has given an old name to a field of another kind.
struct Misfit {
    std::string feet{};
};

void describe(xcore::FieldTable<Misfit>& table) {
    table.name("guard").field("feet", &Misfit::feet);
}

struct Height {
    float metres = 0.0F;
    Object shadow{};
};

void describe(xcore::FieldTable<Height>& table) {
    table.name("height").field("metres", &Height::metres).field("shadow", &Height::shadow);
}

// Ann is object 1 and Bob is 2, but Bob was a guard first.
void fill_first_version(World& world) {
    world.objects.add_types<first::Guard>();
    const Object ann = world.objects.spawn(xworld::Name{"Ann"});
    const Object bob = world.objects.spawn(xworld::Name{"Bob"});
    world.objects.add(bob,
                      first::Guard{-30, 6.0F, first::Weapon::sword, ann, {{1, bob}, {2, ann}}});
    world.objects.add(ann, first::Guard{40, 5.0F, first::Weapon::axe, bob});
}

xcore::Bytes first_version() {
    World world;
    fill_first_version(world);
    return xworld::save_to_bytes(world);
}

template <typename... Components>
struct Game : World {
    explicit Game(xcore::ByteView save, const xworld::SaveOptions& options = {}) {
        objects.add_types<Components...>();
        xworld::load_from_bytes(*this, save, options);
    }

    template <typename Component>
    Component& of(std::string_view name) {
        return objects.get<Component>(get(name));
    }
};

using Do = xgame::Behavior<first::Guard>;
using Brain = xgame::Brain<first::Guard>;

Do stored_tree() {
    return Do::sequence({Do::wait(0.0F), Do::wait(1.0F).named("rest")});
}

constexpr const char* stored_save = "tests/stored/written_save_1/game.save";

}  // namespace

TEST_CASE("A save loads after fields were added, removed, renamed, reordered and widened") {
    Game<second::Guard> game(first_version());
    const auto& bob = game.of<second::Guard>("Bob");
    CHECK(bob.health == -30);
    CHECK(bob.weapon == second::Weapon::sword);
    CHECK(bob.armour == 7);
    CHECK(bob.items.at(1).count == 2.0);
    CHECK(game.objects.first<second::Guard>() == game.get("Bob"));
}

TEST_CASE("Fields that a game does not know come back, with their references") {
    Game<second::Guard> middle(first_version());
    middle.of<second::Guard>("Bob").items.at(1).count = 9.0;
    Game<second::Guard> later(xworld::save_to_bytes(middle));
    Game<first::Guard> back(xworld::save_to_bytes(later));
    const auto& bob = back.of<first::Guard>("Bob");
    CHECK(bob.feet == 6.0F);
    CHECK(bob.friend_of == back.get("Ann"));
    CHECK(bob.items.at(1).count == 9);
    CHECK(bob.items.at(1).giver == back.get("Ann"));
}

TEST_CASE("A mod that is missing today gets its components back tomorrow") {
    Game<> today(first_version());
    today.objects.kill(today.get("Ann"));
    today.objects.spawn(xworld::Name{"Cy"});
    Game<> tonight(xworld::save_to_bytes(today));
    Game<first::Guard> tomorrow(xworld::save_to_bytes(tonight));
    const auto& bob = tomorrow.of<first::Guard>("Bob");
    CHECK(bob.hp == -30);
    CHECK(bob.items.at(0).giver == tomorrow.get("Bob"));
    CHECK((bob.friend_of && !tomorrow.objects.alive(bob.friend_of)));
    CHECK(tomorrow.objects.count<xworld::UnknownData>() == 0);
}

TEST_CASE("Unknown data that does not fit a new type gives a warning, and is kept") {
    Game<> without_type(first_version());
    Game<second::Guard> without_field(first_version());
    for (World* source : std::array<World*, 2>{&without_type, &without_field}) {
        const test::LogCapture log;
        Game<Misfit> misfit(xworld::save_to_bytes(*source));
        CHECK_THAT(log.text(), CONTAINS_TEXT("('Bob'), component 'guard': field 'feet'") ||
                                   CONTAINS_TEXT("('Ann'), component 'guard': field 'feet'"));
        const auto& kept = misfit.of<xworld::UnknownData>("Bob");
        const Value& guard = (source == &without_type ? kept.components : kept.fields).at("guard");
        CHECK(guard.at("feet").as_number() == 6.0);
    }
}

TEST_CASE("A field whose kind has changed is named with its file and object, and nothing loads") {
    test::TempFolder folder;
    const auto file = folder.write("old.save", first_version());
    World world;
    world.objects.add_types<Misfit>();
    const Object mine = world.objects.spawn(Misfit{"two"});
    const xcore::Bytes before = xworld::save_to_bytes(world);
    CHECK_ERROR(xworld::load_game(world, file), bad_data,
                "old.save': object 2 ('Bob'), component 'guard': field 'feet': expected a text");
    CHECK(world.objects.alive(mine));
    CHECK((xworld::save_to_bytes(world) == before));
    CHECK((xcore::read_file(file) == first_version()));
}

TEST_CASE("An upgrade can convert units, split components, rename types and add objects") {
    int calls = 0;
    const auto upgrade = [&calls](xworld::OldSave& save) {
        calls += save.version;
        save.each("guard", [&](xworld::SavedObject& object, Value& guard) {
            xworld::SavedObject& shadow = save.add_object();
            shadow.components["label"] = "shadow of " + object.components.at("name").as_text();
            object.components["height"]["metres"] = guard.at("feet").as_number() * 0.3048;
            object.components["height"]["shadow"] = shadow.id;
            guard["hp"] = guard.at("hp").as_integer() * 10;
        });
        save.rename_type("label", "name");
        save.objects.pop_front();
    };
    const xworld::SaveOptions options{.version = 2, .upgrade = upgrade};
    Game<second::Guard, Height> upgraded(first_version(), options);
    Game<second::Guard, Height> game(xworld::save_to_bytes(upgraded, options), options);
    CHECK(calls == 1);
    CHECK_FALSE(game.find("Ann"));
    CHECK(game.of<second::Guard>("Bob").health == -300);
    CHECK(game.of<Height>("Bob").metres == Approx(1.8288));
    CHECK(game.of<Height>("Bob").shadow == game.get("shadow of Bob"));
    CHECK(game.objects.next_id() == 5);
}

TEST_CASE("An upgrade sees the data that the version before did not know") {
    Game<second::Guard> without_field(first_version());
    Game<> without_type(first_version());
    for (World* source : std::array<World*, 2>{&without_type, &without_field}) {
        const auto upgrade = [](xworld::OldSave& save) {
            save.each("guard", [](xworld::SavedObject& object, Value& guard) {
                object.components["height"]["metres"] = guard.at("feet");
                object.components.take("guard");
            });
        };
        Game<Height> game(xworld::save_to_bytes(*source), {.version = 2, .upgrade = upgrade});
        CHECK(game.of<Height>("Bob").metres == 6.0F);
        CHECK(game.objects.count<xworld::UnknownData>() == 0);
    }
}

TEST_CASE("A faulty upgrade and a newer version of the game leave the world as it was") {
    Game<first::Guard> game(first_version());
    const Object bob = game.get("Bob");
    const auto upgrade_by = [&](const std::function<void(xworld::OldSave&)>& upgrade) {
        xworld::load_from_bytes(game, first_version(), {.version = 2, .upgrade = upgrade});
    };
    CHECK_ERROR(upgrade_by([](auto& save) { save.objects[0].id = save.objects[1].id; }),
                invalid_argument, "the upgrade from version 1: an object cannot have the id 2");
    CHECK_ERROR(upgrade_by([](auto& save) { save.objects[0].components = 1; }), invalid_argument,
                "not a map");
    CHECK_ERROR(xworld::load_from_bytes(game, xworld::save_to_bytes(game, {.version = 3})),
                unsupported, "from version 3 of the game, which is newer");
    CHECK(game.objects.alive(bob));
}

TEST_CASE("The sample of a save is written", "[.][write]") {
    World world({.seed = 1});
    fill_first_version(world);
    world.objects.add_types<Brain>();
    const Object bob = world.get("Bob");
    world.objects.add(bob, Brain(stored_tree(), 1))
        .tick(world.objects.get<first::Guard>(bob), 0.5F);
    world.objects.add(bob, xworld::Transform{{1, 0, 2}});
    world.objects.add(bob, xworld::Character{});
    world.objects.spawn(xworld::Transform{{0, -0.5F, 0}},
                        xworld::Collider{.size = glm::vec3(9, 1, 9)});
    world.tick({0.5F});
    REQUIRE_FALSE(std::filesystem::exists(stored_save));
    xworld::save_game(world, stored_save, {.summary = "Gatehouse"});
}

TEST_CASE("A save as format 1 wrote it still opens") {
    World world;
    world.objects.add_types<first::Guard, Brain>();
    const xworld::SaveInfo info = xworld::load_game(world, stored_save);
    CHECK(info.summary.as_text() == "Gatehouse");
    CHECK(world.seconds() == 0.5);
    CHECK(world.random.next() == xcore::Random(1).next());
    CHECK(world.objects.count<xworld::UnknownData>() == 0);
    const Object bob = world.get("Bob");
    CHECK(world.objects.get<first::Guard>(bob).items.at(1).giver == world.get("Ann"));
    CHECK(world.objects.get<xworld::Character>(bob).floor == world.objects.with_id(3));
    auto& brain = world.objects.get<Brain>(bob);
    CHECK(brain.resume(stored_tree()));
    CHECK(brain.active_path() == "sequence > rest");
}

}  // namespace versions
