file(GLOB sources CONFIGURE_DEPENDS style/*.cpp)
add_library(understudy_believability STATIC ${sources})
understudy_configure(understudy_believability)
target_link_libraries(understudy_believability PUBLIC understudy_capture understudy_report)
