#include "mods/discovery.hpp"

#include <xcore/error.hpp>
#include <xcore/files/files.hpp>
#include <xcore/files/mounts.hpp>
#include <xcore/files/search_paths.hpp>
#include <xcore/log.hpp>

#include "mods/manifest.hpp"
#include "vm/faults.hpp"

#include <algorithm>
#include <map>

namespace xscript::detail {
namespace {

namespace fs = std::filesystem;
using xcore::ErrorCode;

constexpr std::string_view manifest_name = "mod.json";
constexpr std::size_t most_mods_in_archive = 100;

std::string lower_file_name(std::string_view path) {
    return xcore::to_lower(path.substr(path.rfind('/') + 1));
}

// People zip or unpack a mod with a folder around it, or several mods together. So the manifests
// are those that lie least deep.
std::vector<std::string> manifests_among(const std::vector<std::string>& files) {
    std::map<std::ptrdiff_t, std::vector<std::string>> by_depth;
    std::string similar;
    for (const std::string& path : files) {
        if (const std::string name = lower_file_name(path); name == manifest_name) {
            by_depth[std::ranges::count(path, '/')].push_back(path);
        } else if (name.starts_with(manifest_name) || name.ends_with(".zip")) {
            similar = xcore::concat(", but it has '", path, "'");
        }
    }
    if (by_depth.empty()) {
        xcore::fail(ErrorCode::not_found, "it has no ", manifest_name, similar);
    }
    if (by_depth.begin()->second.size() > most_mods_in_archive) {
        xcore::fail(ErrorCode::too_large, "it holds more than ", most_mods_in_archive, " mods");
    }
    return by_depth.begin()->second;
}

FoundMod read_mod(const xcore::Mounts& mounts, const std::vector<std::string>& files,
                  const std::string& manifest) {
    if (mounts.stamp(manifest).value_or(xcore::FileStamp()).size > max_mod_manifest_bytes) {
        xcore::fail(ErrorCode::too_large, "it has more than ", max_mod_manifest_bytes, " bytes");
    }
    FoundMod mod{.manifest = read_mod_manifest(xcore::text_of(mounts.read(manifest))),
                 .inner = manifest.substr(0, manifest.size() - manifest_name.size())};
    for (const std::string& path : files) {
        if (path.starts_with(mod.inner)) {
            mod.files.push_back(path.substr(mod.inner.size()));
        }
    }
    return mod;
}

void look_into(const fs::path& place, const ModOptions& options, std::vector<FoundMod>& mods,
               ModReport& report) {
    const std::string label = xcore::to_utf8(place.filename());
    const auto attempt = [&](const auto& work) {
        try {
            work();
        } catch (const std::exception& error) {
            leave_out_mod(report, label, error.what());
        }
    };
    attempt([&] {
        xcore::Mounts mounts;
        mounts.mount_guest(place,
                           {.name = "a mod", .limits = options.limits, .shows = is_meant_file});
        const std::vector<std::string> files = mounts.list();
        if (files.size() > options.limits.entries) {
            xcore::fail(ErrorCode::too_large, "it has more than ", options.limits.entries,
                        " files");
        }
        for (const std::string& manifest : manifests_among(files)) {
            attempt([&] {
                mods.push_back(xcore::with_context(
                    manifest, [&] { return read_mod(mounts, files, manifest); }));
                mods.back().place = place;
            });
        }
    });
}

// Returns the folders and archives that are meant as mods. Notes and pictures lie among them.
std::vector<fs::path> places_of_mods(const fs::path& folder) {
    std::error_code ignored;
    if (fs::is_regular_file(folder, ignored) || fs::exists(folder / manifest_name, ignored)) {
        return {folder};
    }
    std::vector<fs::path> places = xcore::list_folder(folder);
    std::erase_if(places, [&](const fs::path& place) {
        const std::string ending = xcore::to_lower(xcore::to_utf8(place.extension()));
        const bool is_archive = ending == ".zip" || ending == ".rar" || ending == ".7z" ||
                                ending == ".tar" || ending == ".gz" || ending == ".tgz";
        return !is_meant_file(xcore::to_utf8(place.filename())) ||
               !(fs::is_directory(place, ignored) ||
                 (is_archive && fs::is_regular_file(place, ignored)));
    });
    return places;
}

}  // namespace

bool is_meant_file(std::string_view path) {
    const std::string lower = "/" + xcore::to_lower(path) + "/";
    return lower.find("/.") == std::string::npos && lower.find("/__macosx/") == std::string::npos &&
           !lower.ends_with("/thumbs.db/") && !lower.ends_with("/desktop.ini/");
}

void add_mod_problem(ModReport& report, ModProblem::Kind kind, const std::string& mod,
                     std::string_view predicate) {
    report.problems.push_back(
        {kind, mod, printable(xcore::concat("The mod '", mod, "' ", predicate))});
    xcore::log(xcore::LogLevel::warning, report.problems.back().message);
}

void leave_out_mod(ModReport& report, const std::string& mod, std::string_view reason) {
    add_mod_problem(report, ModProblem::Kind::left_out, mod,
                    xcore::concat("is left out: ", reason));
}

std::vector<FoundMod> find_mods(const fs::path& folder, const ModOptions& options,
                                ModReport& report) {
    std::vector<FoundMod> found;
    try {
        for (const fs::path& place :
             places_of_mods(xcore::SearchPaths::standard().locate(folder))) {
            look_into(place, options, found, report);
        }
    } catch (const xcore::Error& error) {
        report.problems.push_back({.message = xcore::concat("No mods are loaded: ", error.what())});
        xcore::log(xcore::LogLevel::warning, report.problems.back().message);
    }

    // Of two copies the newer counts, and of equal ones the first, which is a folder before its
    // zip.
    std::map<std::string, FoundMod> by_name;
    for (FoundMod& mod : found) {
        const auto [entry, is_new] = by_name.try_emplace(xcore::to_lower(mod.manifest.name));
        FoundMod& kept = entry->second;
        if (is_new || is_older_version(kept.manifest.version, mod.manifest.version)) {
            std::swap(kept, mod);
        }
        if (!is_new) {
            add_mod_problem(report, ModProblem::Kind::conflict, kept.manifest.name,
                            xcore::concat("is there twice: version ", kept.manifest.version,
                                          " in '", xcore::to_utf8(kept.place.filename()),
                                          "' is used in place of version ", mod.manifest.version,
                                          " in '", xcore::to_utf8(mod.place.filename()), "'"));
        }
    }
    std::vector<FoundMod> mods;
    mods.reserve(by_name.size());
    for (auto& entry : by_name) {
        mods.push_back(std::move(entry.second));
    }
    return mods;
}

}  // namespace xscript::detail
