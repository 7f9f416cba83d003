// What a call does when we have no body for it, or do not run the one we have.
#include "checker/api/Library.h"
#include "checker/engine/Executor.h"
#include "checker/engine/survey/Surveyor.h"
#include "checker/runtime/async/Batches.h"
#include "checker/runtime/data/History.h"
#include "checker/runtime/data/Sight.h"
#include "checker/runtime/memory/Contents.h"
#include "checker/runtime/memory/Lifetimes.h"
#include "checker/runtime/memory/Pointers.h"
#include "checker/runtime/threads/Devices.h"
#include "checker/runtime/threads/Events.h"

#include "llvm/ADT/STLExtras.h"

namespace accthreadlint::engine {

/// Whether the running step calls a library that knows nothing of devices.
bool Executor::isOfThirdParty(const Invocation &Call) const {
  const llvm::StringRef Callee = M.At->Op->What.ref();
  return How.Unread && M.At->Op->is<op::Call>() && M.At->Undefined &&
         !Callee.empty() && !Link.defines(M.At->Op->What) &&
         !std::ranges::binary_search(*How.Unread, Callee) &&
         !Library::suggestsDeviceWork(Callee) &&
         llvm::none_of(Call.Arguments, [](const Passed &Given) {
           return Given.Form->Callable != NoExpr || Given.Form->Stream;
         });
}

/// A third party's function reads what it is declared to leave constant.
void Executor::lend(const Invocation &Call) {
  remember(M, Slot::Trusted);
  for (const auto &[Value, Form, Sources] : Call.Arguments) {
    if (!Form->Points)
      continue;

    expose(T, Value);
    for (const Term Leaf : leavesOf(T, Value))
      if (isUsable(T, Leaf))
        remember(M, Slot::Lent, hostAddress(T, Leaf), M.here());
    if (Form->Read && isWatched(M, Value))
      accessOnHost(M, {.Address = Form->Value},
                   {.Address = Value, .Written = Form->Value});
  }
}

/// \p MayDo are the effects that the callee might have.
void Executor::unseenCall(const Invocation &Call, uint16_t MayDo) {
  const auto *Op = M.At->Op->as<op::Call>();
  llvm::SmallVector<Term, 8> Given;
  for (const auto &[Value, Form, Sources] : Call.Arguments)
    if (Form->Points)
      Given.push_back(Value);
  if (Call.Object != NoTerm)
    Given.push_back(Call.Object);
  if (!M.In.InKernel &&
      (MayDo & (link::UsesRuntime | link::CallsUnseen)) != 0) {
    forgetForeignNumbers(M);
    if (isOfThirdParty(Call)) {
      lend(Call);
    } else {
      finishAllWork(M);
      logEvent(M, {.Type = ThreadEvent::Kind::Await, .Changes = true});
      if ((MayDo & (link::ChoosesDevice | link::CallsUnseen)) != 0)
        mayChooseDevice(M, /*Indirect=*/Call.Callee != NoTerm);
      const auto Reached = reachableFrom(M, Given);
      if (Reached.size() > MostReached)
        doubtAllMappings(M);
      for (const Term Object : Reached) {
        doubtMappings(M, Object);
        forgetFreshness(M, Object);
        expose(T, Object);
      }
      loseSight(M);
      if (Watch)
        Watch->log().writeExposed();
    }
  }
  // Another library's lock or barrier may order anything.
  if (Op && !M.In.InKernel && M.At->Undefined && isConcurrent(M) &&
      Library::suggestsSynchronisation(M.At->Op->What.ref()))
    await(M, NoTerm);
  const auto Forget = [&](Term Address, bool Elements) {
    clobber(Address, /*Deep=*/MayDo != 0, /*Maps=*/false);
    forgetContents(M, Address, Elements);
  };
  for (const auto &[Value, Form, Sources] : Call.Arguments) {
    // A callable may change what it has captured by reference.
    if (Form->Callable != NoExpr && Form->Points) {
      for (const Term Captured : reachableFrom(M, Value))
        if (Captured != T.root(Value))
          forgetNumbers(M, Captured);
    } else if (Form->Writable &&
               (MayDo != 0 || kindOf(M, Value) != MemoryKind::Handle)) {
      // A library's other routines leave a handle its stream.
      Forget(Value, /*Elements=*/true);
    }
  }
  if (Op && Op->ChangesObject && Call.Object != NoTerm)
    Forget(Call.Object, /*Elements=*/false);
  if (Call.Target != NoExpr && !F->Code->registerAt(Call.Target))
    forgetContents(M, value(Call.Target), /*Elements=*/false);
  else
    assign(Call.Target, T.symbol(), /*Pointer=*/false);
}

} // namespace accthreadlint::engine
