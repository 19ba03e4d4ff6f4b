// Hosting, joining, messages, channels, figures and discovery.

#include <xnet/xnet.hpp>

#include "compat/check.hpp"

#include <chrono>

namespace {

struct Chat {
    std::string text{};
    float loudness = 1.0F;
};

void describe(xcore::FieldTable<Chat>& table) {
    table.name("chat").field("text", &Chat::text).field("loudness", &Chat::loudness, {.max = 1});
}

void serve(xnet::Host& host) {
    while (const xnet::Event* event = host.poll()) {
        const auto chat = event->as<Chat>();
        if (event->kind == xnet::Event::Kind::joined && !chat) {
            host.disconnect(event->peer, "please give a name");
        } else if (chat) {
            host.broadcast(*chat, xnet::Channel::background);
        } else if (event->kind == xnet::Event::Kind::message) {
            host.send_bytes(event->peer, event->bytes());
        }
    }
    host.flush();
}

std::string heard_by(xnet::Guest& guest) {
    std::string heard;
    while (const xnet::Event* event = guest.poll()) {
        heard += event->as<Chat>().value_or(Chat()).text;
        heard += xcore::text_of(event->bytes());
        heard += event->reason == xnet::Reason::refused ? event->text : "";
    }
    return heard;
}

}  // namespace

TEST_CASE("Guests on a local link are let in or refused, and exchange messages") {
    const xnet::Options options{.game = "lanterns", .version = "1.2", .password = "moth"};
    xnet::LocalLink link({.lag = 0.075, .jitter = 0.01, .loss = 0.05, .seed = 7});
    xnet::Host host(link, options);
    xnet::Guest ada(link, options, Chat{"Ada"});
    xnet::Guest nameless(link, options);
    std::string heard;
    std::string refusal;
    for (int frame = 0; frame < 300; ++frame) {
        link.advance(1.0 / 60.0);
        if (frame == 150) {
            ada.send_bytes(xcore::bytes_of(xnet::to_text("\nhere")));
        }
        serve(host);
        heard += heard_by(ada);
        refusal += heard_by(nameless);
    }
    CHECK(heard == "Ada here");
    CHECK(refusal == "please give a name");
    CHECK((host.guests().size() == 1 && nameless.is_closed()));
    CHECK(ada.stats().round_trip == Approx(0.18).margin(0.03));
    CHECK_REFUSED(ada.send(Chat{"Hello", 2.0F}, xnet::Channel::sequenced));
}

TEST_CASE("A guest finds an announced host, and joins it by UDP") {
    xnet::Host host("127.0.0.1:0");
    xnet::Finder finder({}, "127.0.0.1", host.announce("Ada's game", 0));
    std::optional<xnet::Guest> guest;
    std::string heard;
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(20);
    while (heard.empty() && std::chrono::steady_clock::now() < deadline) {
        serve(host);
        if (guest) {
            heard = heard_by(*guest);
        } else if (const auto found = finder.poll(); !found.empty()) {
            guest.emplace(found[0].address, xnet::Options(), Chat{found[0].name});
        }
    }
    CHECK(heard == "Ada's game");
}
