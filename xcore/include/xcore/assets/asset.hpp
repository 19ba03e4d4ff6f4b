#pragma once

#include <xcore/detail/type_key.hpp>
#include <xcore/error.hpp>

#include <cstdint>
#include <memory>
#include <optional>

namespace xcore {

namespace detail {
struct AssetSlot;
class AssetStore;
}  // namespace detail

template <typename T>
class Asset;

/// Refers to an asset of any type, and keeps it loaded and up to date. Copies are cheap, and may
/// outlive their `Assets`. A default-constructed handle is null; asking it for its asset throws.
class AssetHandle {
public:
    AssetHandle() = default;
    AssetHandle(const AssetHandle& other);
    AssetHandle(AssetHandle&& other) noexcept = default;
    AssetHandle& operator=(AssetHandle other) noexcept;
    ~AssetHandle();

    explicit operator bool() const { return slot_ != nullptr; }
    [[nodiscard]] bool operator==(const AssetHandle& other) const = default;
    /// Returns a key for maps, which is the same for all handles of one asset.
    [[nodiscard]] const void* id() const { return slot_.get(); }

    /// Returns the path in the form that `normal_path` gives.
    [[nodiscard]] const std::string& path() const;

    /// Returns whether loading has ended, well or badly, so that `get` will not wait.
    [[nodiscard]] bool ready() const { return revision() != 0; }
    /// Returns whether it is ready but has no value of its own.
    [[nodiscard]] bool failed() const;
    /// Returns why the latest load or reload failed, if it did. It does not wait.
    [[nodiscard]] std::optional<Error> error() const;
    /// Returns 0 until it is ready and then 1. Each reload that changes it adds one.
    [[nodiscard]] std::uint64_t revision() const;

    /// Returns once it is ready. If no thread has started to load it, the caller's does.
    void wait() const;

    /// Returns a null handle if the asset has another type.
    template <typename T>
    [[nodiscard]] Asset<T> as() const {
        return has_type(detail::type_key<T>()) ? Asset<T>(*this) : Asset<T>();
    }

protected:
    [[nodiscard]] std::shared_ptr<const void> value(bool or_placeholder) const;

private:
    friend class detail::AssetStore;

    explicit AssetHandle(std::shared_ptr<detail::AssetSlot> slot);
    [[nodiscard]] detail::AssetSlot& slot() const;
    [[nodiscard]] bool has_type(const detail::TypeKey& type) const;

    std::shared_ptr<detail::AssetSlot> slot_;
};

/// A handle of an asset whose value is a `T`. The calls that return the value first `wait` for it.
/// A reference to the value is valid until the next `Assets::update` or `Assets::reload`.
template <typename T>
class Asset : public AssetHandle {
public:
    Asset() = default;

    /// Returns the value. If the asset has failed, this logs one warning and returns the loader's
    /// placeholder, or throws the asset's error if the loader has none.
    [[nodiscard]] const T& get() const { return *share(); }
    [[nodiscard]] const T& operator*() const { return get(); }
    [[nodiscard]] const T* operator->() const { return &get(); }
    /// As `get`, but the pointer keeps this version of the value alive, on any thread.
    [[nodiscard]] std::shared_ptr<const T> share() const {
        return std::static_pointer_cast<const T>(value(true));
    }
    /// Returns the value. If the asset has failed, this throws its error and logs nothing.
    [[nodiscard]] const T& require() const { return *static_cast<const T*>(value(false).get()); }

private:
    friend class AssetHandle;

    explicit Asset(const AssetHandle& handle) : AssetHandle(handle) {}
};

}  // namespace xcore
