#include "draw/osg_assets.hpp"

#include <xcore/text.hpp>

#include "draw/peer_shading.hpp"

#include <osg/BlendFunc>
#include <osg/PointSprite>
#include <osgAnimation/BasicAnimationManager>
#include <osgAnimation/Bone>
#include <osgAnimation/Skeleton>
#include <osgAnimation/StackedQuaternionElement>
#include <osgAnimation/StackedTranslateElement>
#include <osgAnimation/UpdateBone>
#include <osgParticle/AccelOperator>
#include <osgParticle/ConstantRateCounter>
#include <osgParticle/DampingOperator>
#include <osgParticle/ModularEmitter>
#include <osgParticle/ModularProgram>
#include <osgParticle/ParticleSystemUpdater>

namespace bench {
namespace {

constexpr const char* surface_source = R"(
uniform mat4 osg_ViewMatrixInverse;
out vec3 world_position;
out vec3 world_normal;
out vec2 uv;
out vec4 tint;
#if BONES > 0
uniform mat4 palette[BONES];
#endif
void main() {
    mat4 to_view = gl_ModelViewMatrix;
#if BONES > 0
    vec4 skin = gl_MultiTexCoord1;
    to_view *= palette[int(skin.x)] * skin.z + palette[int(skin.y)] * skin.w;
#endif
    gl_Position = gl_ProjectionMatrix * (to_view * gl_Vertex);
    world_position = (osg_ViewMatrixInverse * (to_view * gl_Vertex)).xyz;
    world_normal = mat3(osg_ViewMatrixInverse) * (mat3(to_view) * gl_Normal);
    uv = gl_MultiTexCoord0.xy;
    tint = gl_Color;
})";

// osgParticle gives each point whether it lives, its radius and its alpha.
constexpr const char* point_source = R"(
void main() {
    vec3 particle = gl_MultiTexCoord0.xyz;
    gl_Position = particle.x > 0.0 ? ftransform() : vec4(0.0, 0.0, 2.0, 1.0);
    float pixels = particle.y * HEIGHT * gl_ProjectionMatrix[1][1] / gl_Position.w;
    gl_PointSize = max(pixels, 1.0);
    gl_FrontColor = vec4(gl_Color.rgb, gl_Color.a * particle.z * min(pixels * pixels, 1.0));
})";

constexpr const char* sprite_source = R"(#version 120
uniform sampler2D sprite;
void main() {
    gl_FragColor = gl_Color * texture2D(sprite, gl_PointCoord);
})";

// One palette serves all parts of a character. A RigGeometry would work one out for each part, and
// link a program of its own.
struct UpdatePalette final : osg::NodeCallback {
    void operator()(osg::Node* node, osg::NodeVisitor* visitor) override {
        traverse(node, visitor);
        for (unsigned index = 0; index < bones.size(); ++index) {
            palette->setElement(index,
                                osg::Matrixf(bones[index]->getInvBindMatrixInSkeletonSpace() *
                                             bones[index]->getMatrixInSkeletonSpace()));
        }
    }

    std::vector<osg::ref_ptr<osgAnimation::Bone>> bones;
    osg::ref_ptr<osg::Uniform> palette;
};

osg::ref_ptr<osgAnimation::Animation> make_animation(const xanim::ClipDesc& clip) {
    osg::ref_ptr animation = new osgAnimation::Animation;
    for (const xanim::Channel& source : clip.channels) {
        const auto add = [&](auto* channel, const char* name, auto convert) {
            channel->setName(name);
            channel->setTargetName(std::to_string(source.joint));
            for (const xanim::Key& key : source.keys) {
                channel->getOrCreateSampler()->getOrCreateKeyframeContainer()->push_back(
                    {key.time, convert(key.value)});
            }
            animation->addChannel(channel);
        };
        if (source.property == xanim::Property::position) {
            add(new osgAnimation::Vec3LinearChannel, "position",
                [](const glm::vec4& value) { return to_osg(glm::vec3(value)); });
        } else {
            add(new osgAnimation::QuatSphericalLinearChannel, "rotation",
                [](const glm::vec4& value) { return osg::Quat(to_osg(value)); });
        }
    }
    return animation;
}

osg::ref_ptr<osg::Node> make_skeleton(const xgfx::ModelDesc& character, osg::Uniform* palette) {
    const osg::ref_ptr skeleton = new osgAnimation::Skeleton;
    const osg::ref_ptr updater = new UpdatePalette;
    updater->palette = palette;
    for (const xanim::Bone& source : character.skins.front()) {
        const osg::ref_ptr bone = new osgAnimation::Bone(std::to_string(source.joint));
        bone->setInvBindMatrixInSkeletonSpace(to_osg(xcore::to_mat4(source.inverse_bind)));
        const osg::ref_ptr pose = new osgAnimation::UpdateBone(bone->getName());
        pose->getStackedTransforms().push_back(
            new osgAnimation::StackedTranslateElement("position"));
        pose->getStackedTransforms().push_back(
            new osgAnimation::StackedQuaternionElement("rotation"));
        bone->setUpdateCallback(pose);
        if (const int parent = character.nodes[source.joint].parent; parent >= 0) {
            updater->bones[parent]->addChild(bone);
        } else {
            skeleton->addChild(bone);
        }
        updater->bones.push_back(bone);
    }
    skeleton->setUpdateCallback(updater);
    skeleton->setNodeMask(~osg_drawn);
    return skeleton;
}

osg::ref_ptr<osg::Geometry> make_part(const xgfx::ModelDesc& character, const xgfx::Tile& tile) {
    osg::ref_ptr part = make_geometry(tile, false);
    paint(*part, character.materials[tile.material].color);
    std::vector<glm::vec4> skin;
    skin.reserve(tile.influences.size());
    for (const auto& [bones, weights] : tile.influences) {
        skin.emplace_back(bones[0], bones[1], weights[0], weights[1]);
    }
    part->setTexCoordArray(1, to_osg<osg::Vec4Array>(skin));
    part->setInitialBound({-1.0F, 0.0F, -1.0F, 1.0F, 2.0F, 1.0F});
    return part;
}

// It spreads its particles evenly over a cone round Y, and gives each a lifetime of its own.
struct ConeShooter final : osgParticle::Shooter {
    [[nodiscard]] osg::Object* cloneType() const override { return new ConeShooter; }
    [[nodiscard]] osg::Object* clone(const osg::CopyOp& /*how*/) const override {
        return cloneType();
    }

    void shoot(osgParticle::Particle* particle) const override {
        const auto pick = [](float low, float high) {
            return osgParticle::rangef(low, high).get_random();
        };
        const float up = pick(std::cos(emitter.spread), 1.0F);
        const float out = std::sqrt(1.0F - up * up);
        const float heading = pick(0.0F, 2.0F * osg::PIf);
        particle->setVelocity(osg::Vec3(out * std::cos(heading), up, out * std::sin(heading)) *
                              pick(emitter.speed.low, emitter.speed.high));
        particle->setLifeTime(pick(emitter.lifetime.low, emitter.lifetime.high));
    }

    xgfx::EmitterDesc emitter = fountain_emitter();
};

void set_up_sprites(osgParticle::ParticleSystem& system, const mingl::Image& sprite,
                    bool as_points) {
    osg::StateSet& state = *system.getOrCreateStateSet();
    state.setMode(GL_LIGHTING, osg::StateAttribute::OFF);
    state.setAttributeAndModes(new osg::BlendFunc(GL_SRC_ALPHA, GL_ONE));
    state.setTextureAttributeAndModes(0, make_texture(sprite));
    system.setUseVertexBufferObjects(true);
    system.setUseVertexArray(as_points);
    system.setUseShaders(as_points);
    if (as_points) {
        state.setTextureAttributeAndModes(0, new osg::PointSprite);
        state.setMode(GL_VERTEX_PROGRAM_POINT_SIZE, osg::StateAttribute::ON);
        state.setAttribute(make_osg_program(
            xcore::concat("#version 120\n#define HEIGHT ", picture_size.y, ".0", point_source),
            sprite_source));
    }
}

}  // namespace

std::string osg_vertex_shader(std::size_t bones) {
    return xcore::concat("#version 330 compatibility\n#define BONES ", bones, surface_source);
}

std::vector<osg::ref_ptr<osg::Node>> make_osg_actors(const DrawScene& scene) {
    if (scene.actors.empty()) {
        return {};
    }
    const xgfx::ModelDesc& character = scene.character;
    const std::size_t bones = character.skins.front().size();
    const osg::ref_ptr program =
        make_osg_program(osg_vertex_shader(bones), fragment_shader(scene, false));
    const osg::ref_ptr clip = make_animation(character.clips.front());
    const osg::ref_ptr parts = new osg::Group;
    for (const xgfx::MeshDesc& mesh : character.meshes) {
        parts->addChild(make_part(character, mesh.tiles.front()));
    }

    std::vector<osg::ref_ptr<osg::Node>> actors;
    for (const glm::vec3& position : scene.actors) {
        const osg::ref_ptr actor =
            new osg::MatrixTransform(osg::Matrix::translate(to_osg(position)));
        const osg::ref_ptr palette =
            new osg::Uniform(osg::Uniform::FLOAT_MAT4, "palette", static_cast<int>(bones));
        actor->getOrCreateStateSet()->addUniform(palette);
        actor->getOrCreateStateSet()->setAttribute(program);
        actor->addChild(make_skeleton(character, palette));
        actor->addChild(parts);

        const osg::ref_ptr animation = osg::clone(clip.get());  // It shares the keys.
        const osg::ref_ptr player = new osgAnimation::BasicAnimationManager;
        player->registerAnimation(animation);
        player->playAnimation(animation);
        animation->setStartTime(-DrawScene::phase(actors.size()));
        actor->setUpdateCallback(player);
        actors.emplace_back(actor);
    }
    return actors;
}

osg::ref_ptr<osg::Group> make_osg_fountain(bool as_points) {
    const xgfx::EmitterDesc desc = fountain_emitter();
    const osg::ref_ptr system = new osgParticle::ParticleSystem;
    set_up_sprites(*system, desc.image, as_points);
    osgParticle::Particle& look = system->getDefaultParticleTemplate();
    const float radius = desc.size.low / 2.0F;
    look.setSizeRange(
        {radius * desc.size_over_life.front().value, radius * desc.size_over_life.back().value});
    look.setColorRange(
        {to_osg(desc.color_over_life.front().value), to_osg(desc.color_over_life.back().value)});
    look.setAlphaRange({1.0F, 1.0F});

    const osg::ref_ptr counter = new osgParticle::ConstantRateCounter;
    counter->setNumberOfParticlesPerSecondToCreate(desc.rate);
    const osg::ref_ptr emitter = new osgParticle::ModularEmitter;
    emitter->setParticleSystem(system);
    emitter->setCounter(counter);
    emitter->setShooter(new ConeShooter);

    const osg::ref_ptr gravity = new osgParticle::AccelOperator;
    gravity->setAcceleration(to_osg(desc.gravity));
    const osg::ref_ptr drag = new osgParticle::DampingOperator;
    drag->setDamping(1.0F - desc.drag);
    const osg::ref_ptr forces = new osgParticle::ModularProgram;
    forces->setParticleSystem(system);
    forces->addOperator(gravity);
    forces->addOperator(drag);

    const osg::ref_ptr updater = new osgParticle::ParticleSystemUpdater;
    updater->addParticleSystem(system);
    osg::ref_ptr fountain = new osg::Group;
    for (osg::Node* child : std::array<osg::Node*, 4>{system, emitter, forces, updater}) {
        fountain->addChild(child);
    }
    return fountain;
}

}  // namespace bench
