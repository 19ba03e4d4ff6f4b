#include "outfits.hpp"

namespace character {
namespace {

using enum Paint;

// A ring round the body's axis.
Ring at(float height, float width, float depth, Joint joint, float forward = 0.0F) {
    return {{0.0F, height, forward}, {width, depth}, joint};
}

Ring round_head(float height, float radius, float forward = 0.0F) {
    return at(height, radius, radius * 0.92F, head, forward);
}

// A ring round a left limb.
Ring limb(float outward, float height, float radius, Joint joint,
          std::optional<Joint> shared = {}) {
    return {{outward, height, 0.0F}, glm::vec2(radius), joint, shared};
}

Shape face() {
    Shape shape;
    shape.loft(skin, 8,
               {round_head(1.18F, 0.14F), round_head(1.26F, 0.23F), round_head(1.54F, 0.24F),
                round_head(1.62F, 0.16F)});
    shape.box(blush, {0.0F, 1.355F, 0.225F}, {0.05F, 0.04F, 0.04F}, head);
    Shape eye;
    eye.box(ink, {0.072F, 1.42F, 0.213F}, {0.046F, 0.08F, 0.02F}, head);
    eye.box(white, {0.08F, 1.44F, 0.216F}, {0.016F, 0.022F, 0.02F}, head);
    shape.add_pair(eye);
    shape.box(dark_leather, {0.0F, 1.295F, 0.207F}, {0.07F, 0.014F, 0.02F}, head);
    return shape;
}

// Covers the back and sides of the head, and leaves the face free.
void add_nape(Shape& shape, Paint paint, float lowest) {
    shape.loft(paint, 8,
               {at(lowest, 0.245F, 0.17F, head, -0.075F), at(1.53F, 0.258F, 0.19F, head, -0.052F)});
}

Shape knight_head() {
    Shape shape = face();
    add_nape(shape, steel, 1.25F);
    shape.loft(gold, 8, {round_head(1.495F, 0.27F), round_head(1.535F, 0.27F)});
    shape.loft(steel, 8,
               {round_head(1.53F, 0.26F), round_head(1.64F, 0.21F), round_head(1.71F, 0.09F)});
    shape.loft(red, 4,
               {at(1.66F, 0.02F, 0.1F, head, -0.04F), at(1.79F, 0.04F, 0.18F, head, -0.09F),
                at(1.86F, 0.02F, 0.1F, head, -0.13F)});
    return shape;
}

Shape ranger_head() {
    Shape shape = face();
    add_nape(shape, hair, 1.3F);
    shape.loft(hair, 8, {round_head(1.49F, 0.25F), round_head(1.55F, 0.258F)});
    shape.loft(dark_green, 8, {round_head(1.54F, 0.27F, 0.01F), round_head(1.6F, 0.295F, 0.02F)});
    shape.loft(green, 8,
               {round_head(1.59F, 0.25F), round_head(1.7F, 0.17F, -0.04F),
                round_head(1.79F, 0.0F, -0.2F)});
    shape.loft(red, 4,
               {{{0.24F, 1.59F, 0.0F}, {0.008F, 0.015F}, head},
                {{0.27F, 1.73F, -0.07F}, {0.01F, 0.05F}, head},
                {{0.28F, 1.85F, -0.16F}, {0.0F, 0.0F}, head}});
    return shape;
}

Shape wizard_head() {
    Shape shape = face();
    add_nape(shape, white, 1.22F);
    shape.loft(white, 6,
               {at(1.0F, 0.0F, 0.0F, head, 0.22F), at(1.2F, 0.15F, 0.08F, head, 0.18F),
                at(1.33F, 0.18F, 0.08F, head, 0.16F)});
    shape.loft(violet, 8, {round_head(1.51F, 0.39F), round_head(1.56F, 0.25F)});
    shape.loft(gold, 8, {round_head(1.55F, 0.255F), round_head(1.61F, 0.235F)});
    shape.loft(violet, 8,
               {round_head(1.6F, 0.225F), round_head(1.82F, 0.11F, -0.03F),
                round_head(1.98F, 0.0F, -0.17F)});
    return shape;
}

struct Clothes {
    Paint body;
    Paint sleeves;
    Paint cuffs;
    Paint belt;
};

Shape torso(const Clothes& clothes) {
    Shape shape;
    shape.loft(clothes.body, 8,
               {at(0.6F, 0.235F, 0.17F, hips), at(0.76F, 0.195F, 0.14F, hips),
                at(0.9F, 0.21F, 0.155F, spine), at(1.1F, 0.24F, 0.165F, chest),
                at(1.2F, 0.13F, 0.11F, chest)});
    shape.loft(clothes.belt, 8, {at(0.72F, 0.215F, 0.158F, hips), at(0.785F, 0.21F, 0.155F, hips)});
    shape.box(gold, {0.0F, 0.752F, 0.16F}, {0.08F, 0.08F, 0.02F}, hips);

    Shape arm;
    arm.loft(clothes.sleeves, 6,
             {limb(0.317F, 0.8F, 0.06F, left_forearm),
              limb(0.31F, 0.91F, 0.064F, left_forearm, left_arm),
              limb(0.29F, 1.11F, 0.08F, left_arm), limb(0.25F, 1.17F, 0.05F, left_arm, chest)});
    arm.loft(clothes.cuffs, 6,
             {limb(0.32F, 0.73F, 0.068F, left_forearm), limb(0.316F, 0.82F, 0.078F, left_forearm)});
    arm.loft(skin, 6,
             {limb(0.32F, 0.61F, 0.045F, left_hand), limb(0.32F, 0.66F, 0.068F, left_hand),
              limb(0.32F, 0.74F, 0.05F, left_hand)});
    shape.add_pair(arm);
    return shape;
}

Shape knight_torso() {
    Shape shape = torso({blue, dark_steel, steel, dark_leather});
    shape.box(gold, {0.0F, 0.99F, 0.16F}, {0.04F, 0.18F, 0.025F}, chest);
    shape.box(gold, {0.0F, 1.02F, 0.161F}, {0.13F, 0.04F, 0.025F}, chest);
    Shape pauldron;
    pauldron.loft(steel, 6,
                  {limb(0.31F, 1.07F, 0.115F, left_arm), limb(0.29F, 1.17F, 0.1F, left_arm),
                   limb(0.27F, 1.21F, 0.05F, left_arm)});
    shape.add_pair(pauldron);
    return shape;
}

Shape ranger_torso() {
    Shape shape = torso({green, white, leather, leather});
    shape.loft(dark_green, 8, {at(1.07F, 0.27F, 0.195F, chest), at(1.22F, 0.16F, 0.13F, chest)});
    shape.loft(leather, 6,
               {{{0.08F, 0.8F, -0.2F}, {0.05F, 0.05F}, chest},
                {{-0.1F, 1.18F, -0.24F}, {0.065F, 0.06F}, chest}});
    return shape;
}

Shape wizard_torso() {
    Shape shape = torso({violet, violet, gold, red});
    shape.loft(gold, 8, {at(0.585F, 0.247F, 0.18F, hips), at(0.625F, 0.238F, 0.174F, hips)});
    return shape;
}

Shape legs(Paint trousers, Paint boots, Paint trim) {
    Shape leg;
    leg.loft(
        trousers, 6,
        {limb(0.11F, 0.24F, 0.066F, left_shin), limb(0.11F, 0.38F, 0.076F, left_shin, left_thigh),
         limb(0.105F, 0.66F, 0.092F, left_thigh, hips)});
    leg.loft(boots, 6,
             {limb(0.11F, 0.08F, 0.07F, left_foot), limb(0.11F, 0.25F, 0.076F, left_shin)});
    leg.loft(trim, 6, {limb(0.11F, 0.24F, 0.084F, left_shin), limb(0.11F, 0.3F, 0.09F, left_shin)});
    leg.loft(boots, 6,
             {{{0.11F, 0.0F, 0.04F}, {0.075F, 0.135F}, left_foot},
              {{0.11F, 0.06F, 0.04F}, {0.075F, 0.135F}, left_foot},
              {{0.11F, 0.12F, 0.005F}, {0.062F, 0.08F}, left_foot}});
    Shape shape;
    shape.add_pair(leg);
    return shape;
}

Ring shaft(float height, float radius) {
    return at(height, radius, radius, root);
}

Shape sword() {
    Shape shape;
    shape.loft(dark_leather, 4, {shaft(-0.11F, 0.02F), shaft(0.09F, 0.02F)});
    shape.box(gold, {0.0F, -0.12F, 0.0F}, glm::vec3(0.06F));
    shape.box(gold, {0.0F, 0.1F, 0.0F}, {0.055F, 0.04F, 0.22F});
    shape.loft(
        steel, 6,
        {at(0.12F, 0.014F, 0.045F, root), at(0.6F, 0.014F, 0.052F, root), shaft(0.72F, 0.0F)});
    return shape;
}

Shape axe() {
    Shape shape;
    shape.loft(leather, 6, {shaft(-0.14F, 0.024F), shaft(0.56F, 0.02F)});
    shape.box(dark_steel, {0.0F, 0.45F, 0.01F}, {0.06F, 0.1F, 0.12F});
    shape.loft(steel, 4,
               {at(0.31F, 0.005F, 0.015F, root, 0.19F), at(0.41F, 0.018F, 0.085F, root, 0.14F),
                at(0.49F, 0.018F, 0.085F, root, 0.14F), at(0.59F, 0.005F, 0.015F, root, 0.19F)});
    return shape;
}

Shape staff() {
    Shape shape;
    shape.loft(dark_leather, 6, {shaft(-0.35F, 0.016F), shaft(0.6F, 0.024F)});
    shape.loft(gold, 6, {shaft(0.57F, 0.028F), shaft(0.65F, 0.055F)});
    shape.loft(crystal, 6, {shaft(0.64F, 0.03F), shaft(0.72F, 0.068F), shaft(0.86F, 0.0F)});
    return shape;
}

}  // namespace

std::vector<Part> make_parts() {
    return {
        {"Head", "Knight", knight_head()},
        {"Head", "Ranger", ranger_head()},
        {"Head", "Wizard", wizard_head()},
        {"Torso", "Knight", knight_torso()},
        {"Torso", "Ranger", ranger_torso()},
        {"Torso", "Wizard", wizard_torso()},
        {"Legs", "Knight", legs(dark_steel, steel, gold)},
        {"Legs", "Ranger", legs(dark_green, leather, dark_leather)},
        {"Legs", "Wizard", legs(ink, red, gold)},
        {"Weapon", "Sword", sword()},
        {"Weapon", "Axe", axe()},
        {"Weapon", "Staff", staff()},
    };
}

}  // namespace character
