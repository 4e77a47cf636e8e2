find_path(MUSTACHE_INCLUDE_DIR kainjow/mustache.hpp REQUIRED)

understudy_library(report PUBLIC understudy_base)
target_include_directories(understudy_report SYSTEM PRIVATE ${MUSTACHE_INCLUDE_DIR})
understudy_embed(understudy_report page_template page.mustache)
understudy_embed(understudy_report page_style page.css)
understudy_embed(understudy_report table_template table.mustache)
# A page is a few thousand short strings: optimising the template engine costs more than it ever saves.
set_source_files_properties(page.cpp PROPERTIES COMPILE_OPTIONS -O0)
