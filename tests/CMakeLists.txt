find_package(Catch2 REQUIRED)
include(Catch)

add_subdirectory(capi)
if(NOT UNDERSTUDY_PROGRAM)
  return()
endif()

find_package(nlohmann_json REQUIRED)
find_package(rapidcheck REQUIRED)

add_library(test_support STATIC)
understudy_sources(test_support support)
understudy_configure(test_support)
target_link_libraries(test_support PUBLIC understudy_agents understudy_believability Catch2::Catch2WithMain rapidcheck
  nlohmann_json::nlohmann_json)
set_source_files_properties(support/paths.cpp PROPERTIES COMPILE_DEFINITIONS
  "UNDERSTUDY_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";UNDERSTUDY_BINARY_DIR=\"${PROJECT_BINARY_DIR}\"")

# Makes test_NAME from the sources in FOLDER, linked to the further arguments.
function(understudy_tests name folder)
  add_executable(test_${name})
  understudy_sources(test_${name} ${folder})
  understudy_configure(test_${name})
  # Catch2's macros are slow to optimise, and the work is done in the libraries.
  target_compile_options(test_${name} PRIVATE -O0)
  target_link_libraries(test_${name} PRIVATE test_support ${ARGN})
  catch_discover_tests(test_${name} TEST_PREFIX "${name}: "
    PROPERTIES SKIP_REGULAR_EXPRESSION "SKIPPED:" TIMEOUT 1200 ENVIRONMENT "RC_PARAMS=seed=1")
endfunction()

understudy_tests(base base)
understudy_tests(capture capture)
understudy_tests(logs capture/logs understudy_logs)
understudy_tests(replay replay)
understudy_tests(editing replay/editing understudy_editing)
understudy_tests(agents agents understudy_sim_boxing understudy_sim_wolf)
understudy_tests(sim_boxing sim_boxing understudy_sim_boxing)
understudy_tests(sim_wolf sim_wolf understudy_sim_wolf)
understudy_tests(report report understudy_report)
understudy_tests(believability believability)
understudy_tests(detector believability/detector)
understudy_tests(tells believability/tells understudy_logs)
foreach(part making serving results)
  understudy_tests(study_${part} believability/study/${part})
endforeach()
understudy_tests(view view understudy_view understudy_sim_boxing understudy_sim_wolf)
understudy_tests(app app)
add_dependencies(test_app understudy)
find_package(ZLIB REQUIRED)
understudy_tests(limits limits ZLIB::ZLIB ${UNDERSTUDY_ZSTD_LIBRARY})
add_dependencies(test_limits understudy)
understudy_tests(fuzz fuzz understudy_editing understudy_logs understudy_sim_wolf)
understudy_sources(test_fuzz fuzz/targets)

# Other programs cannot load a library that is built with sanitizers.
if(NOT UNDERSTUDY_SANITIZE)
  foreach(case fetch_content program deb exports find_package pkg_config completion recording_thread c_example
      python_example csharp_example)
    add_test(NAME "package: ${case}"
      COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/package/run ${case} ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR})
    set_tests_properties("package: ${case}" PROPERTIES SKIP_REGULAR_EXPRESSION "SKIPPED:" TIMEOUT 1200)
  endforeach()
endif()

find_program(NODE node REQUIRED)
find_program(CHROMIUM NAMES chromium chromium-browser google-chrome REQUIRED)
foreach(protocol each pair report)
  add_test(NAME "browser: ${protocol}" COMMAND ${NODE} --test ${CMAKE_CURRENT_SOURCE_DIR}/browser/${protocol}_test.js)
  set_tests_properties("browser: ${protocol}" PROPERTIES TIMEOUT 900 PROCESSORS 2
    ENVIRONMENT "UNDERSTUDY=$<TARGET_FILE:understudy>;CHROMIUM=${CHROMIUM}")
endforeach()

# These run the program hundreds of times, and the sanitizers' runtime must be loaded before any other library.
if(NOT UNDERSTUDY_SANITIZE)
  find_package(Python3 3.10 REQUIRED)

  add_library(fault_injector MODULE faults/fault_injector.cpp)
  understudy_configure(fault_injector)
  # Where the C library's headers fortify calls, they define open() themselves.
  target_compile_options(fault_injector PRIVATE -U_FORTIFY_SOURCE)
  target_link_libraries(fault_injector PRIVATE ${CMAKE_DL_LIBS})
  add_test(NAME "faults: a signal or a full disk leaves no broken output"
    COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/faults/faults_test.py)

  add_executable(make_reader docs/make_reader.cpp)
  understudy_configure(make_reader)
  target_link_libraries(make_reader PRIVATE understudy_sim_boxing)
  add_test(NAME "docs: the commands of the README and the manual run"
    COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/docs/docs_test.py)

  set_tests_properties("faults: a signal or a full disk leaves no broken output"
    "docs: the commands of the README and the manual run"
    PROPERTIES TIMEOUT 1200 ENVIRONMENT
    "UNDERSTUDY=$<TARGET_FILE:understudy>;FAULT_INJECTOR=$<TARGET_FILE:fault_injector>;MAKE_READER=$<TARGET_FILE:make_reader>")
endif()
