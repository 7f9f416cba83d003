#include "checker/engine/legs/Digests.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/xxhash.h"

namespace accthreadlint::engine {
namespace {

using link::Procedure;
using link::Step;

class Hasher {
public:
  /// \p Exprs has the hash of each expression that may be met.
  explicit Hasher(llvm::ArrayRef<uint64_t> Exprs = {}) : Exprs(Exprs) {}

  template <typename... T> Hasher &put(const T &...All) {
    (putOne(All), ...);
    return *this;
  }
  uint64_t digest() const {
    return llvm::xxh3_64bits(
        llvm::ArrayRef(reinterpret_cast<const uint8_t *>(Words.data()),
                       Words.size_in_bytes()));
  }

  Parts Met;

private:
  template <typename T> void putOne(const T &Part) {
    if constexpr (llvm::is_one_of<T, DataItem, PrivateCopy>::value)
      Met.push_back(&Part);
    if constexpr (std::is_same_v<T, ExprId>)
      Words.push_back(Exprs[Part]);
    else if constexpr (std::is_same_v<T, Name>)
      Words.push_back(Part.empty() ? 0 : llvm::xxh3_64bits(Part.ref()));
    else if constexpr (std::is_same_v<T, llvm::VersionTuple>)
      put(Name(Part.getAsString()));
    else if constexpr (std::is_same_v<T, Location>)
      put(Part.At.valid());
    else if constexpr (std::is_same_v<T, std::vector<Edit>>)
      put(Part.empty());
    else if constexpr (HasFields<T>)
      Part.fields([&](const char *, const auto &...Field) { put(Field...); });
    else if constexpr (std::is_scalar_v<T>)
      Words.push_back(static_cast<uint64_t>(Part));
    else
      putEach(Part);
  }

  template <typename T> void putEach(const std::vector<T> &Items) {
    put(Items.size());
    for (const T &Item : Items)
      put(Item);
  }

  llvm::ArrayRef<uint64_t> Exprs;
  llvm::SmallVector<uint64_t, 16> Words;
};

/// A local is known by its slot, and a global by its place among the file's.
std::vector<uint64_t> hashExpressions(const link::LinkedFile &File) {
  std::vector<uint64_t> All(File.Exprs.nodes().size());
  for (const auto &[Id, Node] : llvm::enumerate(File.Exprs.nodes())) {
    Hasher Own(All);
    if (Node.Kind != ExprKind::Variable) {
      Own.put(Node);
    } else if (const Variable &Declared = File.Source->Variables[Node.Number];
               Declared.isGlobal()) {
      Own.put(llvm::lower_bound(File.Globals, &Declared) -
              File.Globals.begin());
    } else {
      const link::Local &Place = File.Locals[Node.Number];
      Own.put(Declared, Place.Slot, Place.InMemory, Place.Known);
    }
    All[Id] = Own.digest();
  }
  return All;
}

void putStep(Hasher &Into, const Step &At, const link::Linker &Link,
             const Options &How) {
  const Operation &Op = *At.Op;
  Into.put(Op.Does.index(), Op.What, Op.Directive != NoDirective, At.Does);
  std::visit([&](const auto &Does) { Into.put(Does); }, Op.Does);
  if (At.Callee)
    Into.put(At.Callee->unit().File, At.Callee->Source->Key,
             At.Callee->Cycle == At.In->Cycle);
  else if (At.Undefined)
    Into.put(Link.defines(Op.What),
             How.Unread &&
                 std::ranges::binary_search(*How.Unread, Op.What.ref()));
}

Hasher hashProcedure(const Procedure &Code, llvm::ArrayRef<uint64_t> Exprs,
                     const link::Linker &Link, const Options &How) {
  const Function &Body = *Code.Source;
  Hasher Own(Exprs);
  Own.put(Code.unit().File, Body.Key, Body.Spelling, Body.MayRunOnDevice,
          Body.Initialiser, Body.Finaliser, Body.This, Body.Result,
          Body.ReturnsInPlace, Body.Parameters, Body.Regions, Code.Does,
          Code.Cycle != 0, Code.Contained, Link.isReferenced(Code));
  // The search for races asks only whether two accesses are in one line.
  llvm::DenseMap<uint32_t, size_t> Lines;
  for (const auto &[Source, Steps] : llvm::zip(Body.Blocks, Code.Blocks)) {
    Own.put(Source.Region, Source.Ending, Source.Condition, Source.Successors,
            Steps.size());
    for (const Step &At : Steps) {
      Own.put(
          Lines.try_emplace(At.Op->Loc.At.Line, Lines.size()).first->second);
      putStep(Own, At, Link, How);
    }
  }
  for (const uint32_t Number : Code.Variables)
    Own.Met.push_back(&Code.unit().Variables[Number]);
  return Own;
}

void putFiles(Hasher &Into, const link::Linker &Link) {
  llvm::DenseMap<uintptr_t, Position> Definitions;
  for (const link::LinkedFile &File : Link.files()) {
    const Unit &Model = *File.Source;
    Into.put(Model.File, Model.Status, Model.BuiltBy, Model.BuiltBy.Devices,
             File.HasMain, File.Globals.size());
    for (const Variable *Global : File.Globals)
      Into.put(
          *Global, Link.mayChange(*Global),
          Global->Defined &&
              Definitions.try_emplace(link::identity(*Global), Global->Loc.At)
                      .first->second == Global->Loc.At);
  }
}

} // namespace

Digests::Digests(const link::Linker &Link,
                 llvm::ArrayRef<link::Program> Programs, const Options &How) {
  const link::LinkedFile *File = nullptr;
  std::vector<uint64_t> Exprs;
  for (const Procedure &Code : Link.procedures()) {
    if (std::exchange(File, Code.File) != Code.File)
      Exprs = hashExpressions(*File);
    Hasher Own = hashProcedure(Code, Exprs, Link, How);
    uint64_t Digest = Own.digest();
    while (!ByDigest.try_emplace(Digest, &Code).second)
      ++Digest;
    Bodies.push_back(Digest);
    AllParts.push_back(std::move(Own.Met));
  }

  Hasher All;
  putFiles(All, Link);
  All.put(Link.effects(), How.Taken, How.Unread.has_value());
  for (const link::Program &Whole : Programs) {
    All.put(Whole.Does, Whole.Main ? Whole.Main->unit().File : Name());
    for (const auto *List : {&Whole.Initialisers, &Whole.Finalisers}) {
      All.put(List->size());
      for (const Procedure *Code : *List)
        All.put(of(*Code));
    }
  }
  Run = All.digest();
}

const Procedure *Digests::find(uint64_t Digest) const {
  const auto Found = ByDigest.find(Digest);
  return Found == ByDigest.end() ? nullptr : Found->second;
}

} // namespace accthreadlint::engine
