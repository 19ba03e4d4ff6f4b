#include "adventure/cast.hpp"

#include <xgfx/import.hpp>

#include "adventure/gear.hpp"
#include "adventure/sculpt.hpp"
#include "common/character.hpp"

namespace adventure {
namespace {

using mingl::srgb;

// Above the gaits.
constexpr std::size_t attack_layer = 1;
constexpr std::size_t flinch_layer = 2;

struct Costume {
    std::string clothes;
    std::string weapon;  // Empty for a club.
    std::uint32_t skin, cloth, dark_cloth, metal, trim;
};

const std::array<Costume, 4> costumes{{
    {"Ranger", "Axe", 0x84BC40, 0xA8582C, 0x5C3424, 0xA8ACB4, 0x84BC40},
    {"Knight", "Sword", 0xF0E8D0, 0x38343E, 0xD8D0B4, 0xE4DCC4, 0xF0E8D0},
    {"Wizard", "Staff", 0xB0A8C8, 0x781E48, 0x381430, 0xFF80F0, 0xE0A030},
    {"Ranger", "", 0xC86850, 0xC86850, 0x4C3830, 0x908880, 0xC86850},
}};

// The model's texture is a row of sixteen colours. This is the same row in a costume's.
mingl::Image palette_of(const Costume& costume) {
    const auto& [clothes, weapon, skin, cloth, dark, metal, trim] = costume;
    const std::array<std::uint32_t, 16> row{skin,     skin,     dark,  trim, dark,  metal,
                                            dark,     trim,     cloth, dark, cloth, dark,
                                            0x7A5030, 0x4A3020, cloth, metal};
    return paint(16,
                 [&](glm::vec2 uv) { return srgb(row.at(static_cast<std::size_t>(uv.x * 16))); });
}

xanim::Clip with_steps(const xanim::Clip& clip) {
    return clip.with_events({{"step", 0.25F * clip.duration()}, {"step", 0.75F * clip.duration()}});
}

// One key for each rotation, `seconds` apart.
xanim::Channel turning(const xanim::Skeleton& skeleton, const char* joint, float seconds,
                       std::initializer_list<glm::quat> rotations) {
    xanim::Channel channel{.joint = skeleton.index_of(joint),
                           .property = xanim::Property::rotation};
    for (const glm::quat& rotation : rotations) {
        channel.keys.push_back({seconds * static_cast<float>(channel.keys.size()),
                                {rotation.x, rotation.y, rotation.z, rotation.w}});
    }
    return channel;
}

xanim::Clip make_flinch(const xanim::Skeleton& skeleton) {
    return {
        skeleton,
        {.name = "Flinch",
         .channels = {turning(skeleton, "Spine", 0.08F,
                              {pitched(0.0F), pitched(-0.5F), pitched(-0.25F), pitched(0.0F)})}}};
}

xanim::Clip make_carry(const xanim::Skeleton& skeleton) {
    const glm::quat arm = facing(0.35F) * pitched(-0.4F) * rolled(0.3F);
    return {skeleton,
            {.name = "Carry",
             .channels = {turning(skeleton, "Arm.L", 1.0F, {arm, arm}),
                          turning(skeleton, "Forearm.L", 1.0F, {pitched(-1.2F)})}}};
}

}  // namespace

Cast::Cast(xgfx::Scene& scene, Effects& effects, Finishes finishes, World& world)
    : scene_(&scene),
      effects_(&effects),
      finishes_(finishes),
      model_(xgfx::import_model("character.glb")),
      gaits_({{model_.clips()["Idle"], 0.0F},
              {with_steps(model_.clips()["Walk"]), 1.4F},
              {with_steps(model_.clips()["Run"]), 4.0F}}),
      attack_(model_.clips()["Attack"].with_events({{"swish", 0.4F}})),
      flinch_(make_flinch(model_.clips().skeleton())) {
    dress_hero(add_figure(world.hero, world.hero_body(), 1.1F).node);
    add_monsters(world);
    steppers_.reserve(figures_.size());
}

Cast::Figure& Cast::add_figure(xgame::Object object, const Body& body, float size) {
    const xgfx::Node node = scene_->add(model_);
    xanim::Animux& animux = scene_->animux(node);
    animux.play(gaits_, {.time = 2.0F * scramble(static_cast<std::uint32_t>(figures_.size()))});
    animux.add_layer({.mask = examples::upper_body(model_.clips().skeleton())});
    animux.add_layer({.mode = xanim::LayerMode::additive});
    return figures_.emplace_back(
        Figure{object, node, {body.controller.position(), facing(body.heading), glm::vec3(size)}});
}

xgfx::Node Cast::put_in_hand(xgfx::Node figure, const char* hand, const xgfx::Mesh& mesh) {
    return scene_->add(
        mesh, finishes_.matt,
        {up(-0.065F), pitched(turn / 4.0F), glm::vec3(1.0F), scene_->joint(figure, hand)});
}

void Cast::dress_hero(xgfx::Node hero) {
    scene_->animux(hero).add_layer().play(make_carry(model_.clips().skeleton()));
    sword_ = scene_->part(hero, "Weapon.Sword");
    axe_ = put_in_hand(hero, "Hand.R", item_mesh(Item::axe));
    torch_ = put_in_hand(hero, "Hand.L", torch_mesh());
    chalice_ = put_in_hand(hero, "Hand.L", item_mesh(Item::chalice));
    scene_->set_material(chalice_, finishes_.unlit);
    scene_->set_scale(chalice_, glm::vec3(1.25F));
    light_ = scene_->add_empty(
        {.position = {0.0F, -0.065F, 0.45F}, .parent = scene_->joint(hero, "Hand.L")});
    shield_ = scene_->add(item_mesh(Item::shield), finishes_.matt,
                          {{0.09F, -0.06F, 0.0F},
                           facing(turn / 4.0F),
                           glm::vec3(1.0F),
                           scene_->joint(hero, "Forearm.L")});
    for (int key = 0; key < key_count; ++key) {
        const glm::quat round = facing(-0.6F - 0.85F * static_cast<float>(key));
        keys_.at(key) = scene_->add(item_mesh(Item::key, key), finishes_.matt,
                                    {round * glm::vec3(0.0F, -0.1F, 0.25F), round, glm::vec3(0.45F),
                                     scene_->joint(hero, "Hips")});
    }
    scene_->set_ghost(hero, srgb(0x90D0FF, 0.6F));
}

void Cast::add_monsters(World& world) {
    const xgfx::Mesh club = club_mesh();
    for (std::size_t index = 0; index < costumes.size(); ++index) {
        const auto species = static_cast<Species>(index);
        const Costume& costume = costumes.at(index);
        xgfx::MaterialDesc desc = model_.materials().front();
        desc.color_map.image = palette_of(costume);
        const xgfx::Material material = scene_->add_material(desc);
        const xgfx::Mesh head = head_mesh(species);
        const xgfx::Mesh eyes = eyes_mesh(species);
        const std::array worn{"Torso." + costume.clothes, "Legs." + costume.clothes,
                              "Weapon." + costume.weapon};

        world.objects.each<Monster, Body>([&](xgame::Object object, Monster& monster, Body& body) {
            if (monster.species != species) {
                return;
            }
            Figure& figure = add_figure(object, body, monster.size);
            figure.swing_seconds = template_of(species).swing_seconds;
            for (const xgfx::ModelNode& part : model_.nodes()) {
                if (part.mesh >= 0) {
                    scene_->set_visible(scene_->part(figure.node, part.name),
                                        std::ranges::count(worn, part.name) > 0);
                }
            }
            scene_->set_material(figure.node, material);
            const xgfx::Placement on_neck{.parent = scene_->joint(figure.node, "Neck")};
            scene_->add(head, finishes_.matt, on_neck);
            scene_->add(eyes, finishes_.unlit, on_neck);
            if (costume.weapon.empty()) {
                put_in_hand(figure.node, "Hand.R", club);
                figure.pose.scale *= glm::vec3(1.2F, 1.0F, 1.2F);
            }
            scene_->set_hidden_in_fog(figure.node, true);
        });
    }
}

void Cast::react(World& world, const News& news) {
    const auto figure = std::ranges::find(figures_, news.object, &Figure::object);
    if (figure == figures_.end()) {
        return;
    }
    xanim::Animux& animux = scene_->animux(figure->node);
    if (news.kind == News::swung) {
        animux.layer(attack_layer)
            .play(attack_, {.mode = xanim::PlayMode::once,
                            .speed = 1.0F / figure->swing_seconds,
                            .fade = 0.08F});
    } else if (news.kind == News::hurt || news.kind == News::died) {
        const bool is_hero = news.object == world.hero;
        figure->flash = 1.0F;
        animux.layer(flinch_layer).play(flinch_, {.mode = xanim::PlayMode::once});
        effects_->play(is_hero ? Effect::wound : Effect::sparks, news.position + up(1.0F));
        if (!is_hero && figure->pose.scale.y < 1.3F) {  // A blow stuns all but the largest.
            animux.layer(attack_layer).stop(0.1F);
        }
    }
    if (news.kind == News::died) {
        figure->since_death = 0.0F;
        animux.set_parameter(0.0F);
    }
}

void Cast::update(World& world, const xgame::Frame& frame) {
    steppers_.clear();
    show_equipment(world.hero_state(), world.ending() != Ending::won);
    for (Figure& figure : figures_) {
        if (figure.flash > 0.0F) {
            figure.flash = std::max(figure.flash - 6.0F * frame.seconds, 0.0F);
            scene_->set_tint(figure.node, 1.0F + figure.flash * glm::vec4(2.0F, 0.6F, 0.4F, 0.0F));
        }
        if (figure.since_death) {
            fall(figure, *figure.since_death += frame.seconds);
        } else {
            follow(figure, world.objects.get<Body>(figure.object), frame);
        }
    }
    std::erase_if(figures_, [&](const Figure& figure) {
        const bool is_gone = figure.since_death > 0.6F && figure.object != world.hero;
        if (is_gone) {
            effects_->play(Effect::vanishing, figure.pose.position + up(0.5F));
            effects_->leave(Mark::stain, figure.pose.position, 1.6F * figure.pose.scale.y);
            scene_->remove(figure.node);
        }
        return is_gone;
    });
}

void Cast::show_equipment(const Hero& state, bool is_carrying) {
    scene_->set_visible(sword_, !state.has_axe);
    scene_->set_visible(axe_, state.has_axe);
    scene_->set_visible(shield_, state.has_shield);
    scene_->set_visible(torch_, !state.has_chalice);
    scene_->set_visible(chalice_, state.has_chalice && is_carrying);
    for (int key = 0; key < key_count; ++key) {
        scene_->set_visible(keys_.at(key), key < state.keys);
    }
}

void Cast::follow(Figure& figure, const Body& body, const xgame::Frame& frame) {
    const float ease = 1.0F - std::exp(-16.0F * frame.seconds);
    const float speed = glm::distance(body.previous, body.controller.position()) * tick_rate;
    figure.speed = glm::mix(figure.speed, speed, ease);
    figure.pose.position = body.drawn_at(frame.fraction);
    figure.pose.rotation = glm::slerp(figure.pose.rotation, facing(body.heading), ease);
    scene_->set_transform(figure.node, figure.pose);

    xanim::Animux& animux = scene_->animux(figure.node);
    animux.set_parameter(figure.speed / figure.pose.scale.y);
    for (const xanim::FiredEvent& event : animux.events()) {
        const bool is_hero = &figure == figures_.data();
        if (event.name == "step") {
            steppers_.push_back(figure.object);
        }
        if (event.name == "step" && is_hero) {
            effects_->play(Effect::footstep, figure.pose.position + up(0.15F));
        } else if (event.name == "swish" && is_hero) {
            effects_->play(Effect::slash, figure.pose.position + up(0.9F), body.heading - 0.7F);
        }
    }
}

void Cast::fall(Figure& figure, float since_death) {
    const float share = std::min(since_death / 0.35F, 1.0F);
    scene_->set_transform(
        figure.node,
        {figure.pose.position + up(0.15F * share),
         figure.pose.rotation * pitched(-turn / 4.0F * share * share), figure.pose.scale});
}

}  // namespace adventure
