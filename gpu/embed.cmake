# Writes the SPIR-V files MODULES into the header OUTPUT, as string literals.

list(LENGTH MODULES count)
set(text "#pragma once\n#include <array>\n#include <string_view>\nnamespace assay::gpu {\n")
string(APPEND text "struct EmbeddedShader { std::string_view name, bytes; };\n")
string(APPEND text "inline constexpr std::array<EmbeddedShader, ${count}> embedded_shaders{{\n")
foreach(module IN LISTS MODULES)
  cmake_path(GET module STEM LAST_ONLY name)
  file(SIZE ${module} size)
  file(READ ${module} digits HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes ${digits})
  string(APPEND text "{\"${name}\", {\"${bytes}\", ${size}}},\n")
endforeach()
file(WRITE ${OUTPUT} "${text}}};\n}\n")
