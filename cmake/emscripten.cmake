# The toolchain that builds for the browser: Emscripten's own, with what every file must be compiled with.
execute_process(COMMAND em-config EMSCRIPTEN_ROOT OUTPUT_VARIABLE root OUTPUT_STRIP_TRAILING_WHITESPACE)
include(${root}/cmake/Modules/Platform/Emscripten.cmake)

# WebAssembly's own exceptions cost nothing until one is thrown. Its vectors hold two doubles.
set(CMAKE_C_FLAGS_INIT -msimd128)
set(CMAKE_CXX_FLAGS_INIT "-msimd128 -fwasm-exceptions")

# NLopt would ask for each of these by linking a program, which takes Emscripten a second or two.
foreach(name IN ITEMS GETOPT_H UNISTD_H STDINT_H TIME_H SYS_TIME_H GETPID ISINF ISNAN GETTIMEOFDAY TIME COPYSIGN GETOPT
                      FPCLASSIFY SIZEOF_UINT32_T SIZEOF_UNSIGNED_INT SIZEOF_UNSIGNED_LONG SYS_TYPES_H STDDEF_H)
  set(HAVE_${name} TRUE)
endforeach()
foreach(name IN ITEMS HAVE_GETTID_SYSCALL HAVE_QSORT_R HAVE_LIBM HAS_FPIC)
  set(${name} FALSE)
endforeach()
foreach(type IN ITEMS UINT32_T UNSIGNED_INT UNSIGNED_LONG)
  set(SIZEOF_${type} 4)
endforeach()
set(WITH_THREADLOCAL OFF)
