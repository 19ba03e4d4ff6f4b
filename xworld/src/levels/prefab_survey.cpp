#include "levels/prefab_survey.hpp"

#include <xworld/levels.hpp>

#include <xcore/error.hpp>

namespace xworld::detail {
namespace {

using xcore::ErrorCode;
using xcore::fail;

class PrefabSurvey {
public:
    struct Size {
        std::size_t objects = 0;
        std::uint64_t bytes = 0;
        std::size_t depth = 0;
    };

    PrefabSurvey(const BlueprintSources& sources, LevelFiles& files)
        : sources_(sources), files_(files) {}

    Size measure(const std::shared_ptr<const LevelFile>& file) {
        files_.emplace(file->path, file);
        open_.insert(file->path);
        Size size{file->entries.size(), file->bytes, 0};
        for (const LevelFile::Entry& entry : file->entries) {
            try {
                if (!entry.prefab.empty()) {
                    const Size inner = measure_prefab(entry.prefab, *file);
                    size.objects += inner.objects - 1;
                    // The instance's id is in the path of each of its objects.
                    size.bytes += inner.bytes + std::uint64_t{inner.objects} * entry.id.size();
                    size.depth = std::max(size.depth, inner.depth + 1);
                }
                check(size);
            } catch (const xcore::Error& error) {
                fail(error.code(), file->path, ": ", object_label(entry.id), ": ", error.what());
            }
        }
        open_.erase(file->path);
        return sizes_[file->path] = size;
    }

private:
    Size measure_prefab(const std::string& path, const LevelFile& user) {
        if (open_.contains(path)) {
            fail(ErrorCode::bad_data, "the prefab ", path, " contains itself");
        }
        check({.depth = open_.size()});
        if (const auto known = sizes_.find(path); known != sizes_.end()) {
            return known->second;
        }
        std::shared_ptr<const LevelFile> prefab;
        try {
            prefab = sources_.read(path);
        } catch (const xcore::Error&) {
            check_not_beside(sources_.files, path, user);
            throw;
        }
        return measure(prefab);
    }

    static void check(const Size& size) {
        if (size.objects > max_level_objects) {
            fail(ErrorCode::too_large, "the file comes to more than ", max_level_objects,
                 " objects");
        }
        if (size.bytes > max_level_bytes) {
            fail(ErrorCode::too_large, "with its prefabs the file comes to more than ",
                 max_level_bytes >> 20U, " MiB");
        }
        if (size.depth > max_prefab_depth) {
            fail(ErrorCode::too_large, "prefabs lie more than ", max_prefab_depth, " deep");
        }
    }

    const BlueprintSources& sources_;
    LevelFiles& files_;
    std::set<std::string> open_;
    std::map<std::string, Size> sizes_;
};

}  // namespace

std::size_t read_prefabs(const std::shared_ptr<const LevelFile>& file,
                         const BlueprintSources& sources, LevelFiles& files) {
    return PrefabSurvey(sources, files).measure(file).objects;
}

void check_not_beside(const xcore::Mounts& files, const std::string& path, const LevelFile& user) {
    const auto is_there = [&](const std::string& file) {
        try {
            return files.contains(file);
        } catch (const xcore::Error&) {
            return false;  // It climbs out of the mounts.
        }
    };
    const std::string beside = user.path.substr(0, user.path.rfind('/') + 1) + path;
    if (!is_there(path) && is_there(beside)) {
        fail(ErrorCode::not_found, "there is no file '", path,
             "'. Paths are relative to the mounts, and not to the file, so write '",
             xcore::normal_path(beside), "'");
    }
}

}  // namespace xworld::detail
