#include <xcore/fields/fields.hpp>
#include <xcore/fields/standard_types.hpp>
#include <xcore/files/files.hpp>

#include "saves/small_game.hpp"
#include "support/catch.hpp"

#include <map>

namespace round_trips {
namespace {

using xgame::Object;
using xworld::World;

enum class Mood : std::uint8_t { calm, angry };

struct Pocket {
    std::string label{};
    Object owner{};
    std::vector<Pocket> inner{};
};

struct Everything {
    bool flag = false;
    std::int8_t tiny = 0;
    std::uint64_t huge = 0;
    float share = 0.0F;
    double precise = 0.0;
    Mood mood = Mood::calm;
    std::array<Object, 2> pair{};
    std::optional<Object> maybe{};
    std::map<int, Object> by_number{};
    Pocket pocket{};
    xcore::Random dice{};
    xcore::Value extra{};
    int cache = 0;
};

struct Marker {};
struct Scratch {};

void describe(xcore::FieldTable<Mood>& table) {
    table.values({"calm", "angry"});
}

void describe(xcore::FieldTable<Pocket>& table) {
    table.name("pocket")
        .field("label", &Pocket::label)
        .field("owner", &Pocket::owner)
        .field("inner", &Pocket::inner);
}

void describe(xcore::FieldTable<Everything>& table) {
    table.name("everything")
        .field("flag", &Everything::flag)
        .field("tiny", &Everything::tiny, {.min = 0, .max = 1})
        .field("huge", &Everything::huge)
        .field("share", &Everything::share, {.min = 0, .max = 1})
        .field("precise", &Everything::precise)
        .field("mood", &Everything::mood)
        .field("pair", &Everything::pair)
        .field("maybe", &Everything::maybe)
        .field("by_number", &Everything::by_number)
        .field("pocket", &Everything::pocket)
        .field("dice", &Everything::dice)
        .field("extra", &Everything::extra)
        .field("cache", &Everything::cache, {.saved = false});
}

void describe(xcore::FieldTable<Marker>& table) {
    table.name("marker");
}

// The references are to living objects and to dead ones, and the numbers are out of their ranges.
void fill_at_random(World& world, test::Random& random) {
    std::vector<Object> made(1 + random.below(30));
    std::ranges::generate(made, [&] { return world.objects.spawn(); });
    const auto any = [&] { return made[random.below(made.size())]; };
    const auto bits = [&] { return (std::uint64_t{random.next()} << 32U) | random.next(); };
    const auto pocket = [&] {
        return Pocket{{'\0', static_cast<char>(random.next())}, any(), {{"", {}, {{"é", any()}}}}};
    };
    const std::array shares{-0.0F, NAN, INFINITY, 1e-42F, random.between(-9, 9)};
    for (std::size_t left = 2 * made.size(); left > 0; --left) {
        world.objects.add(any(), pocket());
        world.objects.add(any(), Marker{});
        world.objects.add(any(), xworld::Transform{random.vector(-9, 9), random.rotation()});
        world.objects.add(any(), Everything{random.below(2) == 0,
                                            static_cast<std::int8_t>(random.next()),
                                            bits(),
                                            shares.at(random.below(shares.size())),
                                            static_cast<double>(bits()) / 3,
                                            static_cast<Mood>(random.below(3)),
                                            {any(), Object()},
                                            any(),
                                            {{-1, any()}, {4, any()}},
                                            pocket(),
                                            xcore::Random(bits()),
                                            xcore::Value::List{bits(), "a", {}}});
        world.objects.remove<Pocket>(any());
    }
    for (std::size_t left = made.size() / 3; left > 0; --left) {
        world.objects.kill(any());
    }
    world.random = xcore::Random(bits());
}

// It goes by way of the public calls, so that it shows what a save leaves out.
xcore::Value account_of(const World& world) {
    const xgame::Objects& objects = world.objects;
    xcore::Value::List account{objects.next_id(), xcore::to_value(world.random)};
    for (const Object object : objects.all()) {
        account.emplace_back(objects.id_of(object));
    }
    for (const char* name : {"pocket", "marker", "transform", "everything", "unknown_data"}) {
        for (const Object owner : objects.owners_of(objects.type(name))) {
            account.emplace_back(objects.id_of(owner));
            account.push_back(xcore::to_value(objects.read(owner, objects.type(name)),
                                              {.references = &objects.references()}));
        }
    }
    return account;
}

}  // namespace

TEST_CASE("Random worlds survive a round trip unchanged") {
    World target;
    target.objects.add_types<Marker, Everything, Pocket>();
    World without_types;
    const xworld::SaveOptions upgrading{.version = 2, .upgrade = [](xworld::OldSave& /*save*/) {}};
    for (int seed = 0; seed < 12; ++seed) {
        CAPTURE(seed);
        test::Random random(seed);
        World source;
        source.objects.add_types<Pocket, Everything, Marker>();
        fill_at_random(source, random);
        const xcore::Value account = account_of(source);
        const xcore::Bytes save = xworld::save_to_bytes(source);

        for (const xworld::SaveOptions& options : {xworld::SaveOptions(), upgrading}) {
            xworld::load_from_bytes(target, save, options);
            REQUIRE((account_of(target) == account));
            REQUIRE((xworld::save_to_bytes(target) == save));
        }

        // A game that knows none of the types hands them on, though not in their order.
        xworld::load_from_bytes(without_types, save);
        xworld::load_from_bytes(target, xworld::save_to_bytes(without_types));
        xcore::Value::List returned = account_of(target).as_list();
        REQUIRE(std::ranges::is_permutation(returned, account.as_list()));
    }
}

TEST_CASE("A load ends the old objects, and keeps ids, names, time and dead references") {
    World world;
    xgame::Objects& objects = world.objects;
    objects.add_types<Pocket, Everything>();
    objects.add_transient_types<Scratch>();
    const Object gone = objects.spawn();
    const Object kept = objects.spawn(xworld::Name{"kept"}, Pocket{.owner = gone}, Scratch{},
                                      Everything{.cache = 5});
    objects.kill(gone);
    objects.kill(objects.spawn());
    world.tick({0.25F});
    const xcore::Bytes save = xworld::save_to_bytes(world);
    world.tick({0.25F});
    objects.spawn(xworld::Name{"late"});

    xworld::load_from_bytes(world, save);
    CHECK_FALSE(objects.alive(kept));
    CHECK_FALSE(world.find("late"));
    const Object again = world.get("kept");
    CHECK(objects.id_of(again) == 2);
    CHECK(objects.id_of(objects.spawn()) == 4);
    CHECK((objects.get<Pocket>(again).owner && !objects.alive(objects.get<Pocket>(again).owner)));
    CHECK(objects.count<Scratch>() == 0);
    CHECK(objects.get<Everything>(again).cache == 0);
    CHECK(world.ticks() == 1);
    CHECK(world.seconds() == 0.25);
}

TEST_CASE("A component that a save would lose is named, and nothing is written") {
    const test::TempFolder folder;
    World world;
    world.objects.spawn(Scratch{});
    CHECK_ERROR(xworld::save_game(world, folder.path() / "new/a.save"), invalid_argument,
                "Scratch");
    CHECK(xcore::list_folder(folder.path()).empty());
}

TEST_CASE("Restored comes once, when the references and the colliders are there") {
    World world;
    world.objects.add_types<Pocket>();
    const Object wall = world.objects.spawn(xworld::Transform{{0, 0, -5}}, xworld::Collider{});
    world.objects.spawn(Pocket{.owner = wall});
    std::vector<int> versions;
    world.objects.on<Pocket, xworld::Restored>(
        [&](Object /*self*/, const Pocket& pocket, const xworld::Restored& restored) {
            versions.push_back(restored.version);
            CHECK(world.collider_of(pocket.owner));
        });
    xworld::load_from_bytes(world, xworld::save_to_bytes(world, {.version = 3}), {.version = 4});
    CHECK(versions == std::vector{3});
}

TEST_CASE("Saving and loading are refused in a handler, in each and in a system") {
    World world;
    world.objects.add_types<Marker>();
    world.objects.spawn(Marker{});
    const xcore::Bytes save = xworld::save_to_bytes(world);
    int tries = 0;
    const std::function<void()> try_both = [&] {
        ++tries;
        CHECK_ERROR(xworld::save_to_bytes(world), invalid_argument, "after `World::tick`");
        CHECK_ERROR(xworld::load_from_bytes(world, save), invalid_argument, "after `World::tick`");
    };
    struct Meddler final : xworld::System {
        Meddler(World& world, std::function<void()> what)
            : System(world, xworld::Stage::last), action(std::move(what)) {}
        void tick(const xgame::Tick& /*tick*/) override { action(); }
        std::function<void()> action;
    };
    Meddler meddler(world, try_both);
    world.objects.on<Marker, xgame::Tick>([&](auto... /*ignored*/) { try_both(); });
    world.objects.each<Marker>([&](auto... /*ignored*/) { try_both(); });
    world.tick({0.1F});
    CHECK(tries == 3);
    CHECK_NOTHROW(xworld::load_from_bytes(world, save));
}

TEST_CASE("Loading over a running game leaves no trace of its brains, and it goes on the same") {
    saves::SmallGame game;
    game.start();
    const auto play = [&game](int ticks) {
        for (int tick = 0; tick < ticks; ++tick) {
            game.step();
        }
        return xworld::save_to_bytes(game.world());
    };
    const xcore::Bytes early = play(70);
    const int places = game.free_places();
    const xcore::Bytes late = play(40);
    REQUIRE(places < 2);

    xworld::load_from_bytes(game.world(), early);
    CHECK(game.free_places() == places);
    CHECK((play(0) == early));
    CHECK((play(40) == late));
}

}  // namespace round_trips
