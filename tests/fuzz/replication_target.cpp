// The first byte says what the rest is: a snapshot for a client, the words of a client's objects,
// or an input packet or the words of a message for a server. The words are coded here, so that
// changes to them reach the readers of fields. Both ends are real ones, on a link inside the
// program.

#include "client/replicas.hpp"
#include "fuzz/target.hpp"
#include "network/party.hpp"

namespace fuzz {
namespace {

using namespace party;
using namespace xworld::detail;

enum class Part : std::uint8_t { snapshot, objects, input, message };

// What an honest client and server say first.
struct Recording {
    Hello hello;
    Catalogue catalogue;
    xcore::Bytes snapshot;
};

Recording record() {
    Recording recording;
    xnet::LocalLink link;
    xnet::Host host(link);
    Guest guest(link, controls<Orders>(steer), {});
    for (int tick = 0; tick < 20; ++tick) {
        link.advance(step);
        guest.world.tick({step});
        while (const xnet::Event* event = host.poll()) {
            recording.hello = event->as<Hello>().value_or(recording.hello);
        }
    }

    Party party(xnet::Conditions{});
    const Object cart = party.world.objects.spawn(Transform{{0, 0, 2}}, Primitive{}, Collider{},
                                                  Sack{"ore", {1, 2}, party.floor});
    party.world.objects.spawn(Parent{cart}, Model{"none"}, Animation{{}, {{}}}, Light{});
    xnet::Guest listener(party.link);
    listener.send(recording.hello);
    party.run(20, [&](int /*tick*/) {
        while (const xnet::Event* event = listener.poll()) {
            recording.catalogue = event->as<Catalogue>().value_or(recording.catalogue);
            if (recording.snapshot.empty()) {
                recording.snapshot.assign(event->bytes().begin(), event->bytes().end());
            }
        }
    });
    return recording;
}

const Recording& recording() {
    static const Recording recorded = record();
    return recorded;
}

void write_words(xcore::ByteWriter& writer, WordView words) {
    write_varint(writer, words.size());
    for (const Word word : words) {
        write_varint(writer, static_cast<std::uint64_t>(word));
    }
}

void read_words(xcore::ByteReader& reader, Words& words) {
    for (std::uint64_t left = read_varint(reader); left > 0; --left) {
        words.push_back(static_cast<Word>(read_varint(reader)));
    }
}

// Each object is sections, and each section is its words and the gap to the next type, or 0.
xcore::Bytes snapshot_of(xcore::ByteView objects, SnapshotHeader header) {
    xcore::Bytes packet;
    Coder coder(packet);
    header.code(coder);
    RecordCoder records;
    DeltaCoder deltas;
    xcore::ByteReader reader(objects);
    for (RecordHeader record; records.more(coder, reader.remaining() > 0);) {
        Image image;
        for (std::uint32_t type = 0, gap = 1; gap != 0; type += gap) {
            read_words(reader, image.words);
            image.end_section(type);
            gap = reader.read<std::uint8_t>();
        }
        ++record.id;
        records.code(coder, record);
        deltas.write(coder, {}, image);
    }
    coder.finish();
    return packet;
}

// Empty snapshots follow, in which the hero is the client's own, so that it is shown and predicted.
bool run_client(xcore::ByteView snapshot) {
    constexpr xgame::ObjectId hero = 4;
    xnet::LocalLink link;
    xnet::Host host(link);
    Guest guest(link, controls<Orders>(steer), {});
    for (NetTick tick = 1, joined_at = 0; joined_at == 0 || tick < joined_at + 10; ++tick) {
        link.advance(step);
        while (const xnet::Event* event = host.poll()) {
            if (event->kind == xnet::Event::Kind::joined) {
                joined_at = tick;
                host.send(event->peer, Roster{1, {{1, "Ada"}}});
                host.send(event->peer, recording().catalogue);
                host.send_bytes(event->peer, snapshot);
            }
        }
        if (joined_at != 0) {
            const NetTick inputs = tick > joined_at + 4 ? 1 : 0;
            host.send_bytes(
                1, snapshot_of({}, {tick + 1, tick + 40, 1, true, inputs, inputs, hero, 1}));
            host.flush();
        }
        guest.client.set_input(Orders{{1, 0}});
        guest.world.tick({step});
    }
    return guest.client.status() == ClientStatus::playing && guest.client.own_object();
}

bool run_server(const std::function<void(xnet::Guest&)>& send) {
    Party party(xnet::Conditions{});
    xnet::Guest guest(party.link);
    guest.send(recording().hello);
    const auto poll = [&](int /*tick*/) {
        while (guest.poll() != nullptr) {
        }
    };
    while (party.server.players().empty()) {
        party.run(1, poll);
    }
    send(guest);
    party.run(8, poll);
    party.world.objects.each<const Character>([](Object, const Character& character) {
        require(glm::length(character.velocity) <= walking_speed * 1.001F, "nobody is too fast");
    });
    return guest.is_joined();
}

bool run(xcore::ByteView input) {
    if (input.size() < 2) {
        return false;
    }
    const auto part = static_cast<Part>(std::to_integer<int>(input.front()) % 4);
    xcore::Bytes packet(input.begin() + 1, input.end());
    Envelope envelope{"chat", layout_of(xcore::type_of<Chat>(), Purpose::message).hash};
    try {
        if (part == Part::objects) {
            packet = snapshot_of(input.subspan(1), {.sequence = 1, .tick = 1});
        } else if (part == Part::message) {
            xcore::ByteReader reader(packet);
            read_words(reader, envelope.words);
        }
    } catch (const xcore::Error&) {
        return false;
    }
    if (part == Part::snapshot || part == Part::objects) {
        return run_client(packet);
    }
    return run_server([&](xnet::Guest& guest) {
        if (part == Part::input) {
            guest.send_bytes(packet);
        } else {
            guest.send(envelope);
        }
    });
}

std::vector<xcore::Bytes> seeds() {
    std::array<xcore::ByteWriter, 4> writers;
    for (std::size_t part = 0; part < writers.size(); ++part) {
        writers[part].write(static_cast<std::uint8_t>(part));
    }
    writers[0].write_bytes(recording().snapshot);

    Replicas replicas;
    std::ignore = replicas.receive(recording().snapshot, 0.0);
    for (const Replica* replica : replicas.active) {
        const Image& image = replica->samples.back().image;
        for (std::size_t index = 1; index <= image.sections.size(); ++index) {
            const Section& section = image.sections[index - 1];
            write_words(writers[1], image.words_of(section));
            const bool is_last = index == image.sections.size();
            writers[1].write(
                static_cast<std::uint8_t>(is_last ? 0 : image.sections[index].type - section.type));
        }
    }

    xcore::Bytes packet;
    Coder coder(packet);
    InputHeader{{}, step, 1}.code(coder);
    InputCoder inputs;
    for (Word number = 0; inputs.more(coder, number < 8); ++number) {
        TimedInput input{16 * number, {70, 0, -9 * number, 0, number % 2, 1}};
        inputs.code(coder, input);
    }
    coder.finish();
    writers[2].write_bytes(packet);
    write_words(writers[3], Words{2, 0x6968, 0, 1});
    return {writers[0].bytes(), writers[1].bytes(), writers[1].bytes(), writers[2].bytes(),
            writers[3].bytes()};
}

}  // namespace

Target replication_target() {
    return {run, seeds};
}

}  // namespace fuzz
