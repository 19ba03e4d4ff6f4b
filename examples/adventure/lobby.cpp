#include "adventure/lobby.hpp"

#include "adventure/rules/coop.hpp"
#include "adventure/session.hpp"

namespace adventure {
namespace {

void note(xgfx::Ui& ui, std::string_view text, const glm::vec4& color) {
    ui.label(text, {.size = 17.0F, .color = color, .align = xgfx::TextAlign::center});
}

}  // namespace

Lobby::Lobby(Settings& settings, Neighbourhood neighbourhood)
    : settings_(&settings), neighbourhood_(std::move(neighbourhood)) {}

std::optional<Party> Lobby::show(xgfx::Ui& ui, std::string& message, bool has_save) {
    std::optional<Party> party;
    const auto tab = [&](const char* label, bool joins) {
        if (ui.button(label, {.selected = is_joining_ == joins})) {
            is_joining_ = joins;
            message.clear();
        }
    };
    ui.panel({.title = "Play together",
              .anchor = xgfx::Anchor::top,
              .offset = {0, 30},
              .width = 620,
              .modal = true},
             [&] {
                 ui.row([&] {
                     tab("Host", false);
                     tab("Join", true);
                 });
                 ui.text_field("Your name", settings_->name,
                               {.placeholder = "That of your hero", .max_length = 16});
                 ui.text_field("Password", password_, {.placeholder = "None", .max_length = 64});
                 party = is_joining_ ? join_page(ui) : host_page(ui, has_save);
                 if (!message.empty()) {
                     note(ui, message, ui.theme().warning);
                 }
                 if (ui.button("Back") || ui.back()) {
                     party = Party();
                 }
             });
    if (party || !is_joining_) {
        finder_.reset();
    }
    return party;
}

std::optional<Party> Lobby::host_page(xgfx::Ui& ui, bool has_save) {
    ui.text_field("Port", port_, {.max_length = 5});
    ui.toggle("Show it on the local network", is_announced_);
    note(ui, "Up to three friends can come and go while you play.", ui.theme().dim_text);
    const bool starts = ui.button("Host a new game");
    const bool resumes = ui.button("Host the saved game", {.enabled = has_save});
    if (!starts && !resumes) {
        return std::nullopt;
    }
    return Party{.role = Role::host,
                 .address = neighbourhood_.own_address + ":" + port_,
                 .password = password_,
                 .is_announced = is_announced_,
                 .resumes = resumes};
}

std::optional<Party> Lobby::join_page(xgfx::Ui& ui) {
    std::string& typed = settings_->last_address;
    std::string address;
    const bool is_entered = ui.text_field("Address", typed, {.placeholder = "192.168.1.5"}).entered;
    if (ui.button("Join this address", {.enabled = !typed.empty()}) || is_entered) {
        address =
            typed.empty() || typed.find(':') != std::string::npos ? typed : typed + ":" + port_;
    }
    if (!finder_) {
        finder_.emplace(link_options(), neighbourhood_.search_address, neighbourhood_.search_port);
    }
    const std::span<const xnet::Listing> games = finder_->poll();
    note(ui, games.empty() ? "Looking for games on the local network..." : "On the local network",
         ui.theme().dim_text);
    ui.list({.height = 110}, [&] {
        for (const xnet::Listing& game : games) {
            const std::string label =
                xcore::concat(game.name, ", ", game.guests + 1, " of ", game.max_guests + 1,
                              game.has_password ? ", with a password" : "");
            address = ui.button(label) ? game.address : address;
        }
    });
    if (address.empty()) {
        return std::nullopt;
    }
    return Party{.role = Role::guest, .address = address, .password = password_};
}

}  // namespace adventure
