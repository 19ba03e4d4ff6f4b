#include "xnet/party.hpp"

namespace net_test {

TEST_CASE("A guest joins with a greeting, chats both ways, and leaves with its reason") {
    const xnet::LocalLink link;  // A perfect link works even if its clock is never advanced.
    xnet::Host host(link);
    xnet::Guest guest(link, {}, Chat{"Zoë"});
    guest.send(Chat{"early"});
    Log at_host;
    Log at_guest;
    const auto exchange = [&] {
        for (int round = 0; round < 4; ++round) {
            at_host.take_from(host);
            at_guest.take_from(guest);
        }
    };
    exchange();
    REQUIRE(host.guests() == std::vector<xnet::PeerId>{1});
    host.broadcast(Count{7, 0.5F});
    guest.send(Chat{"last"});
    exchange();
    guest.close("dinner\nis ready");
    exchange();

    REQUIRE((at_host.events.size() == 4 && at_guest.events.size() == 3));
    std::string said;
    for (const xnet::Event& event : at_host.events) {
        said += event.as<Chat>().value_or(Chat{"-"}).text + " ";
    }
    CHECK(said == "Zoë early last - ");
    CHECK((at_host.events[0].kind == Kind::joined && at_guest.events[0].kind == Kind::joined));
    CHECK(at_guest.numbers(Channel::reliable) == std::vector{7});
    CHECK((!at_guest.events[1].as<Chat>() && at_guest.events[1].bytes().empty()));
    at_host.check_left(Reason::closed, "dinner is ready");
    CHECK((host.guests().empty() && guest.is_closed() && !host.is_closed()));
}

TEST_CASE("A guest that may not join is told why, and the host's game never hears of it") {
    struct Case {
        xnet::Options host;
        xnet::Options guest;
        Reason reason;
        const char* text;
    };
    const std::vector<Case> cases{
        {{.game = "chess"}, {.game = "go"}, Reason::incompatible, "'chess', and the guest 'go'"},
        {{.version = "1.2"},
         {.version = "1.3"},
         Reason::incompatible,
         "1.2 of the game, and the guest 1.3"},
        {{.password = "red"}, {.password = "Red"}, Reason::wrong_password, "password is wrong"},
        {{.password = "red"}, {}, Reason::wrong_password, "asks for a password"},
        {{}, {.password = "red"}, Reason::wrong_password, "the host has none"},
        {{.max_guests = 0}, {}, Reason::full, "full"}};
    for (const Case& each : cases) {
        Pair pair({.lag = 0.02, .loss = 0.2}, each.host, each.guest);
        pair.run(2.0);
        pair.at_guest.check_left(each.reason, each.text);
        CHECK((pair.at_guest.events.size() == 1 && pair.at_host.events.empty()));
    }
    Pair agreed({}, {.game = "go", .version = "3", .password = "red"});
    agreed.join();
}

TEST_CASE("A game refuses a greeting, and the guest gets the reason without ever joining") {
    Pair pair;
    pair.guest.send(Chat{"let me in"});
    for (int round = 0; round < 5; ++round) {
        while (const xnet::Event* event = pair.host.poll()) {
            pair.at_host.events.push_back(*event);
            pair.host.broadcast(Chat{"secret"});
            pair.host.disconnect(event->peer, "you lack the mod 'swords'");
        }
        pair.at_guest.take_from(pair.guest);
    }
    pair.at_guest.check_left(Reason::refused, "you lack the mod 'swords'");
    pair.at_host.check_left(Reason::refused, "swords");
    CHECK((pair.at_guest.events.size() == 1 && pair.at_host.events.size() == 2));
}

TEST_CASE("What was queued arrives before a kick, and a destroyed host says goodbye") {
    Pair pair({.lag = 0.05, .loss = 0.2});
    pair.join();
    pair.host.send_bytes(1, noise(600'000));
    pair.host.disconnect(1, "be nice");
    pair.host.send(1, Chat{"too late"});
    pair.run(8.0);
    pair.at_guest.check_left(Reason::kicked, "be nice");
    CHECK(pair.at_guest.events.size() == 2);
    CHECK(pair.at_guest.events[0].bytes().size() == 600'000);

    Pair other;
    other.join();
    other.host.send(1, Count{3});
    other.host = xnet::Host(xnet::LocalLink());
    other.run(0.1);
    CHECK(other.at_guest.numbers(Channel::reliable) == std::vector{3});
    other.at_guest.check_left(Reason::closed, "the host has closed the game");
}

TEST_CASE("Silence ends a connection after the timeout, but a shorter stall does not") {
    Pair pair;
    pair.join();
    pair.run(12.0, false, true);
    pair.run(1.0);
    pair.link.advance(600.0);  // Both ends load a level, or the machine sleeps.
    pair.run(1.0);
    pair.run(14.5, true, false);
    CHECK((pair.at_host.events.empty() && pair.at_guest.events.empty()));
    pair.run(0.6, true, false);
    pair.at_host.check_left(Reason::timed_out, "from the guest for 15 seconds");

    Pair alone;
    alone.run(10.1, false, true);
    alone.at_guest.check_left(Reason::unreachable, "no host answers");
}

namespace {

// Sends 0 to 1999 on every channel, and returns what the host got.
Log send_numbers(const xnet::Conditions& conditions) {
    Pair pair(conditions);
    pair.join();
    for (int number = 0; number < 2000; ++number) {
        for (const Channel channel :
             {Channel::reliable, Channel::background, Channel::unreliable, Channel::sequenced}) {
            pair.guest.send(Count{number}, channel);
        }
        pair.run(Pair::step);
    }
    pair.run(3.0);
    return pair.at_host;
}

}  // namespace

TEST_CASE("Each channel keeps its promise on a bad link, and a seed repeats the run") {
    xnet::Conditions bad{
        .lag = 0.075, .jitter = 0.02, .loss = 0.1, .duplication = 0.2, .reordering = 0.2};
    const Log log = send_numbers(bad);
    CHECK(log.numbers(Channel::reliable) == numbers_below(2000));
    CHECK(log.numbers(Channel::background) == numbers_below(2000));

    const std::vector<int> loose = log.numbers(Channel::unreliable);
    std::vector<int> sorted = loose;
    std::ranges::sort(sorted);
    CHECK((sorted != loose && std::ranges::adjacent_find(sorted) == sorted.end()));
    // A message is lost with its only copy or with both. The margin is four standard deviations.
    CHECK(std::ssize(loose) == Approx(2000 * (1.0 - 0.8 * 0.1 - 0.2 * 0.01)).margin(50));
    const std::vector<int> newest = log.numbers(Channel::sequenced);
    CHECK(std::ranges::adjacent_find(newest, std::greater_equal()) == newest.end());
    CHECK((newest.size() > 1200 && newest.size() < loose.size()));

    CHECK(send_numbers(bad).numbers(Channel::unreliable) == loose);
    bad.seed = 2;
    CHECK(send_numbers(bad).numbers(Channel::unreliable) != loose);
}

TEST_CASE("Reliable messages wait out a link that loses everything for a while") {
    Pair pair;
    pair.join();
    pair.link.set_conditions({.loss = 1.0});
    pair.host.send(1, Count{1});
    pair.run(5.0);
    CHECK(pair.at_guest.events.empty());
    pair.link.set_conditions({});
    pair.run(0.1);
    CHECK(pair.at_guest.numbers(Channel::reliable) == std::vector{1});
}

TEST_CASE("A large message arrives whole, and in the background does not hold up the others") {
    Pair pair({.lag = 0.03, .loss = 0.05});
    pair.join();
    const xcore::Bytes large = noise(1'000'000);
    pair.host.send_bytes(1, large, Channel::background);
    pair.host.send_bytes(1, {});
    pair.run(4.0);
    REQUIRE(pair.at_guest.events.size() == 2);
    CHECK(pair.at_guest.events[0].bytes().empty());
    CHECK(std::ranges::equal(pair.at_guest.events[1].bytes(), large));
}

TEST_CASE("An unreliable message is lost with any of its datagrams, and is never repeated") {
    for (const int datagrams : {1, 4}) {
        Pair pair({.loss = 0.2});
        pair.join();
        const xcore::Bytes message = noise(xnet::datagram_size * datagrams);
        for (int count = 0; count < 400; ++count) {
            pair.host.send_bytes(1, message, Channel::unreliable);
            pair.run(Pair::step);
        }
        pair.run(1.0);
        CHECK(pair.at_guest.count(Kind::message) ==
              Approx(400 * std::pow(0.8, datagrams)).margin(40));
        CHECK(std::ranges::all_of(pair.at_guest.events, [&](const xnet::Event& event) {
            return std::ranges::equal(event.bytes(), message);
        }));
    }
}

TEST_CASE("The figures of a connection match its link") {
    Pair pair({.lag = 0.075, .loss = 0.2});
    pair.join();
    const xcore::Bytes message = noise(1000);
    for (int count = 0; count < 500; ++count) {
        pair.host.send_bytes(1, message, Channel::unreliable);
        pair.run(Pair::step);
    }
    CHECK(pair.guest.stats().round_trip == Approx(0.15 + Pair::step).margin(Pair::step));
    CHECK(pair.guest.stats().loss == Approx(0.2).margin(0.1));
    // A hundred packets a second each have about 65 bytes of headers.
    CHECK(pair.host.stats(1).sent_per_second == Approx(106'500).epsilon(0.02));
    CHECK(pair.guest.stats().received_per_second == Approx(106'500 * 0.8).epsilon(0.2));
    CHECK((pair.host.stats(2).sent == 0 && pair.host.address_of(2).empty()));
}

TEST_CASE("A steady exchange of typed messages allocates nothing") {
    Pair pair({.lag = 0.02});
    pair.join();
    int sum = 0;
    const auto frames = [&] {
        for (int frame = 0; frame < 200; ++frame) {
            pair.link.advance(Pair::step);
            pair.guest.send(Count{1}, Channel::unreliable);
            pair.host.broadcast(Count{1});
            for (xnet::Endpoint* end : std::array<xnet::Endpoint*, 2>{&pair.host, &pair.guest}) {
                while (const xnet::Event* event = end->poll()) {
                    sum += event->as<Count>().value_or(Count()).number;
                }
            }
        }
    };
    frames();
    frames();
    sum = 0;
    CHECK(test::count_allocations(frames) == 0);
    CHECK(sum == 400);
}

}  // namespace net_test
