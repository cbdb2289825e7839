// MinGW's std::filesystem::path gives UTF-8, but takes narrow text through mbrtowc, and msvcrt has no UTF-8
// locale. The linker sends those calls here instead.
#include <windows.h>

#include <algorithm>
#include <cwchar>
#include <utility>

extern "C" std::size_t __wrap_mbrtowc(wchar_t* unit, const char* text, std::size_t size,
                                      std::mbstate_t* state) {
  if (!unit || !text || !state || size == 0) return 0;
  // A surrogate pair takes two calls, of which the second gets the character's last byte.
  if (*state != 0) {
    *unit = static_cast<wchar_t>(std::exchange(*state, 0));
    return 1;
  }
  for (int length = 1; length <= static_cast<int>(std::min<std::size_t>(size, 4)); ++length) {
    wchar_t units[2];
    const int count = MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text, length, units, 2);
    if (count == 0) continue;
    *unit = units[0];
    if (count == 2) *state = units[1];
    return units[0] == 0 ? 0 : length + 1 - count;
  }
  *unit = static_cast<unsigned char>(*text);  // no UTF-8, so from a Windows too old for the manifest
  return 1;
}
