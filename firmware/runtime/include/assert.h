// No include guard: each inclusion follows NDEBUG anew.
_Noreturn void kt_assertion_failed(const char *file, int line, const char *condition);

#undef assert
#ifdef NDEBUG
#define assert(condition) ((void)0)
#else
#define assert(condition) \
  ((condition) ? (void)0 : kt_assertion_failed(__FILE__, __LINE__, #condition))
#endif

#define static_assert _Static_assert
