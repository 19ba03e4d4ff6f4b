#pragma once

// Keeps a document's unsaved work in a file, from which it can be made again after a crash.

#include <xcore/fields/value.hpp>

#include "core/history.hpp"

#include <filesystem>
#include <fstream>

namespace xeditor {

inline constexpr std::uint32_t journal_version = 1;

/// Writes all components once, and then appends each step. It holds a lock while it lives, and
/// leaves its file behind unless `discard` is called.
class Journal {
public:
    /// Takes a new file in `folder`, or else one that is there. Throws if an editor has that one.
    explicit Journal(const std::filesystem::path& folder,
                     const std::filesystem::path& existing = {});

    /// Starts the file anew. `about` is what `read_about` will give.
    void restart(const xcore::Value& about, const Changes& everything);
    void append(const Changes& changes);
    /// Returns whether `restart` must come before the next `append`, or is worth it.
    [[nodiscard]] bool wants_restart() const;
    void discard();

    /// Returns the journals in `folder` that no editor has.
    [[nodiscard]] static std::vector<std::filesystem::path> abandoned(
        const std::filesystem::path& folder);
    /// These two throw if the file is no journal, or is a newer one. A last step that was cut
    /// short is left out.
    [[nodiscard]] static xcore::Value read_about(const std::filesystem::path& file);
    static void read_objects(const std::filesystem::path& file, xgame::Objects& objects);

private:
    [[nodiscard]] xcore::Bytes entry(const Changes& changes);

    std::filesystem::path path_;
    std::shared_ptr<const void> lock_;
    std::ofstream stream_;
    std::vector<const xcore::Type*> types_;  // Those that the file has named.
    std::size_t first_size_ = 0;
    std::size_t appended_size_ = 0;
};

}  // namespace xeditor
