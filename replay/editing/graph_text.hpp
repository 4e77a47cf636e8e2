#pragma once

#include <optional>
#include <vector>

#include "replay/clone_file.hpp"
#include "replay/editing/sequence.hpp"

/// A graph as text that a person can edit and diff. docs/editing.md describes it.
namespace understudy {

inline constexpr std::string_view graph_text_magic = "understudy-graph";
inline constexpr std::int64_t graph_text_version = 1;

/// Writes all but the derived parts of the chain, whole or not at all.
void write_graph_text(const CloneFile& clone, const fs::path& path);

struct ImportedText {
  CloneFile clone;                  ///< With the sequences added, and what is derived rebuilt.
  std::vector<Sequence> sequences;  ///< As written.
};

/// With a `base`, the text holds only sequences, which are added to that. A sequence replaces the tracks of an earlier
/// one of its name. Throws Error, with the line, at anything that it does not understand.
ImportedText read_graph_text(const fs::path& path, std::optional<CloneFile> base, const Warn& warn,
                             const Progress& progress = {});

}  // namespace understudy
