#pragma once

#include <xgfx/panels.hpp>

#include <filesystem>
#include <string>
#include <vector>

namespace xeditor {

/// What the editor remembers of one user's ways.
struct Settings {
    /// This is a `PanelPlace` that may be collapsed.
    struct Place {
        std::string kind{};
        std::uint32_t beside = 0;
        xgfx::Side side = xgfx::Side::right;
        float share = 0.5F;
        bool collapsed = false;
    };
    struct Layout {
        std::string document{};  ///< The name of a `DocumentKind`.
        std::vector<Place> panels{};
    };
    /// A shortcut that the user has changed.
    struct Binding {
        std::string action{};
        std::string keys{};  ///< It is empty if the action is to have none.
    };

    static constexpr int smallest_text = 10;
    static constexpr int largest_text = 40;

    int version = 1;
    int text_size = 16;
    std::string font{};  ///< A file with the characters that the built-in font lacks.
    std::vector<std::string> recent_files{};  ///< The newest comes first.
    std::vector<Binding> shortcuts{};
    std::vector<Layout> layouts{};
};

class SettingsFile : public Settings {
public:
    /// With an empty path nothing is read or written. A file that cannot be used gives a warning
    /// and the defaults, and is never written over.
    explicit SettingsFile(std::filesystem::path path);

    /// Writes what has changed, and keeps the rest of the file. A failure is a warning.
    void save();
    void note_recent(const std::filesystem::path& file);

private:
    std::filesystem::path path_;
    Settings saved_;
};

}  // namespace xeditor
