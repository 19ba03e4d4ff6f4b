#pragma once

#include "kept_state.hpp"
#include "script.hpp"

#include <map>

namespace xscript::detail {

/// Runs a script's files, and runs them all again when one has changed. Such a reload is undone if
/// it fails.
class Loader {
public:
    /// Without files of its own, it reads from the world's mounts.
    Loader(Script& script, std::optional<xcore::Mounts> files);

    bool run(std::string_view path);
    /// Reads a file and watches it, even if it is missing.
    [[nodiscard]] std::optional<Source> find(const std::string& path);
    /// Returns whether a file differs from what was last read. Unless it `looks`, it reads only
    /// when the assets have noticed something.
    [[nodiscard]] bool has_changed(bool looks);
    /// Returns false after a fault.
    bool reload();

    /// These two let a new script take over from a mod that was stopped.
    [[nodiscard]] xcore::Mounts take_files();
    void succeed(Loader& stopped);

    [[nodiscard]] bool is_loading() const { return loads_under_way_ > 0; }
    [[nodiscard]] bool is_reloading() const { return is_reloading_; }

    /// Adds a type of component, or puts it in place of the one that has its name.
    void define(const xcore::Type& type);
    /// Calls `make`, unless the top level of a file asks for what it made before a reload.
    [[nodiscard]] Object make_once(std::string_view what, const std::function<Object()>& make);

private:
    struct ScriptFile {};
    struct Watched {
        xcore::Asset<ScriptFile> asset{};
        std::uint64_t revision = 0;
        std::size_t hash = 0;  // Of the text that was last read.
    };
    // The components of a type that the reload has replaced, as they were.
    struct Replaced {
        const xcore::Type* type;
        std::vector<std::pair<Object, xcore::Any>> components{};
    };
    using Made = std::multimap<std::string, xgame::ObjectId, std::less<>>;

    [[nodiscard]] static std::size_t hash_of(const std::optional<std::string>& text);
    [[nodiscard]] std::optional<std::string> read(const std::string& path) const;
    [[nodiscard]] std::optional<Fault> run_file(const std::string& path);
    [[nodiscard]] std::optional<Fault> check_syntax();
    void undo_changes_to_world();

    Script& script_;
    std::optional<xcore::Assets> own_assets_;
    xcore::Assets* assets_;
    std::vector<std::string> entries_;
    std::map<std::string, Watched> watched_;
    KeptState kept_;
    int loads_under_way_ = 0;
    bool is_reloading_ = false;
    std::vector<Replaced> replaced_;
    Made made_;
    Made made_before_;  // What a reload has not yet asked for again.
    std::vector<Object> newly_made_;
};

}  // namespace xscript::detail
