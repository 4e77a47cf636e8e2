#include "believability/study/page/page_files.hpp"

#include <array>

namespace understudy {
namespace embedded {
std::string_view judge_page_index_html();
std::string_view judge_page_judge_css();
std::string_view judge_page_answers_js();
std::string_view judge_page_api_js();
std::string_view judge_page_clip_js();
std::string_view judge_page_dom_js();
std::string_view judge_page_judge_js();
std::string_view judge_page_screens_js();
std::string_view judge_page_seat_js();
std::string_view judge_page_trial_js();
}  // namespace embedded

std::span<const PageFile> page_files() {
  constexpr std::string_view script = "text/javascript; charset=utf-8";
  static const std::array files{
      PageFile{"index.html", "text/html; charset=utf-8", embedded::judge_page_index_html()},
      PageFile{"judge.css", "text/css; charset=utf-8", embedded::judge_page_judge_css()},
      PageFile{"answers.js", script, embedded::judge_page_answers_js()},
      PageFile{"api.js", script, embedded::judge_page_api_js()},
      PageFile{"clip.js", script, embedded::judge_page_clip_js()},
      PageFile{"dom.js", script, embedded::judge_page_dom_js()},
      PageFile{"judge.js", script, embedded::judge_page_judge_js()},
      PageFile{"screens.js", script, embedded::judge_page_screens_js()},
      PageFile{"seat.js", script, embedded::judge_page_seat_js()},
      PageFile{"trial.js", script, embedded::judge_page_trial_js()},
  };
  return files;
}

}  // namespace understudy
