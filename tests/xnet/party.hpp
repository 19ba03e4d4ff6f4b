#pragma once

// A host and its guests that are polled together, and that keep their events.

#include <xcore/fields/fields.hpp>
#include <xnet/xnet.hpp>

#include "support/catch.hpp"

#include <chrono>
#include <deque>
#include <thread>

namespace net_test {

using xnet::Channel;
using xnet::Reason;
using Kind = xnet::Event::Kind;

struct Chat {
    std::string text{};
};

inline void describe(xcore::FieldTable<Chat>& table) {
    table.name("chat").field("text", &Chat::text);
}

struct Count {
    int number = 0;
    float share = 0.0F;
};

inline void describe(xcore::FieldTable<Count>& table) {
    table.name("count").field("number", &Count::number, {.min = 0}).field("share", &Count::share);
}

inline xcore::Bytes noise(std::size_t size) {
    test::Random random(size);
    xcore::Bytes bytes(size);
    for (std::byte& byte : bytes) {
        byte = static_cast<std::byte>(random.next());
    }
    return bytes;
}

struct Log {
    std::vector<xnet::Event> events;

    void take_from(xnet::Endpoint& endpoint) {
        while (const xnet::Event* event = endpoint.poll()) {
            events.push_back(*event);
        }
    }
    [[nodiscard]] std::ptrdiff_t count(Kind kind) const {
        return std::ranges::count(events, kind, &xnet::Event::kind);
    }
    [[nodiscard]] bool has(Kind kind) const { return count(kind) > 0; }
    [[nodiscard]] std::vector<int> numbers(Channel channel) const {
        std::vector<int> found;
        for (const xnet::Event& event : events) {
            if (const auto message = event.as<Count>(); message && event.channel == channel) {
                found.push_back(message->number);
            }
        }
        return found;
    }
    /// Checks that the last event is a leaving for that reason.
    void check_left(Reason reason, const std::string& text) const {
        REQUIRE(!events.empty());
        CHECK_THAT(events.back().text, CONTAINS_TEXT(text));
        CHECK((events.back().kind == Kind::left && events.back().reason == reason));
    }
};

inline std::vector<int> numbers_below(int limit) {
    std::vector<int> numbers;
    while (std::ssize(numbers) < limit) {
        numbers.push_back(static_cast<int>(numbers.size()));
    }
    return numbers;
}

/// One host and one guest on a local link.
struct Pair {
    static constexpr double step = 0.01;

    explicit Pair(const xnet::Conditions& conditions = {}, const xnet::Options& of_host = {},
                  const std::optional<xnet::Options>& of_guest = {})
        : link(conditions), host(link, of_host), guest(link, of_guest.value_or(of_host)) {}

    void run(double seconds, bool with_host = true, bool with_guest = true) {
        for (long left = std::lround(seconds / step); left > 0; --left) {
            link.advance(step);
            if (with_host) {
                at_host.take_from(host);
            }
            if (with_guest) {
                at_guest.take_from(guest);
            }
        }
    }
    /// Runs until both have joined, and forgets that.
    void join() {
        for (int left = 1000; left > 0 && !guest.is_joined(); --left) {
            run(step);
        }
        REQUIRE((guest.is_joined() && host.guests().size() == 1));
        at_host = at_guest = {};
    }

    xnet::LocalLink link;
    xnet::Host host;
    xnet::Guest guest;
    Log at_host;
    Log at_guest;
};

/// Calls `step` in real time until it returns true, and fails if that takes very long.
inline void wait_until(const std::function<bool()>& step) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(20);
    while (!step()) {
        if (std::chrono::steady_clock::now() > deadline) {
            FAIL("it did not happen in time");
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
}

}  // namespace net_test
