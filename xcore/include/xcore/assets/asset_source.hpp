#pragma once

#include <xcore/detail/type_key.hpp>
#include <xcore/files/file_reader.hpp>

#include <memory>

namespace xcore {

namespace detail {
struct AssetJob;
}

/// What a loader reads from. The asset is reloaded when anything that was asked for here changes,
/// or appears after it was missing. Paths start at the root of the mounts. The source, and a
/// `FileReader` made from it, may only be used until the loader returns.
class AssetSource {
public:
    explicit AssetSource(detail::AssetJob& job) : job_(&job) {}
    AssetSource(const AssetSource&) = delete;
    AssetSource& operator=(const AssetSource&) = delete;
    ~AssetSource() = default;

    [[nodiscard]] const std::string& path() const;
    /// Returns the path of a file that is named relative to this asset's folder.
    [[nodiscard]] std::string beside(std::string_view relative_path) const;

    /// Returns the asset's own file, which the first call reads. The loader may move the bytes out.
    /// Throws if the file cannot be read.
    [[nodiscard]] Bytes& bytes();
    /// Returns another file. Throws if it cannot be read.
    [[nodiscard]] Bytes read(std::string_view path);
    /// Returns whether there is such a file, without reading it.
    [[nodiscard]] bool contains(std::string_view path);
    /// As `read`, but returns nothing if there is no such file. So a source is a `FileReader`.
    [[nodiscard]] std::optional<Bytes> find(std::string_view path);
    operator FileReader() {  // NOLINT(*-explicit-*)
        return [this](std::string_view file) { return find(file); };
    }

    /// Returns another asset's value, and loads it on this thread if nobody has yet. It is valid
    /// until the loader returns. Throws that asset's error, and also if assets need each other in a
    /// circle or more than 64 deep. `kind` is as for `Assets::load`.
    template <typename T>
    [[nodiscard]] const T& need(std::string_view path, std::string_view kind = {}) {
        return *share<T>(path, kind);
    }
    /// As `need`, but returns a pointer that the new asset may keep.
    template <typename T>
    [[nodiscard]] std::shared_ptr<const T> share(std::string_view path,
                                                 std::string_view kind = {}) {
        return std::static_pointer_cast<const T>(need_value(detail::type_key<T>(), path, kind));
    }

private:
    std::shared_ptr<const void> need_value(const detail::TypeKey& type, std::string_view path,
                                           std::string_view kind);

    detail::AssetJob* job_;
    std::optional<Bytes> bytes_;
};

}  // namespace xcore
