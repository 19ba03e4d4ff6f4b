#include <xcore/detail/type_key.hpp>

#include <atomic>

namespace xcore::detail {

TypeKey::TypeKey(const char* signature) : signature_(signature) {
    static std::atomic<std::size_t> count{0};
    number_ = count++;
}

// g++ and clang end in "Keyed = game::Health]". Another compiler's text is given whole.
std::string_view TypeKey::name() const {
    constexpr std::string_view label = "Keyed = ";
    std::string_view name = signature_;
    if (const std::size_t start = name.find(label); start != std::string_view::npos) {
        name = name.substr(0, name.rfind(']')).substr(start + label.size());
    }
    return name;
}

}  // namespace xcore::detail
