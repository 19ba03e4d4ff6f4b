#pragma once

#include <memory>

namespace xgfx::importing {

/// Gives this thread C's own locale while it lives. The readers and Assimp read numbers with
/// `strtof`, which stops at the point in "0.01" where the game has set a German locale.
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
