#include "window/settings.hpp"

#include <xcore/error.hpp>
#include <xcore/fields/fields.hpp>
#include <xcore/files/files.hpp>
#include <xcore/log.hpp>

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

SettingsFile::SettingsFile(std::filesystem::path path) : path_(std::move(path)) {
    try {
        std::error_code ignored;
        if (!path_.empty() && std::filesystem::exists(path_, ignored)) {
            if (std::filesystem::file_size(path_, ignored) > 1U << 20U) {
                xcore::reject("it is not a file of at most 1 MiB");
            }
            const xcore::Value value = xcore::parse_json(xcore::text_of(xcore::read_file(path_)));
            if (const xcore::Value* found = value.find("version");
                found != nullptr && found->as_integer() > version) {
                xcore::reject("it is from a newer editor");
            }
            xcore::assign_fields(static_cast<Settings&>(*this), value);
        }
    } catch (const xcore::Error& error) {
        xcore::log(xcore::LogLevel::warning,
                   xcore::concat("Settings are not kept until '", xcore::to_utf8(path_),
                                 "' is mended or deleted: ", error.what()));
        path_.clear();
    }
    saved_ = text();
}

std::string SettingsFile::text() const {
    return xcore::to_json(xcore::to_value(static_cast<const Settings&>(*this)));
}

void SettingsFile::save() {
    try {
        if (!path_.empty() && text() != saved_) {
            saved_ = text();
            xcore::write_file(path_, xcore::bytes_of(saved_));
        }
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
