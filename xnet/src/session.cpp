#include "session.hpp"

#include <xcore/log.hpp>
#include <xcore/profile.hpp>

namespace xnet::detail {

Session::Session(const Options& options, bool is_host, std::unique_ptr<Transport> transport)
    : setting_{options, is_host, std::move(transport), {}, *this}, is_listening_(is_host) {
    start_sodium();
    if (is_host) {
        setting_.password = PasswordHash(options.password, setting_.transport->is_local());
    }
}

void Session::join(xcore::ConstAnyRef greeting) {
    Connection& connection = connections_.try_emplace(1, setting_, 1).first->second;
    connection.peer = 0;
    by_peer_[0] = &connection;
    const Message message = greeting ? prepare(greeting, Channel::reliable) : Message();
    if (message.bytes.size() > max_greeting_size + type_tag_size) {
        xcore::fail(xcore::ErrorCode::too_large, "a greeting may have ", max_greeting_size,
                    " bytes, not ", message.bytes.size() - type_tag_size);
    }
    connection.send(Channel::reliable, message);
}

// The network is read once for each run of calls, so a flood cannot keep the game in its loop.
const Event* Session::poll() {
    if (!std::exchange(is_in_round_, true)) {
        run_round();
    }
    if (take_event()) {
        return &current_;
    }
    is_in_round_ = false;
    flush();
    return nullptr;
}

void Session::run_round() {
    const xcore::ProfileScope scope("Connections");
    if (setting_.is_host && !setting_.password.is_ready()) {
        return;  // Whoever knocks meanwhile waits in the socket.
    }
    const double now = transport().now();
    const double seconds = now - std::exchange(last_round_, now).value_or(now);
    for (auto& [link, connection] : connections_) {
        connection.begin_round(seconds);
    }
    setting_.transport->receive(*this);
    for (auto& [link, connection] : connections_) {
        connection.end_round();
    }
    remove_gone();
    if (announcer_) {
        announcer_->answer(static_cast<int>(by_peer_.size()));
    }
}

void Session::remove_gone() {
    std::erase_if(connections_, [this](const auto& entry) {
        const bool is_gone = entry.second.state() == Connection::State::gone;
        if (is_gone) {
            setting_.transport->close(entry.first);
        }
        return is_gone;
    });
}

void Session::flush() {
    for (auto& [link, connection] : connections_) {
        connection.flush();
    }
    setting_.transport->flush();
}

void Session::close(std::string_view why) {
    is_listening_ = false;
    announcer_ = nullptr;
    const char* usual = setting_.is_host ? "the host has closed the game" : "the guest has left";
    const Ending ending(Reason::closed, why.empty() ? usual : std::string(why));
    flush();
    for (auto& [link, connection] : connections_) {
        connection.end(ending);
    }
    flush();
}

void Session::finish() noexcept {
    try {
        const auto is_busy = [](const auto& entry) {
            return entry.second.peer && entry.second.has_undelivered();
        };
        const bool must_wait = std::ranges::any_of(connections_, is_busy);
        close({});
        const double deadline = transport().now() + 0.5;
        while (must_wait && std::ranges::any_of(connections_, is_busy) &&
               transport().now() < deadline && setting_.transport->wait()) {
            run_round();
            flush();
        }
        for (auto& [link, connection] : connections_) {
            connection.abandon();
        }
        remove_gone();
    } catch (const std::exception& error) {
        xcore::log(xcore::LogLevel::warning, error.what());
    }
}

void Session::check_size(std::size_t size, Channel channel) const {
    if (static_cast<std::size_t>(channel) >= channel_count) {
        xcore::reject("there is no channel ", static_cast<int>(channel));
    }
    if (size > setting_.options.max_message_size) {
        xcore::fail(xcore::ErrorCode::too_large, "a message of ", size,
                    " bytes is longer than Options::max_message_size, which is ",
                    setting_.options.max_message_size);
    }
    if (!is_reliable(channel) && size > max_unreliable_size) {
        xcore::fail(xcore::ErrorCode::too_large, "an unreliable message may have ",
                    max_unreliable_size, " bytes, not ", size, "; use a reliable channel");
    }
}

Message Session::prepare(xcore::ConstAnyRef value, Channel channel) {
    const xcore::ByteView bytes = writer_.write(value, setting_.is_host);
    check_size(bytes.size() - type_tag_size, channel);
    return {MessageKind::typed, bytes};
}

Message Session::prepare(xcore::ByteView bytes, Channel channel) const {
    check_size(bytes.size(), channel);
    return {MessageKind::bytes, bytes};
}

void Session::send(PeerId peer, Channel channel, const Message& message) {
    if (const auto found = by_peer_.find(peer); found != by_peer_.end()) {
        found->second->send(channel, message);
    }
}

void Session::drop(PeerId peer, const Ending& ending) {
    for (Queued& queued : std::span(events_).subspan(taken_, queued_ - taken_)) {
        if (queued.event.peer == peer && queued.event.kind == Event::Kind::message) {
            queued.is_dropped = true;
        }
    }
    if (const auto found = by_peer_.find(peer); found != by_peer_.end()) {
        found->second->end(ending);
    }
}

const Connection* Session::find(PeerId peer) const {
    const auto found = by_peer_.find(peer);
    return found != by_peer_.end() ? found->second : nullptr;
}

int Session::announce(std::string_view name, int port) {
    check_name("an announced name", name);
    if (transport().is_local()) {
        xcore::reject("a host on a local link cannot be announced");
    }
    announcer_ = name.empty() ? nullptr
                              : std::make_unique<Announcer>(name, setting_.options,
                                                            transport().address_of(0), port);
    return announcer_ ? announcer_->port() : 0;
}

void Session::on_opened(LinkId link) {
    Connection& connection = connections_.try_emplace(link, setting_, link).first->second;
    connection.on_opened();
    if (setting_.is_host && !is_listening_) {
        connection.end({Reason::closed, "the host has closed the game"});
    }
    make_room();
}

// One machine that opens links and never finishes them pushes out only its own.
void Session::make_room() {
    const Options& options = setting_.options;
    const auto is_there = [](const auto& entry) {
        return entry.second.state() != Connection::State::gone;
    };
    if (std::ranges::count_if(connections_, is_there) <= options.max_guests + options.max_pending) {
        return;
    }
    std::map<std::string, std::vector<Connection*>> by_machine;
    for (auto& [link, connection] : connections_) {
        const bool is_guest = connection.peer && !connection.has_ended();
        if (!is_guest && connection.state() != Connection::State::gone) {
            by_machine[connection.machine()].push_back(&connection);
        }
    }
    const auto busiest = std::ranges::max_element(by_machine, {}, [](const auto& entry) {
        return std::pair(entry.second.size(), ~entry.second.front()->link());
    });
    Connection& oldest = *busiest->second.front();
    oldest.end({Reason::over_limit, "too many are joining at once"});
    oldest.flush();
    oldest.abandon();
}

void Session::on_packet(LinkId link, Channel channel, xcore::ByteView packet) {
    connections_.at(link).on_packet(channel, packet);
}

void Session::on_unreachable(const std::string& why) {
    drop(0, {Reason::unreachable, why});
}

void Session::on_joined(Connection& connection, const Message& greeting) {
    if (setting_.is_host) {
        if (std::ssize(by_peer_) >= setting_.options.max_guests) {
            throw Ending(Reason::full, "the game is full");
        }
        connection.peer = ++last_peer_;
        by_peer_[last_peer_] = &connection;
    }
    add_event(Event::Kind::joined, last_peer_, greeting);
}

void Session::on_message(const Connection& connection, Channel channel, const Message& message) {
    add_event(Event::Kind::message, connection.peer.value_or(0), message).channel = channel;
}

void Session::on_left(const Connection& connection, const Ending& ending) {
    if (connection.peer) {
        by_peer_.erase(*connection.peer);
        Event& event = add_event(Event::Kind::left, *connection.peer, {});
        event.reason = ending.reason;
        event.text = ending.what();
    }
}

Event& Session::add_event(Event::Kind kind, PeerId peer, const Message& message) {
    events_.resize(std::max(events_.size(), queued_ + 1));
    Queued& queued = events_[queued_++];
    queued.is_dropped = false;
    Event& event = queued.event;
    event.kind = kind;
    event.peer = peer;
    event.channel = Channel::reliable;
    event.reason = Reason::closed;
    event.text.clear();
    event.session_ = weak_from_this();
    event.data_.assign(message.bytes.begin(), message.bytes.end());
    event.is_typed_ = message.kind == MessageKind::typed;
    event.is_from_host_ = !setting_.is_host;
    return event;
}

bool Session::take_event() {
    while (taken_ < queued_) {
        if (current_.data_.capacity() > max_packet_size) {
            current_.data_ = xcore::Bytes();  // Or each spare event could come to hold a large one.
        }
        Queued& queued = events_[taken_++];
        std::swap(current_, queued.event);
        if (queued.is_dropped) {
            continue;
        }
        if (current_.kind == Event::Kind::left) {
            std::erase(peers_, current_.peer);
        } else if (current_.kind == Event::Kind::joined) {
            peers_.push_back(current_.peer);
            if (const auto found = by_peer_.find(current_.peer); found != by_peer_.end()) {
                found->second->welcome();
            }
        }
        return true;
    }
    taken_ = queued_ = 0;
    return false;
}

}  // namespace xnet::detail
