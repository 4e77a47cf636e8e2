#include "sim_wolf/drawing/props.hpp"

#include "sim_wolf/drawing/guns.hpp"
#include "sim_wolf/drawing/materials.hpp"

namespace understudy::wolf::drawing {
namespace {

constexpr Material flame{rgb(0xfff0c0), 0, true};
constexpr Material bone{rgb(0xd9d0b5), 0.1F};

void add_rounds(Model& model, Vec3 first, int count) {
  for (int round = 0; round < count; ++round) {
    const Vec3 base = first + Vec3{0.034F * real(round), 0, 0};
    model.rod(base, base + Vec3{0, 0, 0.06F}, 0.015F, 0.015F, made_of::brass);
    model.rod(base + Vec3{0, 0, 0.06F}, base + Vec3{0, 0, 0.1F}, 0.014F, 0.003F, {rgb(0xd47a45), 0.8F});
  }
}

Model ammunition_model(bool is_full) {
  Model box;
  const float half = is_full ? 0.115F : 0.06F;
  const float height = is_full ? 0.055F : 0.035F;
  box.block({0, 0, height}, {half, 0.05F, height}, is_full ? Material{rgb(0x5c7040), 0.3F} : made_of::gunmetal);
  box.block({0, -0.05F, height}, {half * 0.7F, 0.003F, height * 0.3F}, {rgb(0xf0cf55)});
  add_rounds(box, {0.03F - half, 0, 2 * height - 0.01F}, is_full ? 6 : 3);
  return box;
}

/// White on green, as first aid is marked in most places.
Model first_aid_model() {
  Model kit;
  kit.block({0, 0, 0.11F}, {0.15F, 0.06F, 0.11F}, {rgb(0x22a558), 0.3F});
  kit.block({0, -0.061F, 0.11F}, {0.072F, 0.003F, 0.023F}, {rgb(0xffffff), 0, true});
  kit.block({0, -0.061F, 0.11F}, {0.023F, 0.003F, 0.072F}, {rgb(0xffffff), 0, true});
  kit.limb({-0.05F, 0, 0.25F}, {0.05F, 0, 0.25F}, 0.01F, 0.01F, made_of::leather);
  for (const float side : {-0.05F, 0.05F}) kit.rod({side, 0, 0.22F}, {side, 0, 0.25F}, 0.008F, 0.008F, made_of::steel);
  return kit;
}

Model food_model() {
  Model meal;
  const Material roast{rgb(0xc27430), 0.45F};
  meal.rod({0, 0, 0}, {0, 0, 0.025F}, 0.15F, 0.2F, made_of::steel);
  meal.ball({-0.03F, 0.02F, 0.08F}, {0.11F, 0.08F, 0.07F}, roast);
  for (const float y : {-0.055F, 0.08F}) {
    meal.limb({0, y, 0.075F}, {0.08F, y, 0.125F}, 0.042F, 0.018F, roast);
    meal.limb({0.08F, y, 0.125F}, {0.125F, y, 0.155F}, 0.008F, 0.014F, bone);
  }
  meal.ball({-0.12F, -0.09F, 0.055F}, 0.034F, {rgb(0x8cc040), 0.4F});
  meal.ball({0.12F, -0.08F, 0.055F}, 0.034F, {rgb(0xd03a2c), 0.4F});
  return meal;
}

/// On a crate, to be seen from afar.
Model prize_model(Weapon weapon) {
  Model prize;
  prize.block({0, 0, 0.08F}, {0.2F, 0.11F, 0.08F}, {rgb(0xb08a55)});
  for (const float side : {-0.15F, 0.15F}) prize.block({side, 0, 0.08F}, {0.016F, 0.114F, 0.084F}, made_of::black_iron);
  Model gun = weapon_model(weapon, false);
  for (Model::Solid& solid : gun.solids) {
    solid.centre = solid.centre * 1.3F;
    for (Vec3& axis : solid.axes) axis = axis * 1.3F;
  }
  prize.add(gun, {{-0.24F, 0, 0.28F}, 0, 0.08F, pi / 2});
  return prize;
}

Model item_model(Item item) {
  if (item == Item::submachine_gun) return prize_model(Weapon::submachine_gun);
  if (item == Item::machine_gun) return prize_model(Weapon::machine_gun);
  if (item == Item::food) return food_model();
  Model turned;
  turned.add(item == Item::first_aid ? first_aid_model() : ammunition_model(item == Item::clip), {.yaw = 0.4F});
  return turned;
}

Model lamp_model() {
  Model lamp;
  lamp.rod({0, 0, wall_height - 0.015F}, {0, 0, wall_height}, 0.03F, 0.05F, made_of::black_iron);
  lamp.rod({0, 0, 1.13F}, {0, 0, wall_height}, 0.006F, 0.006F, made_of::black_iron);
  lamp.rod({0, 0, 1.095F}, {0, 0, 1.145F}, 0.085F, 0.012F, made_of::black_iron);
  lamp.rod({0, 0, 0.985F}, {0, 0, 1.095F}, 0.04F, 0.058F, {rgb(0xffd27a), 0, true});
  lamp.rod({0, 0, 0.965F}, {0, 0, 0.985F}, 0.025F, 0.05F, made_of::black_iron);
  for (int bar = 0; bar < 6; ++bar) {
    const Vec3 out = heading(pi / 3 * real(bar));
    lamp.rod(out * 0.043F + Vec3{0, 0, 0.985F}, out * 0.061F + Vec3{0, 0, 1.095F}, 0.005F, 0.005F, made_of::black_iron);
  }
  return lamp;
}

Model chandelier_model() {
  constexpr int sides = 16;
  Model ring;
  const auto corner = [](int i) { return heading(2 * pi * (real(i) + 0.4F) / sides) * 0.27F + Vec3{0, 0, 0.98F}; };
  ring.rod({0, 0, wall_height - 0.04F}, {0, 0, wall_height}, 0.015F, 0.06F, made_of::brass);
  for (int i = 0; i < sides; ++i) {
    ring.limb(corner(i), corner(i + 1), 0.013F, 0.013F, made_of::brass);
    if (i % 4 == 1) ring.rod(corner(i), {0, 0, wall_height - 0.03F}, 0.004F, 0.004F, made_of::black_iron);
    if (i % 2 == 1) continue;
    ring.rod(corner(i), corner(i) + Vec3{0, 0, 0.075F}, 0.011F, 0.011F, made_of::linen);
    ring.ball(corner(i) + Vec3{0, 0, 0.098F}, {0.011F, 0.011F, 0.023F}, flame);
  }
  return ring;
}

Model bones_model() {
  Model heap;
  heap.ball({-0.14F, -0.04F, 0.06F}, {0.052F, 0.055F, 0.05F}, bone);
  heap.block({-0.14F, -0.07F, 0.02F}, {0.028F, 0.022F, 0.02F}, bone);
  for (const float x : {-0.16F, -0.12F}) heap.ball({x, -0.084F, 0.06F}, 0.014F, made_of::hollow);
  for (int rib = 0; rib < 5; ++rib) {
    const float x = -0.04F + 0.032F * real(rib);
    const Vec3 top{x + 0.01F, 0, 0.085F - 0.008F * real(rib)};
    for (const float y : {-0.07F, 0.07F}) heap.limb({x, y, 0.01F}, top, 0.008F, 0.007F, bone);
  }
  heap.limb({0.06F, -0.17F, 0.014F}, {0.25F, -0.04F, 0.014F}, 0.014F, 0.011F, bone);
  heap.limb({0.14F, 0.1F, 0.014F}, {0.27F, -0.14F, 0.03F}, 0.011F, 0.014F, bone);
  return heap;
}

Model ornament_model(Ornament ornament) {
  if (ornament == Ornament::lamp) return lamp_model();
  if (ornament == Ornament::chandelier) return chandelier_model();
  if (ornament == Ornament::bones) return bones_model();
  Model puddle;
  const Material water{rgb(0x27343d), 0.8F};
  puddle.ball({-0.05F, 0, 0}, {0.27F, 0.22F, 0.004F}, water);
  puddle.ball({0.16F, -0.12F, 0}, {0.19F, 0.16F, 0.004F}, water);
  puddle.ball({-0.27F, -0.24F, 0}, {0.06F, 0.05F, 0.004F}, water);
  return puddle;
}

Model exit_model(bool is_open) {
  Model ladder;
  for (const float x : {-0.16F, 0.16F}) ladder.rod({x, 0, 0}, {x, 0, wall_height}, 0.02F, 0.02F, made_of::walnut);
  for (int rung = 1; rung < 9; ++rung) {
    ladder.rod({-0.16F, 0, 0.14F * real(rung)}, {0.16F, 0, 0.14F * real(rung)}, 0.013F, 0.013F, made_of::steel);
  }
  ladder.block({0, -0.04F, 0.94F}, {0.28F, 0.01F, 0.115F}, made_of::brass);
  ladder.block({0, -0.05F, 0.94F}, {0.26F, 0.01F, 0.097F}, {rgb(is_open ? 0x128a48 : 0x8f1f1a), 0, true});
  // The strokes of the word EXIT, in hundredths of a tile from the middle of the sign.
  constexpr std::array<std::array<float, 4>, 9> strokes{{{-19, -6, -19, 6},
                                                         {-19, 6, -12, 6},
                                                         {-19, 0, -13, 0},
                                                         {-19, -6, -12, -6},
                                                         {-7, -6, 1, 6},
                                                         {-7, 6, 1, -6},
                                                         {6.5F, -6, 6.5F, 6},
                                                         {11.5F, 6, 20.5F, 6},
                                                         {16, 6, 16, -6}}};
  const auto on_sign = [](float x, float z) { return Vec3{x / 100, -0.07F, 0.94F + z / 100}; };
  for (const auto& [x0, z0, x1, z1] : strokes) {
    ladder.limb(on_sign(x0, z0), on_sign(x1, z1), 0.013F, 0.013F, {rgb(0xffffff), 0, true});
  }
  return ladder;
}

Model alarm_model() {
  Model mark;
  for (const auto& [material, margin] : {std::pair{made_of::hollow, 0.01F}, {Material{rgb(0xffd23c), 0, true}, 0.0F}}) {
    mark.limb({0, 4 * margin, 1.1F}, {0, 4 * margin, 1.19F}, 0.012F + margin, 0.024F + margin, material);
    mark.ball({0, 4 * margin, 1.045F}, 0.019F + margin, material);
  }
  return mark;
}

/// `pixel_at` gets x and y from -1 to 1.
template <class PixelAt>
Sprite blot(const Box& box, const PixelAt& pixel_at) {
  Bitmap bitmap(whole(box.width), whole(box.height));
  for (int y = 0; y < bitmap.rows; ++y) {
    for (int x = 0; x < bitmap.columns; ++x) {
      bitmap.at(x, y) = pixel_at(real(2 * x + 1) / box.width - 1, real(2 * y + 1) / box.height - 1);
    }
  }
  return {Pyramid(std::move(bitmap)), {box.x, box.y}};
}

Sprite prop_sprite(Prop prop) {
  constexpr Box around{-sprite_scale / 2, -sprite_scale / 2, sprite_scale, sprite_scale};
  constexpr Rgb white{1, 1, 1};
  switch (prop) {
    case Prop::shut_exit:
    case Prop::open_exit: return photograph(exit_model(prop == Prop::open_exit), level_lens);
    case Prop::alarm: return photograph(alarm_model(), level_lens);
    case Prop::shadow:
      return blot({-72, eye_height * sprite_scale - 16, 144, 32},
                  [](float x, float y) { return pixel_of({}, 0.55F * ramp(std::hypot(x, y), 1, 0.3F)); });
    case Prop::halo:
      return blot(around, [&](float x, float y) {
        const float left = std::max(1 - std::hypot(x, y), 0.0F);
        return pixel_of(white * (left * left * left));
      });
    case Prop::flare: break;
  }
  return blot(around, [&](float x, float y) {
    const float angle = std::atan2(y, x);
    const float spike = 1 - std::abs(std::sin(3.5F * angle));
    const float reach = 0.45F + 0.55F * spike * spike * (0.75F + 0.25F * std::sin(3 * angle + 1));
    const float out = std::hypot(x, y);
    return pixel_of(white * (0.85F * ramp(out, reach, 0) + 0.15F * ramp(out, 1, 0)));
  });
}

/// One for each value of the enumeration, up to `last`.
template <class Kind, class Make>
std::vector<Sprite> sprites_up_to(Kind last, const Make& make) {
  std::vector<Sprite> sprites;
  for (int kind = 0; kind <= static_cast<int>(last); ++kind) sprites.push_back(make(static_cast<Kind>(kind)));
  return sprites;
}

}  // namespace

const Sprite& sprite_of(Item item) {
  static const auto sprites =
      sprites_up_to(Item::machine_gun, [](Item kind) { return photograph(item_model(kind), level_lens); });
  return sprites[static_cast<int>(item)];
}

const Sprite& sprite_of(Ornament ornament) {
  static const auto sprites =
      sprites_up_to(Ornament::puddle, [](Ornament kind) { return photograph(ornament_model(kind), level_lens); });
  return sprites[static_cast<int>(ornament)];
}

const Sprite& sprite_of(Prop prop) {
  static const auto sprites = sprites_up_to(Prop::flare, prop_sprite);
  return sprites[static_cast<int>(prop)];
}

}  // namespace understudy::wolf::drawing
