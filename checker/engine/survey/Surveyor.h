// Follows the executor and collects the views that were asked for. It changes
// nothing in the machine's state.
#pragma once

#include "checker/engine/survey/ClauseEffects.h"
#include "checker/engine/survey/LoopLog.h"
#include "checker/engine/survey/Namer.h"
#include "checker/engine/survey/Spelling.h"
#include "checker/engine/survey/Stations.h"
#include "checker/engine/survey/TransferList.h"
#include "checker/runtime/data/Kernels.h"

#include <map>

namespace accthreadlint::engine {

class Surveyor {
public:
  using Term = domain::Term;

  Surveyor(const link::Linker &Link, const view::Request &Asked)
      : Asked(Asked), Stops(Link, Asked) {}

  /// Comes first, and again for each new executor.
  void follow(runtime::Machine &Machine);
  view::Answer finish(const runtime::Observations &Seen) &&;

  Namer &names() { return *Names; }
  LoopLog &log() { return *Log; }
  /// Whether \p Code must be run even if it has nothing to do with a device.
  bool wants(const link::Procedure &Code) const {
    return !Stops.in(Code).empty();
  }
  /// The same for a call that only computes.
  bool wantsAllCalls() const { return !Asked.Lines.empty(); }
  bool wantsOnlyViews() const { return Asked.OnlyViews; }
  /// Comes before each call.
  bool mayReplay(const link::Procedure &Code);

  /// These come before the running step, or its part, changes the state.
  void reach();
  void enter(const runtime::Section &Data, Term Stream, bool IsRow = false);
  void exit(const runtime::Section &Data, Lifetime Holds, Term Stream,
            bool Finalize, bool IsRow = false);
  /// \p Named are the sections of its clauses.
  void launch(const runtime::Kernel &Code,
              llvm::ArrayRef<runtime::Section> Named, Term Stream);
  /// A routine copies between two buffers.
  void copy(const Buffer &From, Term Source, const Buffer &To, Term Target,
            Term Bytes, Term Stream);

  /// While it lives, the loop that the running step heads is running.
  class LoopScope {
  public:
    /// \p Watch may be null. \p Does are the loop's effects.
    LoopScope(Surveyor *Watch, Term LastTurn, uint16_t Does);
    ~LoopScope();
    LoopScope(const LoopScope &) = delete;
    LoopScope &operator=(const LoopScope &) = delete;

  private:
    Surveyor *Watch;
  };

private:
  /// An item of a clause, or what stands for one.
  struct Item {
    SpeltItem Spelt;
    std::string Subject;
    uint32_t Number = 0;
    bool Implicit = false;
    bool IsRow = false;
    /// It is the pointers of a table, which are attached and not copied.
    bool IsTable = false;
  };
  struct ImplicitData;

  bool isWanted() const;
  void addWay(view::Line &Seen);
  Item itemOf(const runtime::Section &Data, bool IsRow);
  std::vector<ImplicitData>
  implicitData(const runtime::Kernel &Code,
               llvm::ArrayRef<runtime::Section> Named);
  void note(const Item &Own, const Effects &All, Term Stream);
  size_t addTransfer(view::Transfer Made, Term Bytes, Term Stream);

  const view::Request &Asked;
  Stations Stops;
  std::map<std::tuple<Position, bool, uint32_t, std::string>, view::Clause>
      Clauses;
  TransferList Transfers;
  llvm::DenseMap<const DataItem *, SpeltItem> Spellings;
  /// How often each step has been looked at for transfers.
  llvm::DenseMap<const link::Step *, uint32_t> Visits;
  /// What the logs of earlier executors have cost, and the call at which all
  /// of them had cost too much.
  uint64_t EarlierWork = 0;
  Position GaveUp;

  runtime::Machine *M = nullptr;
  std::optional<Namer> Names;
  std::optional<LoopLog> Log;
};

} // namespace accthreadlint::engine
