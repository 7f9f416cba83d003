#include "checker/api/StandardTypes.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

namespace accthreadlint {
namespace {

template <typename T>
llvm::StringMap<T>
byWord(std::initializer_list<std::pair<llvm::StringRef, T>> Rows) {
  llvm::StringMap<T> Table;
  for (const auto &[Words, Meaning] : Rows)
    for (const llvm::StringRef Word : llvm::split(Words, ' '))
      Table[Word] = Meaning;
  return Table;
}

} // namespace

StandardType standardType(llvm::StringRef ClassName) {
  using enum StandardType;
  static const auto Table = byWord<StandardType>(
      {{"unique_ptr", Owner},
       {"shared_ptr __shared_ptr __shared_ptr_access span basic_string_view "
        "reference_wrapper __normal_iterator __wrap_iter",
        Borrower},
       {"vector basic_string deque list queue stack map unordered_map valarray",
        Container},
       {"array", InlineArray},
       {"pair tuple", Tuple},
       {"function move_only_function packaged_task _Bind _Bind_result __bind "
        "_Bind_front _Mem_fn _Mem_fn_base __mem_fn",
        Callable}});
  return Table.lookup(ClassName);
}

StandardRole standardFunction(llvm::StringRef FunctionName) {
  using enum StandardRole;
  static const auto Table = byWord<StandardRole>(
      {{"move forward as_const move_if_noexcept", Identity},
       {"addressof ref cref", Address},
       {"mem_fn launder assume_aligned", Wrap},
       {"bind bind_front", Bind},
       {"make_unique make_shared", Construct},
       {"make_pair make_tuple", Pack},
       {"get", Part},
       {"swap", Swap}});
  return Table.lookup(FunctionName);
}

StandardRole standardMethod(llvm::StringRef MethodName) {
  using enum StandardRole;
  static const auto Table = byWord<StandardRole>(
      {{"data get c_str begin cbegin operator->", Data},
       {"operator[] at front back top operator*", Element},
       {"release", Release},
       {"reset", Reset},
       {"push_back push_front push insert", Insert},
       {"emplace_back emplace_front emplace try_emplace", Emplace},
       {"operator()", Invoke},
       {"operator=", Assign},
       {"swap", Swap},
       {"resize reserve assign append operator+= shrink_to_fit", Reallocate},
       {"size length", Size},
       {"empty", Empty},
       {"operator++ operator-- operator-=", Advance},
       {"end cend find count capacity", Query}});
  return Table.lookup(MethodName);
}

bool isStandardMethod(llvm::StringRef MethodName) {
  return standardMethod(MethodName) != StandardRole::None ||
         MethodName == "clear";
}

} // namespace accthreadlint
