#pragma once

#include <memory>

namespace xgfx::importing {

/// Gives this thread C's own locale while it lives. pugixml, and so Assimp, reads numbers with
/// `strtod`, which stops at the point in "0.01" where the game has set a German locale.
class CLocale {
public:
    CLocale();
    CLocale(const CLocale&) = delete;
    CLocale& operator=(const CLocale&) = delete;
    ~CLocale();

private:
    struct Saved;
    std::unique_ptr<Saved> saved_;
};

}  // namespace xgfx::importing
