// Which fields reach a client, and how.

#include <xcore/fields/defined_type.hpp>
#include <xcore/fields/standard_types.hpp>
#include <xcore/geometry/height_field.hpp>
#include <xcore/model_outline.hpp>

#include "network/party.hpp"
#include "support/catch.hpp"

#include <map>

namespace party {
namespace {

struct Plain {
    float length = 0.0F;
    std::string note{};
};

struct Everything {
    Plain whole{};
    Tally picked{};
    std::map<std::string, std::int64_t> purse{};
    std::optional<glm::dvec2> spot{};
    xcore::Value loose{};
    std::vector<Everything> below{};
    std::uint64_t large = 0;
    float wild = 0.0F;
    std::int8_t bounded = 0;
};

void describe(xcore::FieldTable<Plain>& table) {
    table.name("plain").field("length", &Plain::length).field("note", &Plain::note);
}

void describe(xcore::FieldTable<Everything>& table) {
    const xcore::FieldOptions sent{.replicated = true};
    table.name("everything")
        .field("whole", &Everything::whole, {.replicated = true, .step = 0.5})
        .field("picked", &Everything::picked, sent)
        .field("purse", &Everything::purse, sent)
        .field("spot", &Everything::spot, sent)
        .field("loose", &Everything::loose, sent)
        .field("below", &Everything::below, sent)
        .field("large", &Everything::large, sent)
        .field("wild", &Everything::wild, sent)
        .field("bounded", &Everything::bounded, {.min = -5, .max = 5, .replicated = true});
}

const xcore::Type& define_mana(bool has_most) {
    std::vector<xcore::FieldDefinition> fields{
        {"points", &xcore::type_of<int>(), {}, {.replicated = true}}};
    if (has_most) {
        fields.push_back({"most", &xcore::type_of<int>(), 50, {.replicated = true}});
    }
    return xcore::define_type("mana", fields);
}

TEST_CASE("Only replicated fields reach a client, of every kind and rounded to their steps") {
    Party party;
    party.world.objects.add_types<Everything, Plain>();
    const Everything sent{{1.3F, "Zoë"},
                          {3, 42},
                          {{"gold", INT64_MIN}},
                          glm::dvec2(0.1, -1e300),
                          xcore::parse_json(R"({"a": [1, "b"]})"),
                          {{.large = 7}},
                          UINT64_MAX,
                          NAN,
                          -100};
    const Object thing = party.world.objects.spawn(sent, Plain{});
    Guest& guest = party.invite();
    guest.world.objects.add_types<Everything, Plain>();
    party.run(90);

    Everything expected = sent;
    expected.whole.length = 1.5F;
    expected.picked.secret = 0;
    expected.wild = 0.0F;
    expected.bounded = -5;
    const Object copy = party.copy_of(thing, guest);
    CHECK(to_json(xcore::to_value(guest.world.objects.get<Everything>(copy))) ==
          to_json(xcore::to_value(expected)));
    CHECK(guest.world.objects.find<Plain>(copy) == nullptr);

    party.world.objects.get<Tally>(party.hero_of(guest)).secret = 9;
    party.run(30);
    CHECK(guest.world.objects.get<Tally>(guest.client.own_object()).secret == 0);
}

TEST_CASE("A component of many datagrams arrives under loss, and a small change to it is cheap") {
    Party party(poor(5));
    const Object mover = party.world.objects.spawn(Transform{});
    Guest& guest = party.join();
    test::Random random(5);
    Sack sack{.items = std::vector<std::uint32_t>(20'000)};
    std::ranges::generate(sack.items, [&] { return random.next(); });
    const Object thing = party.world.objects.spawn(sack);
    float most_behind = 0.0F;
    party.run_until([&] {
        const float ahead = party.world.objects.get<Transform>(mover).position.x += step;
        most_behind =
            std::max(most_behind, ahead - place_of(guest.world, party.copy_of(mover, guest)).x);
        return static_cast<bool>(party.copy_of(thing, guest));
    });
    CHECK(most_behind < 0.5F);  // The others were not held up.
    party.run(60);

    const std::uint64_t before = party.server.stats(1).link.sent;
    party.world.objects.get<Sack>(thing).items[12'345] = sack.items[12'345] = 1;
    party.run(45);
    CHECK((guest.world.objects.get<Sack>(party.copy_of(thing, guest)).items == sack.items));
    CHECK(party.server.stats(1).link.sent - before < 3'000);
}

TEST_CASE("A type that is defined or replaced during a game arrives once the client has it too") {
    const test::LogCapture log;
    Party party;
    Guest& guest = party.join();
    const auto field = [&](const char* name) {
        const xgame::Objects& objects = guest.world.objects;
        return get_field(objects.read(party.copy_of(party.floor, guest), objects.type("mana")),
                         name)
            .as_integer();
    };
    party.world.objects.add_defined_type(define_mana(false));
    xcore::Any mana(define_mana(false));
    set_field(mana.ref(), "points", 7);
    party.world.objects.move_in(party.floor, mana.ref());
    party.run(30);
    CHECK_THAT(log.text(), CONTAINS_TEXT("'mana' gets no news"));
    guest.world.objects.add_defined_type(define_mana(false));
    party.run(1);
    CHECK(field("points") == 7);

    party.world.objects.add_defined_type(define_mana(true));
    assign_fields(party.world.objects.edit(party.floor, define_mana(true)),
                  xcore::parse_json(R"({"points": 8, "most": 9})"));
    party.run(30);
    CHECK(field("points") == 7);
    guest.world.objects.add_defined_type(define_mana(true));
    party.run(1);
    CHECK(field("points") == 8);
    CHECK(field("most") == 9);
}

TEST_CASE("A client with other mods, types, messages or ticks is refused, and told which") {
    struct Case {
        std::function<void(Guest&)> change;
        const char* reason;
    };
    const std::vector<Case> cases{
        {[](Guest& guest) { guest.world.mods.clear(); },
         "the server has the mod 'maps', and you do not"},
        {[](Guest& guest) { guest.world.mods[0].version = "2"; },
         "version 1 of the mod 'maps', and you have 2"},
        {[](Guest& guest) { guest.world.mods.push_back({"cheats", "1"}); },
         "you have the mod 'cheats'"},
        {[](Guest& guest) { std::ranges::reverse(guest.world.mods); }, "another order"},
        {[](Guest& guest) { guest.world.objects.add_defined_type(define_mana(true)); },
         "the component 'mana' differs"},
        {[](Guest& guest) { guest.client.declare<Plain>(SentBy::players); },
         "you have the message 'plain'"},
        {[](Guest& guest) { guest.is_running = false; }, "runs 60 ticks a second, and you run 30"}};
    const test::LogCapture log;
    Party party(xnet::Conditions{});
    party.world.mods = {{"maps", "1"}, {"pets", "1"}};
    party.world.objects.add_defined_type(define_mana(false));
    for (const Case& next : cases) {
        Guest& guest = party.invite();
        guest.world.mods = party.world.mods;
        guest.world.objects.add_defined_type(define_mana(false));
        next.change(guest);
        party.run(30, [&](int /*tick*/) {
            if (!guest.is_running) {
                guest.world.tick({2 * step});
            }
        });
        CHECK(guest.client.status() == ClientStatus::left);
        CHECK_THAT(guest.client.reason(), CONTAINS_TEXT(next.reason));
        CHECK(party.server.players().empty());
        party.guests.clear();
    }
}

void put_model(World& world) {
    xcore::ModelOutline outline;
    outline.clips = {{"Idle", 2.0F, {}},
                     {"Walk", 1.0F, {{"step", 0.5F}}},
                     {"Attack", 0.5F, {}},
                     {"Die", 0.5F, {}}};
    world.assets.put("model", std::move(outline), "model");
}

TEST_CASE("A client runs animations itself, and follows the server's cues") {
    Party party;
    put_model(party.world);
    const Object monster =
        party.world.objects.spawn(Transform{{5, 0, 0}}, Character{}, Model{"model"}, Animation{});
    Guest& guest = party.invite();
    put_model(guest.world);
    party.run(120);
    auto& animation = party.world.objects.get<Animation>(monster);
    const auto& copy = guest.world.objects.get<const Animation>(party.copy_of(monster, guest));
    const auto is_silent = [&] {
        const std::uint64_t before = party.server.stats(1).objects_sent;
        party.run(90);
        return party.server.stats(1).objects_sent == before;
    };
    CHECK(is_silent());
    animation.play("Walk");
    party.run(30);
    CHECK(is_silent());
    CHECK(copy.clip == "Walk");
    animation.stop();

    // The second attack begins while the first is still playing.
    int attacks = 0;
    float last_time = 9.0F;
    party.run(90, [&](int tick) {
        if (tick == 0 || tick == 21) {
            animation.play_once("Attack");
        }
        attacks += copy.clip == "Attack" && std::exchange(last_time, copy.time) > copy.time ? 1 : 0;
    });
    CHECK(attacks == 2);
    CHECK(copy.clip.empty());

    party.world.objects.get<Character>(monster).velocity = {1.5F, 0, 0};
    party.run(60);
    CHECK(copy.parameter == Approx(1.5).margin(0.07));

    animation.play("Die", {.mode = PlayMode::hold});
    party.run(60);
    Guest& late = party.invite();
    put_model(late.world);
    party.run_until([&] { return late.client.status() == ClientStatus::playing; });
    CHECK(late.world.objects.get<const Animation>(party.copy_of(monster, late)).finished);
}

TEST_CASE("A prefab arrives with its parts, and a terrain can be made when its seed does") {
    const test::LogCapture log;
    test::TempFolder folder;
    Party party;
    party.world.assets.files().mount(folder.path());
    const Object made = party.world.objects.spawn(Transform{});
    party.world.objects.spawn(Name{"wheel"}, Transform{}, Parent{made});
    make_prefab(party.world, made, folder.path() / "cart.json");
    const Object cart = spawn(party.world, "cart.json");
    const Object wheel = party.world.children(cart).at(0);
    const auto make_hill = [](World& world, int seed) {
        world.assets.put("hill",
                         xcore::HeightField({2, 2}, std::vector(4, static_cast<float>(seed))));
    };
    make_hill(party.world, 3);
    party.world.objects.spawn(Transform{{20, 0, 20}}, Terrain{"hill"}, Tally{3});

    Guest& guest = party.invite();
    guest.world.objects.on<Terrain, Arrived>([&](Object self, Terrain&, const Arrived&) {
        make_hill(guest.world, guest.world.objects.get<Tally>(self).shots);
    });
    party.run(60);
    const std::string& id = party.world.objects.get<Part>(wheel).id;
    CHECK(party.copy_of(wheel, guest));
    CHECK(find_part(guest.world, party.copy_of(cart, guest), id) == party.copy_of(wheel, guest));
    const auto hit = guest.world.raycast({{20.5F, 10, 20.5F}, {0, -1, 0}});
    CHECK(hit.value_or(ObjectHit()).position.y == Approx(3));
    CHECK(log.text().empty());
}

TEST_CASE("The rules do not run on a client, and only an effect that is new counts as one") {
    Party party;
    const Object old =
        party.world.objects.spawn(Transform{}, Sound{"bang"}, Emitter{.bursts = {{}}}, Sack{});
    Guest& guest = party.invite();
    int rules_run = 0;
    std::string arrivals;
    guest.world.objects.on<Sack, xgame::Tick>(
        [&](Object, Sack&, const xgame::Tick&) { ++rules_run; });
    guest.world.objects.on<Sound, Arrived>([&](Object, Sound& sound, const Arrived& arrived) {
        arrivals += sound.asset + (arrived.is_new ? "! " : " ");
    });
    party.run(90);
    const Object fresh = party.world.objects.spawn(Transform{}, Sound{"pop"});
    party.world.objects.get<Sound>(old).play();
    party.world.objects.get<Emitter>(old).burst(12);
    party.run(30);

    const xgame::Objects& objects = guest.world.objects;
    CHECK(guest.world.is_replica());
    CHECK(rules_run == 0);
    CHECK(arrivals == "bang pop! ");
    CHECK(objects.find<Resumed>(party.copy_of(old, guest)) != nullptr);
    CHECK(objects.find<Resumed>(party.copy_of(fresh, guest)) == nullptr);
    CHECK(objects.get<Sound>(party.copy_of(old, guest)).starts == 1);
    CHECK(objects.get<Emitter>(party.copy_of(old, guest)).burst_total == 12);
    CHECK(objects.get<Emitter>(party.copy_of(old, guest)).bursts.size() == 1);
}

}  // namespace
}  // namespace party
