#include "checker/engine/Dump.h"

#include "checker/ir/Printer.h"
#include "checker/runtime/NvtxStack.h"
#include "checker/runtime/async/Queues.h"
#include "checker/runtime/data/Freshness.h"
#include "checker/runtime/data/PresentTable.h"
#include "checker/support/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

namespace accthreadlint::engine {
namespace {

using namespace runtime;

/// In the order of the enumerators.
constexpr const char *SlotNames[] = {
    "content",        "fill",          "array fill",
    "attachments",    "freshness",     "host write",
    "device write",   "upload",        "download",
    "creation",       "idle clause",   "blurred",
    "lent",           "presumed",      "resized",
    "death",          "reach",         "mapped",
    "queued",         "owner",         "unfinished",
    "generation",     "era",           "blind",
    "shared stream",  "request",       "running thread",
    "shut down",      "start-up",      "leftover",
    "foreign number", "peers",         "next team size",
    "nested",         "bound turns",   "thread",
    "thread number",  "team",          "team size",
    "phase",          "team phase",    "queues",
    "device",         "choice",        "trusted call",
    "choice by CUDA", "on host",       "bound",
    "has worked",     "default queue", "lock",
    "pool device",    "pool binding",  "stopped by"};
static_assert(std::size(SlotNames) == static_cast<size_t>(LastSlot) + 1);
constexpr const char *ReasonNames[] = {"stale", "unset", "overwritten",
                                       "dropped", "detached"};
constexpr const char *SymbolNames[] = {
    "unknown", "argument", "turn", "sweep", "elected", "lost", "unlikely"};
constexpr const char *FunctionNames[] = {"",         "pure",         "literal",
                                         "queue",    "device_count", "default",
                                         "unchosen", "rest"};

class Printer {
public:
  explicit Printer(Machine &M) : M(M), T(M.T) {}

  std::string text(Term Value) {
    const Node &N = T[Value];
    const auto Part = [&](size_t Index) { return text(N[Index]); };
    switch (N.Kind) {
    case TermKind::None:
      return "_";
    case TermKind::Constant:
      return std::to_string(N.Number);
    case TermKind::Sum:
      return sum(N);
    case TermKind::Product:
      return list(N.operands(), "*");
    case TermKind::Symbol:
      return SymbolNames[N.Tag] + number(Value);
    case TermKind::Apply:
      return applied(N);
    case TermKind::Object:
      return object(Value);
    case TermKind::Member:
      return Part(0) + "<" + Part(1) + ">";
    case TermKind::Initial:
      return "*(" + Part(0) + ")";
    case TermKind::Field:
      return Part(0) + "." + Name::ofKey(N.Number).str();
    case TermKind::Element:
      return Part(0) + "[+" + Part(1) + "]";
    case TermKind::DeviceAddress:
      return "device(" + Part(0) + ")";
    case TermKind::Callable:
      return "function " + Name::ofKey(N.Number).str();
    case TermKind::IsEqual:
    case TermKind::IsLess:
      return Part(0) + (N.Kind == TermKind::IsEqual ? " == " : " < ") +
             std::to_string(N.Number);
    case TermKind::InRange:
      return Part(0) + " in " + Part(1) + ".." + Part(2);
    case TermKind::Choice:
      return "(" + Part(0) + " ? " + Part(1) + " : " + Part(2) + ")";
    case TermKind::Index:
      return "$" + std::to_string(N.Number);
    case TermKind::Every:
      return "every(" + Part(0) + ".." + Part(1) + ")";
    case TermKind::Record:
      return record(Value);
    case TermKind::Trace:
      return place(M.stepOf(Value));
    case TermKind::Set:
    case TermKind::Key:
      break;
    }
    return "{" + list(N.operands(), ", ") + "}";
  }

  static std::string place(const Step &At) {
    const Position &Where = At.Op->Loc.At;
    return (llvm::sys::path::filename(Where.File.ref()) + ":" +
            llvm::Twine(Where.Line))
        .str();
  }

private:
  /// Unknowns are numbered as they appear, so that a dump reads the same twice.
  std::string number(Term Value) {
    return std::to_string(
        Numbers.try_emplace(Value, Numbers.size() + 1).first->second);
  }

  std::string list(llvm::ArrayRef<Term> Parts, llvm::StringRef Between) {
    std::vector<std::string> Texts;
    for (const Term Part : Parts)
      Texts.push_back(text(Part));
    return llvm::join(Texts, Between);
  }

  std::string sum(const Node &N) {
    std::vector<std::string> Parts;
    for (size_t At = 0; At < N.Count; At += 2)
      Parts.push_back((N[At] == One ? "" : text(N[At]) + "*") +
                      text(N[At + 1]));
    if (N.Number != 0)
      Parts.push_back(std::to_string(N.Number));
    return llvm::join(Parts, " + ");
  }

  std::string applied(const Node &N) {
    if (N.is(Builtin::Operator))
      return "(" + text(N[0]) + " " +
             spelling(static_cast<Opcode>(N.Number)).str() + " " + text(N[1]) +
             ")";
    const std::string Label =
        N.Number == 0 ? FunctionNames[N.Tag] : Name::ofKey(N.Number).str();
    return N.Count == 0 ? Label : Label + "(" + list(N.operands(), ", ") + ")";
  }

  std::string object(Term Value) {
    const Object &Known = *M.objectAt(Value);
    if (Known.Declared && !Known.Declared->Spelling.empty())
      return "&" + Known.Declared->Spelling.str();
    const std::string Kind =
        Known.Declared ? "temporary" : spelling(Known.Memory).str();
    return Kind + number(Value);
  }

  std::string extent(const Extent &Where) {
    return text(Where.Address) + ", " + text(Where.Reach) + " bytes";
  }

  std::string record(Term Value) {
    const Node &N = T[Value];
    switch (static_cast<RecordKind>(N.Tag)) {
    case RecordKind::Mapping: {
      const Mapping Entry = Mapping::of(T, Value);
      return extent(Entry.Where) + ", on device " + text(Entry.Device) +
             (Entry.isLive()
                  ? ", structured " + std::to_string(Entry.Structured) +
                        ", dynamic " + std::to_string(Entry.Dynamic) +
                        ", made at "
                  : ", removed at ") +
             text(Entry.Trace) + (Entry.Assumed ? ", assumed" : "") +
             (Entry.Doubtful ? ", in doubt" : "");
    }
    case RecordKind::Claim: {
      const Claim Own = Claim::of(T, Value);
      std::string Words =
          std::string(Own.Side == Copy::Host ? "host " : "device ") +
          ReasonNames[static_cast<size_t>(Own.Why)] + " in";
      for (const Span &Part : Own.Part)
        Words += (Part.isVague() ? " some of [" : " [") + text(Part.Start) +
                 ", " + text(Part.isVague() ? Part.Limit : Part.End) + ")";
      return Words + (Own.Consumed ? ", consumed" : "");
    }
    case RecordKind::Work: {
      const QueuedWork Work = QueuedWork::of(T, Value);
      return std::string(Work.Use.Writes ? "write" : "read") +
             (Work.Use.OnCopy ? " of the device's " : " of ") +
             extent(Work.Use.Where) + ", in " + text(Work.Use.Stream) + ", " +
             text(Work.Generation) + ", from " + text(Work.Trace);
    }
    case RecordKind::Batch:
      return text(N[0]) + " on device " + text(N[1]) + ", " + text(N[2]);
    default:
      return "{" + list(N.operands(), ", ") + "}";
    }
  }

  Machine &M;
  const Terms &T;
  llvm::DenseMap<Term, size_t> Numbers;
};

} // namespace

void dump(Machine &M, llvm::raw_ostream &Out) {
  const Terms &T = M.T;
  Printer Text(M);
  const auto Line = [&](const std::string &Words) {
    Out << "  " << printable(Words) << '\n';
  };
  const link::Procedure &Code = *M.At->In;
  Out << "state at " << printable(Printer::place(*M.At)) << " in '"
      << printable(Code.Source->Spelling.ref()) << "'\n";
  for (const Step *Call : M.pathOf(M.Caller))
    Line("by way of " + Printer::place(*Call));
  if (M.known() != True)
    Line("when " + Text.text(M.known()));
  M.S.Registers.forEachDifference({}, [&](uint32_t Slot, Term Value, Term) {
    const Name Spelling = Code.unit().Variables[Code.Variables[Slot]].Spelling;
    if (!Spelling.empty())
      Line(Spelling.str() + " = " + Text.text(given(M.T, Value, M.known())));
  });
  if (M.S.Ranges != False)
    Line("ranges: " + Text.text(M.S.Ranges));
  const Cells All = M.S.Memory;
  All.forEachDifference({}, [&](uint32_t Id, Term, Term) {
    const auto Key = static_cast<Term>(Id);
    const Slot Kind = M.Memory.slotOf(Key);
    const Term Address = M.Memory.addressOf(Key);
    const Term Value = M.read(Key);
    const std::string Label = SlotNames[static_cast<size_t>(Kind)];
    if (isHistory(Kind))
      Line(Label + (Address == NoTerm ? "" : " of " + Text.text(Address)) +
           ": " + Text.text(T[Value][0]));
    else if (holdsSet(Kind))
      for (const auto &[Member, Guard] : membersOf(T, Value))
        Line(Label +
             (Kind == Slot::Freshness ? " of " + Text.text(Address) : "") +
             ": " +
             (T.number(Member) && Kind == Slot::Freshness
                  ? (Member == Zero ? "host unknown" : "device unknown")
                  : Text.text(Member)) +
             (Guard == True ? "" : " if " + Text.text(Guard)));
    else if (Kind != Slot::Life || Value != True)
      Line(Label + (Address == NoTerm ? "" : " of " + Text.text(Address)) +
           ": " + Text.text(Value));
  });
}

} // namespace accthreadlint::engine
