#include <xworld/components/bodies.hpp>

#include "adventure/rules/coop.hpp"
#include "adventure_table.hpp"

#include <thread>

using namespace adventure;

namespace {

constexpr xnet::Conditions bad_link{.lag = 0.075, .loss = 0.05};

// A host and its guests in one process. The host is player 0.
struct Company {
    explicit Company(int count, const xnet::Conditions& conditions = {}, Start first = {.seed = 7})
        : link(conditions), start(std::move(first)) {
        sessions.push_back(std::make_unique<Session>(start, settings));
        host(world(0), xnet::Host(link, link_options()), "", count);
        while (std::ssize(sessions) < count) {
            add_guest("");
        }
    }

    void add_guest(const std::string& name) {
        sessions.push_back(
            std::make_unique<Session>(Start{.mods = start.mods, .is_empty = true}, settings));
        World& guest = sessions.back()->world;
        join(guest, xnet::Guest(link, link_options()), name);
        REQUIRE(play_until([&] { return has_arrived(guest); }, 20));
    }
    bool play_until(const std::function<bool()>& is_done, float seconds) {
        for (int tick = 0; tick < static_cast<int>(seconds * tick_rate) && !is_done(); ++tick) {
            for (const auto& session : sessions) {
                session->world.play(autoplays ? autoplay(session->world) : Orders(),
                                    {1 / tick_rate});
            }
            link.advance(1 / tick_rate);
        }
        return is_done();
    }
    void play(float seconds) {
        play_until([] { return false; }, seconds);
    }

    [[nodiscard]] World& world(std::size_t player) const { return sessions.at(player)->world; }
    template <typename Component>
    [[nodiscard]] const Component& own(std::size_t player) const {
        return world(player).objects.get<const Component>(world(player).hero());
    }
    void strike_down(xworld::PlayerId player) const {
        world(0).objects.send(world(0).hero_of(player), Hit{.damage = 1000});
    }

    xnet::LocalLink link;
    Start start;
    Settings settings;
    std::vector<std::unique_ptr<Session>> sessions;
    bool autoplays = false;
};

// Each guest must do its share, so that the host cannot win for one that stands at the camp.
void win_together(Company& company) {
    const Start& start = company.start;
    World& host = company.world(0);
    std::vector<int> fighting_ticks(company.sessions.size());
    company.autoplays = true;
    company.play_until(
        [&] {
            for (xworld::PlayerId player = 0; player < fighting_ticks.size(); ++player) {
                const auto* fighter = host.objects.find<const Fighter>(host.hero_of(player));
                fighting_ticks[player] += fighter != nullptr && fighter->is_swinging() ? 1 : 0;
            }
            return host.voyage().ending != Ending::none;
        },
        900);
    company.play(1);
    for (std::size_t player = 0; player < fighting_ticks.size(); ++player) {
        World& world = company.world(player);
        CAPTURE(start.seed, player, why_cut_off(world).value_or(""));
        CHECK(world.voyage().ending == Ending::won);
        CHECK(world.voyage().slain == host.voyage().slain);
        CHECK(fighting_ticks[player] > 100);
        CHECK((world.quests.status("wraiths") == xgame::QuestStatus::succeeded) ==
              !start.mods.empty());
    }
}

void win_over_udp(const std::string& flags, const std::string& host_flags = {}) {
    const std::string address = xnet::Host("127.0.0.1:0").address();
    const std::string program = "adventure --autoplay --no-render " + flags;
    const test::Outcome outcome = test::run(
        xcore::concat("(", program, " --join ", address, " && echo guest) & sleep 0.3; ", program,
                      " --host ", address, " --players 2 ", host_flags, " && wait && echo host"));
    CAPTURE(outcome.errors);
    CHECK((outcome.output == "won\nguest\nwon\nhost\n" ||
           outcome.output == "won\nwon\nguest\nhost\n"));
}

}  // namespace

TEST_CASE("Two computers win together with the mod, at 150 ms round trip and 5% loss") {
    Company company(2, bad_link, {.seed = 2, .mods = sample_mods()});
    // To keep it short, they start with the last key, and only the wraiths and the dungeon fight.
    World& host = company.world(0);
    host.objects.each<const Monster>([&](Object object, const Monster& monster) {
        host.kill(is_underground(monster.lair) ? Object() : object);
    });
    host.quests.start("wraiths");
    host.quests.give("blue_key");
    host.quests.go_to("chalice", "blue_gate");
    win_together(company);
}

TEST_CASE("Four computers win together on a bad link, with and without the mod", "[.long]") {
    for (std::uint32_t seed = 1; seed <= 2; ++seed) {
        Company company(4, bad_link, {.seed = seed, .mods = seed == 2 ? sample_mods() : ""});
        win_together(company);
    }
}

TEST_CASE("Two processes win over UDP, of which the guest starts first") {
    // They start at the last gate, to keep it short.
    test::TempFolder folder;
    Table table;
    table.kill_monsters();
    table.open_gates();
    table.game.session().save(folder.path() / "late");
    win_over_udp("--speed 20", "--load '" + (folder.path() / "late").string() + "'");
    for (const char* flags :
         {"--players 2", "--host a:1 --join a:1", "--loss 2", "--join a:1 --save s"}) {
        CHECK(test::run(std::string("adventure --autoplay --no-render ") + flags).exit_code == 2);
    }
}

TEST_CASE("Two processes win over a bad link in real time", "[.long]") {
    win_over_udp("--lag 75 --loss 0.05");
}

TEST_CASE("Friends share what they find, help each other up, and come and go without harm") {
    Company company(1);
    World& host = company.world(0);
    company.play(0.1F);
    host.quests.give("axe", 1, host.hero());
    company.add_guest("Zoë");
    World& guest = company.world(1);
    company.play(1);
    CHECK(guest.island.seed == 7);
    CHECK(company.own<Hero>(1).name == "Zoë");
    CHECK(company.own<Hero>(0).notice == "Zoë has joined");
    CHECK(company.own<Costume>(1).parts != company.own<Costume>(0).parts);
    CHECK(host.objects.get<Fighter>(host.hero_of(1)).damage == company.own<Fighter>(0).damage);
    CHECK(company.own<Fighter>(0).damage == 9 + 4);

    // Beside a friend that takes three seconds.
    company.strike_down(1);
    company.play(2.5F);
    CHECK(guest.objects.find<xworld::Ragdoll>(guest.hero()) != nullptr);
    company.play(1);
    CHECK(company.own<Fighter>(1).health == 50);

    // The chalice is not home while its bearer is far away. When he leaves, the fallen host gets
    // it.
    const glm::vec3 camp = host.island.on_ground(host.island.home);
    host.teleport(host.hero(), {camp});
    host.teleport(host.hero_of(1), {host.place(host.get("crossroads"))});
    host.quests.go_to("chalice", "home");
    host.quests.give("chalice", 1, host.hero_of(1));
    company.play(0.5F);
    company.strike_down(0);
    company.play(0.5F);
    const xcore::Bytes saved = xworld::save_to_bytes(host);
    company.sessions.pop_back();
    company.play(13);
    CHECK(host.objects.count<Hero>() == 1);
    CHECK(company.own<Hero>(0).notice == "Zoë has left");
    CHECK(host.voyage().ending == Ending::none);
    company.play(2);
    CHECK(host.voyage().ending == Ending::won);

    // The host goes on alone from the save of both.
    Session alone({.seed = 7, .is_empty = true}, company.settings);
    xworld::load_from_bytes(alone.world, saved);
    alone.world.play({}, {1 / tick_rate});
    CHECK(alone.world.objects.count<Hero>() == 1);
    CHECK(bearer_of(alone.world, "chalice") == alone.world.hero());
}

TEST_CASE("Monsters hunt the nearest who stands, all lose together, and all start again") {
    Company company(2);
    World& host = company.world(0);
    const Object goblin = host.make("monsters/goblin.json", {host.place(host.hero_of(1))});
    company.play(0.1F);
    CHECK(host.objects.get<Monster>(goblin).prey == host.hero_of(1));
    company.strike_down(1);
    company.play(0.1F);
    CHECK(host.objects.get<Monster>(goblin).prey == host.hero_of(0));
    company.strike_down(0);
    company.play(0.5F);
    World& guest = company.world(1);
    CHECK(guest.voyage().ending == Ending::lost);

    Session fresh({.seed = 8, .is_empty = true}, company.settings);
    start_again(host, fresh.world);
    company.play(3);
    CHECK((guest.island.seed == 8 && guest.voyage().is_under_way() && guest.stands(guest.hero())));
    CHECK(guest.objects.count<Monster>() == fresh.world.objects.count<Monster>());
    CHECK(glm::distance(guest.place(guest.hero()), guest.island.on_ground(guest.island.home)) < 4);
}

TEST_CASE("From the menus, a guest finds the host, is refused, joins, and is told when it goes") {
    const auto free_port = [] {
        const std::string address = xnet::Host("127.0.0.1:0").address();
        return address.substr(address.find(':') + 1);
    };
    const Neighbourhood loopback{"127.0.0.1", "127.0.0.1", std::stoi(free_port())};
    Table host({.seed = 7, .neighbourhood = loopback});
    Table guest({.neighbourhood = loopback});
    const auto play_until = [&](const std::function<bool()>& is_done) {
        for (int step = 0; step < 2000 && !is_done(); ++step) {
            host.play(0.04F);
            guest.play(0.04F);
            std::this_thread::sleep_for(std::chrono::milliseconds(2));
        }
        return is_done();
    };
    const auto type = [](Table& table, const char* field, const std::string& text) {
        table.click(field);
        table.hold(mingl::Key::end);
        for (int letter = 0; letter < 5; ++letter) {
            table.hold(mingl::Key::backspace);
        }
        table.input.send_text(text);
        table.play(0.1F);
        table.hold(mingl::Key::enter);
    };
    for (Table* table : {&host, &guest}) {
        table->play(0.1F);
        table->click("Play together");
    }
    type(host, "Your name", "Ada");
    type(host, "Password", "moat");
    type(host, "Port", free_port());
    host.click("Host a new game");

    const char* listing = "Ada's island, 1 of 4, with a password";
    const auto is_listed = [&] { return guest.game.menus().ui.rect_of(listing).has_value(); };
    guest.click("Join");
    REQUIRE(play_until(is_listed));
    guest.click(listing);
    REQUIRE(play_until([&] { return !guest.game.menus().message.empty() && is_listed(); }));
    CHECK_THAT(guest.game.menus().message, CONTAINS_TEXT("password"));
    type(guest, "Password", "moat");
    guest.click(listing);
    REQUIRE(play_until([&] { return guest.game.role() == Role::guest; }));

    host.hold(mingl::Key::p);
    const float paused_at = host.world().voyage().seconds;
    CHECK(play_until([&] { return guest.world().voyage().seconds > paused_at + 1; }));
    host.click("End the game for all");
    REQUIRE(play_until([&] { return guest.game.role() == Role::alone; }));
    CHECK_THAT(guest.game.menus().message, CONTAINS_TEXT("host"));
}
