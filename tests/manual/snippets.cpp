// Compiles and links the manual's blocks, which extract.cmake names after their page and heading.
// A function's parameters are what its blocks take for granted. None of them is called.

#include <xcore/xcore.hpp>
#include <xeditor/editor.hpp>
#include <xgame/navigation/crowd.hpp>
#include <xgame/navigation/go_to.hpp>
#include <xgame/physics/ragdoll.hpp>
#include <xgame/xgame.hpp>
#include <xgfx/export.hpp>
#include <xgfx/imgui.hpp>
#include <xgfx/import.hpp>
#include <xgfx/xgfx.hpp>
#include <xnet/xnet.hpp>
#include <xoal/xoal.hpp>
#include <xscript/annotations.hpp>
#include <xscript/mods.hpp>
#include <xscript/navigation.hpp>
#include <xscript/network.hpp>
#include <xscript/physics.hpp>
#include <xscript/scripts.hpp>
#include <xscript/states.hpp>
#include <xscript/view.hpp>
#include <xworld/level_editing.hpp>
#include <xworld/navigation.hpp>
#include <xworld/network.hpp>
#include <xworld/physics.hpp>
#include <xworld/quest_widgets.hpp>
#include <xworld/ragdolls.hpp>
#include <xworld/view.hpp>
#include <xworld/xworld.hpp>

#include <glm/gtc/matrix_transform.hpp>

#include <iostream>

// The blocks build on each other, so their order matters.
// clang-format off

namespace manual {

using xgfx::Camera;
using xgfx::Node;
using xgfx::Renderer;
using xgfx::Scene;

// Stands for what a game would go on to do.
void use(const auto&... /*values*/) {}

void animation(Scene& scene, Node hero, float speed, float seconds, glm::vec3 place,
               const xgfx::Model& other, void (*play_sound)(std::string_view)) {
#include "animation/playing.inc"
#include "animation/layers-and-masks.inc"
#include "animation/blend-spaces.inc"
#include "animation/events.inc"
#include "animation/root-motion.inc"
#include "animation/inverse-kinematics.inc"
#include "animation/clips-from-code-and-from-other-files.inc"
}

void characters(Scene& scene, Node hero, const xgfx::Model& torch, const Camera& camera,
                float seconds, const xanim::Skeleton& skeleton, const xanim::ClipSet& clips) {
#include "animation/in-a-scene.inc"
#include "animation/without-an-animux.inc"
    use(robe);
}

void assets_and_mounts(void (*draw_loading_screen)(float)) {
#include "assets/loading.inc"
#include "assets/writing-a-loader.inc"
#include "assets/reloading.inc"
#include "assets/folders-and-archives.inc"
#include "assets/writing-an-archive.inc"
#include "assets/background-tasks.inc"
}

#include "behaviour/behaviour-trees.inc"

void behaviour(Monster& monster, std::uint32_t seed, xgame::Tick tick) {
#include "behaviour/behaviour-trees-2.inc"
}

void navigation_in_a_world(xworld::World& world) {
#include "navigation/in-a-world.inc"
}

struct Sentry {
    xgame::NavAgent agent;
    xgame::CharacterController controller;
    glm::vec3 enemy;
};

void navigation(const xgame::CollisionWorld& solids, const xgame::CharacterController& controller,
                glm::vec3 target, xcore::Random& random, std::span<Sentry> sentries,
                xgame::Crowd& crowd, float seconds, xgfx::Overlay& overlay) {
#include "navigation/paths.inc"
#include "navigation/areas-obstacles-and-links.inc"
#include "navigation/crowds.inc"
#include "navigation/in-a-behaviour-tree.inc"
#include "navigation/baking-and-storing.inc"
#include "navigation/baking-and-storing-2.inc"
#include "navigation/seeing-the-mesh.inc"
    use(ground, stroll, is_clear, dry, chase, is_out_of_date);
}

void cameras(Renderer& renderer, Scene& scene, const mingl::Input& input, const mingl::Frame* frame,
             glm::vec3 hero_position, Node hero, const xgame::CollisionWorld& world) {
#include "cameras/the-camera-rig.inc"
#include "cameras/switching-and-shaking.inc"
#include "cameras/obstacles.inc"
#include "cameras/obstacles-2.inc"
}

void collision(Scene& scene, Node node, bool wants_to_jump, float seconds, glm::vec3 place,
               std::uint64_t key_id, glm::vec3 eye, glm::vec3 target,
               void (*collect)(std::uint64_t)) {
#include "collision/collision.inc"
#include "collision/the-world.inc"
#include "collision/what-it-touched.inc"
    use(sees);
}

void physics_in_a_world(xworld::World& world, xworld::View& view, xgame::Object monster,
                        xgame::Frame frame, void (*play_thud)(glm::vec3, float)) {
#include "physics/bodies-in-a-world.inc"
#include "physics/ragdolls.inc"
}

void physics_alone(xgame::CollisionWorld& solids, xgame::CharacterController& hero,
                   xgame::Collider capsule, glm::vec3 walk, float seconds, Scene& scene, Node node,
                   xanim::Animux& animux, const xcore::Transform& place, xgfx::Overlay& overlay,
                   void (*play_thud)(glm::vec3, float)) {
#include "physics/without-a-world.inc"
#include "physics/without-a-world-2.inc"
#include "physics/debug-lines.inc"
}

void speed(mingl::Window& window, Renderer& renderer, xgfx::Overlay& overlay, Scene& scene,
           const Camera& camera, const xgfx::Model& monster) {
#include "speed/preparing-a-scene.inc"
#include "speed/preparing-a-scene-2.inc"
    use(is_ready);
}

void post_effects(Scene& scene, const Camera& camera, glm::vec3 subject) {
#include "effects/effects.inc"
#include "effects/bloom.inc"
#include "effects/automatic-exposure.inc"
#include "effects/depth-of-field.inc"
#include "effects/tone-curves.inc"
#include "effects/colour-grading.inc"
#include "effects/antialiasing-and-dithering.inc"
#include "effects/your-own-passes.inc"
}

class Pause : public xgame::GameState {};
#include "game/the-loop.inc"

void game_loop(mingl::Window& window, Scene& scene, Node hero, xgame::CharacterController& body,
               const xgame::CollisionWorld& world, glm::vec3 velocity, glm::vec3 previous) {
#include "game/the-loop-2.inc"
#include "game/the-loop-3.inc"
}

struct Body {
    glm::vec3 position;
};

void objects_and_settings(xgame::Objects& objects, glm::vec3 gate) {
    const auto draw_bar = [](const auto& health, const Body& body) { use(health, body); };
#include "game/objects.inc"
#include "game/settings.inc"
}

void paths(xcore::GridRect wall_cells, xcore::GridRect swamp_cells, glm::vec2& position,
           glm::vec2 goal, float speed, xgame::Tick tick) {
#include "game/paths.inc"
}

void input_actions(mingl::Window& window, glm::vec3 position, xgame::CharacterController& body,
                   xgame::FixedStep& clock, float seconds, float& yaw) {
#include "input/input-actions.inc"
#include "input/looking-around.inc"
#include "input/actions-in-ticks.inc"
#include "input/several-players.inc"
#include "input/changing-bindings.inc"
#include "input/storing-bindings.inc"
#include "input/tests-and-replays.inc"
}

void menus(mingl::Window& window, Renderer& renderer, Scene& scene, const Camera& camera,
           xgfx::Overlay& overlay, const std::vector<std::string>& saves, std::size_t chosen,
           const mingl::Image& thumbnail, bool& load, bool& erase, std::string& line,
           void (*send)(std::string_view)) {
#include "menus/an-options-menu.inc"
#include "menus/layout.inc"
#include "menus/typing.inc"
#include "menus/themes.inc"
}

void gltf(Renderer& renderer, Scene& scene) {
#include "gltf/cameras.inc"
#include "gltf/material-variants.inc"
#include "gltf/writing.inc"
#include "gltf/changing-a-file.inc"
}

void images_and_lighting(Scene& scene, Node hero) {
#include "images/images.inc"
#include "images/sharing.inc"
#include "lighting/lighting.inc"
#include "sky_light/sky-light-and-probes.inc"
#include "sky_light/probes.inc"
#include "decals/decals.inc"
}

void lightmap(glm::vec3 hero, glm::vec3 monster) {
#include "lightmap/the-lightmap.inc"
    use(spotted);
}

void lightmap_in_scene(Scene& scene, Node monster, const xgfx::LightmapOptions& options) {
#include "lightmap/in-a-scene.inc"
}

void materials(Scene& scene, const mingl::Image& blank, xcore::ByteView pixels) {
#include "materials/materials.inc"
#include "materials/maps.inc"
#include "materials/glass.inc"
#include "materials/surface-functions.inc"
#include "materials/vertex-functions.inc"
    use(screen);
}

void meshes(Scene& scene, xgfx::Material material, const xgfx::Tile& tile) {
    const auto [trunk, leaves, simple_trunk, simple_leaves, leaf_card] = std::array<xgfx::Tile, 5>();
#include "meshes/meshes.inc"
#include "meshes/levels-of-detail.inc"
#include "meshes/dynamic-meshes.inc"
#include "meshes/generators.inc"
#include "transparency/billboards.inc"
    use(sign);
}

void mingl_alone(mingl::Device& device, const glm::mat4& matrix, const mingl::Texture& texture,
                 const mingl::Program& program, const mingl::Mesh& mesh, glm::vec3 eye,
                 const mingl::VertexStream& corners) {
#include "mingl/windows-and-input.inc"
#include "mingl/drawing.inc"
#include "mingl/textures-and-render-targets.inc"
#include "mingl/uniform-blocks.inc"
#include "mingl/tessellation.inc"
#include "mingl/assembly-programs.inc"
#include "mingl/several-colour-textures.inc"
#include "mingl/mip-levels.inc"
#include "mingl/cube-maps.inc"
#include "mingl/opengl-es.inc"
    use(reflection, normals);
}

void models(Scene& scene, const xgfx::Model& knight) {
#include "models/models.inc"
}

void cooking() {
#include "cooking/packing-a-game-s-assets.inc"
#include "cooking/in-code.inc"
    use(hero, cooked, outline);
}

void overlays(mingl::Window& window, Renderer& renderer, Scene& scene, Node hero, float health,
              const Camera& camera, const Camera& from_above) {
#include "overlay/text-overlays-and-panels.inc"
#include "overlay/panels.inc"
}

void texts(xgfx::Overlay& overlay, std::string_view player_name, std::string_view dialogue,
           glm::vec2 mouse, glm::vec2 place) {
#include "text/fonts.inc"
#include "text/fallback-fonts.inc"
#include "text/wrapping-and-aligning.inc"
#include "text/layouts.inc"
    use(extent);
}

void particles(Scene& scene, glm::vec3 place) {
#include "particles/particles.inc"
#include "particles/describing-an-emitter.inc"
#include "particles/bursts-and-one-shot-effects.inc"
#include "particles/bursts-and-one-shot-effects-2.inc"
#include "particles/images-and-sprite-sheets.inc"
}

void profiling(xgfx::Overlay& overlay, Renderer& renderer, const mingl::Frame* frame,
               void (*spawn_enemies)()) {
#include "profiling/times-on-the-screen.inc"
#include "profiling/timing-your-own-code.inc"
}

void scenes(Scene& scene, Node hero, glm::vec3 way, const std::vector<Node>& birds, float seconds) {
#include "scenes/scenes.inc"
#include "scenes/scenes-2.inc"
#include "scenes/moving-many-nodes.inc"
#include "scenes/parts-of-a-model.inc"
}

void screen_space(Scene& scene) {
#include "screen_space/ambient-occlusion-reflections-and-motion-blur.inc"
#include "screen_space/ambient-occlusion.inc"
#include "screen_space/reflections.inc"
#include "screen_space/reflection-billboards.inc"
#include "screen_space/motion-blur.inc"
}

void views(mingl::Window& window, const mingl::Frame* frame, Renderer& renderer, Scene& scene,
           Node hero, const Camera& camera, const Camera& security_camera, xgfx::Layers world,
           xgfx::Layers weapon, void (*select)(Node)) {
#include "scenes/views.inc"
#include "scenes/occlusion-culling.inc"
#include "scenes/picking.inc"
    use(monitor, hidden);
}

void sounds(float seconds, xcore::ByteView bytes, bool in_danger, const xoal::Sound& battle,
            float slider, const Camera& camera, glm::vec3 place, glm::vec3 velocity,
            const xgame::CollisionWorld& world) {
#include "sound/sound.inc"
#include "sound/sound-2.inc"
#include "sound/sounds.inc"
#include "sound/voices.inc"
#include "sound/music.inc"
#include "sound/buses.inc"
#include "sound/sound-in-space.inc"
#include "sound/walls.inc"
#include "sound/reverb.inc"
#include "sound/headless-runs.inc"
    use(packed, heard);
}

namespace fields {

#include "fields/describing-a-type.inc"

void tables(xgame::Objects& objects, void (*remove_health_bar)(xgame::Object),
            void (*set_health_bar)(xgame::Object, int)) {
#include "fields/reading-and-writing-by-name.inc"
#include "fields/bytes.inc"
#include "fields/differences.inc"
#include "fields/components-with-names.inc"
#include "fields/following-changes.inc"
}

}  // namespace fields

namespace levels {

#include "levels/levels-and-prefabs.inc"

void files(xworld::World& world, void (*draw_loading_screen)(float)) {
#include "levels/levels-and-prefabs-2.inc"
#include "levels/prefabs.inc"
#include "levels/loading-screens.inc"
#include "levels/writing-levels.inc"
#include "levels/levels-in-a-tool.inc"
}

}  // namespace levels

void scripting(xworld::World& world, bool& is_running) {
#include "scripting/scripting-in-lua.inc"
#include "scripting/exposing-your-own-functions.inc"
}

void script_flow(xscript::Scripts& scripts, float seconds) {
    struct OptionsMenu : xgame::GameState {};
#include "script-flow/game-states.inc"
#include "script-flow/completion-and-checks-in-an-editor.inc"
    use(frame);
}

void mods(xworld::World& world) {
#include "mods/loading-mods-in-your-game.inc"
}

void quest_files(xworld::World& world, xworld::Multiplayer& multiplayer, xgfx::Ui& ui,
                 xgfx::Overlay& overlay, const Camera& camera, const mingl::Frame& frame,
                 xgame::Object hero, xgame::Object rat, int hour, bool& is_journal_open,
                 void (*heal)(xgame::Object, double)) {
#include "quests/quests.inc"
#include "quests/checking.inc"
#include "quests/in-co-op.inc"
}

namespace saves {

#include "saves/saves.inc"

void slots(xworld::World& world, bool (*button)(std::string_view), void (*show_message)(const char*)) {
#include "saves/saves-2.inc"
#include "saves/a-menu.inc"
#include "saves/saves-from-an-older-version-of-your-game.inc"
    use(hero);
}

void brains(xworld::World& world, const xgame::Behavior<Monster>& tree) {
#include "behaviour/saving-a-brain.inc"
}

}  // namespace saves

namespace networking {

#include "networking/messages.inc"

void connections(const std::string& level_file, xscript::Scripts& scripts, xworld::Server& server) {
#include "networking/hosting.inc"
#include "networking/joining.inc"
#include "networking/channels.inc"
#include "networking/figures.inc"
#include "networking/finding-hosts-nearby.inc"
#include "networking/tests-and-single-player-games.inc"
#include "networking/messages-from-lua.inc"
}

}  // namespace networking

void terrains(Scene& scene, const Camera& camera, const xgfx::Model& fir_model) {
#include "terrain/terrain.inc"
#include "terrain/heightmaps.inc"
#include "terrain/displacement.inc"
#include "terrain/trees-and-grass.inc"
    use(height);
}

void transparency(Scene& scene, Node hero, const Camera& camera, const mingl::Frame* frame,
                  xgfx::Layers walls) {
#include "transparency/ghosts.inc"
#include "transparency/fading-what-is-in-the-way.inc"
}

void worlds(xgame::Tick tick, void (*play_sound)(std::string_view)) {
    struct Bumped {};
    struct Trap {};
#include "world/worlds.inc"
#include "world/colliders.inc"
#include "world/characters.inc"
#include "world/triggers.inc"
#include "world/terrain.inc"
#include "world/animation.inc"
    use(height);
}

void views(xworld::World& world, xworld::Object hero, xworld::Object bell, xgame::Frame frame,
           mingl::Window& window, Renderer& renderer, xgfx::Overlay& overlay, const Camera& camera,
           glm::vec2 cursor, glm::ivec2 size, xworld::Object& selected, const xgfx::Model& rock) {
#include "view/components.inc"
#include "view/sound.inc"
#include "view/loading.inc"
#include "view/your-own-nodes-and-assets.inc"
}

namespace replication {

using namespace xworld;

struct Chat {
    std::string text{};
};

inline void describe(xcore::FieldTable<Chat>& table) {
    table.name("chat").field("text", &Chat::text);
}

#include "replication/a-game-for-several-players.inc"
#include "replication/what-a-client-gets.inc"

void play(World& world, Server& server, bool is_host, xgame::Tick tick, glm::vec2 stick,
          bool jump_was_pressed, PlayerId player, glm::vec3 eye, glm::vec3 aim, Object chest,
          Object cards, void (*show_line)(const std::string&)) {
#include "replication/a-game-for-several-players-2.inc"
#include "replication/prediction.inc"
#include "replication/messages.inc"
#include "replication/relevance-and-bandwidth.inc"
    use(hero);
}

}  // namespace replication

void lua_game(xworld::World& world, xworld::View& view, xscript::Scripts& scripts,
              mingl::Window& window, xgfx::Renderer& renderer, xgfx::Overlay& overlay,
              const xgfx::Camera& camera, xoal::Mixer& mixer, xworld::Navigation& navigation,
              xworld::Physics& physics) {
#include "play/in-a-c-game.inc"
#include "play/in-a-c-game-2.inc"
}

namespace own_editor {
#include "editor-scripts/an-editor-that-knows-your-components.inc"
}  // namespace own_editor

void debug_window(mingl::Window& window, Renderer& renderer, Scene& scene, const Camera& camera) {
#include "debug-windows/in-a-game.inc"
}

void debug_pictures(mingl::Window& window) {
#include "debug-windows/images-and-text.inc"
}

void core() {
#include "xcore/errors-and-the-log.inc"
#include "xcore/bytes-and-files.inc"
#include "xcore/memory.inc"
#include "xcore/threads.inc"
#include "xcore/geometry.inc"
    use(level, peak, hit);
}

}  // namespace manual
