#pragma once

#include <xscript/mods.hpp>

namespace xscript::detail {

/// A mod on the disk, whose manifest has been read.
struct FoundMod {
    ModManifest manifest{};
    std::filesystem::path place{};     ///< Its folder or archive.
    std::string inner{};               ///< The folder in that which has the `mod.json`.
    std::vector<std::string> files{};  ///< Relative to that, and sorted.
};

/// Returns the mods in a folder, in the order of their names and each name once. What is meant as a
/// mod and cannot be read, and each older copy of a mod, is added to the problems.
[[nodiscard]] std::vector<FoundMod> find_mods(const std::filesystem::path& folder,
                                              const ModOptions& options, ModReport& report);

/// Returns false for the files that systems and tools leave in folders, such as `.DS_Store`.
[[nodiscard]] bool is_meant_file(std::string_view path);

/// Adds a problem to the report, and logs it. The message starts with the name of the mod.
void add_mod_problem(ModReport& report, ModProblem::Kind kind, const std::string& mod,
                     std::string_view predicate);
void leave_out_mod(ModReport& report, const std::string& mod, std::string_view reason);

}  // namespace xscript::detail
