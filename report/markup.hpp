#pragma once

#include <string>
#include <string_view>

namespace understudy {

/// A user's text made fit to stand inside a sentence. It is wrapped in Unicode isolates, so that a right-to-left name
/// cannot reorder the words around it; a page shows it in bold.
std::string isolated(std::string_view name);

/// A sentence without the marks of isolated(), for a terminal or JSON.
std::string without_isolates(std::string_view sentence);

/// Any bytes as the text of an HTML or SVG element or attribute. Bad UTF-8, control characters and overrides of
/// direction become U+FFFD.
std::string escaped(std::string_view text);

/// Like escaped(), for the body of a page, where each isolated() name becomes a <bdi> element.
std::string escaped_sentence(std::string_view sentence);

/// A generous estimate, in pixels, as the reader's fonts are not known.
double text_width(std::string_view text, double font_size);

/// The text, with its middle cut out if it is wider than `width`: similar names tend to differ at their ends.
std::string shortened(std::string_view text, double font_size, double width);

}  // namespace understudy
