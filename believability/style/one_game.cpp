#include "believability/style/one_game.hpp"

#include <algorithm>

#include "base/error.hpp"

namespace understudy {
namespace {

bool mostly_shared(const std::vector<std::string>& a, const std::vector<std::string>& b) {
  const auto shared = std::ranges::count_if(a, [&](const auto& name) { return std::ranges::binary_search(b, name); });
  return 2 * static_cast<std::size_t>(shared) >= std::min(a.size(), b.size());
}

}  // namespace

void OneGame::add(const Schema& schema) {
  if (roles_.empty()) game_ = {.game = schema.game, .role = schema.role, .fps = schema.fps};
  constexpr std::string_view advice = "analyze one game at a time";
  if (!may_be_one_game(schema, game_)) {
    throw Error(R"(this take is of "{}" but earlier ones are of "{}"; {})", schema.game, game_.game, advice);
  }
  if (schema.game != imported_game) game_.game = schema.game;
  if (schema.turn_based() != game_.turn_based()) {
    throw Error("this take is {}turn-based, unlike earlier ones; {}", game_.turn_based() ? "not " : "", advice);
  }

  Names attributes;
  attributes.reserve(schema.attributes.size());
  for (const Attribute& attribute : schema.attributes) attributes.push_back(attribute.name);
  Names actions = schema.actions;
  std::ranges::sort(attributes);
  std::ranges::sort(actions);
  auto& met = roles_[schema.role];
  if (!met[attributes].insert(actions).second) return;
  for (const auto& [other_attributes, action_sets] : met) {
    if (other_attributes == attributes) continue;
    if (!std::ranges::all_of(action_sets, [&](const Names& other) { return mostly_shared(actions, other); })) {
      throw Error("this take has other attributes and mostly other actions than an earlier one; {}", advice);
    }
  }
}

}  // namespace understudy
