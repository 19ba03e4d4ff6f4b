#include <xworld/xworld.hpp>

#include "played_game.hpp"

TEST_CASE("A one-shot is an object that goes after a second, and music stays") {
    xworld::World world;
    xscript::Scripts scripts(world);
    const xscript::OneShots one_shots(scripts);
    REQUIRE(scripts
                .evaluate("sound.play('a.ogg', { at = vec3(1, 2, 3), volume = 0.5 }) "
                          "particles.burst(vec3(), 7, { preset = 'fire' }) "
                          "sound.music('b.ogg') sound.music('c.ogg') sound.music('c.ogg')")
                .ok);
    const xgame::Objects& objects = world.objects;
    const xgame::Object shot = objects.first<xworld::Sound>();
    CHECK(objects.get<xworld::Sound>(shot).volume == 0.5F);
    CHECK(objects.get<xcore::Transform>(shot).position == glm::vec3(1, 2, 3));
    CHECK(objects.get<xworld::Emitter>(objects.first<xworld::Emitter>()).bursts.at(0).count == 7);
    world.tick({0.75F});
    CHECK(objects.size() == 3);
    xworld::load_from_bytes(world, xworld::save_to_bytes(world));
    world.tick({0.25F});
    REQUIRE(objects.size() == 1);
    CHECK(objects.get<xworld::Sound>(objects.all().at(0)).asset == "c.ogg");
    CHECK_FALSE(scripts.evaluate("particles.burst(vec3(), 10001)").ok);
    CHECK_FALSE(scripts.evaluate("sound.play('../outside.ogg')").ok);
}

TEST_CASE("A mod cannot start one-shots without end") {
    test::PlayedGame played;
    played.run("", "on('tick', function() while true do pcall(sound.play, 'a.ogg') end end)");
    played.frames(2);
    CHECK_FALSE(played.game->scripts.is_running("guest"));
    CHECK(played.game->world.objects.size() <= 2048);  // 64 MiB, at 32 KiB each.
}

TEST_CASE("A composed note is heard at its pitch, and a bus's volume silences it") {
    xoal::Mixer mixer({.headless = true, .only_headless = true});
    test::PlayedGame played;
    played.mixer = &mixer;
    played.run(
        "sound.compose('a', { { wave = 'sine', pitch = 69, seconds = 2 } }) sound.play('a')");
    played.frames();
    mixer.update(0.1F);
    mixer.update(0.5F);
    int rises = 0;
    const std::span<const float> samples = mixer.samples();
    for (std::size_t index = 2; index < samples.size(); index += 2) {
        rises += samples[index - 2] < 0.0F && samples[index] >= 0.0F ? 1 : 0;
    }
    CHECK(std::abs(rises - 220) <= 1);

    played.expect({{"sound.set_volume('effects', 0)", ""},
                   {"sound.compose('b', { { wave = 'sin' } })", "error: 'sine'"},
                   {"local all = {} for n = 1, 21 do all[n] = { seconds = 60 } end "
                    "sound.compose('b', all)",
                    "error: the limit is 1200"}});
    mixer.update(0.2F);
    mixer.update(0.1F);
    CHECK(std::ranges::max(mixer.samples()) < 1e-3F);
}

TEST_CASE("The camera follows its object through a load, and converts to the screen and back") {
    test::PlayedGame played;
    played.run(R"(
        hero = world.create { transform = { position = vec3(5, 0, 0) } }
        function near(a, b) return a:distance(b) < 0.01 end
        camera.follow(hero, { distance = 10, pitch = math.pi / 6, yaw = math.pi / 2, lag = 0 }))");
    played.frames();
    played.expect({
        {"near(camera.position(), vec3(5 + 75 ^ 0.5, 6, 0))", "true"},
        {"near(camera.direction(vec2(0, 1)), vec3(-1, 0, 0))", "true"},
        {"near(camera.to_screen(vec3(5, 1, 0)), draw.size() / 2), camera.to_screen(vec3(99, 9, 0))",
         "true, nil"},
        {"near(select(2, camera.ray(draw.size() / 2)), vec3(-0.75 ^ 0.5, -0.5, 0))", "true"},
        {"camera.look(vec3(1), vec3(1))", "error: two places that are apart"},
        {"hero.transform.position = vec3(0) game.save('one') hero_id = hero.id", ""},
    });
    played.frames();
    played.expect({{"hero.transform.position = vec3(1e30) game.load('one')", ""}});
    played.frames(2);
    played.expect({{"near(camera.position(), vec3(75 ^ 0.5, 6, 0)), hero.alive", "true, false"},
                   {"camera.look(vec3(1, 2, 3), vec3(-4, 0, 1))", ""}});
    played.frames();
    played.expect({{"near(camera.position(), vec3(1, 2, 3))", "true"}});
}

TEST_CASE("Scripts find paths, send agents round a wall, and knock bodies") {
    test::PlayedGame played;
    played.run(R"(
        world.create { transform = { position = vec3(0, -0.5, 0) }, collider = { size = vec3(9, 1, 9) } }
        world.create { transform = {}, collider = { size = vec3(0.5, 4, 4) } }
        walker = world.create { transform = { position = vec3(-2, 0, 0) }, character = {}, nav_agent = {} }
        ball = world.create { transform = { position = vec3(0, 50, 0) }, collider = {},
                              rigid_body = { mass = 4, gravity_scale = 0 } }
        from, to = vec3(-2, 0, 0), vec3(2, 0, 0))");
    played.expect({
        {"local path, reaches = navigation.find_path(from, to) "
         "return math.abs(path[2].z) > 1.9, reaches",
         "true, true"},
        {"navigation.can_walk_straight(from, to), navigation.nearest_point(vec3(99, 0, 0))",
         "false, nil"},
        {"navigation.random_point(from, 1):distance(from) < 1.1", "true"},
        {"walker.nav_agent:go_to(vec3(1e9))", "error: goal"},
        {"walker.nav_agent:go_to(to) physics.add_impulse(ball, vec3(8, 0, 0))", ""},
    });
    played.frames(16, 0.25F);
    played.expect({{"walker.nav_agent.status == 'arrived'", "true"},
                   {"walker.transform.position:distance(to) < 0.2", "true"},
                   {"ball.rigid_body.velocity:distance(vec3(2, 0, 0)) < 1e-4", "true"}});
}

TEST_CASE("A script saves and loads slots, and hears how that has gone") {
    test::PlayedGame played;
    played.run(R"(
        component("purse", { gold = 0 })
        world.create { purse = { gold = 7 } }
        on("save_done", function(message) done = message end))");
    played.expect({{"game.saved('one')", "nil"},
                   {"game.save('../one')", "error: cannot be called"},
                   {"game.save('one', { place = 3 })", ""}});
    played.frames();
    played.expect({{"done.problem, game.saved('one').summary.place", "nil, 3"},
                   {"world.first('purse').purse.gold = 1 game.load('two')", ""}});
    played.frames();
    played.expect({{"done.problem:find('two.save') ~= nil, world.first('purse').purse.gold == 1",
                    "true, true"},
                   {"game.load('one')", ""}});
    played.frames();
    played.expect({{"done.loading, world.first('purse').purse.gold == 7", "true, true"}});
}
