#include "messages.hpp"
#include "xnet/party.hpp"
#include "xnet/raw_guest.hpp"

#include <limits>

namespace net_test {
namespace {

struct NewerChat {
    std::string words{};
};

void describe(xcore::FieldTable<NewerChat>& table) {
    table.name("chat").field("words", &NewerChat::words);
}

struct Loose {
    xcore::Value anything{};
};

void describe(xcore::FieldTable<Loose>& table) {
    table.name("loose").field("anything", &Loose::anything);
}

// A host with an honest guest, and a second guest that has its keys but has not greeted.
struct Intrusion : Pair {
    explicit Intrusion(const xnet::Options& options = {}) : Pair({}, options), raw(link) {
        join();
        raw.say_hello();
        run(step);
        raw.receive();
    }

    void send(Channel channel, xcore::ByteView stream) {
        raw.send(channel, raw.seal(channel, stream));
        run(step);
    }
    void greet() { send(Channel::reliable, RawGuest::message({}, 0)); }

    RawGuest raw;
};

// Returns a valid message in which the last bytes have been replaced.
xcore::Bytes with_ending(xcore::ConstAnyRef message, std::string_view ending) {
    xnet::detail::MessageWriter writer;
    const xcore::ByteView valid = writer.write(message, false);
    xcore::Bytes bytes(valid.begin(), valid.end());
    std::ranges::copy(xcore::bytes_of(ending), bytes.end() - std::ssize(ending));
    return RawGuest::message(bytes, bytes.size(), 1);
}

}  // namespace

TEST_CASE("Text is UTF-8 without control characters, and anything can be made so") {
    const std::string mark = "\uFFFD";
    const std::vector<std::pair<std::string, std::string>> cases{
        {"", ""},
        {"%s <b> Zoë 日本 \U0001F600", "%s <b> Zoë 日本 \U0001F600"},
        {"a\nb\tc\u2028", "a b c "},
        {"\x1B[2J\x7F", mark + "[2J" + mark},
        {std::string("a\0b", 3), "a" + mark + "b"},
        {"\xC2\x9B", mark},
        {{'\xE2', '\x80', '\xAE'}, mark},
        {"\xC0\xAF", mark + mark},
        {"\xED\xA0\x80", mark + mark + mark},
        {"\xF4\x90\x80\x80", mark + mark + mark + mark},
        {"caf\xE9", "caf" + mark}};
    for (const auto& [typed, shown] : cases) {
        CHECK(xnet::to_text(typed) == shown);
        CHECK(xnet::is_text(typed) == (typed == shown));
    }
    CHECK(xnet::to_text("日本語", 8) == "日本");
    CHECK((xnet::is_text("a\r\n\tb", true) && !xnet::is_text("a\bb", true)));
}

TEST_CASE("A message that the other end would refuse is refused where it is sent") {
    constexpr float infinity = std::numeric_limits<float>::infinity();
    Pair pair;
    pair.join();
    const xcore::Bytes large((std::size_t{4} << 20) + 1);
    using enum xcore::ErrorCode;
    const auto check = [](xcore::ErrorCode code, const char* text,
                          const std::function<void()>& action) {
        const test::Thrown thrown = test::error_from(action);
        CHECK_THAT(thrown.message, CONTAINS_TEXT(text));
        CHECK(thrown.code == code);
    };
    check(invalid_argument, "'share'", [&] { pair.guest.send(Count{1, infinity}); });
    check(invalid_argument, "'number'", [&] { pair.host.broadcast(Count{-1}); });
    check(invalid_argument, "not finite",
          [&] { pair.guest.send(Loose{xcore::Value::List{-infinity}}); });
    check(invalid_argument, "table.name", [&] { pair.guest.send(5); });
    check(too_large, "max_message_size", [&] { pair.guest.send_bytes(large); });
    check(too_large, "use a reliable", [&] {
        pair.guest.send_bytes(std::span(large).first(xnet::max_unreliable_size + 1),
                              Channel::sequenced);
    });
    check(too_large, "greeting",
          [&] { const xnet::Guest guest(pair.link, {}, Chat{std::string(40'000, 'a')}); });
    check(invalid_argument, "a host already", [&] { const xnet::Host second(pair.link); });
    check(invalid_argument, "Options::timeout",
          [] { const xnet::Host host(xnet::LocalLink(), {.timeout = 0}); });
    check(invalid_argument, "from 0 to 1, not 5", [&] { pair.link.set_conditions({.loss = 5}); });
    check(invalid_argument, "announced", [&] { pair.host.announce("mine"); });

    pair.host.send(1, Chat{"two\nlines"});
    pair.run(0.1);
    REQUIRE((pair.at_host.events.empty() && pair.at_guest.events.size() == 1));
    CHECK(pair.at_guest.events[0].as<Chat>().value_or(Chat()).text == "two\nlines");
}

TEST_CASE("What a player has pasted is sent as text, at any depth") {
    Pair pair;
    pair.join();
    pair.guest.send(Chat{"caf\xE9\nbar"});
    pair.host.send(1, Loose{xcore::Value::Map{{"a\n", xcore::Value::List{"b\n\x1B"}}}});
    pair.run(0.1);
    CHECK(pair.at_host.events.at(0).as<Chat>().value_or(Chat()).text == "caf\uFFFD bar");
    const xcore::Value clean = xcore::Value::Map{{"a ", xcore::Value::List{"b\n\uFFFD"}}};
    CHECK((pair.at_guest.events.at(0).as<Loose>().value_or(Loose()).anything == clean));
}

TEST_CASE("A machine may try five passwords at once, and then one in ten seconds") {
    Pair pair({}, {.password = "moth"});
    pair.join();
    const auto try_out = [&](const char* password) {
        xnet::Guest guest(pair.link, {.password = password});
        Log log;
        for (int round = 0; round < 10; ++round) {
            pair.run(Pair::step);
            log.take_from(guest);
        }
        return log;
    };
    for (int count = 0; count < 5; ++count) {
        try_out("mouse").check_left(Reason::wrong_password, "is wrong");
    }
    try_out("mouse").check_left(Reason::over_limit, "too many wrong passwords");
    try_out("moth").check_left(Reason::over_limit, "try again in 10 seconds");
    pair.run(10);
    CHECK(try_out("moth").has(Kind::joined));
    CHECK(pair.guest.is_joined());
}

TEST_CASE("A password cannot be tried on an unreliable channel, where failing would be free") {
    const xnet::Options options{.password = "moth"};
    Pair pair({}, options);
    pair.join();
    RawGuest raw(pair.link, options);
    raw.say_hello();
    pair.run(Pair::step);
    raw.receive();
    for (const Channel channel : {Channel::unreliable, Channel::sequenced, Channel::reliable}) {
        raw.send(channel, raw.seal(channel, RawGuest::message({}, 0)));
        pair.run(0.05);
        CHECK(pair.at_host.has(Kind::joined) == (channel == Channel::reliable));
    }
}

TEST_CASE("A message whose field table differs is not read, and both ends are told its name") {
    Pair pair;
    pair.join();
    pair.guest.send(NewerChat{"hello"});
    pair.run(0.1);
    CHECK(!pair.at_host.events.at(0).as<Chat>());
    pair.run(0.1);
    pair.at_host.check_left(Reason::incompatible, "different fields in the message 'chat'");
    pair.at_guest.check_left(Reason::incompatible, "different fields in the message 'chat'");
}

TEST_CASE("A guest that sends what is not valid is dropped with the reason, and others stay") {
    struct Case {
        xcore::Bytes stream;
        Reason reason;
        const char* text;
    };
    const std::vector<Case> cases{
        {with_ending(Count{}, "\xC0\x7F"), Reason::bad_data, "field 'share'"},
        {with_ending(Count{}, std::string_view("\1\0\0\0\0", 5)), Reason::bad_data,
         "field 'number'"},
        {with_ending(Chat{"ab"}, "\x1B"), Reason::bad_data, "control character"},
        {with_ending(Chat{"ab"}, "\1ab"), Reason::bad_data, "follow its last field"},
        {RawGuest::message({}, 4'000'000'000), Reason::over_limit, "over the limit of 4194304"},
        {xcore::Bytes(9, std::byte{0xFF}), Reason::bad_data, "no valid length"},
        {RawGuest::message({}, 0, 7), Reason::bad_data, "no known kind"},
        {RawGuest::message(xcore::bytes_of(std::string("\1\1\x1B")), 3, 3), Reason::bad_data,
         "not text"}};
    for (const Case& each : cases) {
        Intrusion scene;
        scene.greet();
        scene.send(Channel::reliable, each.stream);
        CHECK(
            (!scene.at_host.events.back().as<Count>() && !scene.at_host.events.back().as<Chat>()));
        scene.run(0.1);
        scene.at_host.check_left(each.reason, each.text);
        CHECK(scene.host.guests() == std::vector<xnet::PeerId>{1});
    }
}

TEST_CASE("Altered, repeated and misrouted packets are dropped") {
    Intrusion scene;
    scene.greet();
    const xcore::Bytes packet = scene.raw.seal(Channel::unreliable, RawGuest::message(noise(3), 3));
    for (std::size_t bit = 0; bit < packet.size() * 8; ++bit) {
        xcore::Bytes altered = packet;
        altered[bit / 8] ^= std::byte{1} << (bit % 8);
        scene.raw.send(Channel::unreliable, altered);
        scene.raw.send(Channel::unreliable, std::span(packet).first(bit / 8));
    }
    scene.raw.send(Channel::sequenced, packet);
    scene.run(0.1);
    CHECK(scene.at_host.count(Kind::message) == 0);
    for (int later = 0; later < 1100; ++later) {  // That takes it out of the replay window.
        scene.raw.send(Channel::unreliable, packet);
        scene.raw.send(Channel::unreliable, scene.raw.seal(Channel::unreliable, {}));
    }
    scene.run(0.1);
    CHECK((scene.at_host.count(Kind::message) == 1 && !scene.at_host.has(Kind::left)));
}

TEST_CASE("A reliable packet that is altered, repeated or left out ends the connection") {
    for (const int fault : {0, 1, 2}) {
        Intrusion scene;
        scene.greet();
        const xcore::Bytes stream = RawGuest::message(noise(3), 3);
        std::array<xcore::Bytes, 3> packets;
        for (xcore::Bytes& packet : packets) {
            packet = scene.raw.seal(Channel::reliable, stream);
        }
        packets[1].back() ^= std::byte{1};
        for (const int index : {0, fault, 2}) {
            scene.raw.send(Channel::reliable, packets[index]);
        }
        scene.run(0.1);
        CHECK(scene.at_host.count(Kind::message) == 1);
        scene.at_host.check_left(Reason::bad_data, "forged");
    }
}

TEST_CASE("A guest is dropped for its rate only when it is over the limit") {
    struct Case {
        int messages_each_step;
        std::size_t size;
        const char* text;
    };
    const xnet::Options options{
        .max_message_size = 1024, .max_messages_per_second = 200, .max_bytes_per_second = 50'000};
    for (const Case& each : {Case{2, 200, nullptr}, Case{4, 1, "200 messages a second"},
                             Case{1, 1000, "50000 bytes a second"}}) {
        Pair pair({}, options);
        pair.join();
        for (int count = 0; count < 1200; ++count) {
            for (int message = 0; message < each.messages_each_step; ++message) {
                pair.guest.send_bytes(xcore::Bytes(each.size), Channel::unreliable);
            }
            pair.run(Pair::step, count < 100 || count > 1000);  // The host stalls for nine seconds.
        }
        pair.run(0.1);
        if (each.text == nullptr) {
            CHECK((pair.at_host.count(Kind::message) == 2400 && pair.guest.is_joined()));
        } else {
            pair.at_guest.check_left(Reason::over_limit, each.text);
        }
    }
}

TEST_CASE("A guest that never reads is dropped when its backlog is full") {
    Pair pair({}, {.max_message_size = 10'000, .max_backlog = 100'000});
    pair.join();
    std::size_t most = 0;
    for (int count = 0; count < 60; ++count) {
        pair.host.send_bytes(1, xcore::Bytes(10'000));
        most = std::max(most, pair.host.stats(1).backlog);
        pair.run(Pair::step, true, false);
    }
    CHECK((most > 90'000 && most < 100'010));
    pair.at_host.check_left(Reason::over_limit, "does not keep up");
}

TEST_CASE("Strangers are refused, time out and push each other out, and a guest still gets in") {
    Intrusion scene({.max_guests = 2, .max_pending = 3});
    scene.send(Channel::reliable, RawGuest::message({}, xnet::max_greeting_size + 1));
    RawGuest future(scene.link);
    future.send(Channel::reliable, xcore::bytes_of(std::string("\0\x09\0", 3)));
    scene.run(0.1);
    future.receive();
    CHECK_THAT(future.refusal, CONTAINS_TEXT("protocol, and the guest version 9"));

    std::deque<RawGuest> idle;
    while (idle.size() < 20) {
        idle.emplace_back(scene.link);
    }
    xnet::Guest honest(scene.link);
    Log at_honest;
    for (int count = 0; count < 110; ++count) {
        scene.run(0.1);
        at_honest.take_from(honest);
    }
    CHECK((scene.at_host.events.size() == 1 && scene.host.guests().size() == 2));
    std::ranges::for_each(idle, &RawGuest::receive);
    CHECK(std::ranges::count(idle, "too many are joining at once", &RawGuest::refusal) == 17);
    CHECK(std::ranges::count(idle, "joining took too long", &RawGuest::refusal) == 3);
}

}  // namespace net_test
