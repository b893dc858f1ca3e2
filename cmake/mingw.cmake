# Cross-compiles for 64-bit Windows. Only tests/same_bits/windows builds with it.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)

# gcc aligns Windows' stack to only 16 bytes, yet spills AVX registers as if it were aligned to more.
set(CMAKE_CXX_FLAGS_INIT "-Wa,-muse-unaligned-vector-move")
set(CMAKE_EXE_LINKER_FLAGS_INIT -static)
