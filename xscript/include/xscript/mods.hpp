#pragma once

// Mods, which are strangers' folders or zip archives of data and Lua.

#include <xscript/sandbox.hpp>

#include <xworld/mod_version.hpp>

#include <xcore/files/archive.hpp>
#include <xgame/object.hpp>

#include <functional>
#include <vector>

namespace xscript {

class Scripts;

/// The version of the format of `mod.json`. A newer one is refused.
inline constexpr int mod_format = 1;
inline constexpr std::size_t max_mod_manifest_bytes = std::size_t{64} << 10U;

/// What a `mod.json` says.
struct ModManifest {
    std::string name{};
    std::string version{};
    /// The mods that it needs, each with its least version. An empty version allows any.
    std::vector<xworld::ModVersion> dependencies{};
    std::string description{};
};

/// Reads the text of a `mod.json`. Throws an `Error` that names the cause.
[[nodiscard]] ModManifest read_mod_manifest(std::string_view json);

struct ModOptions {
    Budget budget{};  ///< Each mod has one of these to itself.
    /// How large one mod may be.
    xcore::ArchiveLimits limits{
        .entries = 50'000, .file_bytes = 256ULL << 20U, .total_bytes = 4ULL << 30U};
    std::vector<std::string> disabled{};  ///< The names of mods that the player has switched off.
    /// A mod may kill its own objects, give them parents and remove their components. It may do so
    /// with any other object for which this returns true.
    std::function<bool(xgame::Object object)> may_remove{};
};

/// Something that the player should be told about their mods.
struct ModProblem {
    enum class Kind {
        left_out,  ///< The mod has not been loaded.
        conflict,  ///< It hides files of another mod, or another copy of itself.
    };

    Kind kind = Kind::left_out;
    std::string mod{};      ///< Its name, or that of its folder or archive if that is unknown.
    std::string message{};  ///< A whole sentence, which names the mod too.
};

struct ModReport {
    std::vector<ModManifest> loaded{};  ///< In the order of loading.
    std::vector<ModProblem> problems{};
};

/// Loads the mods that are in a folder, or the one mod that the path itself is. A relative path is
/// also tried beside the executable. Each mod comes after those that it needs, and otherwise in the
/// order of names. Its files are mounted over the world's, and its `main.lua` runs in a sandbox.
///
/// Nothing that is wrong with a mod throws. That mod and those that need it are left out, and each
/// problem is returned and logged as a warning. Call it after the game has named its components and
/// exposed its functions, and before it loads a level or a save. Throws inside a handler.
ModReport load_mods(Scripts& scripts, const std::filesystem::path& folder,
                    const ModOptions& options = {});

}  // namespace xscript
