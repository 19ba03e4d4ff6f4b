#include "play/user_files.hpp"

#include <xcore/files/files.hpp>
#include <xcore/log.hpp>
#include <xscript/scripts.hpp>
#include <xworld/saves.hpp>
#include <xworld/world.hpp>

#include <cstring>

namespace play {
namespace {

constexpr int frames_before_writing = 30;

/// The message that tells the scripts how a save or a load has gone.
struct SaveDone {
    std::string slot{};
    bool loading = false;
    std::optional<std::string> problem{};
};

struct SlotInfo : xworld::SaveInfo {};

void describe(xcore::FieldTable<SaveDone>& table) {
    table.name("save_done")
        .field("slot", &SaveDone::slot)
        .field("loading", &SaveDone::loading)
        .field("problem", &SaveDone::problem);
}

void describe(xcore::FieldTable<SlotInfo>& table) {
    table.name("save_info")
        .field("seconds", &SlotInfo::seconds)
        .field("summary", &SlotInfo::summary)
        .field("problem", &SlotInfo::problem);
}

const std::string& checked_name(const char* what, const std::string& name) {
    constexpr std::string_view allowed = "abcdefghijklmnopqrstuvwxyz0123456789_-";
    if (name.empty() || name.size() > 64 || name.find_first_not_of(allowed) != std::string::npos) {
        xcore::reject(what, " cannot be called '", name,
                      "'; use small letters, digits, '_' and '-'");
    }
    return name;
}

template <typename Work>
std::optional<std::string> warn_of_errors(const Work& work) {
    try {
        work();
        return {};
    } catch (const xcore::Error& error) {
        xcore::log(xcore::LogLevel::warning, error.what());
        return error.what();
    }
}

std::string setting_text(const xcore::Value& value) {
    if (value.is_text() && value.as_text().find_first_of("\r\n") == std::string::npos) {
        static_cast<void>(xcore::to_json(value));  // This throws unless it is UTF-8.
        return value.as_text();
    }
    if (!value.is_bool() && !(value.is_number() && std::isfinite(value.as_number()))) {
        xcore::reject("a setting is a boolean, a number or one line of text, not ",
                      value.summary());
    }
    const std::string json = xcore::to_json(value);
    return json.substr(0, json.find('\n'));
}

}  // namespace

UserFiles::UserFiles(xscript::Scripts& scripts, xscript::Controls& controls, std::string name,
                     std::optional<std::filesystem::path> folder)
    : scripts_(&scripts),
      actions_(&controls.actions()),
      name_(std::move(name)),
      folder_(std::move(folder)) {
    scripts.world().objects.add_messages<SaveDone>();
    scripts.expose(
        "game.set_name",
        [this](const std::string& title) {
            if (has_used_name_ && title != name_) {
                xcore::reject("the name must be set before settings and saves are used");
            }
            name_ = title;
        },
        {"name", "Names the window, and the folder of the player's files. Call it first.", false});
    expose_settings();
    expose_saves();
}

void UserFiles::expose_settings() {
    scripts_->expose(
        "settings.get",
        [this](const std::string& name, const xcore::Value& fallback) {
            return setting(checked_name("a setting", name), fallback);
        },
        {"name, default", "Returns what the player has set, or else the default.", false});
    scripts_->expose(
        "settings.set",
        [this](const std::string& name, const xcore::Value& value) {
            const std::string text = setting_text(value);
            if (xcore::Value& known = settings_[checked_name("a setting", name)]; known != value) {
                known = value;
                unwritten_[name] = text;
                quiet_frames_ = 0;
            }
        },
        {"name, value", "Keeps a boolean, a number or a text from one run to the next.", false});
}

void UserFiles::expose_saves() {
    using Slot = const std::string&;
    scripts_->expose("game.save",
                     [this](Slot slot, const std::optional<xcore::Value>& summary) {
                         requests_.push_back({true, checked_name("a save", slot),
                                              summary.value_or(xcore::Value())});
                     },
                     {"slot, summary",
                      "Saves the world after this frame's ticks, and sends `save_done`.", false});
    scripts_->expose(
        "game.load",
        [this](Slot slot) { requests_.push_back({false, checked_name("a save", slot)}); },
        {"slot", "Loads a save after this frame's ticks, and sends `save_done`.", false});
    scripts_->expose(
        "game.saved",
        [this](Slot slot) {
            const auto info = xworld::read_save_info(save_path(checked_name("a save", slot)));
            return info ? std::optional(SlotInfo{*info}) : std::nullopt;
        },
        {"slot", "Returns what a save says of itself, or nil if there is none.", false});
}

// The games are kept apart from other programs, whose folders could have the same names.
std::filesystem::path UserFiles::folder(xcore::UserFolder kind) {
    has_used_name_ = true;
    if (folder_) {
        return *folder_;
    }
    std::string name = name_;
    std::ranges::replace_if(
        name,
        [](unsigned char byte) {
            return byte < ' ' || std::strchr(R"(/\:*?"<>|.)", byte) != nullptr;
        },
        '_');
    return xcore::user_folder("xengine-play", kind) / xcore::path_from_utf8(name);
}

std::filesystem::path UserFiles::save_path(const std::string& slot) {
    return folder(xcore::UserFolder::saves) / (slot + ".save");
}

// Scripts name their settings one by one, so the file's other names are not reported as unknown.
void UserFiles::read(const xgame::Setting& setting) {
    std::vector<std::pair<xcore::LogLevel, std::string>> logged;
    const xcore::LogSink sink = xcore::set_log_sink(
        [&](xcore::LogLevel level, std::string_view text) { logged.emplace_back(level, text); });
    try {
        xgame::load_settings(folder(xcore::UserFolder::settings) / "settings.txt", {setting});
    } catch (const std::exception& error) {
        xcore::log(xcore::LogLevel::warning, error.what());
    }
    xcore::set_log_sink(sink);
    for (const auto& [level, text] : logged) {
        if (text.find("there is no setting called") == std::string::npos) {
            xcore::log(level, text);
        }
    }
}

// The default says what kind of value the file's text is.
xcore::Value UserFiles::setting(const std::string& name, const xcore::Value& fallback) {
    std::string text = setting_text(fallback);
    const auto [known, is_new] = settings_.try_emplace(name);
    if (is_new && fallback.is_bool()) {
        bool flag = fallback.as_bool();
        read({name, flag});
        known->second = flag;
    } else if (is_new) {
        read({name, text});
        known->second = fallback.is_text() ? text : fallback;
        if (fallback.is_number()) {
            warn_of_errors([&] {
                xcore::with_context("the setting '" + name + "'", [&] {
                    const xcore::Value number = xcore::parse_json(text);
                    static_cast<void>(number.as_number());
                    known->second = number;
                });
            });
        }
    }
    return known->second;
}

// Bindings are written only once the player has changed one, so that new defaults reach the others.
void UserFiles::follow_bindings() {
    const auto actions = actions_->actions();
    if (std::ranges::equal(actions, bindings_, {}, &xcore::Action::buttons)) {
        return;
    }
    const bool has_new_actions = actions.size() != bindings_.size();
    if (has_new_actions) {
        flush();
        read({"key", *actions_});
    }
    const bool had_own = has_own_bindings_;
    has_own_bindings_ = std::ranges::any_of(actions, [this](const xcore::Action& action) {
        return !std::ranges::equal(action.buttons, actions_->default_buttons(action.name));
    });
    has_unwritten_bindings_ |= !has_new_actions && (had_own || has_own_bindings_);
    bindings_.clear();
    for (const xcore::Action& action : actions) {
        bindings_.push_back(action.buttons);
    }
}

void UserFiles::serve(const Request& request) {
    xworld::World& world = scripts_->world();
    const std::optional<std::string> problem = warn_of_errors([&] {
        if (request.saves) {
            xworld::save_game(world, save_path(request.slot), {.summary = request.summary});
        } else {
            xworld::load_game(world, save_path(request.slot), {.fall_back = true});
        }
    });
    world.objects.broadcast(SaveDone{request.slot, !request.saves, problem});
}

void UserFiles::update() {
    for (const Request& request : std::exchange(requests_, {})) {
        serve(request);
    }
    follow_bindings();
    if (++quiet_frames_ >= frames_before_writing) {
        flush();
    }
}

void UserFiles::flush() {
    quiet_frames_ = 0;
    std::vector<xgame::Setting> changed;
    changed.reserve(unwritten_.size());
    for (auto& [name, text] : unwritten_) {
        changed.emplace_back(name, text);
    }
    if (std::exchange(has_unwritten_bindings_, false)) {
        changed.emplace_back("key", *actions_);
    }
    if (!changed.empty()) {
        warn_of_errors([&] {
            const std::filesystem::path place = folder(xcore::UserFolder::settings);
            std::error_code reported_below;
            std::filesystem::create_directories(place, reported_below);
            xgame::save_settings(place / "settings.txt", changed);
        });
    }
    unwritten_.clear();
}

}  // namespace play
