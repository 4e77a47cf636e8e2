#include "tests/capture/logs/workshop.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/error.hpp"
#include "base/host/process.hpp"
#include "capture/take_file.hpp"
#include "capture/take_set.hpp"

namespace understudy::test {

Workshop& Workshop::write(const std::string& name, std::string_view text) {
  write_file(logs.emplace_back(folder / name), name.ends_with(".gz") ? run_program({"gzip"}, text).out : text);
  return *this;
}

std::vector<Take> Workshop::import() {
  summary = import_logs(logs, out(), settings, [&](const std::string& warning) { warnings += warning + "\n"; });
  std::vector<Take> takes;
  for (const fs::path& file : find_takes(std::vector{out()})) takes.push_back(load_take(file));
  std::ranges::sort(takes, {}, &Take::match);
  return takes;
}

std::string Workshop::refusal() {
  const bool had_out = fs::exists(out());
  try {
    import();
    return "it was imported";
  } catch (const Error& error) {
    if (fs::exists(out()) != had_out) return "the refusal left a folder behind";
    std::string message = error.what();
    const std::string prefix = (folder / "").string();
    while (message.find(prefix) != std::string::npos) message.erase(message.find(prefix), prefix.size());
    return message;
  }
}

ImportSettings solo(ImportSettings settings) {
  settings.player = "ann";
  settings.kind = Kind::scripted;
  return settings;
}

GroupColumns button(const std::string& name, const std::string& column) {
  return {{name}, {column.empty() ? name : column}};
}

GroupColumns axis(const std::string& name) { return {{name, ControlGroup::Shape::axis}, {name}}; }

GroupColumns stick(const std::string& name, const std::string& x, const std::string& y) {
  return {{name, ControlGroup::Shape::stick}, {x, y}};
}

namespace {

std::string spelled_out(const Track& track, std::size_t index) {
  const Schema& schema = track.schema;
  const Frame frame = track.frame(index);
  std::vector<std::string> values;
  for (std::size_t a = 0; a < schema.attributes.size(); ++a) {
    const Attribute& attribute = schema.attributes[a];
    const double value = frame.situation[a];
    if (is_unknown(value)) continue;
    values.push_back(attribute.type == Attribute::Type::number
                         ? fmt::format(" {}={}", attribute.name, value)
                         : fmt::format(" {}=<{}>", attribute.name, attribute.categories.at(std::size_t(value))));
  }
  for (std::size_t c = 0; c < schema.controls.size(); ++c) {
    const Control& control = schema.controls[c];
    if (frame.controls[c] != 0) values.push_back(fmt::format(" [{}={}]", control.name, control.raw(frame.controls[c])));
  }
  std::ranges::sort(values);
  return fmt::format("{} {}{} {}{}\n", frame.number, starts_sample(track, index) ? "*" : "",
                     schema.actions[frame.action], frame.reward, fmt::join(values, ""));
}

}  // namespace

std::string spelled_out(const std::vector<Take>& takes) {
  std::string text;
  for (const Take& take : takes) {
    for (const Track& track : take.tracks) {
      text += fmt::format("{} {} {}\n", take.match, track.player.name, name_of(track.player.kind));
      for (std::size_t index = 0; index < track.size(); ++index) text += spelled_out(track, index);
    }
  }
  return text;
}

std::string imported(std::string_view log, const ImportSettings& settings) {
  return spelled_out(Workshop{.settings = settings}.write("runs.csv", log).import());
}

std::string refusal(std::string_view log, const ImportSettings& settings) {
  return Workshop{.settings = settings}.write("runs.csv", log).refusal();
}

}  // namespace understudy::test
