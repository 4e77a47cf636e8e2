#include "sim_wolf/drawing/guns.hpp"

#include "sim_wolf/drawing/materials.hpp"

namespace understudy::wolf::drawing {
namespace {

Model knife_model() {
  Model knife;
  knife.limb({0, -0.04F, 0}, {0, 0.04F, 0}, 0.014F, 0.013F, made_of::walnut);
  knife.ball({0, -0.05F, 0}, 0.017F, made_of::brass);
  knife.limb({-0.036F, 0.052F, 0}, {0.036F, 0.052F, 0}, 0.007F, 0.007F, made_of::brass);
  // A flattened cone, for a ridge between two edges.
  knife.solids.push_back({Model::Solid::Shape::cone,
                          {0, 0.12F, 0},
                          {{{0.018F, 0, 0}, {0, 0, 0.005F}, {0, 0.065F, 0}}},
                          -0.12F,
                          made_of::steel});
  knife.solids.push_back({Model::Solid::Shape::cone,
                          {0, 0.215F, 0},
                          {{{0.008F, 0, 0}, {0, 0, 0.0022F}, {0, 0.03F, 0}}},
                          -0.98F,
                          made_of::steel});
  return knife;
}

Model pistol_model(bool cycling) {
  Model gun;
  const float slide = cycling ? -0.03F : 0;
  gun.block({0, -0.008F, -0.045F}, {0.014F, 0.022F, 0.052F}, made_of::walnut, -0.25F);
  gun.block({0, 0.05F, 0.005F}, {0.013F, 0.085F, 0.01F}, made_of::black_iron);
  gun.rod({0, 0.05F, 0.027F}, tip_of(Weapon::pistol), 0.008F, 0.008F, made_of::steel);
  gun.block({0, 0.06F + slide, 0.026F}, {0.0145F, 0.095F, 0.014F}, made_of::gunmetal);
  gun.block({0, 0.065F + slide, 0.04F}, {0.004F, 0.085F, 0.0015F}, made_of::black_iron);
  gun.block({0, 0.147F + slide, 0.045F}, {0.002F, 0.005F, 0.005F}, made_of::brass);
  gun.block({-0.0125F, 0.06F + slide, 0.032F}, {0.003F, 0.018F, 0.005F}, made_of::steel);
  for (const float side : {-1.0F, 1.0F}) {
    gun.block({side * 0.007F, -0.026F + slide, 0.044F}, {0.004F, 0.004F, 0.005F}, made_of::black_iron);
  }
  for (int groove = 0; groove < 5; ++groove) {
    gun.block({0, -0.022F + 0.008F * real(groove) + slide, 0.025F}, {0.0152F, 0.0015F, 0.01F}, made_of::black_iron);
  }
  gun.block({0, -0.04F, 0.02F}, {0.004F, 0.005F, 0.011F}, made_of::steel, 0.6F);
  return gun;
}

Model submachine_gun_model(bool cycling) {
  Model gun;
  gun.block({0, -0.008F, -0.045F}, {0.014F, 0.02F, 0.05F}, made_of::walnut, -0.25F);
  gun.block({0, 0.1F, 0}, {0.02F, 0.15F, 0.018F}, made_of::walnut);
  gun.limb({0, -0.03F, 0.024F}, {0, 0.16F, 0.024F}, 0.021F, 0.021F, made_of::gunmetal);
  gun.rod({0, 0.16F, 0.024F}, {0, 0.35F, 0.024F}, 0.015F, 0.015F, made_of::black_iron);
  for (int fin = 0; fin < 8; ++fin) {
    const float y = 0.185F + 0.021F * real(fin);
    gun.rod({0, y, 0.024F}, {0, y + 0.008F, 0.024F}, 0.02F, 0.02F, made_of::gunmetal);
  }
  for (const float y : {-0.015F, 0.15F})
    gun.rod({0, y, 0.024F}, {0, y + 0.01F, 0.024F}, 0.0225F, 0.0225F, made_of::brass);
  gun.rod({0, 0.35F, 0.024F}, tip_of(Weapon::submachine_gun), 0.01F, 0.013F, made_of::steel);
  gun.block({0, 0.345F, 0.05F}, {0.002F, 0.005F, 0.011F}, made_of::brass);
  for (const float side : {-1.0F, 1.0F})
    gun.block({side * 0.006F, 0.02F, 0.049F}, {0.003F, 0.004F, 0.007F}, made_of::black_iron);
  gun.rod({0, 0.1F, -0.04F}, {0, 0.135F, -0.04F}, 0.058F, 0.058F, made_of::gunmetal);
  gun.rod({0, 0.096F, -0.04F}, {0, 0.139F, -0.04F}, 0.046F, 0.046F, made_of::black_iron);
  const float bolt = cycling ? 0.03F : 0.075F;
  gun.limb({-0.015F, bolt, 0.03F}, {-0.034F, bolt, 0.034F}, 0.004F, 0.006F, made_of::steel);
  return gun;
}

Model machine_gun_model(bool cycling) {
  constexpr float axis = 0.02F;
  Model gun;
  gun.block({0, -0.02F, -0.055F}, {0.014F, 0.02F, 0.045F}, made_of::walnut, -0.25F);
  gun.block({0, 0.03F, 0.012F}, {0.04F, 0.075F, 0.038F}, made_of::gunmetal);
  gun.block({0, 0.035F, 0.052F}, {0.022F, 0.055F, 0.005F}, made_of::black_iron);
  gun.rod({0, 0.1F, axis}, {0, 0.17F, axis}, 0.047F, 0.044F, made_of::black_iron);
  for (int barrel = 0; barrel < 6; ++barrel) {
    const Vec3 round = heading(pi / 3 * (real(barrel) + (cycling ? 0.5F : 0))) * 0.028F;
    gun.rod({round.x, 0.15F, axis + round.y}, {round.x, 0.45F, axis + round.y}, 0.0095F, 0.0095F, made_of::steel);
  }
  for (const float y : {0.17F, 0.3F, 0.41F})
    gun.rod({0, y, axis}, {0, y + 0.014F, axis}, 0.043F, 0.043F, made_of::brass);
  for (int round = 0; round < 9; ++round) {
    const float along = real(round) + (cycling ? -0.5F : 0);
    const Vec3 base{-0.044F - 0.0115F * along + 0.0003F * along * along, 0.04F, 0.03F - 0.0013F * along * along};
    gun.rod(base, base + Vec3{0, 0.04F, 0}, 0.006F, 0.006F, made_of::brass);
    gun.rod(base + Vec3{0, 0.04F, 0}, base + Vec3{0, 0.06F, 0}, 0.005F, 0.001F, {rgb(0xc06a3c), 0.8F});
  }
  return gun;
}

}  // namespace

Model weapon_model(Weapon weapon, bool cycling) {
  if (weapon == Weapon::knife) return knife_model();
  if (weapon == Weapon::pistol) return pistol_model(cycling);
  return weapon == Weapon::submachine_gun ? submachine_gun_model(cycling) : machine_gun_model(cycling);
}

Vec3 tip_of(Weapon weapon) {
  constexpr std::array<Vec3, 4> tips{{{0, 0.245F, 0}, {0, 0.17F, 0.027F}, {0, 0.39F, 0.024F}, {0, 0.45F, 0.02F}}};
  return tips[static_cast<int>(weapon)];
}

}  // namespace understudy::wolf::drawing
