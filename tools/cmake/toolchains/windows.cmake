set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc)
# GCC checks our formats as Microsoft's, but _XOPEN_SOURCE makes MinGW use its own printf, which is C99's.
# MinGW's isnan has a branch for floats, at which any double draws a warning.
set(CMAKE_C_FLAGS_INIT "-Wno-format -Wno-format-extra-args -Wno-float-conversion")
set(CMAKE_EXE_LINKER_FLAGS_INIT -static)
