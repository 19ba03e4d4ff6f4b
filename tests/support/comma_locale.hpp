#pragma once

#include "support/catch.hpp"

#include <clocale>
#include <locale>

namespace test {

/// While it lives, C and C++ write a thousand and a half as "1.000,5".
class CommaLocale {
public:
    CommaLocale() {
        // Few systems have a German locale ready, so one is compiled.
        static const TempFolder folder;
        static const Outcome made =
            run("localedef -i de_DE -f ISO-8859-1 '" + (folder.path() / "de_DE").string() + "'");
        const ScopedVariable place("LOCPATH", folder.path().string());
        std::setlocale(LC_ALL, "de_DE");
        INFO("localedef needs the package 'locales'. It said: " << made.errors);
        REQUIRE(*std::localeconv()->decimal_point == ',');
    }
    CommaLocale(const CommaLocale&) = delete;
    CommaLocale& operator=(const CommaLocale&) = delete;
    ~CommaLocale() {
        std::locale::global(previous_);
        std::setlocale(LC_ALL, "C");
    }

private:
    struct Commas : std::numpunct<char> {
        [[nodiscard]] char do_decimal_point() const override { return ','; }
        [[nodiscard]] char do_thousands_sep() const override { return '.'; }
        [[nodiscard]] std::string do_grouping() const override { return "\3"; }
    };
    std::locale previous_ = std::locale::global({std::locale::classic(), new Commas});
};

}  // namespace test
