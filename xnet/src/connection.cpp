#include "connection.hpp"

#include <cmath>

namespace xnet::detail {
namespace {

constexpr double burst_seconds = 5.0;
constexpr double ping_seconds = 0.25;
constexpr double linger_seconds = 3.0;
// An end that has not looked for longer than this was stalled itself, and blames nobody for that.
constexpr double longest_round = 1.0;

void queue_time(Pipe& pipe, MessageKind kind, double time) {
    auto bytes = std::bit_cast<std::array<std::byte, sizeof time>>(time);
    if constexpr (std::endian::native == std::endian::big) {
        std::ranges::reverse(bytes);
    }
    pipe.queue(Channel::unreliable, {kind, bytes});
}

}  // namespace

Connection::Connection(Setting& setting, LinkId link)
    : setting_(setting),
      link_(link),
      state_(setting.is_host ? State::handshake : State::opening),
      pipe_(*setting.transport, link),
      messages_(setting.options.max_messages_per_second,
                setting.options.max_messages_per_second * burst_seconds),
      bytes_(setting.options.max_bytes_per_second,
             setting.options.max_bytes_per_second * burst_seconds +
                 1.1 * static_cast<double>(setting.options.max_message_size)) {}

void Connection::begin_round(double seconds) {
    age_ += std::min(seconds, longest_round);
    silence_ += std::min(seconds, longest_round);
    until_ping_ -= seconds;
    messages_.refill(seconds);
    bytes_.refill(seconds);
    sent_.update(seconds, pipe_.sent());
    received_.update(seconds, pipe_.received());
}

void Connection::on_opened() {
    if (state_ == State::opening) {
        state_ = State::handshake;
        handshake_ = std::make_unique<Handshake>(false);
        setting_.transport->send(link_, Channel::reliable,
                                 handshake_->write_hello(setting_.options));
    }
}

void Connection::on_packet(Channel channel, xcore::ByteView packet) {
    try {
        read(channel, packet);
    } catch (const Ending& ending) {
        end(ending);
    } catch (const xcore::Error& error) {
        end({Reason::bad_data, xcore::concat("a packet is not valid: ", error.what())});
    }
}

void Connection::read(Channel channel, xcore::ByteView packet) {
    if (has_ended()) {
        return;
    }
    const bool is_proven = pipe_.cipher() != nullptr && pipe_.cipher()->has_opened();
    if (!is_proven && channel == Channel::reliable && !packet.empty() &&
        packet[0] == static_cast<std::byte>(PacketKind::refusal)) {
        xcore::ByteReader reader(packet.subspan(1));
        ended_by_peer(read_ending(reader));
    } else if (state_ >= State::proving) {
        read_sealed(channel, packet);
    } else if (state_ == State::handshake && channel == Channel::reliable) {
        read_handshake(packet);
    } else if (is_reliable(channel)) {
        throw Ending(Reason::bad_data, "the handshake is out of order");
    }
}

void Connection::read_handshake(xcore::ByteView packet) {
    const Options& options = setting_.options;
    if (setting_.is_host) {
        handshake_ = std::make_unique<Handshake>(true);
        handshake_->read_hello(packet, options);
        setting_.transport->send(link_, Channel::reliable,
                                 handshake_->write_challenge(options, setting_.password.salt()));
        use_keys();
    } else {
        setting_.password =
            PasswordHash(options.password, handshake_->read_challenge(packet, options),
                         setting_.transport->is_local());
        state_ = State::hashing;
    }
}

void Connection::use_keys() {
    pipe_.set_keys(handshake_->keys(setting_.password.key()));
    handshake_ = nullptr;
    state_ = State::proving;
    // A host does not know yet whether the guest has the same keys.
    says_sealed_goodbye_ = !setting_.is_host;
}

// A guest's first sealed packet is its one guess at the password. It must be a reliable one, since
// a bad packet on another channel does not end the connection.
void Connection::read_sealed(Channel channel, xcore::ByteView packet) {
    const bool is_guess = !says_sealed_goodbye_ && !setting_.options.password.empty();
    if (is_guess && !is_reliable(channel)) {
        return;
    }
    if (is_guess && !setting_.wrong_guesses.may_guess(machine(), setting_.transport->now())) {
        throw Ending(Reason::over_limit,
                     xcore::concat("too many wrong passwords came from this address; try again in ",
                                   WrongGuesses::seconds_each, " seconds"));
    }
    const std::uint64_t before = pipe_.received();
    if (!pipe_.accept(channel, packet)) {
        if (!is_reliable(channel)) {
            return;
        }
        if (is_guess) {
            setting_.wrong_guesses.add(machine(), setting_.transport->now());
            throw Ending(Reason::wrong_password, "the password is wrong");
        }
        // The transport has taken it for the real one, which will therefore never come.
        throw Ending(Reason::bad_data, "a reliable packet was forged on the way");
    }
    says_sealed_goodbye_ = true;
    silence_ = 0.0;
    spend(bytes_, static_cast<double>(pipe_.received() - before),
          setting_.options.max_bytes_per_second, "bytes");
    while (!has_ended()) {
        const std::optional<Message> message = pipe_.next(channel, max_size_on(channel));
        if (!message) {
            break;
        }
        handle(channel, *message);
    }
}

std::size_t Connection::max_size_on(Channel channel) const {
    const bool is_greeting = setting_.is_host && state_ == State::proving;
    const std::size_t most = setting_.options.max_message_size;
    if (is_greeting) {
        return std::min(most, max_greeting_size);
    }
    return is_reliable(channel) ? most : std::min(most, max_unreliable_size);
}

void Connection::handle(Channel channel, const Message& message) {
    xcore::ByteReader reader(message.bytes);
    if (message.kind == MessageKind::goodbye) {
        ended_by_peer(read_ending(reader));
        return;
    }
    if (state_ == State::proving && setting_.is_host) {
        setting_.listener.on_joined(*this, message);
        state_ = State::undecided;
        return;
    }
    if (state_ == State::proving) {
        // Another channel may overtake the welcome, and says as much.
        setting_.listener.on_joined(*this, {});
        state_ = State::joined;
    }
    if (message.kind == MessageKind::bytes || message.kind == MessageKind::typed) {
        spend(messages_, 1.0, setting_.options.max_messages_per_second, "messages");
        setting_.listener.on_message(*this, channel, message);
    } else if (message.kind == MessageKind::ping) {
        ping_to_answer_ = reader.read<double>();
    } else if (message.kind == MessageKind::pong) {
        const double seconds = setting_.transport->now() - reader.read<double>();
        if (seconds >= 0.0 && seconds <= setting_.options.timeout) {
            round_trip_.add(seconds);
        }
    } else if (message.kind != MessageKind::welcome) {
        throw Ending(Reason::bad_data, "a message is of no known kind");
    }
}

void Connection::spend(Allowance& allowance, double amount, double limit, const char* unit) const {
    // A local link whose clock has never been advanced has no rates.
    const bool has_rates = !setting_.transport->is_local() || setting_.transport->now() > 0.0;
    if (setting_.is_host && has_rates && !allowance.spend(amount)) {
        throw Ending(Reason::over_limit,
                     xcore::concat("the guest sent more than ", std::llround(limit), " ", unit,
                                   " a second"));
    }
}

void Connection::end_round() {
    const Options& options = setting_.options;
    if (state_ == State::hashing && setting_.password.is_ready()) {
        use_keys();
    }
    if (state_ == State::closing) {
        if (!has_undelivered() || age_ > linger_seconds) {
            abandon();
        }
    } else if (state_ < State::undecided && age_ > options.join_timeout) {
        const bool was_answered = state_ > State::handshake || setting_.is_host;
        end(was_answered ? Ending(Reason::timed_out, "joining took too long")
                         : Ending(Reason::unreachable, "no host answers at that address"));
    } else if (state_ == State::joined && silence_ > options.timeout) {
        end({Reason::timed_out,
             xcore::concat("nothing came from the ", setting_.is_host ? "guest" : "host", " for ",
                           options.timeout, " seconds")});
    }
}

void Connection::welcome() {
    if (state_ == State::undecided) {
        state_ = State::joined;
        pipe_.queue(Channel::reliable, {MessageKind::welcome, {}});
    }
}

void Connection::send(Channel channel, const Message& message) {
    const bool may_wait = !setting_.is_host && !has_ended() && is_reliable(channel);
    if (state_ != State::joined && !may_wait) {
        return;
    }
    const Options& options = setting_.options;
    const std::size_t most = std::max(options.max_backlog, 2 * options.max_message_size + 64);
    if (is_reliable(channel) && backlog() + message.bytes.size() > most) {
        end({Reason::over_limit,
             xcore::concat("more than ", most, " bytes were waiting for the ",
                           setting_.is_host ? "guest" : "host", ", which does not keep up")});
        return;
    }
    pipe_.queue(channel, message);
}

void Connection::flush() {
    if (state_ == State::gone || pipe_.cipher() == nullptr) {
        return;
    }
    const std::uint64_t before = pipe_.sent();
    pipe_.flush(Channel::reliable);
    if (state_ == State::closing && pipe_.sent() != before) {
        age_ = 0.0;  // A long queue is still getting through.
    }
    if (state_ != State::joined) {
        return;
    }
    if (ping_to_answer_) {
        queue_time(pipe_, MessageKind::pong, *ping_to_answer_);
        ping_to_answer_.reset();
    }
    if (until_ping_ <= 0.0) {
        until_ping_ = std::min(ping_seconds, setting_.options.timeout / 8.0);
        queue_time(pipe_, MessageKind::ping, setting_.transport->now());
    }
    for (const Channel channel : {Channel::unreliable, Channel::sequenced, Channel::background}) {
        pipe_.flush(channel);
    }
}

void Connection::end(const Ending& ending) {
    if (has_ended()) {
        return;
    }
    const bool is_friendly = ending.reason == Reason::closed || ending.reason == Reason::kicked;
    if (!is_friendly || !says_sealed_goodbye_) {
        pipe_.discard();
    }
    xcore::ByteWriter writer;
    if (says_sealed_goodbye_) {
        write_ending(writer, ending);
        pipe_.queue(Channel::reliable, {MessageKind::goodbye, writer.bytes()});
    } else if (state_ != State::opening) {
        writer.write(static_cast<std::uint8_t>(PacketKind::refusal));
        write_ending(writer, ending);
        setting_.transport->send(link_, Channel::reliable, writer.bytes());
    }
    state_ = state_ == State::opening ? State::gone : State::closing;
    // Whoever is silent gets the goodbye once, and is not waited for.
    const bool is_silent =
        ending.reason == Reason::timed_out || ending.reason == Reason::unreachable;
    age_ = 0.0;
    if (is_silent) {
        flush();
        abandon();
    }
    setting_.listener.on_left(*this, ending);
}

void Connection::ended_by_peer(const Ending& ending) {
    abandon();
    setting_.listener.on_left(*this, ending);
}

std::string Connection::machine() const {
    const std::string address = setting_.transport->address_of(link_);
    return address.substr(0, address.find(':'));
}

bool Connection::can_refuse() const {
    return pipe_.cipher() == nullptr || !pipe_.cipher()->has_sealed();
}

std::size_t Connection::backlog() const {
    return pipe_.backlog(Channel::reliable) + pipe_.backlog(Channel::background);
}

bool Connection::has_undelivered() const {
    return state_ != State::opening && state_ != State::gone &&
           pipe_.backlog(Channel::reliable) +
                   setting_.transport->in_flight(link_, Channel::reliable) >
               0;
}

Stats Connection::stats() const {
    return {.round_trip = round_trip_.seconds(),
            .loss = pipe_.cipher() != nullptr ? pipe_.cipher()->loss() : 0.0,
            .sent_per_second = sent_.per_second(),
            .received_per_second = received_.per_second(),
            .sent = pipe_.sent(),
            .received = pipe_.received(),
            .backlog = backlog()};
}

}  // namespace xnet::detail
