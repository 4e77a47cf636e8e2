#include <algorithm>

#include "capture/take_file.hpp"
#include "tests/fuzz/targets/plain_chunks.hpp"
#include "tests/fuzz/targets/scratch.hpp"
#include "tests/fuzz/targets/targets.hpp"
#include "tests/support/paths.hpp"

namespace understudy::fuzz {
namespace {

void check_round_trip(const Take& first) {
  const fs::path copy = scratch_path("copy.take");
  save_take(first, copy);
  const Take second = load_take(copy);
  require(second.match == first.match && second.notes == first.notes &&
              std::ranges::equal(first.tracks, second.tracks,
                                 [](const Track& a, const Track& b) {
                                   return a.player == b.player && a.schema == b.schema && a.numbers == b.numbers &&
                                          a.actions == b.actions && a.controls == b.controls && a.rewards == b.rewards;
                                 }),
          "a take is saved as it was read");
}

void try_take(std::string_view input) {
  const fs::path file = file_of_plain_chunks(input, take_format);
  const Take loaded = input.starts_with(take_magic) && input.size() % 2 == 0 ? salvage_take(file) : load_take(file);
  without_refusal([&] { check_round_trip(loaded); });
  fingerprint(loaded);
  for (const Track& track : loaded.tracks) {
    samples_of(track);
    trainers_of(loaded, track.player);
  }
  const double seconds = duration(loaded);
  const Take part = trimmed(loaded, seconds / 3, seconds);
  without_refusal([&] { check_round_trip(part); });
}

std::vector<std::string> take_seeds() {
  const fs::path whole = sample("v1.take");
  Take other = trimmed(load_take(whole), 0.05, 1);
  other.tracks[0].schema.controls[0].scale = 100;
  const fs::path changed = scratch_path("seed.take");
  TakeWriter writer(changed, other);
  writer.append(0, other.tracks[0]);
  writer.add_actions(0, {"added"});
  writer.flush();
  return {test::contents(whole), plain_chunks_of(whole, take_format), "!" + plain_chunks_of(whole, take_format),
          plain_chunks_of(changed, take_format)};
}

}  // namespace

const Target take{"take", try_take, take_seeds};

}  // namespace understudy::fuzz
