find_path(XXHASH_INCLUDE_DIR xxhash.h)
if(NOT XXHASH_INCLUDE_DIR)
  message(FATAL_ERROR "xxHash is missing: install libxxhash-dev, or run scripts/setup build")
endif()

# The command finds its helpers from its own place, in a build tree and under any prefix.
set(SHARKFUZZ_HELPERS ${PROJECT_BINARY_DIR}/libexec)
set(SHARKFUZZ_INSTALL_HELPERS ${CMAKE_INSTALL_LIBEXECDIR}/sharkfuzz)
file(MAKE_DIRECTORY ${SHARKFUZZ_HELPERS})
file(RELATIVE_PATH bin_to_helpers ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBEXECDIR}/sharkfuzz)

# All that a fuzz target needs.
file(GLOB fuzzing_sources CONFIGURE_DEPENDS base/*.c problems/*.c problems/*/*.c subject/*.c)
list(FILTER fuzzing_sources EXCLUDE REGEX "/tests/[^/]*$|/base/(assets|json)\\.c$")
add_library(sharkfuzz_fuzzing STATIC ${fuzzing_sources} engine/slot.c engine/stream.c store/store.c
            runner/executable.c runner/launch.c runner/sanitized_core.c targets/target.c)
target_include_directories(sharkfuzz_fuzzing PUBLIC .)
target_include_directories(sharkfuzz_fuzzing SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
target_compile_definitions(sharkfuzz_fuzzing PUBLIC _GNU_SOURCE
                           PRIVATE SHARKFUZZ_BIN_TO_LIBEXEC="${bin_to_helpers}")
target_compile_options(sharkfuzz_fuzzing PUBLIC -fno-strict-aliasing) # cases lie in byte arrays
target_link_libraries(sharkfuzz_fuzzing PUBLIC sharkfuzz_core sharkfuzz_reference)

add_subdirectory(targets)
if(SHARKFUZZ_ENGINE)
  return()
endif()

find_path(JANSSON_INCLUDE_DIR jansson.h)
find_library(JANSSON_LIBRARY jansson)
if(NOT JANSSON_INCLUDE_DIR OR NOT JANSSON_LIBRARY)
  message(FATAL_ERROR "jansson is missing: install libjansson-dev, or run scripts/setup build")
endif()

file(GLOB assets CONFIGURE_DEPENDS LIST_DIRECTORIES false ${PROJECT_SOURCE_DIR}/corpus/*/seeds/*.in
     report/page/* runner/servers/* custom/runtime/* custom/examples/sum/* repair/runtime/*
     repair/parsers/*.py repair/parsers/*.java)
file(GENERATE OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/assets.list CONTENT "${assets}")
add_custom_command(
  OUTPUT embedded.c
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DLIST=assets.list -DOUTPUT=embedded.c
          -P ${CMAKE_CURRENT_SOURCE_DIR}/base/embed.cmake
  DEPENDS ${assets} ${CMAKE_CURRENT_BINARY_DIR}/assets.list base/embed.cmake
  VERBATIM)

file(GLOB outer_sources CONFIGURE_DEPENDS custom/*.c engine/*.c repair/*.c report/*.c runner/*.c
     store/*.c triage/*.c)
list(FILTER outer_sources EXCLUDE REGEX "/(slot|stream|store|executable|launch|sanitized_core)\\.c$")
add_library(sharkfuzz_harness STATIC ${outer_sources} embedded.c base/assets.c base/json.c)
target_include_directories(sharkfuzz_harness SYSTEM PUBLIC ${JANSSON_INCLUDE_DIR})
target_link_libraries(sharkfuzz_harness PUBLIC sharkfuzz_fuzzing ${JANSSON_LIBRARY} m)

find_path(YAML_INCLUDE_DIR yaml.h)
find_library(YAML_LIBRARY yaml)
if(YAML_INCLUDE_DIR AND YAML_LIBRARY)
  set_source_files_properties(custom/folder.c PROPERTIES COMPILE_DEFINITIONS SHARKFUZZ_HAS_YAML)
  target_include_directories(sharkfuzz_harness SYSTEM PRIVATE ${YAML_INCLUDE_DIR})
  target_link_libraries(sharkfuzz_harness PUBLIC ${YAML_LIBRARY})
endif()

# A helper, so that only those who want fixes for C and C++ need libclang.
file(GLOB llvm_folders /usr/lib/llvm-* /usr/lib64/llvm*)
find_path(CLANG_INCLUDE_DIR clang-c/Index.h HINTS ${llvm_folders} PATH_SUFFIXES include)
find_library(CLANG_LIBRARY clang HINTS ${CLANG_INCLUDE_DIR}/../lib)
if(CLANG_INCLUDE_DIR AND CLANG_LIBRARY)
  add_executable(outline-clang repair/parsers/outline_clang.c)
  target_include_directories(outline-clang SYSTEM PRIVATE ${CLANG_INCLUDE_DIR})
  target_link_libraries(outline-clang PRIVATE sharkfuzz_fuzzing ${CLANG_LIBRARY})
  set_target_properties(outline-clang PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${SHARKFUZZ_HELPERS}
                        INSTALL_RPATH_USE_LINK_PATH ON)
  install(TARGETS outline-clang RUNTIME DESTINATION ${SHARKFUZZ_INSTALL_HELPERS})
  list(APPEND SHARKFUZZ_HELPER_TARGETS outline-clang)
endif()

if(SHARKFUZZ_WERROR) # what is linked into users' programs, for its warnings and for clang-tidy
  file(GLOB runtime_sources CONFIGURE_DEPENDS */runtime/*.c runner/servers/*.c)
  add_library(runtime-sources OBJECT ${runtime_sources})
  target_compile_definitions(runtime-sources PRIVATE _GNU_SOURCE)
endif()

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.c)
add_executable(sharkfuzz ${cli_sources})
target_compile_definitions(sharkfuzz PRIVATE SHARKFUZZ_VERSION="${PROJECT_VERSION}")
target_link_libraries(sharkfuzz PRIVATE sharkfuzz_harness)
if(SHARKFUZZ_HELPER_TARGETS)
  add_dependencies(sharkfuzz ${SHARKFUZZ_HELPER_TARGETS})
endif()

add_executable(sharkfuzz-distil tools/distil.c)
add_executable(sharkfuzz-first-hits tools/first_hits.c)
target_link_libraries(sharkfuzz-distil PRIVATE sharkfuzz_harness)
target_link_libraries(sharkfuzz-first-hits PRIVATE sharkfuzz_harness)

add_cmocka_tests(sharkfuzz_harness */tests/*_test.c)
add_python_tests(*/tests/test_*.py ../scripts/tests/test_*.py)
add_test(NAME corpus COMMAND sharkfuzz replay ${PROJECT_SOURCE_DIR}/corpus --junit corpus.xml)
set_tests_properties(corpus PROPERTIES LABELS unit)
