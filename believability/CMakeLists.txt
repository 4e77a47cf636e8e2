find_package(Boost 1.74 REQUIRED CONFIG)
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(nlohmann_json REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(ZLIB REQUIRED)

understudy_library(believability PUBLIC understudy_capture understudy_report
  PRIVATE understudy_logs Boost::headers Eigen3::Eigen nlohmann_json::nlohmann_json SQLite::SQLite3 ZLIB::ZLIB)
understudy_sources(understudy_believability experiment style detector tells study study/making study/page study/results study/serving)
understudy_embed(understudy_believability study_settings study/settings.toml.in)

file(GLOB page_files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/study/page
  study/page/*.html study/page/*.css study/page/*.js)
foreach(file IN LISTS page_files)
  string(MAKE_C_IDENTIFIER judge_page_${file} function)
  understudy_embed(understudy_believability ${function} study/page/${file})
endforeach()
