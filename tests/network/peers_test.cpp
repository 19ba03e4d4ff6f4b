// Peers that break the protocol, played by a bare connection on the link inside the program.

#include "network/party.hpp"
#include "protocol.hpp"
#include "support/catch.hpp"

namespace party {
namespace {

using namespace detail;

// Returns the hello of an honest client.
Hello honest_hello() {
    xnet::LocalLink link;
    xnet::Host host(link);
    Guest guest(link, controls<Orders>(steer), {});
    Hello hello;
    for (int tick = 0; tick < 20; ++tick) {
        link.advance(step);
        guest.world.tick({step});
        while (const xnet::Event* event = host.poll()) {
            hello = event->as<Hello>().value_or(hello);
        }
    }
    return hello;
}

xcore::Bytes input_packet(InputHeader header, Words words, int count = 1) {
    xcore::Bytes packet;
    Coder coder(packet);
    header.code(coder);
    InputCoder inputs;
    TimedInput input{0, std::move(words)};
    while (inputs.more(coder, count-- > 0)) {
        inputs.code(coder, input);
    }
    coder.finish();
    return packet;
}

TEST_CASE("Any numbers come back from the coder, and a run of zeros costs next to nothing") {
    test::Random random(11);
    Words words{INT64_MIN, INT64_MAX, -1, 1, 1, 0};
    for (int index = 0; index < 2000; ++index) {
        words.push_back(static_cast<Word>(std::uint64_t{random.next()} << random.below(40)) >>
                        random.below(60));
    }
    const auto code = [](Coder& coder, Words given) {
        NumberModel model;
        for (Word& word : given) {
            word = coder.number(model, word);
        }
        return given;
    };
    xcore::Bytes bytes;
    Coder writer(bytes);
    code(writer, words);
    const std::size_t size = bytes.size();
    code(writer, Words(1000));
    writer.finish();
    CHECK(bytes.size() - size < 25);
    Coder reader{xcore::ByteView(bytes)};
    CHECK((code(reader, Words(words.size())) == words));
    CHECK((code(reader, Words(1000)) == Words(1000)));
    CHECK_ERROR(code(reader, Words(1'000'000)), bad_data, "cut short");
}

TEST_CASE("A client that breaks the protocol is dropped with a reason, and the others play on") {
    struct Case {
        std::function<void(xnet::Guest&)> act;
        const char* reason;
    };
    const Hello hello = honest_hello();
    const Envelope chat{
        "chat", layout_of(xcore::type_of<Chat>(), Purpose::message).hash, 0, 0, {0, 0, 0}};
    const auto with = [&](Words words) {
        Envelope changed = chat;
        changed.words = std::move(words);
        return changed;
    };
    const auto bytes = [](const xcore::Bytes& packet) {
        return [packet](xnet::Guest& guest) { guest.send_bytes(packet); };
    };
    constexpr Word infinity = 0x7F800000;
    const std::vector<Case> cases{
        {[&](xnet::Guest& guest) { guest.send(hello); }, "no place here"},
        {[&](xnet::Guest& guest) { guest.send(Envelope{"entered"}); }, "not been declared"},
        {[&](xnet::Guest& guest) { guest.send(with({0, infinity, 0})); }, "not finite"},
        {[&](xnet::Guest& guest) { guest.send(with({INT64_MAX, 0, 0})); }, "a length is not valid"},
        {[&](xnet::Guest& guest) { guest.send(with(Words(2000))); }, "more than 1024 numbers"},
        {[&](xnet::Guest& guest) {
             for (int count = 0; count < 600; ++count) {
                 guest.send(chat);
             }
         },
         "more than 100 messages a second"},
        {[&](xnet::Guest& guest) {
             Words words(1003);
             words[0] = 6000;  // That is the length of its text.
             for (int count = 0; count < 20; ++count) {
                 guest.send(with(words));
             }
         },
         "a long one counts as several"},
        {[&](xnet::Guest& guest) { guest.send(with(Words(40'000))); }, "far too long"},
        {bytes(input_packet({{}, step, 1}, {0, infinity, 0, 0, 0, 0})), "not finite"},
        {bytes(input_packet({{}, step, 1}, {0})), "cut short"},
        {bytes(input_packet({{}, step, 1}, Words(6), 200)), "too many inputs"},
        {bytes(input_packet({{.latest = 1'000'000}, step, 1}, Words(6))), "never sent"},
        {bytes(xcore::Bytes(5000)), "too much"}};

    const test::LogCapture log;
    Party party(xnet::Conditions{});
    const Guest& honest = party.join();
    for (const Case& next : cases) {
        xnet::Guest rogue(party.link);
        rogue.send(hello);
        std::string reason;
        party.run(25, [&](int tick) {
            if (tick == 15) {
                next.act(rogue);
            }
            while (const xnet::Event* event = rogue.poll()) {
                reason += event->text;
            }
        });
        CHECK_THAT(reason, CONTAINS_TEXT(next.reason));
    }
    CHECK(honest.client.status() == ClientStatus::playing);
    CHECK(party.server.players().size() == 1);
}

// Returns a packet of objects that each hold nothing but so many zeros.
xcore::Bytes bloated_packet(std::int64_t sequence, int objects, std::size_t words) {
    Image image;
    image.words.resize(static_cast<std::size_t>(Meta::count));
    image.end_section(0);
    image.words.resize(words);
    image.end_section(1);
    xcore::Bytes packet;
    Coder coder(packet);
    SnapshotHeader header{.sequence = sequence, .tick = sequence};
    header.code(coder);
    RecordCoder records;
    DeltaCoder deltas;
    for (RecordHeader record; records.more(coder, objects-- > 0);) {
        ++record.id;
        records.code(coder, record);
        deltas.write(coder, {}, image);
    }
    coder.finish();
    return packet;
}

// Returns why a client leaves a server that sends such a packet in every tick.
std::string reason_for_leaving(int objects, std::size_t words) {
    const test::LogCapture log;
    xnet::LocalLink link;
    xnet::Host host(link);
    Guest guest(link, {}, {});
    for (int tick = 1; tick < 40 && guest.client.status() != ClientStatus::left; ++tick) {
        link.advance(step);
        while (host.poll() != nullptr) {
        }
        if (!host.guests().empty()) {
            host.send_bytes(1, bloated_packet(tick, objects, words));
        }
        guest.world.tick({step});
    }
    return guest.client.reason();
}

TEST_CASE("A client leaves a server that sends too large an object") {
    CHECK_THAT(reason_for_leaving(1, max_image_words + 1),
               CONTAINS_TEXT("a size that is not valid"));
}

TEST_CASE("It leaves one whose small packets would fill its memory", "[.][long]") {
    CHECK_THAT(reason_for_leaving(15, max_image_words),
               CONTAINS_TEXT("larger than a client takes"));
}

}  // namespace
}  // namespace party
