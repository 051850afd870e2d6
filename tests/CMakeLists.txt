find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
find_package(Qt6 REQUIRED COMPONENTS Test)
include(GoogleTest)

# One executable for each folder of tests.
function(add_test_program folder)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "LIBRARIES;HEADERS;PROPERTIES")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(${folder}_tests ${sources})
  target_link_libraries(${folder}_tests PRIVATE meristem_core Qt6::Gui GTest::gmock rapidcheck ${arg_LIBRARIES})
  target_compile_definitions(${folder}_tests PRIVATE MERISTEM_TESTS_DIR="${CMAKE_CURRENT_SOURCE_DIR}")
  target_precompile_headers(${folder}_tests PRIVATE
    <gmock/gmock.h> <filesystem> <fmt/format.h> <glm/glm.hpp> <glm/gtc/quaternion.hpp> ${arg_HEADERS})
  if(NOT MSVC)
    # Tests spend their time in the libraries, and compile much faster unoptimised.
    target_compile_options(${folder}_tests PRIVATE -O0)
  endif()
  gtest_discover_tests(${folder}_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
    PROPERTIES LABELS ${folder} ENVIRONMENT RC_PARAMS=seed=1 ${arg_PROPERTIES})
endfunction()

add_test_program(core LIBRARIES GTest::gtest_main HEADERS <rapidcheck/gtest.h>)
# These share one display, and so one keyboard focus.
add_test_program(ui LIBRARIES meristem_ui Qt6::Test HEADERS <QtWidgets/QtWidgets> <QtTest/QTest>
  PROPERTIES RESOURCE_LOCK display)

# Other programs read the exports. These tests need Blender, Node.js and `npm ci --prefix tests/dcc`.
add_test_program(dcc LIBRARIES GTest::gtest_main)

add_test_program(app LIBRARIES GTest::gtest_main)
target_compile_definitions(app_tests PRIVATE MERISTEM_PROGRAM="$<TARGET_FILE:meristem>")
add_dependencies(app_tests meristem)

find_package(benchmark REQUIRED)
foreach(bench baking_bench editing_bench growth_bench derivation_bench phyllotaxis_bench wood_bench)
  add_executable(${bench} bench/${bench}.cpp)
  target_link_libraries(${bench} PRIVATE meristem_core benchmark::benchmark)
  target_compile_definitions(${bench} PRIVATE MERISTEM_TESTS_DIR="${CMAKE_CURRENT_SOURCE_DIR}")
endforeach()
