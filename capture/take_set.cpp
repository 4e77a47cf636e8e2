#include "capture/take_set.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/error.hpp"
#include "base/text.hpp"
#include "capture/action_bins.hpp"
#include "capture/take_file.hpp"

namespace understudy {
namespace {

void add_takes_under(const fs::path& folder, std::vector<fs::path>& takes) {
  const std::size_t before = takes.size();
  std::ranges::copy_if(files_under(folder), std::back_inserter(takes),
                       [](const fs::path& file) { return lower_case(file.extension().string()) == ".take"; });
  if (takes.size() == before) throw Error("{}: holds no .take file", folder.string());
}

/// Finds takes that share frames, as a trimmed take does with its whole.
class Overlaps {
 public:
  /// Another file that has some of the same play, if there is one.
  const fs::path* add(const Take& take, const fs::path& file) {
    const Track& track = take.tracks.front();
    if (track.size() == 0) return nullptr;
    const Span span{track.numbers.front(), track.numbers.back(), take.notes.contains(trimmed_note), &file};
    std::vector<Span>& spans = by_match_[take.match];
    const auto other = std::ranges::find_if(spans, [&](const Span& known) {
      return (span.trimmed || known.trimmed) && known.first <= span.last && span.first <= known.last;
    });
    const fs::path* found = other == spans.end() ? nullptr : other->file;
    spans.push_back(span);
    return found;
  }

 private:
  struct Span {
    std::int64_t first = 0;
    std::int64_t last = 0;
    bool trimmed = false;
    const fs::path* file = nullptr;
  };

  std::map<std::string, std::vector<Span>> by_match_;
};

/// Tells, once for each control, of takes that binned it differently.
class BinsMet {
 public:
  void add(const Take& take, const fs::path& file, const Warn& warn) {
    for (const auto& [key, bins] : take.notes) {
      if (!key.starts_with(bins_note)) continue;
      First& first = first_.try_emplace(key, First{bins, file.string()}).first->second;
      if (first.bins == bins || std::exchange(first.told, true)) continue;
      warn(fmt::format(
          R"({}: "{}" is binned with {}, but in {} with {}, so one action can mean two things; bin all alike)",
          file.string(), key.substr(bins_note.size()), bins, first.file, first.bins));
    }
  }

 private:
  struct First {
    std::string bins;
    std::string file;
    bool told = false;
  };

  std::map<std::string, First> first_;
};

}  // namespace

std::vector<fs::path> find_takes(std::span<const fs::path> paths) {
  std::vector<fs::path> takes;
  for (const fs::path& path : paths) {
    if (!fs::exists(path)) throw Error("{}: there is no such file or folder", path.string());
    if (fs::is_directory(path)) {
      add_takes_under(path, takes);
    } else {
      takes.push_back(path);
    }
  }
  std::ranges::sort(takes);
  std::set<fs::path> seen;
  std::erase_if(takes, [&](const fs::path& take) { return !seen.insert(fs::weakly_canonical(take)).second; });
  return takes;
}

void for_each_take(std::span<const fs::path> paths, const std::function<void(Take&&, const fs::path&)>& visit,
                   const Warn& warn, const Progress& progress) {
  const std::vector<fs::path> files = find_takes(paths);
  std::map<std::string, std::pair<Kind, const fs::path*>> kinds;
  std::map<std::uint64_t, const fs::path*> originals;
  Overlaps overlaps;
  BinsMet bins;
  std::size_t done = 0;
  for (const fs::path& file : files) {
    if (progress) progress(static_cast<double>(done++) / static_cast<double>(files.size()));
    Take take = load_take(file);
    if (const auto [original, is_new] = originals.emplace(fingerprint(take), &file); !is_new) {
      if (warn) warn(fmt::format("{}: is a copy of {}, so it is skipped", file.string(), original->second->string()));
      continue;
    }
    if (const fs::path* other = overlaps.add(take, file); other != nullptr && warn) {
      warn(fmt::format("{}: has frames that are also in {}, so they count twice", file.string(), other->string()));
    }
    if (warn) bins.add(take, file, warn);
    if (take.interrupted && warn) warn(interruption_notice(take, file));
    for (const Track& track : take.tracks) {
      const auto& [kind, first_file] = kinds.try_emplace(track.player.name, track.player.kind, &file).first->second;
      if (kind != track.player.kind) {
        throw Error("{}: \"{}\" is {} here but {} in {}; one name cannot have two kinds", file.string(),
                    track.player.name, name_of(track.player.kind), name_of(kind), first_file->string());
      }
    }
    try {
      visit(std::move(take), file);
    } catch (const Error& error) {
      throw Error("{}: {}", file.string(), error.what());
    }
  }
  if (progress) progress(1);
}

std::string interruption_notice(const Take& take, const fs::path& file) {
  return fmt::format("{}: its recording was interrupted; it opens up to its last whole chunk, at {}", file.string(),
                     clock_time(duration(take)));
}

}  // namespace understudy
