#include <xgame/settings.hpp>

#include <xcore/detail/file_limit.hpp>
#include <xcore/error.hpp>
#include <xcore/files/files.hpp>
#include <xcore/log.hpp>

#include "settings/syntax.hpp"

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

/// A file that has been found whole, and where each setting's value stands in it.
class detail::SettingsFile {
public:
    SettingsFile(const std::filesystem::path& path, std::span<const Setting> settings)
        : name_(xcore::to_utf8(path)), settings_(settings), text_(text_or_nothing(path)) {
        for (const Setting& setting : settings) {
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
    }
    SettingsFile(const SettingsFile&) = delete;
    SettingsFile& operator=(const SettingsFile&) = delete;

    void assign() const {
        for (const Entry& entry : entries_) {
            if (entry.setting == nullptr) {
                xcore::log(xcore::LogLevel::warning,
                           xcore::concat(place(entry.number), ": there is no setting called '",
                                         entry.line.name, "'"));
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
                result += syntax::in_place_of(old, spell(*entry.setting),
                                              {copied, text_.data() + text_.size()});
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
        if (setting != nullptr) {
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
        std::string text = std::visit([](const auto* variable) { return syntax::write(*variable); },
                                      setting.variable_);
        xcore::with_context("cannot save the setting " + setting.name_,
                            [&] { check(setting, text); });
        return text;
    }

    std::string name_;
    std::span<const Setting> settings_;
    std::string text_;
    std::vector<Entry> entries_;
    std::map<std::string, const Setting*> unmentioned_;
    std::map<std::string, int> line_by_name_;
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
