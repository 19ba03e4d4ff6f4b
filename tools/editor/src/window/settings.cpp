#include "window/settings.hpp"

#include <xcore/error.hpp>
#include <xcore/fields/fields.hpp>
#include <xcore/files/files.hpp>
#include <xcore/log.hpp>

#include <algorithm>
#include <utility>

namespace xgfx {

// NOLINTNEXTLINE(misc-use-internal-linkage): the field table finds it by its argument.
void describe(xcore::FieldTable<Side>& table) {
    table.values({"left", "right", "top", "bottom"});
}

}  // namespace xgfx

namespace xeditor {

static void describe(xcore::FieldTable<Settings::Place>& table) {
    using Place = Settings::Place;
    table.field("kind", &Place::kind)
        .field("beside", &Place::beside)
        .field("side", &Place::side)
        .field("share", &Place::share, {.min = 0, .max = 1})
        .field("collapsed", &Place::collapsed);
}

static void describe(xcore::FieldTable<Settings::Layout>& table) {
    table.field("document", &Settings::Layout::document).field("panels", &Settings::Layout::panels);
}

static void describe(xcore::FieldTable<Settings::Binding>& table) {
    table.field("action", &Settings::Binding::action).field("keys", &Settings::Binding::keys);
}

static void describe(xcore::FieldTable<Settings>& table) {
    table.field("version", &Settings::version)
        .field("text_size", &Settings::text_size,
               {.min = Settings::smallest_text, .max = Settings::largest_text})
        .field("font", &Settings::font)
        .field("recent_files", &Settings::recent_files)
        .field("shortcuts", &Settings::shortcuts)
        .field("layouts", &Settings::layouts);
}

static Settings read_settings(const std::filesystem::path& path) {
    Settings settings;
    std::error_code ignored;
    if (!path.empty() && std::filesystem::exists(path, ignored)) {
        if (std::filesystem::file_size(path, ignored) > 1U << 20U) {
            xcore::reject("it is not a file of at most 1 MiB");
        }
        const xcore::Value value = xcore::parse_json(xcore::text_of(xcore::read_file(path)));
        if (const xcore::Value* found = value.find("version");
            found != nullptr && found->as_integer() > settings.version) {
            xcore::reject("it is from a newer editor");
        }
        xcore::assign_fields(settings, value);
    }
    return settings;
}

// Takes into `stored` the items that differ between `before` and `now`, and leaves its others.
template <typename Item>
static void merge_items(std::vector<Item>& stored, const std::vector<Item>& before,
                        const std::vector<Item>& now, std::string Item::* key) {
    const auto has = [](const std::vector<Item>& items, const Item& item) {
        return std::ranges::any_of(items,
                                   [&](const Item& one) { return xcore::same_fields(one, item); });
    };
    for (const auto& [items, others] : {std::pair{&before, &now}, std::pair{&now, &before}}) {
        for (const Item& item : *items) {
            if (!has(*others, item)) {
                std::erase_if(stored, [&](const Item& old) { return old.*key == item.*key; });
            }
        }
    }
    std::ranges::copy_if(now, std::back_inserter(stored),
                         [&](const Item& item) { return !has(before, item); });
}

SettingsFile::SettingsFile(std::filesystem::path path) : path_(std::move(path)) {
    try {
        static_cast<Settings&>(*this) = saved_ = read_settings(path_);
    } catch (const xcore::Error& error) {
        xcore::log(xcore::LogLevel::warning,
                   xcore::concat("Settings are not kept until '", xcore::to_utf8(path_),
                                 "' is mended or deleted: ", error.what()));
        path_.clear();
    }
}

// Another editor, or the user, may have changed the file meanwhile.
void SettingsFile::save() {
    const Settings& now = *this;
    if (path_.empty() || xcore::same_fields(now, saved_)) {
        return;
    }
    try {
        const Settings before = std::exchange(saved_, now);
        Settings stored = read_settings(path_);
        const auto take_if_changed = [&](auto field) {
            stored.*field = now.*field != before.*field ? now.*field : stored.*field;
        };
        take_if_changed(&Settings::text_size);
        take_if_changed(&Settings::font);
        take_if_changed(&Settings::recent_files);
        merge_items(stored.shortcuts, before.shortcuts, now.shortcuts, &Binding::action);
        merge_items(stored.layouts, before.layouts, now.layouts, &Layout::document);
        xcore::write_file(path_, xcore::bytes_of(xcore::to_json(xcore::to_value(stored))));
    } catch (const xcore::Error& error) {
        xcore::log(xcore::LogLevel::warning,
                   xcore::concat("The settings were not saved: ", error.what()));
    }
}

void SettingsFile::note_recent(const std::filesystem::path& file) {
    const std::string name = xcore::to_utf8(file);
    try {
        static_cast<void>(xcore::to_json(name));
    } catch (const xcore::Error&) {
        return;  // JSON cannot hold a name that is not UTF-8.
    }
    std::erase(recent_files, name);
    recent_files.insert(recent_files.begin(), name);
    recent_files.resize(std::min<std::size_t>(recent_files.size(), 10));
}

}  // namespace xeditor
