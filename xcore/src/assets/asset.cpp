#include <xcore/assets/asset.hpp>

#include "assets/asset_store.hpp"

namespace xcore {

AssetHandle::AssetHandle(std::shared_ptr<detail::AssetSlot> slot) : slot_(std::move(slot)) {
    if (slot_) {
        ++slot_->handles;
    }
}

AssetHandle::AssetHandle(const AssetHandle& other) : AssetHandle(other.slot_) {}

AssetHandle& AssetHandle::operator=(AssetHandle other) noexcept {
    slot_.swap(other.slot_);
    return *this;
}

AssetHandle::~AssetHandle() {
    if (slot_) {
        --slot_->handles;
    }
}

detail::AssetSlot& AssetHandle::slot() const {
    if (!slot_) {
        fail(ErrorCode::invalid_handle, "the handle of an asset is null");
    }
    return *slot_;
}

bool AssetHandle::has_type(const detail::TypeKey& type) const {
    return slot_ && *slot_->loader->type == type;
}

const std::string& AssetHandle::path() const {
    return slot().path;
}

bool AssetHandle::failed() const {
    return ready() && !slot_->store->version(*slot_)->value;
}

std::optional<Error> AssetHandle::error() const {
    return ready() ? slot_->store->version(*slot_)->error : std::nullopt;
}

std::uint64_t AssetHandle::revision() const {
    return slot_ ? slot_->revision.load() : 0;
}

void AssetHandle::wait() const {
    slot().store->finish(*slot_);
}

std::shared_ptr<const void> AssetHandle::value(bool or_placeholder) const {
    const detail::VersionPointer version = slot().store->finish(*slot_);
    const std::optional<Error>& error = version->error;
    if (version->value || !error) {
        return version->value;
    }
    if (!or_placeholder || !version->placeholder) {
        throw Error(*error);
    }
    slot_->store->warn_once(*error, "a placeholder is used");
    return version->placeholder;
}

}  // namespace xcore
