// The cases tagged [.] are the other processes, which these tests start from their own program.

#include <xcore/files/files.hpp>

#include "saves/small_game.hpp"
#include "support/catch.hpp"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <thread>

extern char** environ;  // NOLINT(readability-redundant-declaration): macOS has no header for it.

namespace {

constexpr std::uint64_t last_tick = 360;

std::filesystem::path handed_save() {
    const char* path = std::getenv("TEST_SAVE");
    REQUIRE(path != nullptr);
    return path;
}

void play_to(saves::SmallGame& game, std::uint64_t tick) {
    while (game.world().ticks() < tick) {
        game.step();
    }
}

xcore::Bytes end_without_saving() {
    saves::SmallGame game;
    game.start();
    play_to(game, last_tick);
    const xgame::Objects& objects = game.world().objects;
    const xcore::Value tally =
        xcore::to_value(objects.get<saves::Tally>(objects.first<saves::Tally>()));
    for (const auto& [what, count] : tally.as_map()) {
        CAPTURE(what);
        CHECK(count.as_integer() > 1);
    }
    return xworld::save_to_bytes(game.world());
}

struct Round {
    std::uint64_t number = 0;
    std::string ballast{};
};

void describe(xcore::FieldTable<Round>& table) {
    table.name("round").field("number", &Round::number).field("ballast", &Round::ballast);
}

std::uint64_t round_in(xworld::World& world, const std::filesystem::path& save) {
    xworld::load_game(world, save);
    return world.objects.get<Round>(world.objects.first<Round>()).number;
}

// Returns the last round that the process had reported as saved when it was killed.
std::uint64_t kill_saver_after(std::chrono::microseconds delay) {
    constexpr int reports = 3;
    std::array<int, 2> ends{};
    REQUIRE(pipe(ends.data()) == 0);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addclose(&actions, ends[0]);
    posix_spawn_file_actions_adddup2(&actions, ends[1], reports);
    std::string program = (xcore::executable_folder() / "saves_tests").string();
    std::string tag = "[saver]";
    std::array<char*, 3> words{program.data(), tag.data(), nullptr};
    pid_t saver = 0;
    REQUIRE(posix_spawn(&saver, program.c_str(), &actions, nullptr, words.data(), environ) == 0);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);

    std::uint64_t round = 0;
    const bool has_started = read(ends[0], &round, sizeof round) > 0;
    std::this_thread::sleep_for(delay);
    kill(saver, SIGKILL);
    int status = 0;
    waitpid(saver, &status, 0);
    while (read(ends[0], &round, sizeof round) > 0) {
    }
    close(ends[0]);
    REQUIRE((has_started && WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL));
    return round;
}

}  // namespace

TEST_CASE("A process plays on from the save that it is handed", "[.][player]") {
    saves::SmallGame game;
    xworld::load_game(game.world(), handed_save());
    play_to(game, last_tick);
    xworld::save_game(game.world(), handed_save());
}

TEST_CASE("A process saves until it is killed", "[.][saver]") {
    xworld::World world;
    world.objects.add_types<Round>();
    xworld::load_game(world, handed_save());
    auto& round = world.objects.get<Round>(world.objects.first<Round>());
    do {
        ++round.number;
        xworld::save_game(world, handed_save());
    } while (write(3, &round.number, sizeof round.number) > 0);
}

TEST_CASE("A game that is saved at a random tick and loaded in a new process ends the same") {
    const xcore::Bytes expected = end_without_saving();
    const test::TempFolder folder;
    const std::filesystem::path save = folder.path() / "game.save";
    const test::ScopedVariable variable("TEST_SAVE", save.string());
    saves::SmallGame game;
    game.start();
    test::Random random(1);
    for (std::uint64_t quarter = 0; quarter < 4; ++quarter) {
        play_to(game, quarter * last_tick / 4 + random.below(last_tick / 4));
        CAPTURE(game.world().ticks());
        xworld::save_game(game.world(), save);
        const test::Outcome outcome = test::run("saves_tests '[player]'");
        INFO(outcome.output + outcome.errors);
        REQUIRE(outcome.exit_code == 0);
        CHECK((xcore::read_file(save) == expected));
    }
    play_to(game, last_tick);
    CHECK((xworld::save_to_bytes(game.world()) == expected));
}

TEST_CASE("A game that is saved and loaded after every tick goes as one that is not",
          "[.][every_tick]") {
    saves::SmallGame straight;
    saves::SmallGame interrupted;
    straight.start();
    interrupted.start();
    for (int tick = 0; tick < 2'000; ++tick) {
        CAPTURE(tick);
        const xcore::Bytes save = xworld::save_to_bytes(interrupted.world());
        REQUIRE((save == xworld::save_to_bytes(straight.world())));
        xworld::load_from_bytes(interrupted.world(), save);
        straight.step();
        interrupted.step();
    }
}

TEST_CASE("A hundred kills during saves lose nothing") {
    const test::TempFolder folder;
    const std::filesystem::path save = folder.path() / "game.save";
    const test::ScopedVariable variable("TEST_SAVE", save.string());
    xworld::World world;
    world.objects.add_types<Round>();
    world.objects.spawn(Round{.ballast = std::string(100'000, 'x')});
    xworld::save_game(world, save);

    test::Random random(2);
    int interrupted_writes = 0;
    for (int trial = 0; trial < 100; ++trial) {
        CAPTURE(trial);
        const std::uint64_t reported =
            kill_saver_after(std::chrono::microseconds(random.below(5'000)));
        interrupted_writes += xcore::list_folder(folder.path()).size() > 2 ? 1 : 0;
        const std::uint64_t newest = round_in(world, save);
        const std::uint64_t previous = round_in(world, xworld::previous_save(save));
        REQUIRE((newest == reported || newest == reported + 1));
        REQUIRE((previous == newest || previous + 1 == newest));
    }
    // A draft that is left shows that the kill came in the middle of a write.
    CHECK(interrupted_writes > 0);
    xworld::save_game(world, save);
    CHECK(xcore::list_folder(folder.path()).size() == 2);
}
