// A model is cooked again if a file that the importer asked for, the options or the engine have
// changed. Every file is then compared with its entry in the old archive. Equal entries are taken
// over without being compressed again, and if all are equal the archive is not written.

#include "cook_folder.hpp"

#include <xgfx/cooked_model.hpp>

#include <xcore/detail/cooked_file.hpp>
#include <xcore/files/archive.hpp>
#include <xcore/files/files.hpp>
#include <xcore/log.hpp>
#include <xcore/thread_pool.hpp>

#include "cook_cache.hpp"
#include "source_folder.hpp"

#include <cstdio>
#include <set>

namespace cook {
namespace {

bool has_ending(std::string_view path, std::initializer_list<std::string_view> endings) {
    return std::ranges::count(endings, ending_of(path)) > 0;
}

bool is_model(std::string_view path) {
    return has_ending(path, {".dae", ".fbx", ".glb", ".gltf", ".obj", ".ply", ".stl", ".xmodel"});
}

bool is_compressed_already(std::string_view path) {
    return has_ending(path,
                      {".flac", ".jpeg", ".jpg", ".mp3", ".ogg", ".opus", ".png", ".webp", ".zip"});
}

/// While it lives, what a thread logs goes to the list that this thread has named.
class WarningCatcher {
public:
    static inline thread_local std::vector<std::string>* list = nullptr;

    WarningCatcher()
        : previous_(xcore::set_log_sink([](xcore::LogLevel /*level*/, std::string_view message) {
              if (list != nullptr) {
                  list->emplace_back(message);
              }
          })) {}
    WarningCatcher(const WarningCatcher&) = delete;
    WarningCatcher& operator=(const WarningCatcher&) = delete;
    ~WarningCatcher() { xcore::set_log_sink(std::move(previous_)); }

private:
    xcore::LogSink previous_;
};

struct Entry {
    std::string path{};
    std::optional<xcore::Bytes> new_bytes{};  ///< It has none if the old archive has them.
    CookRecord record{};                      ///< Of a model.
    bool was_cooked = false;
};

class FolderCook {
public:
    FolderCook(const std::filesystem::path& folder, const std::filesystem::path& archive,
               std::optional<mingl::Quality> quality)
        : sources_(folder, archive),
          archive_(archive),
          options_{.compress_textures = quality},
          recipe_(xcore::concat("xengine ", XENGINE_VERSION, ", format ",
                                xcore::detail::cooked_version, ", textures ",
                                quality ? static_cast<int>(*quality) : -1)),
          cache_(CookCache::load(archive, recipe_)),
          omissions_(sources_.omissions()) {
        try {
            old_.emplace(archive);
        } catch (const xcore::Error&) {
            old_.reset();  // One that is missing or damaged is made anew.
        }
    }

    void run() {
        prepare_models();
        prepare_other_files();
        const bool has_changed = !old_ || old_->entries().size() != entries_.size() ||
                                 std::ranges::any_of(entries_, [](const Entry& entry) {
                                     return entry.new_bytes.has_value();
                                 });
        if (has_changed) {
            write_archive();
        }
        report(has_changed);
        save_cache();
    }

private:
    [[nodiscard]] std::optional<xcore::Bytes> old_bytes(const std::string& path) const {
        try {
            return old_ ? std::optional(old_->read(path)) : std::nullopt;
        } catch (const xcore::Error&) {
            return std::nullopt;
        }
    }

    [[nodiscard]] std::optional<xcore::Bytes> read_source(std::string_view path) const {
        const std::optional<std::string> real = sources_.resolve(path);
        return real ? std::optional(sources_.read(*real)) : std::nullopt;
    }

    [[nodiscard]] bool is_current(const std::string& path, const CookRecord& record) const {
        const auto matches = [](const std::optional<xcore::Bytes>& bytes,
                                const std::string& print) {
            return bytes ? fingerprint_of(*bytes) == print : print.empty();
        };
        return std::ranges::all_of(record.inputs,
                                   [&](const auto& input) {
                                       return matches(read_source(input.first), input.second);
                                   }) &&
               !record.output.empty() && matches(old_bytes(path), record.output);
    }

    [[nodiscard]] xcore::Bytes cooked_bytes(const std::string& path, CookRecord& record) const {
        const xcore::FileReader files = [&](std::string_view wanted) {
            std::optional<xcore::Bytes> bytes = read_source(wanted);
            record.inputs[std::string(wanted)] = bytes ? fingerprint_of(*bytes) : "";
            return bytes;
        };
        if (std::optional<xcore::Bytes> bytes = files(path);
            bytes && xcore::is_cooked_model(*bytes)) {
            static_cast<void>(xgfx::load_model(*bytes, path, {.allow_surface_functions = true}));
            return std::move(*bytes);
        }
        const xgfx::Model model = xgfx::import_model_from(files, path, options_);
        return xcore::with_context(xcore::concat("'", path, "'"),
                                   [&model] { return xgfx::cook_model(model); });
    }

    void prepare_model(Entry& entry) const {
        const auto known = cache_.models.find(entry.path);
        if (known != cache_.models.end() && is_current(entry.path, known->second)) {
            entry.record = known->second;
            return;
        }
        WarningCatcher::list = &entry.record.warnings;
        xcore::Bytes bytes = cooked_bytes(entry.path, entry.record);
        entry.record.output = fingerprint_of(bytes);
        entry.was_cooked = true;
        keep_if_new(entry, std::move(bytes));
    }

    void keep_if_new(Entry& entry, xcore::Bytes bytes) const {
        if (old_bytes(entry.path) != bytes) {
            entry.new_bytes = std::move(bytes);
        }
    }

    void prepare_models() {
        for (const std::string& path : sources_.assets()) {
            if (is_model(path)) {
                entries_.push_back({path});
            }
        }
        const WarningCatcher catcher;
        xcore::ThreadPool().parallel_for(
            entries_.size(), 1,
            [this](std::size_t index, std::size_t /*end*/) { prepare_model(entries_[index]); });
    }

    // A texture stays, since the game may use it too.
    void prepare_other_files() {
        std::set<std::string> fed;
        for (const Entry& model : entries_) {
            for (const auto& [input, fingerprint] : model.record.inputs) {
                fed.insert(sources_.resolve(input).value_or(""));
            }
        }
        for (const std::string& path : sources_.assets()) {
            if (has_ending(path, {".bin", ".mtl"}) && fed.contains(path)) {
                omissions_.push_back({path, "it is part of a cooked model"});
            } else if (!is_model(path)) {
                keep_if_new(entries_.emplace_back(Entry{path}), sources_.read(path));
            }
        }
    }

    void write_archive() {
        xcore::ArchiveWriter writer;
        for (Entry& entry : entries_) {
            if (entry.new_bytes) {
                writer.add(entry.path, std::move(*entry.new_bytes),
                           !is_compressed_already(entry.path));
            } else if (!old_ || !writer.copy(*old_, entry.path)) {
                xcore::fail(xcore::ErrorCode::io, "cannot take '", entry.path,
                            "' over from the old archive, which has changed meanwhile");
            }
        }
        old_.reset();
        writer.write(archive_);
    }

    void report(bool has_changed) const {
        std::string text;
        std::size_t cooked = 0;
        for (const Entry& entry : entries_) {
            // They come again each time, so that a missing texture is not shipped unnoticed.
            for (const std::string& warning : entry.record.warnings) {
                xcore::log(xcore::LogLevel::warning, warning);
            }
            if (entry.was_cooked) {
                text += xcore::concat("cooked ", entry.path, '\n');
                ++cooked;
            }
        }
        for (const auto& [path, reason] : omissions_) {
            text += has_changed ? xcore::concat("left out ", path, ": ", reason, '\n') : "";
        }
        text += xcore::concat(xcore::to_utf8(archive_),
                              has_changed ? ": " : " is up to date: ", entries_.size(), " packed, ",
                              cooked, " cooked, ", omissions_.size(), " left out\n");
        std::fputs(text.c_str(), stdout);
    }

    void save_cache() const {
        CookCache cache{recipe_};
        for (const Entry& entry : entries_) {
            if (is_model(entry.path)) {
                cache.models[entry.path] = entry.record;
            }
        }
        if (std::ranges::none_of(entries_, &Entry::was_cooked) &&
            cache.models.size() == cache_.models.size()) {
            return;
        }
        try {
            cache.save(archive_);
        } catch (const xcore::Error& error) {
            xcore::log(xcore::LogLevel::warning,
                       xcore::concat(error.what(), "; the models will be cooked again"));
        }
    }

    SourceFolder sources_;
    std::filesystem::path archive_;
    xgfx::ImportOptions options_;
    std::string recipe_;
    CookCache cache_;
    std::vector<SourceFolder::Omission> omissions_;
    std::optional<xcore::Archive> old_;
    std::vector<Entry> entries_;  // The models come first.
};

}  // namespace

void cook_folder(const std::filesystem::path& folder, const std::filesystem::path& archive,
                 std::optional<mingl::Quality> compress_textures) {
    FolderCook(folder, archive, compress_textures).run();
}

}  // namespace cook
