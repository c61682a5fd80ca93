find_path(XXHASH_INCLUDE_DIR xxhash.h)
if(NOT XXHASH_INCLUDE_DIR)
  message(FATAL_ERROR "xxHash is missing: install libxxhash-dev, or run scripts/setup build")
endif()

# The command finds its helpers from its own place, in a build tree and under any prefix.
set(SHARKFUZZ_HELPERS ${PROJECT_BINARY_DIR}/libexec)
set(SHARKFUZZ_INSTALL_HELPERS ${CMAKE_INSTALL_LIBEXECDIR}/sharkfuzz)
file(MAKE_DIRECTORY ${SHARKFUZZ_HELPERS})
file(RELATIVE_PATH bin_to_helpers ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBEXECDIR}/sharkfuzz)

find_package(PkgConfig)
pkg_check_modules(GLIB glib-2.0)
if(NOT GLIB_FOUND)
  message(FATAL_ERROR "GLib is missing: install libglib2.0-dev, or run scripts/setup build")
endif()
set(glib ${GLIB_LINK_LIBRARIES})
if(SHARKFUZZ_ENGINE) # a fuzzing service runs the targets on a machine without it
  list(REMOVE_ITEM GLIB_STATIC_LIBRARIES m)
  list(TRANSFORM GLIB_STATIC_LIBRARIES REPLACE ".+" "-l:lib\\0.a" OUTPUT_VARIABLE glib)
  list(APPEND glib m -pthread)
endif()

# All that a fuzz target needs.
file(GLOB fuzzing_sources CONFIGURE_DEPENDS base/*.c search/*.c domain/choices/*.c domain/format/*.c domain/target/*.c
     domain/target/runtime/*.c games/*.c games/adult/*.c games/wizard/*.c)
list(FILTER fuzzing_sources EXCLUDE REGEX "/(assets|documents|json|language|ledger|diagnose|seeds|triage)\\.c$")
foreach(source search/campaign/slot.c search/campaign/spread.c search/campaign/stream.c run/confinement.c run/crash.c run/executable.c
               run/launch.c run/lexer.c run/surroundings.c run/symbols.c run/workplace.c store/store.c judge/answers.c
               judge/leaks.c judge/revisions.c judge/targets.c judge/watch.c)
  list(APPEND fuzzing_sources ${CMAKE_CURRENT_SOURCE_DIR}/${source})
endforeach()
add_library(sharkfuzz_fuzzing STATIC ${fuzzing_sources} engines/entries.c engines/target.c)
target_include_directories(sharkfuzz_fuzzing PUBLIC .)
target_include_directories(sharkfuzz_fuzzing SYSTEM PUBLIC ${GLIB_INCLUDE_DIRS} PRIVATE ${XXHASH_INCLUDE_DIR})
target_compile_definitions(sharkfuzz_fuzzing PUBLIC _GNU_SOURCE
                           PRIVATE SHARKFUZZ_BIN_TO_LIBEXEC="${bin_to_helpers}")
target_compile_options(sharkfuzz_fuzzing PUBLIC -fno-strict-aliasing) # cases lie in byte arrays
target_link_libraries(sharkfuzz_fuzzing PUBLIC sharkfuzz_core sharkfuzz_reference ${glib} m)

add_subdirectory(engines)
if(SHARKFUZZ_ENGINE)
  return()
endif()

find_path(JANSSON_INCLUDE_DIR jansson.h)
find_library(JANSSON_LIBRARY jansson)
if(NOT JANSSON_INCLUDE_DIR OR NOT JANSSON_LIBRARY)
  message(FATAL_ERROR "jansson is missing: install libjansson-dev, or run scripts/setup build")
endif()

file(GLOB assets CONFIGURE_DEPENDS LIST_DIRECTORIES false ${PROJECT_SOURCE_DIR}/corpus/*/seeds/*.in
     games/trace/page/* report/pasted/helpers.h domain/runtime/* domain/target/runtime/*.* domain/target/runtime/sharkfuzz/*
     judge/examples/sum/* run/languages/native/host/* run/languages/java/*.java
     run/languages/python/*.py run/languages/native/fork_server.c run/languages/native/screening.c
     run/languages/native/switchboard.* run/languages/native/metering.c run/meter_memory.h run/hint.h)
file(GENERATE OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/assets.list CONTENT "${assets}")
add_custom_command(
  OUTPUT embedded.c
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DLIST=assets.list -DOUTPUT=embedded.c
          -P ${CMAKE_CURRENT_SOURCE_DIR}/base/embed.cmake
  DEPENDS ${assets} ${CMAKE_CURRENT_BINARY_DIR}/assets.list base/embed.cmake
  VERBATIM)

file(GLOB_RECURSE outer_sources CONFIGURE_DEPENDS *.c)
list(FILTER outer_sources EXCLUDE REGEX "/(commands|engines|hex|host|interpreter|runtime|tests|toy)/[^/]*$|_clang\\.c$")
list(REMOVE_ITEM outer_sources ${fuzzing_sources} ${assets})
add_library(sharkfuzz_harness STATIC ${outer_sources} embedded.c)
target_include_directories(sharkfuzz_harness SYSTEM PUBLIC ${JANSSON_INCLUDE_DIR})
target_link_libraries(sharkfuzz_harness PUBLIC sharkfuzz_fuzzing ${JANSSON_LIBRARY} m)

find_path(YAML_INCLUDE_DIR yaml.h)
find_library(YAML_LIBRARY yaml)
if(YAML_INCLUDE_DIR AND YAML_LIBRARY)
  set_source_files_properties(base/documents.c PROPERTIES COMPILE_DEFINITIONS SHARKFUZZ_HAS_YAML)
  target_include_directories(sharkfuzz_harness SYSTEM PRIVATE ${YAML_INCLUDE_DIR})
  target_link_libraries(sharkfuzz_harness PUBLIC ${YAML_LIBRARY})
endif()

# Linked as a validator is, so that a format needs no compiler.
file(GLOB interpreter_sources CONFIGURE_DEPENDS domain/format/interpreter/*.c domain/runtime/*.c)
add_executable(format ${interpreter_sources} run/languages/native/fork_server.c run/languages/native/screening.c)
target_link_libraries(format PRIVATE sharkfuzz_fuzzing)
set_target_properties(format PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${SHARKFUZZ_HELPERS})
install(TARGETS format RUNTIME DESTINATION ${SHARKFUZZ_INSTALL_HELPERS})
list(APPEND SHARKFUZZ_HELPER_TARGETS format)

# Helpers, so that only those who want fixes for C and C++, or diff, need libclang.
file(GLOB llvm_folders /usr/lib/llvm-* /usr/lib64/llvm*)
find_path(CLANG_INCLUDE_DIR clang-c/Index.h HINTS ${llvm_folders} PATH_SUFFIXES include)
find_library(CLANG_LIBRARY clang HINTS ${CLANG_INCLUDE_DIR}/../lib)
if(CLANG_INCLUDE_DIR AND CLANG_LIBRARY)
  add_executable(outline-clang run/languages/native/outline_clang.c)
  add_executable(index-clang diff/index_clang.c diff/types_clang.c base/json.c)
  target_include_directories(index-clang SYSTEM PRIVATE ${JANSSON_INCLUDE_DIR})
  target_link_libraries(index-clang PRIVATE ${JANSSON_LIBRARY})
  foreach(helper outline-clang index-clang)
    target_include_directories(${helper} SYSTEM PRIVATE ${CLANG_INCLUDE_DIR})
    target_link_libraries(${helper} PRIVATE sharkfuzz_fuzzing ${CLANG_LIBRARY})
    set_target_properties(${helper} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${SHARKFUZZ_HELPERS}
                          INSTALL_RPATH_USE_LINK_PATH ON)
    install(TARGETS ${helper} RUNTIME DESTINATION ${SHARKFUZZ_INSTALL_HELPERS})
    list(APPEND SHARKFUZZ_HELPER_TARGETS ${helper})
  endforeach()
endif()

if(SHARKFUZZ_WERROR) # what is linked into users' programs, for its warnings and for clang-tidy
  set(runtime_sources ${assets})
  list(FILTER runtime_sources INCLUDE REGEX "\\.c$")
  list(REMOVE_ITEM runtime_sources ${interpreter_sources})
  add_library(runtime-sources OBJECT ${runtime_sources} judge/examples/hex/hex.c
              judge/examples/hex/targets.c)
  target_compile_definitions(runtime-sources PRIVATE _GNU_SOURCE)
  target_include_directories(runtime-sources PRIVATE . domain/target/runtime run)
endif()

file(GLOB command_sources CONFIGURE_DEPENDS commands/*.c)
add_library(sharkfuzz_commands OBJECT ${command_sources})
target_compile_definitions(sharkfuzz_commands PRIVATE SHARKFUZZ_VERSION="${PROJECT_VERSION}")
target_link_libraries(sharkfuzz_commands PUBLIC sharkfuzz_harness)
add_executable(sharkfuzz run/languages/native/host/command_main.c)
target_link_libraries(sharkfuzz PRIVATE sharkfuzz_commands)

# The same again, for users' C targets to be linked with.
if(SHARKFUZZ_HELPERS_WANTED AND NOT SHARKFUZZ_SANITIZE)
  add_library(sharkfuzz-harness SHARED engines/feedback_libfuzzer.c)
  target_compile_definitions(sharkfuzz-harness PRIVATE TARGET_PROBLEM="reader")
  target_link_libraries(sharkfuzz-harness PRIVATE sharkfuzz_commands)
  target_link_options(sharkfuzz-harness PRIVATE -Wl,-u,sharkfuzz_test_one,-u,sf_raw_input,-Bsymbolic-functions)
  set_target_properties(sharkfuzz-harness PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${SHARKFUZZ_HELPERS} NO_SONAME ON)
  install(TARGETS sharkfuzz-harness LIBRARY DESTINATION ${SHARKFUZZ_INSTALL_HELPERS})
  list(APPEND SHARKFUZZ_HELPER_TARGETS sharkfuzz-harness)
endif()
add_dependencies(sharkfuzz ${SHARKFUZZ_HELPER_TARGETS})

foreach(tool distil first_hits yield)
  string(REPLACE _ - name sharkfuzz-${tool})
  add_executable(${name} ../scripts/tools/${tool}.c)
  target_link_libraries(${name} PRIVATE sharkfuzz_harness)
endforeach()

file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/tests) # where they find the helpers too
file(CREATE_LINK ../libexec ${PROJECT_BINARY_DIR}/tests/libexec SYMBOLIC)
add_cmocka_tests(sharkfuzz_harness */tests/*_test.c run/*/tests/*_test.c)

# The proof of the seams: the whole of the search links with toys, and with nothing above it.
set(objects $<TARGET_OBJECTS:sharkfuzz_fuzzing> $<TARGET_OBJECTS:sharkfuzz_harness>)
file(GLOB toys CONFIGURE_DEPENDS search/tests/toy/domain.c search/tests/toy/oracle.c search/tests/toy/subject.c)
add_library(toys INTERFACE)
target_sources(toys INTERFACE ${toys})
target_include_directories(toys INTERFACE .)
target_include_directories(toys SYSTEM INTERFACE $<TARGET_PROPERTY:sharkfuzz_harness,INTERFACE_INCLUDE_DIRECTORIES>)
target_compile_definitions(toys INTERFACE _GNU_SOURCE)
target_link_libraries(toys INTERFACE "$<FILTER:${objects},INCLUDE,\\.dir/(base/|store/|search/|run/[^/]*$|embedded)>"
                      ${glib} ${JANSSON_LIBRARY} $<$<BOOL:${YAML_LIBRARY}>:${YAML_LIBRARY}> m)
add_dependencies(toys sharkfuzz_harness)
add_cmocka_tests(toys search/tests/toy/*_test.c)

add_python_tests(*/tests/test_*.py run/*/tests/test_*.py ../scripts/tests/test_*.py)
add_test(NAME corpus COMMAND sharkfuzz replay ${PROJECT_SOURCE_DIR}/corpus --junit corpus.xml)
set_tests_properties(corpus PROPERTIES LABELS unit)
