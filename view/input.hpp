#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace understudy {

enum class Device : std::uint8_t { keyboard, controller };

/// Something that a person can press: a key, a controller's button or trigger, or a stick in one direction.
struct Input {
  enum class Type : std::uint8_t { key, button, axis_plus, axis_minus };

  Type type = Type::key;
  int code = 0;  ///< SDL's. A key is known by its place, whatever the layout prints on it.

  Device device() const { return type == Type::key ? Device::keyboard : Device::controller; }
  auto operator<=>(const Input&) const = default;
};

/// All that has a name.
std::vector<Input> inputs_of(Device device);

/// As in a bindings file: "Left Shift", "dpup", "leftx+".
std::string name_of(Input input);
/// Ignores letter case, spaces and underscores.
std::optional<Input> find_input(Device device, std::string_view name);

/// Short, for the screen. While a window is open, a key gets what the user's layout prints on it.
std::string label_of(Input input);
/// The label of the key with this name_of().
std::string key_label(const char* name);

}  // namespace understudy
