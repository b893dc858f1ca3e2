#pragma once

namespace assay {

/// While it lives, this thread's C library is in the "C" locale. The JSON library allows for a
/// decimal point of one byte, and would silently cut numbers short where it is longer.
class CLocale {
 public:
  CLocale();
  ~CLocale();
  CLocale(const CLocale&) = delete;
  CLocale& operator=(const CLocale&) = delete;

 private:
  void* previous_;
};

}  // namespace assay
