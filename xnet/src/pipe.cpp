// A channel is a stream of messages, each after a varint of its length and its kind. The stream is
// cut into packets, so small messages share one and a large one takes many. On an unreliable
// channel a message that fits one packet is never cut, and a packet that continues another is used
// only if that one came just before it.

#include "pipe.hpp"

#include "messages.hpp"
#include "wire.hpp"

namespace xnet::detail {
namespace {

constexpr unsigned kind_bits = 3;
constexpr std::size_t longest_message_header = 5;
constexpr std::size_t headers_below = 44;  // Those of IPv4, UDP and ENet, for a packet sent alone.
static_assert(longest_message_header + type_tag_size + datagram_size <= Cipher::room);

}  // namespace

void Pipe::Queue::append(xcore::ByteView more) {
    if (used >= rest().size()) {
        bytes.erase(bytes.begin(), bytes.begin() + static_cast<std::ptrdiff_t>(used));
        used = 0;
    }
    bytes.insert(bytes.end(), more.begin(), more.end());
}

void Pipe::Queue::restart() {
    used = bytes.size();
    continues = false;
}

void Pipe::queue(Channel channel, const Message& message) {
    clear(header_);
    xcore::write_varint(header_, (std::uint64_t{message.bytes.size()} << kind_bits) |
                                     static_cast<std::uint64_t>(message.kind));
    Queue& queue = outgoing_[static_cast<std::size_t>(channel)];
    const std::size_t size = header_.bytes().size() + message.bytes.size();
    if (!is_reliable(channel) && queue.rest().size() + size > Cipher::room) {
        flush(channel);
    }
    queue.append(header_.bytes());
    queue.append(message.bytes);
}

void Pipe::flush(Channel channel) {
    Queue& queue = outgoing_[static_cast<std::size_t>(channel)];
    const bool reliable = is_reliable(channel);
    while (!queue.rest().empty() &&
           (!reliable || transport_.in_flight(link_, channel) < window_size)) {
        const xcore::ByteView part =
            queue.rest().first(std::min(queue.rest().size(), Cipher::room));
        const xcore::ByteView packet = cipher_->seal(channel, part, queue.continues);
        transport_.send(link_, channel, packet);
        sent_ += packet.size() + headers_below;
        queue.used += part.size();
        queue.continues = !queue.rest().empty();
    }
}

void Pipe::discard() {
    for (Queue& queue : outgoing_) {
        queue = {};
    }
}

std::size_t Pipe::backlog(Channel channel) const {
    return outgoing_[static_cast<std::size_t>(channel)].rest().size();
}

bool Pipe::accept(Channel channel, xcore::ByteView packet) {
    const std::optional<Cipher::Opened> opened = cipher_->open(channel, packet);
    if (!opened) {
        return false;
    }
    received_ += packet.size() + headers_below;
    Queue& queue = incoming_[static_cast<std::size_t>(channel)];
    const bool follows = opened->continues && opened->is_next && queue.continues;
    if (!follows) {
        queue.restart();
    }
    if (follows || !opened->continues) {
        queue.append(opened->bytes);
        queue.continues = true;
    }
    return true;
}

std::optional<Message> Pipe::next(Channel channel, std::size_t max_size) {
    Queue& queue = incoming_[static_cast<std::size_t>(channel)];
    const xcore::ByteView rest = queue.rest();
    const xcore::ByteView start = rest.first(std::min(rest.size(), longest_message_header));
    if (std::ranges::all_of(start, [](std::byte byte) { return byte >= std::byte{0x80}; })) {
        if (start.size() == longest_message_header) {
            throw Ending(Reason::bad_data, "a message has no valid length");
        }
        return std::nullopt;
    }
    xcore::ByteReader reader(rest);
    const std::uint64_t header = xcore::read_varint(reader);
    const auto kind = static_cast<MessageKind>(header & ((1U << kind_bits) - 1));
    const std::uint64_t size = header >> kind_bits;
    if (size > max_size + (kind == MessageKind::typed ? type_tag_size : 0)) {
        throw Ending(Reason::over_limit, xcore::concat("a message of ", size,
                                                       " bytes is over the limit of ", max_size));
    }
    if (size > reader.remaining()) {
        return std::nullopt;
    }
    const Message message{kind, reader.read_bytes(static_cast<std::size_t>(size))};
    queue.used += reader.position();
    return message;
}

}  // namespace xnet::detail
