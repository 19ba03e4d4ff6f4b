// The fuzz targets that need no graphics and no sound.

#include "fuzz/survive.hpp"

TEST_CASE("A damaged archive is refused, or has the files that it states") {
    survive(fuzz::archive_target(), 2'000);
}

TEST_CASE("A damaged level is refused, or is saved, unloaded and loaded again unchanged") {
    survive(fuzz::level_target(), 400);
}

TEST_CASE("A damaged mod.json is refused, or says the same when it is written plainly") {
    survive(fuzz::mod_target(), 2'000);
}

TEST_CASE("A damaged packet is refused, or gives a message that may be sent on") {
    survive(fuzz::packet_target(), 1'500);
}

TEST_CASE("A damaged quest is refused, or is checked, played and written back") {
    survive(fuzz::quest_target(), 400);
}

TEST_CASE("A damaged snapshot, input or message ends the connection, or is played") {
    survive(fuzz::replication_target(), 300);
}

TEST_CASE("A damaged save is refused, or its world can be ticked, saved and loaded") {
    survive(fuzz::save_target(), 600);
}

TEST_CASE("A damaged settings file is refused, or can be saved and loaded again") {
    survive(fuzz::settings_target(), 600);
}

TEST_CASE("A crafted navigation cache is refused, or can be searched and drawn") {
    survive(fuzz::xnav_target(), 600);
}
