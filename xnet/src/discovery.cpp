// A finder broadcasts a question that names its game, and each host of that game answers it alone.
// The question is padded to be longer than any answer, so a false sender gains nothing by asking.

#include "address.hpp"
#include "announcer.hpp"
#include "meters.hpp"
#include "wire.hpp"

namespace xnet {
namespace detail {
namespace {

constexpr std::string_view question_mark = "xnet?";
constexpr std::string_view answer_mark = "xnet!";
constexpr std::size_t question_size = 256;
constexpr int datagrams_per_poll = 256;
constexpr std::size_t most_listings = 64;

class Socket {
public:
    explicit Socket(const ENetAddress& address) {
        start_enet();
        socket_ = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM);
        // Several hosts on one machine share the port, and each hears a broadcast.
        enet_socket_set_option(socket_, ENET_SOCKOPT_REUSEADDR, address.port != 0 ? 1 : 0);
        enet_socket_set_option(socket_, ENET_SOCKOPT_BROADCAST, 1);
        if (enet_socket_set_option(socket_, ENET_SOCKOPT_NONBLOCK, 1) < 0 ||
            enet_socket_bind(socket_, &address) < 0) {
            enet_socket_destroy(socket_);
            xcore::fail(xcore::ErrorCode::io, "cannot use ", text_of(address),
                        " for discovery: the port is taken or not allowed");
        }
    }
    Socket(const Socket&) = delete;
    Socket& operator=(const Socket&) = delete;
    ~Socket() { enet_socket_destroy(socket_); }

    [[nodiscard]] int port() const {
        ENetAddress address{};
        enet_socket_get_address(socket_, &address);
        return address.port;
    }

    void send(const ENetAddress& to, xcore::Bytes datagram) const {
        const ENetBuffer buffer = buffer_of(datagram);
        enet_socket_send(socket_, &to, &buffer, 1);
    }

    // Calls `handle` for each datagram that waits, up to a limit.
    template <typename Handle>
    void receive(const Handle& handle) const {
        std::array<std::byte, question_size> bytes{};
        for (int count = 0; count < datagrams_per_poll; ++count) {
            ENetAddress from{};
            ENetBuffer buffer = buffer_of(bytes);
            const int size = enet_socket_receive(socket_, &from, &buffer, 1);
            if (size == 0) {
                break;
            }
            if (size > 0) {
                handle(from, xcore::ByteView(bytes).first(size));
            }
        }
    }

private:
    // The order of the two members differs between systems.
    static ENetBuffer buffer_of(std::span<std::byte> bytes) {
        ENetBuffer buffer{};
        buffer.data = bytes.data();
        buffer.dataLength = bytes.size();
        return buffer;
    }

    ENetSocket socket_;
};

ENetAddress checked_address(std::string_view text) {
    start_enet();
    const std::optional<ENetAddress> address = numeric_address(parse_address(text));
    if (!address) {
        xcore::reject("discovery needs an address in numbers, not '", text, "'");
    }
    return *address;
}

}  // namespace

xcore::Bytes write_question(std::string_view game) {
    xcore::ByteWriter writer;
    writer.write_bytes(xcore::bytes_of(question_mark));
    writer.write(protocol_version);
    write_text(writer, game);
    writer.pad_to(question_size);
    return writer.bytes();
}

xcore::Bytes write_answer(const Answer& answer) {
    xcore::ByteWriter writer;
    writer.write_bytes(xcore::bytes_of(answer_mark));
    write_text(writer, answer.game);
    write_text(writer, answer.listing.version);
    write_text(writer, answer.listing.name);
    writer.write(answer.port);
    writer.write(static_cast<std::uint16_t>(answer.listing.guests));
    writer.write(static_cast<std::uint16_t>(answer.listing.max_guests));
    writer.write(static_cast<std::uint8_t>(answer.listing.has_password ? 1 : 0));
    static_assert(answer_mark.size() + 3 * (1 + max_name_size) + 7 <= question_size);
    return writer.bytes();
}

std::optional<Answer> read_answer(xcore::ByteView datagram) {
    if (!xcore::text_of(datagram).starts_with(answer_mark)) {
        return std::nullopt;
    }
    xcore::ByteReader reader(datagram.subspan(answer_mark.size()));
    try {
        Answer answer;
        answer.game = read_text(reader, max_name_size);
        answer.listing.version = read_text(reader, max_name_size);
        answer.listing.name = read_text(reader, max_name_size);
        answer.port = reader.read<std::uint16_t>();
        answer.listing.guests = reader.read<std::uint16_t>();
        answer.listing.max_guests = reader.read<std::uint16_t>();
        answer.listing.has_password = reader.read<std::uint8_t>() != 0;
        return answer;
    } catch (const xcore::Error&) {
        return std::nullopt;
    }
}

struct Announcer::State {
    explicit State(const ENetAddress& address) : socket(address) {}

    Socket socket;
    xcore::Bytes question;
    Answer answer;
    Allowance answers{100.0, 100.0};
    double last_poll = real_time();
};

Announcer::Announcer(std::string_view name, const Options& options, const std::string& host_address,
                     int port) {
    const ENetAddress host = checked_address(host_address);
    // Only a socket that is bound to no single network hears broadcasts.
    state_ =
        std::make_unique<State>(own_address_for(host, parse_address(xcore::concat(port)).port));
    state_->question = write_question(options.game);
    state_->answer = {options.game,
                      host.port,
                      {.name = std::string(name),
                       .version = options.version,
                       .max_guests = options.max_guests,
                       .has_password = !options.password.empty()}};
}

Announcer::~Announcer() = default;

int Announcer::port() const {
    return state_->socket.port();
}

void Announcer::answer(int guests) {
    State& state = *state_;
    const double now = real_time();
    state.answers.refill(now - std::exchange(state.last_poll, now));
    state.answer.listing.guests = guests;
    state.socket.receive([&state](const ENetAddress& from, xcore::ByteView datagram) {
        if (is_private(from) && std::ranges::equal(datagram, state.question) &&
            state.answers.spend(1.0)) {
            state.socket.send(from, write_answer(state.answer));
        }
    });
}

}  // namespace detail

struct Finder::State {
    explicit State(const ENetAddress& address)
        : target(address), socket(detail::own_address_for(address)) {}

    void note(Listing listing, double now) {
        const auto index = static_cast<std::size_t>(
            std::ranges::find(listings, listing.address, &Listing::address) - listings.begin());
        if (index < detail::most_listings) {
            listings.resize(std::max(listings.size(), index + 1));
            heard.resize(listings.size());
            listings[index] = std::move(listing);
            heard[index] = now;
        }
    }

    ENetAddress target;
    detail::Socket socket;
    std::string game;
    double next_question = 0.0;
    std::vector<Listing> listings;
    std::vector<double> heard;
};

Finder::Finder(const Options& options, std::string_view address, int port) {
    detail::check_name("a game's name", options.game);
    state_ = std::make_unique<State>(detail::checked_address(xcore::concat(address, ':', port)));
    state_->game = options.game;
}

Finder::Finder(Finder&& other) noexcept = default;
Finder& Finder::operator=(Finder&& other) noexcept = default;
Finder::~Finder() = default;

std::span<const Listing> Finder::poll() {
    State& state = *state_;
    const double now = detail::real_time();
    if (now >= state.next_question) {
        state.next_question = now + 1.0;
        state.socket.send(state.target, detail::write_question(state.game));
    }
    state.socket.receive([&state, now](const ENetAddress& from, xcore::ByteView datagram) {
        std::optional<detail::Answer> answer = detail::read_answer(datagram);
        if (answer && answer->game == state.game) {
            answer->listing.address = detail::text_of({from.host, answer->port});
            state.note(std::move(answer->listing), now);
        }
    });
    for (auto index = std::ssize(state.heard) - 1; index >= 0; --index) {
        if (now - state.heard[index] > 4.0) {
            state.heard.erase(state.heard.begin() + index);
            state.listings.erase(state.listings.begin() + index);
        }
    }
    return state.listings;
}

}  // namespace xnet
