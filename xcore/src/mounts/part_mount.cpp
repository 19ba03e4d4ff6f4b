#include <xcore/error.hpp>
#include <xcore/files/files.hpp>

#include "mounts/mount.hpp"

namespace xcore::detail {
namespace {

class PartMount final : public Mount {
public:
    PartMount(std::shared_ptr<Mount> whole, const Guest& guest)
        : Mount(whole->place()),
          whole_(std::move(whole)),
          root_(guest.inner.empty() ? "" : guest.inner + "/"),
          shows_(guest.shows) {}

    std::optional<FileStamp> stamp(const std::string& path) override {
        return is_shown(path) ? whole_->stamp(root_ + path) : std::nullopt;
    }

    Bytes read(const std::string& path) override { return whole_->read(root_ + path); }

    void list(const std::string& prefix, std::vector<std::string>& paths) override {
        std::vector<std::string> all;
        whole_->list(root_ + prefix, all);
        for (std::string& path : all) {
            if (is_shown(path.erase(0, root_.size()))) {
                paths.push_back(std::move(path));
            }
        }
    }

    std::optional<std::filesystem::path> locate(const std::string& path) override {
        return whole_->locate(root_ + path);
    }

    std::optional<std::string> suggest(const std::string& path) override {
        std::optional<std::string> meant = whole_->suggest(root_ + path);
        if (meant && meant->starts_with(root_) && is_shown(meant->erase(0, root_.size()))) {
            return meant;
        }
        return std::nullopt;
    }

private:
    [[nodiscard]] bool is_shown(std::string_view path) const { return !shows_ || shows_(path); }

    std::shared_ptr<Mount> whole_;
    std::string root_;
    std::function<bool(std::string_view path)> shows_;
};

}  // namespace

std::shared_ptr<Mount> mount_part(std::shared_ptr<Mount> whole, const Guest& guest) {
    if (!guest.inner.empty()) {
        std::vector<std::string> paths;
        whole->list(guest.inner + "/", paths);
        if (paths.empty()) {
            fail(ErrorCode::not_found, "'", to_utf8(whole->place()), "' has no files in '",
                 guest.inner, "'");
        }
    }
    return std::make_shared<PartMount>(std::move(whole), guest);
}

}  // namespace xcore::detail
