#include <xgame/settings.hpp>

#include <xcore/detail/file_limit.hpp>
#include <xcore/error.hpp>
#include <xcore/files/files.hpp>
#include <xcore/log.hpp>

#include "settings/bindings.hpp"
#include "settings/syntax.hpp"

#include <algorithm>
#include <map>

namespace xgame {
namespace {

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
constexpr std::size_t max_file_size = std::size_t{16} << 20U;

std::string text_or_nothing(const std::filesystem::path& path) {
    try {
        return std::string(xcore::text_of(xcore::detail::read_file_up_to(path, max_file_size)));
    } catch (const xcore::Error& error) {
        if (error.code() != xcore::ErrorCode::not_found) {
            throw;
        }
        return {};
    }
}

}  // namespace

Setting::Setting(std::string name, bool& value) : name_(std::move(name)), variable_(&value) {}

Setting::Setting(std::string name, int& value, int lowest, int highest)
    : name_(std::move(name)), variable_(&value), lowest_(lowest), highest_(highest) {}

Setting::Setting(std::string name, float& value, float lowest, float highest)
    : name_(std::move(name)), variable_(&value), lowest_(lowest), highest_(highest) {}

Setting::Setting(std::string name, std::string& value)
    : name_(std::move(name)), variable_(&value) {}

Setting::Setting(std::string prefix, xcore::Keymap& keymap)
    : name_(std::move(prefix)), keymap_(&keymap) {}

/// A file that has been found whole, and where each setting's value stands in it.
class detail::SettingsFile {
public:
    SettingsFile(const std::filesystem::path& path, std::span<const Setting> settings)
        : name_(xcore::to_utf8(path)),
          settings_(one_for_each_line(settings)),
          text_(text_or_nothing(path)) {
        for (const Setting& setting : settings_) {
            if (!syntax::is_name(setting.name_) || !(setting.lowest_ <= setting.highest_) ||
                !unmentioned_.emplace(xcore::to_lower(setting.name_), &setting).second) {
                xcore::reject("the setting '", setting.name_,
                              "' has a bad or repeated name, or an empty range");
            }
        }
        std::string_view rest = text_;
        rest.remove_prefix(rest.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
        for (int number = 1; !rest.empty(); ++number) {
            const std::string_view line = rest.substr(0, rest.find_first_of("\r\n"));
            xcore::with_context(place(number), [&] { take(syntax::split(line), number); });
            rest.remove_prefix(line.size());
            rest.remove_prefix(rest.starts_with("\r\n") ? 2
                                                        : std::min<std::size_t>(rest.size(), 1));
        }
        find_key_numbers();
    }
    SettingsFile(const SettingsFile&) = delete;
    SettingsFile& operator=(const SettingsFile&) = delete;

    void assign() const {
        for (const Entry& entry : entries_) {
            if (entry.setting == nullptr) {
                xcore::log(xcore::LogLevel::warning,
                           xcore::concat(place(entry.number), ": there is no setting called '",
                                         entry.line.name, "'"));
            } else if (entry.setting->keymap_ != nullptr) {
                assign_bindings(entry);
            } else {
                std::visit([&](auto* variable) { syntax::read(entry.line.value, *variable); },
                           entry.setting->variable_);
            }
        }
    }

    [[nodiscard]] std::string with_present_values() const {
        std::string result;
        const char* copied = text_.data();
        for (const Entry& entry : entries_) {
            if (entry.setting != nullptr) {
                const std::string_view old = entry.line.value;
                result.append(copied, old.data());
                copied = old.data() + old.size();
                result +=
                    syntax::in_place_of(old, respell(entry), {copied, text_.data() + text_.size()});
            }
        }
        result.append(copied, text_.data() + text_.size());

        const char* line_end = text_.find("\r\n") != std::string::npos ? "\r\n" : "\n";
        for (const Setting& setting : settings_) {
            if (unmentioned_.contains(xcore::to_lower(setting.name_))) {
                result += result.empty() || result.ends_with('\n') ? "" : line_end;
                result += xcore::concat(setting.name_, " = ", spell(setting), line_end);
            }
        }
        return result;
    }

private:
    struct Entry {
        syntax::Line line;
        int number = 0;
        const Setting* setting = nullptr;  // Null for an unknown name.
    };

    static std::vector<Setting> one_for_each_line(std::span<const Setting> settings) {
        std::vector<Setting> lines;
        for (const Setting& setting : settings) {
            if (setting.keymap_ == nullptr) {
                lines.push_back(setting);
                continue;
            }
            for (const xcore::Action& action : setting.keymap_->actions()) {
                lines.emplace_back(setting.name_ + '.' + action.name, *setting.keymap_).action_ =
                    action.name;
            }
        }
        return lines;
    }

    // A 3 is a digit's key in a file of names, and the key D in a file of keys' numbers. No name is
    // a number above 9, and no file of names is saved with nothing but numbers.
    void find_key_numbers() {
        bool has_name = false;
        bool has_large_number = false;
        for (const Entry& entry : entries_) {
            if (entry.setting != nullptr && entry.setting->keymap_ != nullptr) {
                const auto number = xcore::parse_int(syntax::unquoted(entry.line.value));
                has_name |= !syntax::is_key_number(number);
                has_large_number |= number > 9 && syntax::is_key_number(number);
            }
        }
        numbers_are_keys_ = has_large_number || !has_name;
        numbers_are_in_doubt_ = !has_large_number && !has_name;
    }

    void assign_bindings(const Entry& entry) const {
        const Setting& setting = *entry.setting;
        syntax::Bindings found =
            syntax::read_bindings(syntax::unquoted(entry.line.value), numbers_are_keys_,
                                  setting.keymap_->action(setting.action_).buttons);
        if (numbers_are_in_doubt_ && found.complaints.empty()) {
            found.complaints.push_back(xcore::concat(
                entry.line.value, " is read as the number of the key ", to_string(found.buttons[0]),
                "; for the digit, write 'Digit ", entry.line.value, "'"));
        }
        for (const std::string& complaint : found.complaints) {
            xcore::log(xcore::LogLevel::warning,
                       xcore::concat(place(entry.number), ": ", setting.name_, ": ", complaint));
        }
        setting.keymap_->bind(setting.action_, std::move(found.buttons));
    }

    // Bindings that have not changed stay as the player typed them, and unknown names always stay.
    [[nodiscard]] static std::string respell(const Entry& entry) {
        const Setting& setting = *entry.setting;
        if (setting.keymap_ == nullptr) {
            return spell(setting);
        }
        const std::string text = syntax::unquoted(entry.line.value);
        const auto& buttons = setting.keymap_->action(setting.action_).buttons;
        if (syntax::is_key_number(xcore::parse_int(text))) {
            return syntax::write_bindings(buttons, {});
        }
        const syntax::Bindings old =
            syntax::read_bindings(text, false, setting.keymap_->default_buttons(setting.action_));
        return old.buttons == buttons ? std::string(entry.line.value)
                                      : syntax::write_bindings(buttons, old.unknown_names);
    }

    [[nodiscard]] std::string place(int number) const {
        return xcore::concat("the settings file '", name_, "', line ", number);
    }

    void take(const syntax::Line& line, int number) {
        if (line.name.empty()) {
            return;
        }
        const std::string name = xcore::to_lower(line.name);
        if (const auto [first, is_new] = line_by_name_.emplace(name, number); !is_new) {
            xcore::fail(xcore::ErrorCode::bad_data, line.name, " is already set on line ",
                        first->second);
        }
        const auto known = unmentioned_.extract(name);
        const Setting* setting = known ? known.mapped() : nullptr;
        if (setting != nullptr && setting->keymap_ == nullptr) {
            xcore::with_context(setting->name_, [&] { check(*setting, line.value); });
        }
        entries_.push_back({line, number, setting});
    }

    static void check(const Setting& setting, std::string_view text) {
        const auto check_as = [&]<typename Value>(const Value* /*variable*/) {
            Value value{};
            syntax::read(text, value);
            if constexpr (xcore::Number<Value>) {
                const auto lowest = static_cast<Value>(setting.lowest_);
                const auto highest = static_cast<Value>(setting.highest_);
                if (value < lowest || value > highest) {
                    xcore::fail(xcore::ErrorCode::bad_data, "expected a number from ", lowest,
                                " to ", highest, ", not ", text);
                }
            }
        };
        std::visit(check_as, setting.variable_);
    }

    static std::string spell(const Setting& setting) {
        if (setting.keymap_ != nullptr) {
            return syntax::write_bindings(setting.keymap_->action(setting.action_).buttons, {});
        }
        std::string text = std::visit([](const auto* variable) { return syntax::write(*variable); },
                                      setting.variable_);
        xcore::with_context("cannot save the setting " + setting.name_,
                            [&] { check(setting, text); });
        return text;
    }

    std::string name_;
    std::vector<Setting> settings_;
    std::string text_;
    std::vector<Entry> entries_;
    std::map<std::string, const Setting*> unmentioned_;
    std::map<std::string, int> line_by_name_;
    bool numbers_are_keys_ = false;
    bool numbers_are_in_doubt_ = false;
};

void load_settings(const std::filesystem::path& path, std::initializer_list<Setting> settings) {
    load_settings(path, std::span<const Setting>(settings));
}

void load_settings(const std::filesystem::path& path, std::span<const Setting> settings) {
    detail::SettingsFile(path, settings).assign();
}

void save_settings(const std::filesystem::path& path, std::initializer_list<Setting> settings) {
    save_settings(path, std::span<const Setting>(settings));
}

void save_settings(const std::filesystem::path& path, std::span<const Setting> settings) {
    const std::string text = detail::SettingsFile(path, settings).with_present_values();
    if (text.size() > max_file_size) {
        xcore::fail(xcore::ErrorCode::too_large, "the settings file '", xcore::to_utf8(path),
                    "' would have ", text.size(), " bytes; the limit is ", max_file_size);
    }
    xcore::write_file(path, xcore::bytes_of(text));
}

}  // namespace xgame
