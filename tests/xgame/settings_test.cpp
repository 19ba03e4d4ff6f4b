#include <xgame/settings.hpp>

#include <xcore/files/files.hpp>

#include "support/comma_locale.hpp"

namespace {

struct Config {
    float volume = 0.8F;
    int width = 1280;
    bool fullscreen = false;
    std::string name = "Hero";

    std::vector<xgame::Setting> settings() {
        return {{"volume", volume, 0, 2000},
                {"video.width", width, 320, 8192},
                {"fullscreen", fullscreen},
                {"name", name}};
    }
    friend bool operator==(const Config&, const Config&) = default;
};

Config loaded(const std::filesystem::path& path) {
    Config config;
    xgame::load_settings(path, config.settings());
    return config;
}

std::string text_in(const std::filesystem::path& path) {
    return std::string(xcore::text_of(xcore::read_file(path)));
}

}  // namespace

TEST_CASE("What a settings file leaves out keeps its default, and unknown names are logged") {
    test::TempFolder folder;
    CHECK(loaded(folder.path() / "absent.txt") == Config{});
    const test::LogCapture log;
    CHECK(loaded(folder.write("some.txt", "video.width = 800\nvolme = 1")) == Config{.width = 800});
    CHECK_THAT(log.text(), CONTAINS_TEXT("line 2: there is no setting called 'volme'"));
}

TEST_CASE("A settings file may be saved and typed in many ways, under any locale") {
    const std::string_view text = GENERATE(
        "volume = 0.25\nfullscreen = true\nname = Zoë #1\n",
        "\xEF\xBB\xBFvolume = 0.25\r\nfullscreen = true\r\nname = Zoë #1\r\n",
        "volume=\u00A0.25\rfullscreen\u00A0=1\rname=Zoë #1",
        "# Mine\n\n\tVolume\t= 0,250 # quiet\n; old\nFULLSCREEN = Yes  \nname = \"Zoë #1\" #me\n\n",
        "volume = \"+2.5e-1\"\nfullscreen = on #\nname = Zoë #1 # me");
    const test::CommaLocale locale;
    test::TempFolder folder;
    CHECK(loaded(folder.write("a.txt", text)) == Config{0.25F, 1280, true, "Zoë #1"});
}

TEST_CASE("A settings file's path may have spaces, accents and an upper-case ending") {
    test::TempFolder folder;
    const std::filesystem::path path =
        folder.write("Mes jeux (été)/réglages 模型.INI", "volume = 2");
    Config config = loaded(path);
    CHECK(config == Config{.volume = 2.0F});
    config.width = 640;
    xgame::save_settings(path, config.settings());
    CHECK(loaded(path) == config);
}

TEST_CASE("Saved settings come back exactly, under any locale") {
    const test::CommaLocale locale;
    test::TempFolder folder;
    test::Random random(1);
    const auto path = folder.path() / "settings.txt";
    for (const char* name : {"", " padded ", "\"", "a \"b\" # c", "C:\\games\\", "a = b", "#"}) {
        Config config{random.between(0, 2000), 320 + int(random.below(999)), true, name};
        xgame::save_settings(path, config.settings());
        CHECK(loaded(path) == config);
    }
}

TEST_CASE("A comment after a quoted value does not become part of the saved one") {
    const std::string comment = GENERATE(" #mine", "#mine", "\u00A0# mine", " # mine", "#");
    test::TempFolder folder;
    const std::filesystem::path path =
        folder.write("a.txt", "name = \"Old\"" + comment + "\nvolume = \"1\"" + comment + "\n");
    Config config{.volume = 0.5F, .name = "New"};
    xgame::save_settings(path, config.settings());
    CHECK(loaded(path) == config);
    CHECK_THAT(text_in(path), CONTAINS_TEXT(comment + "\n"));
}

TEST_CASE("Saving keeps a file's comments, order, unknown names and line ends") {
    test::TempFolder folder;
    const auto path =
        folder.write("a.txt", "\xEF\xBB\xBF# Mine\r\nname = # who\r\nmod = 3\r\nVolume=1  # loud");
    Config config;
    xgame::save_settings(path, config.settings());
    CHECK(text_in(path) ==
          "\xEF\xBB\xBF# Mine\r\nname = Hero # who\r\nmod = 3\r\n"
          "Volume=0.8  # loud\r\nvideo.width = 1280\r\nfullscreen = false\r\n");
}

TEST_CASE(
    "A broken settings file is reported with its line, changes nothing and is not overwritten") {
    using namespace std::string_literals;
    const std::vector<std::pair<std::string, std::string>> faults{
        {"volume", "expected 'name = value'"},
        {"[video]", "expected 'name = value'"},
        {"= 3", "expected 'name = value'"},
        {"volume = loud", "volume: expected a number, not 'loud'"},
        {"volume =", "volume: expected a number"},
        {"volume = nan", "volume: expected a number"},
        {"volume = 1e99", "volume: expected a number"},
        {"volume = 1,250", "volume: the comma in '1,250'"},
        {"volume = -1", "volume: expected a number from 0 to 2000, not -1"},
        {"video.width = 800.5", "video.width: expected a whole number"},
        {"video.width = 99999999999", "video.width: expected a whole number"},
        {"name = \"Hero", "the quote is not closed"},
        {"name = \"A\" B", "there is more after"},
        {"name = Zo\xEB", "name: expected one line of text in UTF-8"},
        {"n\0a\0m\0e\0"s, "this is not UTF-8"},
        {"FullScreen = no", "FullScreen is already set on line 1"}};
    test::TempFolder folder;
    for (const auto& fault : faults) {
        const std::string text = "fullscreen = true\r\n\r\n" + fault.first + "\r\n";
        const auto path = folder.write("bad.txt", text);
        const std::string message = "bad.txt', line 3: " + fault.second;
        Config config;
        CHECK_ERROR(xgame::load_settings(path, config.settings()), bad_data, message);
        CHECK_ERROR(xgame::save_settings(path, config.settings()), bad_data, message);
        CHECK(config == Config{});
        CHECK(text_in(path) == text);
    }
}

TEST_CASE("Settings that could not be read back are not saved") {
    test::TempFolder folder;
    const auto path = folder.path() / "settings.txt";
    for (Config config : {Config{.volume = NAN}, Config{.width = 1}, Config{.name = "a\nb"}}) {
        CHECK_ERROR(xgame::save_settings(path, config.settings()), bad_data, "cannot save");
    }
    int value = 0;
    using List = std::vector<xgame::Setting>;
    for (const List& list :
         {List{{"a b", value}}, List{{"a", value}, {"A", value}}, List{{"a", value, 1, 0}}}) {
        CHECK_ERROR(xgame::save_settings(path, list), invalid_argument, "the setting '");
    }
    CHECK_FALSE(std::filesystem::exists(path));
}

TEST_CASE("Settings can be listed in the call") {
    const test::TempFolder folder;
    const auto path = folder.path() / "settings.txt";
    int width = 640;
    bool fullscreen = true;
    xgame::save_settings(path, {{"width", width}, {"fullscreen", fullscreen}});
    int read = 0;
    xgame::load_settings(path, {{"width", read}});
    CHECK(read == width);
}
