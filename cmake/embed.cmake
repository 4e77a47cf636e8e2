# Writes INPUT's bytes to OUTPUT as the C++ function FUNCTION. Run by understudy_embed.
file(READ ${INPUT} bytes HEX)
string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
file(WRITE ${OUTPUT} "#include <string_view>
namespace understudy::embedded {
std::string_view ${FUNCTION}() {
  static const char bytes[] = \"${bytes}\";
  return {bytes, sizeof bytes - 1};
}
}
")
