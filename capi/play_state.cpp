#include "capi/play_state.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

#include "base/hash.hpp"

namespace understudy::capi {
namespace {

// A state is saved in every frame of a rollback game, so it is plain words and not an archive.
static_assert(std::endian::native == std::endian::little);

using Word = std::uint64_t;

constexpr Word state_magic = 0x0a45544154535589;  // 89 "USTATE" 0A
constexpr Word state_version = 1;
constexpr std::size_t head_words = 3;  ///< Those two and the graph's fingerprint.
constexpr Word no_case_word = ~Word{0};

Word word_at(std::span<const std::byte> bytes, std::size_t index) {
  Word word = 0;
  std::memcpy(&word, &bytes[index * sizeof word], sizeof word);
  return word;
}

/// Of all words but the last, where it goes.
Word checksum_of(std::span<const std::byte> bytes) {
  Word sum = 0;
  for (std::size_t i = 0; i + 1 < bytes.size() / sizeof(Word); ++i) sum += scramble(word_at(bytes, i)) * (2 * i + 1);
  return sum;
}

/// Visits the fields that follow the random state and the case, in their order in a state.
void for_each_field(auto& state, const SharedGraph& graph, const auto& visit) {
  visit(state.choices);
  visit(state.reward);
  for (auto* history : {&state.now.history, &state.chosen_after}) {
    for (auto& action : history->last_actions) visit(action);
    visit(history->held_before);
    visit(history->held);
    for (std::size_t i = 0; i < graph.index().features().watched().size(); ++i) {
      visit(history->last_values[i]);
      visit(history->ages[i]);
    }
  }
  for (std::size_t i = 0; i < graph.game().attributes.size(); ++i) visit(state.chosen_in[i]);
}

bool is_count(double value, double limit) { return value >= 0 && value < limit && value == std::floor(value); }

bool is_sound(const History& history, const Schema& schema) {
  const auto is_action = [&](double action) {
    return is_unknown(action) || is_count(action, static_cast<double>(schema.actions.size()));
  };
  return std::ranges::all_of(history.last_actions, is_action) && is_count(history.held, 0x1p53) &&
         (is_unknown(history.held_before) || is_count(history.held_before, 0x1p53)) &&
         std::ranges::none_of(history.last_values, [](double value) { return std::isinf(value); });
}

/// A checksum finds accidents, but saved games also get edited.
bool is_sound(const PlayState& state, const Schema& schema) {
  for (std::size_t i = 0; i < schema.attributes.size(); ++i) {
    const double value = state.chosen_in[i];
    const bool is_number = schema.attributes[i].type == Attribute::Type::number;
    if (!is_unknown(value) && !(is_number ? std::isfinite(value) : is_count(value, 2 * limits::categories)))
      return false;
  }
  return is_sound(state.now.history, schema) && is_sound(state.chosen_after, schema) &&
         std::abs(state.reward) < 1e100 && state.now.has_case == (state.now.history.held > 0) &&
         (state.choices > 0 || !state.now.has_case);
}

}  // namespace

std::size_t state_size(const SharedGraph& graph) {
  const std::size_t history_words = 6 + 2 * graph.index().features().watched().size();
  return (head_words + 4 + 2 * history_words + graph.game().attributes.size() + 1) * sizeof(Word);
}

void write_state(const PlayState& state, const SharedGraph& graph, std::span<std::byte> bytes) {
  std::size_t next = 0;
  const auto put = [&]<class T>(T value) {
    Word word = 0;
    std::memcpy(&word, &value, sizeof value);
    std::memcpy(&bytes[next++ * sizeof word], &word, sizeof word);
  };
  put(state_magic);
  put(state_version);
  put(graph.fingerprint());
  put(state.now.random.state());
  put(state.now.has_case ? state.now.case_index : no_case_word);
  for_each_field(state, graph, put);
  put(checksum_of(bytes));
}

PlayState read_state(std::span<const std::byte> bytes, const SharedGraph& graph) {
  const std::size_t words = bytes.size() / sizeof(Word);
  if (words <= head_words || word_at(bytes, 0) != state_magic)
    throw Failure(UNDERSTUDY_BAD_FILE, "these bytes are not a clone's state");
  if (word_at(bytes, 1) > state_version) {
    throw Failure(UNDERSTUDY_BAD_FILE, "the state has version {}, and this library reads up to {}", word_at(bytes, 1),
                  state_version);
  }
  if (bytes.size() % sizeof(Word) != 0 || word_at(bytes, words - 1) != checksum_of(bytes))
    throw Failure(UNDERSTUDY_BAD_FILE, "the state is damaged, or {} bytes is not its size", bytes.size());
  if (word_at(bytes, 2) != graph.fingerprint() || bytes.size() != state_size(graph))
    throw Failure(UNDERSTUDY_MISMATCH, "the state was saved from a clone of another graph");

  std::size_t next = head_words;
  PlayState state{{.random = Random(word_at(bytes, next++))}};
  const Word case_word = word_at(bytes, next++);
  state.now.has_case = case_word != no_case_word;
  state.now.case_index = state.now.has_case ? static_cast<std::uint32_t>(case_word) : 0;
  for_each_field(state, graph, [&](auto& field) { std::memcpy(&field, &bytes[next++ * sizeof(Word)], sizeof field); });
  if (state.now.case_index >= graph.graph().cases().size() || !is_sound(state, graph.index().schema()))
    throw Failure(UNDERSTUDY_BAD_FILE, "the state is not one that a clone can be in");
  return state;
}

}  // namespace understudy::capi
