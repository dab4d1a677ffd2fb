# The warnings for all of src. An enumerator is C11's way to name an int, so clang's C++ rules on mixing them are off.
set(source_warnings -Wconversion -Wmissing-prototypes
  "$<$<C_COMPILER_ID:Clang,AppleClang>:-Wno-enum-float-conversion;-Wno-enum-enum-conversion>")
