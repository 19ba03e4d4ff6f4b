#include "c_locale.hpp"

#include <clocale>
#include <string>

#ifdef __APPLE__
#include <xlocale.h>
#endif

namespace xgfx::importing {

#ifdef _WIN32

struct CLocale::Saved {
    int mode = ::_configthreadlocale(_ENABLE_PER_THREAD_LOCALE);
    std::string name = std::setlocale(LC_ALL, nullptr);
};

CLocale::CLocale() : saved_(std::make_unique<Saved>()) {
    std::setlocale(LC_ALL, "C");
}

CLocale::~CLocale() {
    std::setlocale(LC_ALL, saved_->name.c_str());
    ::_configthreadlocale(saved_->mode);
}

#else

struct CLocale::Saved {
    locale_t previous;
};

CLocale::CLocale() : saved_(std::make_unique<Saved>()) {
    static const locale_t plain = ::newlocale(LC_ALL_MASK, "C", nullptr);
    saved_->previous = ::uselocale(plain);
}

CLocale::~CLocale() {
    ::uselocale(saved_->previous);
}

#endif

}  // namespace xgfx::importing
