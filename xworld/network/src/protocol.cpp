#include "protocol.hpp"

#include <xcore/error.hpp>

#include "world_state.hpp"

namespace xworld {

void describe(xcore::FieldTable<Player>& table) {
    table.field("id", &Player::id).field("name", &Player::name);
}

namespace detail {
namespace {

const Signature* find_namesake(std::span<const Signature> list, const Signature& wanted) {
    const auto found = std::ranges::find_if(list, [&](const Signature& signature) {
        return signature.kind == wanted.kind && signature.name == wanted.name;
    });
    return found != list.end() ? &*found : nullptr;
}

std::string title_of_signature(const Signature& signature) {
    return xcore::concat("the ", signature.kind, " '", signature.name, "'");
}

std::vector<std::string> mod_names(std::span<const Signature> list) {
    std::vector<std::string> names;
    for (const Signature& signature : list) {
        if (signature.kind == "mod") {
            names.push_back(signature.name);
        }
    }
    return names;
}

}  // namespace

void describe(xcore::FieldTable<Signature>& table) {
    table.field("kind", &Signature::kind)
        .field("name", &Signature::name)
        .field("version", &Signature::version);
}

void describe(xcore::FieldTable<Hello>& table) {
    table.name("xworld.hello").field("name", &Hello::name).field("signatures", &Hello::signatures);
}

void describe(xcore::FieldTable<Roster>& table) {
    table.name("xworld.roster")
        .field("you", &Roster::you)
        .field("players", &Roster::players)
        .field("is_paused", &Roster::is_paused);
}

void describe(xcore::FieldTable<Catalogue::Entry>& table) {
    table.field("name", &Catalogue::Entry::name).field("hash", &Catalogue::Entry::hash);
}

void describe(xcore::FieldTable<Catalogue>& table) {
    table.name("xworld.catalogue").field("entries", &Catalogue::entries);
}

void describe(xcore::FieldTable<Envelope>& table) {
    table.name("xworld.envelope")
        .field("name", &Envelope::name)
        .field("hash", &Envelope::hash)
        .field("object", &Envelope::object)
        .field("tick", &Envelope::tick)
        .field("words", &Envelope::words);
}

// Mods are listed first, since they are the likely cause of the other differences.
std::string differences(std::span<const Signature> server, std::span<const Signature> client) {
    std::vector<std::string> found;
    const auto compare = [&](bool mods) {
        for (const Signature& own : server) {
            const Signature* other = find_namesake(client, own);
            if ((own.kind == "mod") != mods ||
                (other != nullptr && other->version == own.version)) {
                continue;
            }
            const std::string title = title_of_signature(own);
            if (other == nullptr) {
                found.push_back("the server has " + title + ", and you do not");
            } else if (mods) {
                found.push_back(xcore::concat("the server has version ", own.version, " of ", title,
                                              ", and you have ", other->version));
            } else {
                found.push_back(title + " differs from the server's");
            }
        }
        for (const Signature& other : client) {
            if ((other.kind == "mod") == mods && find_namesake(server, other) == nullptr) {
                found.push_back("you have " + title_of_signature(other) +
                                ", and the server does not");
            }
        }
    };
    compare(true);
    if (found.empty() && mod_names(server) != mod_names(client)) {
        found.emplace_back("the server loads its mods in another order");
    }
    compare(false);

    constexpr std::size_t most_listed = 8;
    std::string text;
    for (std::size_t index = 0; index < std::min(found.size(), most_listed); ++index) {
        text += (index > 0 ? "; " : "") + found[index];
    }
    return found.size() > most_listed
               ? xcore::concat(text, "; and ", found.size() - most_listed, " more")
               : text;
}

void SnapshotHeader::code(Coder& coder) {
    sequence = coder.count(sequence);
    tick = coder.count(tick);
    interval = std::max<NetTick>(coder.count(interval), 1);
    has_world = coder.bits(1, has_world ? 1 : 0) != 0;
    inputs_received = coder.count(inputs_received);
    inputs_applied = inputs_received - coder.count(inputs_received - inputs_applied);
    own = static_cast<xgame::ObjectId>(coder.count(static_cast<std::int64_t>(own)));
    const NetTick age = coder.count(own_since != 0 ? tick - own_since + 1 : 0);
    own_since = age != 0 ? tick - age + 1 : 0;
}

void RecordCoder::code(Coder& coder, RecordHeader& record) {
    const Word gap = coder.number(id_gap_, static_cast<Word>(record.id - last_id_));
    if (gap <= 0 || static_cast<xgame::ObjectId>(gap) >= first_local_id - last_id_) {
        xcore::fail(xcore::ErrorCode::bad_data, "an object has an id that is not valid");
    }
    record.id = last_id_ += static_cast<xgame::ObjectId>(gap);
    record.is_gone = coder.bit(is_gone_, record.is_gone);
    if (!record.is_gone) {
        record.was_at_rest = coder.bit(was_at_rest_, record.was_at_rest);
        record.baseline_age = coder.number(baseline_age_, record.baseline_age);
    }
    if (record.baseline_age < 0) {
        xcore::fail(xcore::ErrorCode::bad_data, "an object's baseline lies in the future");
    }
}

bool Acks::has(std::int64_t sequence) const {
    const std::int64_t age = latest - sequence;
    return age == 0 || (age > 0 && age <= ack_window && ((earlier >> (age - 1)) & 1U) != 0);
}

void Acks::add(std::int64_t sequence) {
    const std::int64_t step = sequence - latest;
    if (step > 0) {
        earlier = step > ack_window ? 0 : ((earlier << 1U) | 1U) << (step - 1);
        latest = sequence;
    } else if (step < 0 && -step <= ack_window) {
        earlier |= std::uint64_t{1} << (-step - 1);
    }
}

void InputHeader::code(Coder& coder) {
    acks.latest = coder.count(acks.latest);
    const bool has_all = coder.bits(1, acks.earlier == UINT64_MAX ? 1 : 0) != 0;
    acks.earlier = has_all ? UINT64_MAX : coder.bits(64, acks.earlier);
    acks.large = coder.count(acks.large);
    tick_seconds = std::bit_cast<float>(
        static_cast<std::uint32_t>(coder.bits(32, std::bit_cast<std::uint32_t>(tick_seconds))));
    first = coder.count(first);
}

void InputCoder::reset() {
    deltas_.reset();
    last_.seen = 0;
    last_.words.clear();
    more_ = {};
    seen_ = {};
    size_ = {};
}

void InputCoder::code(Coder& coder, TimedInput& input) {
    input.seen =
        wrapping_sum(last_.seen, coder.number(seen_, wrapping_difference(input.seen, last_.seen)));
    const Word size = coder.number(size_, static_cast<Word>(input.words.size()));
    if (size < 0 || size > static_cast<Word>(max_input_words)) {
        xcore::fail(xcore::ErrorCode::too_large, "an input is too long");
    }
    input.words.resize(static_cast<std::size_t>(size));
    deltas_.code_words(coder, 0, last_.words, input.words);
    last_ = input;
}

}  // namespace detail
}  // namespace xworld
