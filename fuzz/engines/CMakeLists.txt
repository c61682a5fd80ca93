# The targets on their own: linked with SHARKFUZZ_ENGINE, or else with a main that replays files.
foreach(problem adult-shark wizard-shark reader)
  add_executable(fuzz-${problem} feedback_libfuzzer.c)
  target_compile_definitions(fuzz-${problem} PRIVATE TARGET_PROBLEM="${problem}")
  target_link_libraries(fuzz-${problem} PRIVATE sharkfuzz_fuzzing ${SHARKFUZZ_ENGINE})
  target_link_options(fuzz-${problem} PRIVATE -Wl,-u,LLVMFuzzerTestOneInput) # before an engine's archive asks
  if(NOT SHARKFUZZ_ENGINE)
    target_sources(fuzz-${problem} PRIVATE replay_main.c)
  endif()
  if(SHARKFUZZ_LINK_AS_CXX)
    set_target_properties(fuzz-${problem} PROPERTIES LINKER_LANGUAGE CXX)
  endif()
endforeach()
if(SHARKFUZZ_ENGINE)
  return()
endif()

# The helpers of `sharkfuzz fuzz`. In each, only the code under test is instrumented: its objects
# come first, and so take the place of the library's.
get_target_property(core_sources sharkfuzz_core SOURCES)
list(TRANSFORM core_sources PREPEND ${PROJECT_SOURCE_DIR}/core/)
set(reader_sources base/encoding.c games/builtin.c games/numbers.c games/adult/text.c games/wizard/text.c)
list(TRANSFORM reader_sources PREPEND ${PROJECT_SOURCE_DIR}/fuzz/)
file(GLOB_RECURSE headers ${PROJECT_SOURCE_DIR}/core/*.h ${PROJECT_SOURCE_DIR}/fuzz/base/*.h
     ${PROJECT_SOURCE_DIR}/fuzz/search/*.h ${PROJECT_SOURCE_DIR}/fuzz/games/*.h)
set(includes -I${PROJECT_SOURCE_DIR}/core/include -I${PROJECT_SOURCE_DIR}/reference
             -I${PROJECT_SOURCE_DIR}/fuzz ${GLIB_CFLAGS})

# instrument(RESULT FOLDER COMPILER... SOURCES...) compiles with a compiler that CMake does not know.
function(instrument result folder)
  cmake_parse_arguments(PARSE_ARGV 2 this "" "" "COMPILER;SOURCES")
  set(objects "")
  file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/${folder})
  foreach(source IN LISTS this_SOURCES)
    file(RELATIVE_PATH name ${PROJECT_SOURCE_DIR} ${source})
    string(MAKE_C_IDENTIFIER ${name} name)
    set(object ${CMAKE_CURRENT_BINARY_DIR}/${folder}/${name}.o)
    set(instructions "")
    if(name MATCHES "avx2")
      set(instructions -mavx2)
    elseif(name MATCHES "avx512")
      set(instructions -mavx512f)
    endif()
    add_custom_command(
      OUTPUT ${object}
      COMMAND ${this_COMPILER} -std=c11 -w -fPIC -fno-strict-aliasing -D_GNU_SOURCE ${includes}
              ${instructions} -ffile-prefix-map=${PROJECT_SOURCE_DIR}/= -c ${source} -o ${object}
      DEPENDS ${source} ${headers} VERBATIM)
    list(APPEND objects ${object})
  endforeach()
  set(${result} ${objects} PARENT_SCOPE)
endfunction()

# add_helper(NAME LINKER... OBJECTS...)
function(add_helper name)
  cmake_parse_arguments(PARSE_ARGV 1 this "" "" "LINKER;OBJECTS")
  add_custom_command(
    OUTPUT ${SHARKFUZZ_HELPERS}/${name}
    COMMAND ${this_LINKER} -o ${SHARKFUZZ_HELPERS}/${name} ${this_OBJECTS} $<TARGET_FILE:sharkfuzz_fuzzing>
            $<TARGET_FILE:sharkfuzz_reference> $<TARGET_FILE:sharkfuzz_core> ${glib} -lm -pthread
    DEPENDS ${this_OBJECTS} sharkfuzz_fuzzing sharkfuzz_reference sharkfuzz_core VERBATIM)
  add_custom_target(helper-${name} ALL DEPENDS ${SHARKFUZZ_HELPERS}/${name})
  install(PROGRAMS ${SHARKFUZZ_HELPERS}/${name} DESTINATION ${SHARKFUZZ_INSTALL_HELPERS})
  set(helpers ${helpers} helper-${name} PARENT_SCOPE)
endfunction()

# Sets RESULT if the command can link the program. A yes is remembered, and a no is tried again.
function(can_link result program)
  if(NOT ${result})
    file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/probe.c "${program}\n")
    execute_process(COMMAND ${ARGN} probe.c -o probe WORKING_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}
                    RESULT_VARIABLE status OUTPUT_QUIET ERROR_QUIET)
    if(status EQUAL 0)
      set(${result} ON CACHE INTERNAL "")
    endif()
  endif()
endfunction()

# An engine has one target for the core, and one for the readers.
macro(add_engine engine compiler linker)
  foreach(part core reader)
    set(problem wizard-shark)
    if(part STREQUAL reader)
      set(problem reader)
    endif()
    instrument(objects ${engine}-${part}
               COMPILER ${compiler} -O2 -DTARGET_PROBLEM="${problem}"
               SOURCES ${${part}_sources} ${CMAKE_CURRENT_SOURCE_DIR}/feedback_${engine}.c)
    add_helper(${engine}-${part} LINKER ${linker} -u LLVMFuzzerTestOneInput OBJECTS ${objects})
  endforeach()
endmacro()

if(SHARKFUZZ_WERROR) # for their warnings, and for clang-tidy
  add_library(helper-sources OBJECT afl_mutator.c feedback_afl.c memory_core.c sanitized_core.c)
  target_compile_definitions(helper-sources PRIVATE TARGET_PROBLEM="reader")
  target_link_libraries(helper-sources PRIVATE sharkfuzz_fuzzing)
endif()
if(NOT SHARKFUZZ_HELPERS_WANTED OR CMAKE_CROSSCOMPILING)
  return()
endif()

set(sanitizers ${CMAKE_C_COMPILER} -fsanitize=address,undefined)
can_link(SHARKFUZZ_HAS_SANITIZERS "int main(void) { return 0; }" ${sanitizers})
if(SHARKFUZZ_HAS_SANITIZERS)
  instrument(objects sanitized SOURCES ${core_sources} ${reader_sources} COMPILER ${sanitizers} -O1 -g
             -fno-sanitize-recover=all -fno-omit-frame-pointer -fsanitize-coverage=trace-pc)
  instrument(main sanitized SOURCES ${CMAKE_CURRENT_SOURCE_DIR}/sanitized_core.c
             COMPILER ${CMAKE_C_COMPILER} -O2)
  add_helper(sanitized-core LINKER ${sanitizers} OBJECTS ${main} ${objects})
endif()

find_program(SHARKFUZZ_CLANG clang)
find_program(SHARKFUZZ_AFL_CLANG afl-clang-fast)
if(SHARKFUZZ_CLANG AND NOT SHARKFUZZ_SANITIZE)
  can_link(SHARKFUZZ_HAS_LIBFUZZER "int LLVMFuzzerTestOneInput(const char *d, long n) { return 0; }"
           ${SHARKFUZZ_CLANG} -fsanitize=fuzzer)
  can_link(SHARKFUZZ_HAS_MSAN "int main(void) { return 0; }" ${SHARKFUZZ_CLANG} -fsanitize=memory)
  if(SHARKFUZZ_HAS_MSAN)
    instrument(objects memory SOURCES ${core_sources} ${CMAKE_CURRENT_SOURCE_DIR}/memory_core.c
               COMPILER ${SHARKFUZZ_CLANG} -fsanitize=memory -O1 -gdwarf-4 -fno-omit-frame-pointer)
    add_helper(memory-core LINKER ${SHARKFUZZ_CLANG} -fsanitize=memory OBJECTS ${objects})
  endif()
  if(SHARKFUZZ_HAS_LIBFUZZER)
    set(counters -Wl,--defsym=first_counter=__start___sancov_cntrs
                 -Wl,--defsym=last_counter=__stop___sancov_cntrs)
    add_engine(libfuzzer "${SHARKFUZZ_CLANG};-fsanitize-coverage=inline-8bit-counters,pc-table"
               "${SHARKFUZZ_CLANG};-fsanitize=fuzzer;-rdynamic;${counters}")
  endif()
endif()
if(SHARKFUZZ_AFL_CLANG AND NOT SHARKFUZZ_SANITIZE)
  set(afl ${CMAKE_COMMAND} -E env AFL_QUIET=1 AFL_DONT_OPTIMIZE=1 ${SHARKFUZZ_AFL_CLANG})
  can_link(SHARKFUZZ_HAS_AFL "int main(void) { return 0; }" ${afl})
  if(SHARKFUZZ_HAS_AFL)
    add_engine(afl "${afl}" "${afl};-Wl,--defsym=afl_counters=__afl_area_ptr")
    add_library(afl-mutator MODULE afl_mutator.c feedback_libfuzzer.c)
    target_compile_definitions(afl-mutator PRIVATE TARGET_PROBLEM="reader")
    target_link_libraries(afl-mutator PRIVATE sharkfuzz_fuzzing)
    set_target_properties(afl-mutator PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${SHARKFUZZ_HELPERS})
    install(TARGETS afl-mutator LIBRARY DESTINATION ${SHARKFUZZ_INSTALL_HELPERS})
    list(APPEND helpers afl-mutator)
  endif()
endif()
set(SHARKFUZZ_HELPER_TARGETS ${helpers} PARENT_SCOPE)
