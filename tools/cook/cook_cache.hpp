#pragma once

#include <xcore/bytes.hpp>

#include <filesystem>
#include <map>

namespace cook {

/// Returns a short text that changes when the bytes do.
[[nodiscard]] std::string fingerprint_of(xcore::ByteView bytes);

/// What went into a cooked model, and what came out.
struct CookRecord {
    /// The fingerprint of each file that the importer asked for. It is empty for one that was not
    /// there, since the model must be cooked again if that appears.
    std::map<std::string, std::string> inputs{};
    std::string output{};  ///< The fingerprint of the cooked bytes.
    std::vector<std::string> warnings{};
};

/// The records of an archive's models. They are kept in a hidden file beside it, because they name
/// the artists' folders, which are not to be shipped. Losing that file costs only time.
struct CookCache {
    std::string recipe{};  ///< The versions and options with which all were cooked.
    std::map<std::string, CookRecord> models{};

    /// Returns an empty cache if the file is missing or damaged, or has another recipe.
    [[nodiscard]] static CookCache load(const std::filesystem::path& archive,
                                        const std::string& recipe);
    void save(const std::filesystem::path& archive) const;
};

}  // namespace cook
