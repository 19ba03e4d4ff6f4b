// The public classes, which check their arguments and leave the work to a session.

#include <xnet/guest.hpp>
#include <xnet/host.hpp>

#include "delay_line.hpp"
#include "session.hpp"

namespace xnet {
namespace {

template <typename Number>
void check_option(const char* name, Number value, double least, double most) {
    if (!(static_cast<double>(value) >= least && static_cast<double>(value) <= most)) {
        xcore::reject("Options::", name, " must be from ", least, " to ", most, ", not ", value);
    }
}

const Options& checked(const Options& options) {
    detail::check_name("Options::game", options.game);
    detail::check_name("Options::version", options.version);
    detail::check_conditions(options.conditions);
    check_option("timeout", options.timeout, 0.01, 3600);
    check_option("join_timeout", options.join_timeout, 0.01, 3600);
    check_option("max_message_size", options.max_message_size, 1024, 1 << 30);
    check_option("max_guests", options.max_guests, 0, 1000);
    check_option("max_pending", options.max_pending, 1, 1000);
    check_option("max_messages_per_second", options.max_messages_per_second, 1, 1e12);
    check_option("max_bytes_per_second", options.max_bytes_per_second, 1000, 1e12);
    return options;
}

std::shared_ptr<detail::Session> make_session(const Options& options, bool is_host,
                                              std::unique_ptr<detail::Transport> transport) {
    return std::make_shared<detail::Session>(options, is_host, std::move(transport));
}

Stats stats_of(const detail::Session& session, PeerId peer) {
    const detail::Connection* connection = session.find(peer);
    return connection != nullptr ? connection->stats() : Stats();
}

}  // namespace

bool Event::is(const xcore::Type& type) const {
    return is_typed_ && detail::has_name_of(data_, type);
}

bool Event::read(xcore::AnyRef target) const {
    if (!target || !is(*target.type)) {
        return false;
    }
    try {
        detail::read_message(data_, target, is_from_host_);
        return true;
    } catch (const detail::Ending& ending) {
        if (const std::shared_ptr<detail::Session> session = session_.lock()) {
            session->drop(peer, ending);
        }
        return false;
    }
}

Endpoint::Endpoint(std::shared_ptr<detail::Session> session) : session_(std::move(session)) {}

Endpoint::Endpoint(Endpoint&& other) noexcept = default;

Endpoint& Endpoint::operator=(Endpoint&& other) noexcept {
    if (session_ && this != &other) {
        session_->finish();
    }
    session_ = std::move(other.session_);
    return *this;
}

Endpoint::~Endpoint() {
    if (session_) {
        session_->finish();
    }
}

detail::Session& Endpoint::session() const {
    if (!session_) {
        xcore::fail(xcore::ErrorCode::invalid_handle, "this host or guest has been moved from");
    }
    return *session_;
}

const Event* Endpoint::poll() {
    return session().poll();
}

void Endpoint::flush() {
    session().flush();
}

void Endpoint::close(std::string_view why) {
    session().close(why);
}

bool Endpoint::is_closed() const {
    return session().is_closed();
}

double Endpoint::now() const {
    return session().transport().now();
}

Host::Host(std::string_view address, const Options& options)
    : Endpoint(make_session(options, true, detail::listen_on_udp(address, checked(options)))) {}

Host::Host(const LocalLink& link, const Options& options)
    : Endpoint(make_session(options, true,
                            detail::attach_to(link, true, checked(options).conditions))) {}

void Host::send(PeerId guest, xcore::ConstAnyRef message, Channel channel) {
    session().send(guest, channel, session().prepare(message, channel));
}

void Host::broadcast(xcore::ConstAnyRef message, Channel channel) {
    const detail::Message prepared = session().prepare(message, channel);
    for (const PeerId guest : guests()) {
        session().send(guest, channel, prepared);
    }
}

void Host::send_bytes(PeerId guest, xcore::ByteView bytes, Channel channel) {
    session().send(guest, channel, session().prepare(bytes, channel));
}

void Host::disconnect(PeerId guest, std::string_view why) {
    const detail::Connection* connection = session().find(guest);
    const bool refuses = connection != nullptr && connection->can_refuse();
    const char* usual =
        refuses ? "the host has refused the guest" : "the host has dropped the guest";
    session().drop(guest, {refuses ? Reason::refused : Reason::kicked,
                           why.empty() ? usual : std::string(why)});
}

const std::vector<PeerId>& Host::guests() const {
    return session().peers();
}

Stats Host::stats(PeerId guest) const {
    return stats_of(session(), guest);
}

std::string Host::address_of(PeerId guest) const {
    const detail::Connection* connection = session().find(guest);
    return connection != nullptr ? session().transport().address_of(connection->link()) : "";
}

std::string Host::address() const {
    return session().transport().address_of(0);
}

int Host::announce(std::string_view name, int port) {
    return session().announce(name, port);
}

Guest::Guest(std::string_view address, const Options& options, xcore::ConstAnyRef greeting)
    : Endpoint(make_session(options, false, detail::connect_by_udp(address, checked(options)))) {
    session().join(greeting);
}

Guest::Guest(const LocalLink& link, const Options& options, xcore::ConstAnyRef greeting)
    : Endpoint(make_session(options, false,
                            detail::attach_to(link, false, checked(options).conditions))) {
    session().join(greeting);
}

void Guest::send(xcore::ConstAnyRef message, Channel channel) {
    session().send(0, channel, session().prepare(message, channel));
}

void Guest::send_bytes(xcore::ByteView bytes, Channel channel) {
    session().send(0, channel, session().prepare(bytes, channel));
}

bool Guest::is_joined() const {
    return !session().peers().empty();
}

Stats Guest::stats() const {
    return stats_of(session(), 0);
}

}  // namespace xnet
