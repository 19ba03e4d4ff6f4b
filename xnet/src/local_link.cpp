#include <xcore/error.hpp>
#include <xnet/local_link.hpp>

#include "delay_line.hpp"

#include <map>
#include <utility>

namespace xnet {
namespace detail {

struct LocalWires {
    // What joins one guest to the host. Each array has the guest's entry and then the host's.
    struct Wire {
        std::array<DelayLine, 2> towards;
        Conditions own{};
        std::array<bool, 2> is_open{};
        std::array<bool, 2> has_closed{};
    };

    Conditions conditions;
    Conditions of_host{};
    double now = 0.0;
    bool has_host = false;
    LinkId last_link = 0;
    std::map<LinkId, Wire> wires{};

    static std::shared_ptr<LocalWires> of(const LocalLink& link) { return link.wires_; }

    [[nodiscard]] const Conditions& conditions_for(const Conditions& of_guest) const {
        if (!is_perfect(of_guest)) {
            return of_guest;
        }
        return is_perfect(of_host) ? conditions : of_host;
    }
};

namespace {

class LocalTransport final : public Transport {
public:
    LocalTransport(std::shared_ptr<LocalWires> wires, bool is_host, const Conditions& conditions)
        : shared_(std::move(wires)), side_(is_host ? 1 : 0) {
        if (is_host) {
            if (shared_->has_host) {
                xcore::reject("this local link has a host already");
            }
            shared_->has_host = true;
            shared_->of_host = conditions;
            return;
        }
        own_ = ++shared_->last_link;
        const std::uint64_t seed = shared_->conditions_for(conditions).seed;
        const std::uint64_t number = std::uint64_t{own_} * 2;
        shared_->wires.emplace(
            own_, Wire{{DelayLine(seed, number), DelayLine(seed, number + 1)}, conditions});
    }

    ~LocalTransport() override {
        if (side_ == 1) {
            shared_->has_host = false;
        }
    }

    void receive(Receiver& receiver) override {
        for (auto& [id, wire] : shared_->wires) {
            if ((side_ == 0 && id != own_) || wire.has_closed[side_]) {
                continue;
            }
            const LinkId link = side_ == 0 ? 1 : id;
            if (!std::exchange(wire.is_open[side_], true)) {
                receiver.on_opened(link);
            }
            wire.towards[side_].pop(shared_->now, shared_->conditions_for(wire.own),
                                    [&receiver, link](Channel channel, xcore::ByteView packet) {
                                        receiver.on_packet(link, channel, packet);
                                    });
        }
    }

    void send(LinkId link, Channel channel, xcore::ByteView packet) override {
        Wire& wire = wire_of(link);
        wire.towards[1 - side_].push(channel, packet, shared_->now,
                                     shared_->conditions_for(wire.own));
    }

    void flush() override {}

    std::size_t in_flight(LinkId link, Channel channel) override {
        return wire_of(link).towards[1 - side_].count(channel);
    }

    void close(LinkId link) override {
        Wire& wire = wire_of(link);
        wire.has_closed[side_] = true;
        const bool is_unknown_to_host = !wire.is_open[1];
        if (wire.has_closed[1 - side_] || is_unknown_to_host) {
            shared_->wires.erase(side_ == 0 ? own_ : link);
        }
    }

    bool wait() override { return false; }
    [[nodiscard]] double now() const override { return shared_->now; }
    [[nodiscard]] bool is_local() const override { return true; }
    [[nodiscard]] std::string address_of(LinkId link) const override {
        return xcore::concat("local:", side_ == 0 ? 0 : link);
    }

private:
    using Wire = LocalWires::Wire;

    Wire& wire_of(LinkId link) { return shared_->wires.at(side_ == 0 ? own_ : link); }

    std::shared_ptr<LocalWires> shared_;
    std::size_t side_;
    LinkId own_ = 0;
};

}  // namespace

std::unique_ptr<Transport> attach_to(const LocalLink& link, bool is_host,
                                     const Conditions& conditions) {
    return std::make_unique<LocalTransport>(LocalWires::of(link), is_host, conditions);
}

}  // namespace detail

LocalLink::LocalLink(const Conditions& conditions)
    : wires_(std::make_shared<detail::LocalWires>()) {
    set_conditions(conditions);
}

void LocalLink::advance(double seconds) {
    if (!(seconds >= 0.0 && seconds < 1e9)) {
        xcore::reject("a link's clock cannot advance by ", seconds, " seconds");
    }
    wires_->now += seconds;
}

void LocalLink::set_conditions(const Conditions& conditions) {
    detail::check_conditions(conditions);
    wires_->conditions = conditions;
}

}  // namespace xnet
