#include <nlohmann/json.hpp>

#include "app/command.hpp"
#include "base/error.hpp"
#include "capture/take_file.hpp"
#include "capture/take_set.hpp"

namespace understudy {
namespace {

class TrimCommand : public Command {
 public:
  std::vector<Option> options() override {
    return {
        {.name = "TAKE", .target = &take_, .help = "The take to cut; it is left as it is", .required = true},
        {.name = "--from",
         .target = &from_,
         .help = "Seconds from its start; in a turn-based take, frame numbers from its first",
         .value_name = "S"},
        {.name = "--to", .target = &to_, .help = "Where the part ends (default: the take's end)", .value_name = "S"},
        {.name = "--out", .target = &out_, .help = "The new take", .value_name = "TAKE", .required = true},
        {.name = "--salvage", .target = &salvage_, .help = "Read a damaged take as far as it is whole"},
    };
  }

  Exit run(Console& console) override {
    if (from_ < 0) throw Error("--from cannot be negative");
    if (to_ && *to_ <= from_) throw Error("--to must be later than --from");
    const Take whole = salvage_ ? salvage_take(take_) : load_take(take_);
    if (whole.interrupted) console.warn(interruption_notice(whole, take_));
    const Take part = trimmed(whole, from_, to_.value_or(duration(whole)));
    save_take(part, out_);

    std::size_t frames = 0;
    for (const Track& track : part.tracks) frames = std::max(frames, track.size());
    console.say("Kept {:g} of {:g} {} in {}", duration(part), duration(whole),
                part.tracks.front().schema.turn_based() ? "frames" : "seconds", out_.string());
    console.result({{"out", out_.string()}, {"frames", frames}, {"duration", duration(part)}});
    return Exit::done;
  }

 private:
  fs::path take_;
  double from_ = 0;
  std::optional<double> to_;
  fs::path out_;
  bool salvage_ = false;
};

const bool trim_added = add_command<TrimCommand>({
    .name = "trim",
    .topic = Topic::takes,
    .summary = "Copy part of a take into a new one, which still replays",
    .example = "understudy trim takes/ana.take --from 10 --to 70 --out minute.take",
});

}  // namespace
}  // namespace understudy
