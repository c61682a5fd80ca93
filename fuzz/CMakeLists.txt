find_path(XXHASH_INCLUDE_DIR xxhash.h)
if(NOT XXHASH_INCLUDE_DIR)
  message(FATAL_ERROR "xxHash is missing: install libxxhash-dev, or run scripts/setup build")
endif()

# All that a fuzz target needs.
file(GLOB problem_sources CONFIGURE_DEPENDS problems/*.c problems/*/*.c)
list(FILTER problem_sources EXCLUDE REGEX "/problems/tests/[^/]*$")
add_library(sharkfuzz_problems STATIC ${problem_sources}
  base/base.c base/buffer.c base/encoding.c base/escape.c base/files.c
  engine/compare.c engine/subject.c engine/watchdog.c)
target_include_directories(sharkfuzz_problems PUBLIC .)
target_include_directories(sharkfuzz_problems SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
target_compile_definitions(sharkfuzz_problems PUBLIC _GNU_SOURCE)
target_compile_options(sharkfuzz_problems PUBLIC -fno-strict-aliasing) # cases lie in byte arrays
target_link_libraries(sharkfuzz_problems PUBLIC sharkfuzz_core sharkfuzz_reference)

# libFuzzer should follow the solvers under test and the readers. Tracing the rest only slows it.
if(CMAKE_C_FLAGS MATCHES "fuzzer-no-link")
  list(FILTER problem_sources INCLUDE REGEX "/problems/[^/]+/[^/]+$")
  list(FILTER problem_sources EXCLUDE REGEX "/(text|faulty)\\.c$")
  set_source_files_properties(${problem_sources} PROPERTIES COMPILE_OPTIONS -fno-sanitize=fuzzer-no-link)
  target_compile_options(sharkfuzz_reference PRIVATE -fno-sanitize=fuzzer-no-link)
endif()

add_subdirectory(targets)
if(SHARKFUZZ_ENGINE)
  return()
endif()

find_path(JANSSON_INCLUDE_DIR jansson.h)
find_library(JANSSON_LIBRARY jansson)
if(NOT JANSSON_INCLUDE_DIR OR NOT JANSSON_LIBRARY)
  message(FATAL_ERROR "jansson is missing: install libjansson-dev, or run scripts/setup build")
endif()

file(GLOB assets CONFIGURE_DEPENDS LIST_DIRECTORIES false
     ${PROJECT_SOURCE_DIR}/corpus/*/seeds/*.in report/page/* runner/servers/*)
file(GENERATE OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/assets.list CONTENT "${assets}")
add_custom_command(
  OUTPUT embedded.c
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DLIST=assets.list -DOUTPUT=embedded.c
          -P ${CMAKE_CURRENT_SOURCE_DIR}/base/embed.cmake
  DEPENDS ${assets} ${CMAKE_CURRENT_BINARY_DIR}/assets.list base/embed.cmake
  VERBATIM)

file(GLOB outer_sources CONFIGURE_DEPENDS report/*.c runner/*.c)
add_library(sharkfuzz_harness STATIC ${outer_sources} embedded.c
  base/assets.c base/json.c base/process.c
  engine/campaign.c engine/corpus.c engine/diagnose.c engine/evidence.c engine/examiner.c
  engine/finding.c engine/investigation.c engine/minimize.c engine/stream.c engine/worker.c)
target_include_directories(sharkfuzz_harness SYSTEM PUBLIC ${JANSSON_INCLUDE_DIR})
target_link_libraries(sharkfuzz_harness PUBLIC sharkfuzz_problems ${JANSSON_LIBRARY})

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.c)
add_executable(sharkfuzz ${cli_sources})
target_compile_definitions(sharkfuzz PRIVATE SHARKFUZZ_VERSION="${PROJECT_VERSION}")
target_link_libraries(sharkfuzz PRIVATE sharkfuzz_harness)

add_executable(sharkfuzz-distil tools/distil.c)
add_executable(sharkfuzz-first-hits tools/first_hits.c)
target_link_libraries(sharkfuzz-distil PRIVATE sharkfuzz_harness)
target_link_libraries(sharkfuzz-first-hits PRIVATE sharkfuzz_harness)

add_cmocka_tests(sharkfuzz_harness */tests/*_test.c)
add_python_tests(*/tests/test_*.py ../scripts/tests/test_*.py)
add_test(NAME corpus COMMAND sharkfuzz replay ${PROJECT_SOURCE_DIR}/corpus --junit corpus.xml)
set_tests_properties(corpus PROPERTIES LABELS unit)
