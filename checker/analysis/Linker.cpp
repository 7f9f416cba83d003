#include "checker/analysis/Linker.h"

#include "checker/analysis/LibraryCalls.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"

namespace accthreadlint::analysis {
namespace {

bool isPrivate(Name Key) { return Key.ref().starts_with('#'); }

/// How many folders lie between two files, up from one and down to the other.
ptrdiff_t distance(Name A, Name B) {
  namespace path = llvm::sys::path;
  const llvm::StringRef First = path::parent_path(A.ref());
  const llvm::StringRef Second = path::parent_path(B.ref());
  const auto [Up, Down] = std::mismatch(path::begin(First), path::end(First),
                                        path::begin(Second), path::end(Second));
  // Going up costs more: a program's own folder is nearer than its neighbour.
  constexpr ptrdiff_t Climb = 1024;
  return (Climb * std::distance(Up, path::end(First))) +
         std::distance(Down, path::end(Second));
}

void collectVariables(const ExprTable &Exprs, ExprId Id, unsigned Depth,
                      llvm::DenseSet<ExprId> &Into) {
  const ExprNode &Node = Exprs[Id];
  if (Node.Kind == ExprKind::Variable)
    Into.insert(Id);
  else if (Depth > 0 && Node.Kind != ExprKind::Deref)
    for (const ExprId Operand : {Node.A, Node.B})
      if (Operand != NoExpr)
        collectVariables(Exprs, Operand, Depth - 1, Into);
}

void describe(const Event &E, Procedure &Code) {
  using enum EventKind;
  constexpr unsigned Depth = 4;
  ++Code.Size;
  if (!llvm::is_contained(
          {Assign, Copy, Access, ScopeBegin, ScopeEnd, Assume, Leave}, E.Kind))
    Code.Inert = false;
  if (E.Kind == Assume || E.Kind == ChooseDevice)
    collectVariables(*Code.Exprs, E.Value, Depth, Code.Deciding);
  collectVariables(*Code.Exprs, E.Queue, Depth, Code.Deciding);
  if (E.Kind == Call && !E.is(System))
    for (const Argument &Each : E.Arguments)
      collectVariables(*Code.Exprs, Each.Value, 0, Code.Deciding);
}

} // namespace

uintptr_t identity(const Variable &Global) {
  return Global.Key.empty() ? reinterpret_cast<uintptr_t>(&Global)
                            : Global.Key.key();
}

Linker::Linker(llvm::ArrayRef<const Unit *> Units, const Library &Api)
    : Api(Api) {
  for (const Unit *File : Units)
    if (llvm::any_of(File->Functions, std::mem_fn(&Function::isMain)))
      Mains.insert(File);
  for (const Unit *File : Units) {
    ExprTable &Exprs = Tables.emplace_back(File->Exprs.nodes());
    for (const ExprNode &Node : File->Exprs.nodes())
      if (Node.Kind == ExprKind::Function)
        Referenced.insert(
            {isPrivate(Node.Label) || hasMain(*File) ? File : nullptr,
             Node.Label.key()});
    for (const Function &Body : File->Functions) {
      const Procedure *Code = &Procedures.emplace_back(File, &Body, &Exprs);
      Own.try_emplace({File, Body.Key.key()}, Code);
      if (!isPrivate(Body.Key))
        ByKey[Body.Key.key()].push_back(Code);
      BySpelling[Body.Spelling.key()].push_back(Code);
      if (Body.This != NoExpr)
        ByMethod[Name(Body.Spelling.ref().rsplit("::").second).key()].push_back(
            Code);
      indexStores(*File, Body);
    }
  }
}

void Linker::indexStores(const Unit &File, const Function &Body) {
  const ExprTable &Exprs = File.Exprs;
  for (const Block &Each : Body.Blocks)
    for (const Event &E : Each.Events) {
      if (E.Kind != EventKind::Assign || !E.is(Pointer) ||
          Exprs.constant(E.Value))
        continue;
      const ExprNode &Holder = Exprs[Exprs.holder(E.Target)];
      const ExprNode &Value = Exprs[E.Value];
      const Stored What{&File, Value.Kind == ExprKind::Function ? Value.Label
                                                                : Name()};
      if (Holder.Kind == ExprKind::Field)
        Stores[Holder.Label.key()].push_back(What);
      else if (Holder.Kind == ExprKind::Variable &&
               File.Variables[Holder.Number].isGlobal())
        Stores[identity(File.Variables[Holder.Number])].push_back(What);
    }
}

const Procedure &Linker::prepare(const Procedure &Code) {
  // All procedures are ours; others only read them.
  auto &Mutable = const_cast<Procedure &>(Code);
  if (!Code.Blocks.empty())
    return Mutable;
  for (const Block &Each : Code.Source->Blocks) {
    std::vector<const Event *> &Events = Mutable.Blocks.emplace_back();
    for (const Event &E : Each.Events)
      if (const Routine *Row = routineCalled(E, *Code.Exprs, Api))
        for (Event &Part : expandCall(E, *Row, *Code.Exprs))
          Events.push_back(&Expanded.emplace_back(std::move(Part)));
      else
        Events.push_back(&E);
    for (const Event *E : Events)
      describe(*E, Mutable);
  }
  return Mutable;
}

bool Linker::isReferenced(const Procedure &Code) const {
  const uintptr_t Key = Code.Source->Key.key();
  return Referenced.contains({Code.File, Key}) ||
         Referenced.contains({nullptr, Key});
}

const Procedure *Linker::nearest(llvm::ArrayRef<const Procedure *> Among,
                                 const Unit &From, const Unit *Main) const {
  const Procedure *Best = nullptr;
  bool Tied = false;
  const auto Rank = [&](const Procedure *Code) {
    return Code->File == &From || Code->File == Main
               ? -1
               : distance((Main ? *Main : From).File, Code->File->File);
  };
  for (const Procedure *Each : Among) {
    if (Each->File != &From &&
        (!isVisible(*Each->File, Main) || isPrivate(Each->Source->Key)))
      continue;
    // An inline function is in every file that includes it.
    const bool Same = Best && Best->Source->Key == Each->Source->Key &&
                      Best->Source->Loc.At == Each->Source->Loc.At;
    if (Same)
      continue;
    if (!Best || Rank(Each) < Rank(Best)) {
      Best = Each;
      Tied = false;
    } else if (Rank(Each) == Rank(Best)) {
      Tied = true;
    }
  }
  return Tied ? nullptr : Best;
}

const Procedure *Linker::find(Name Key, const Unit &From,
                              const Unit *Main) const {
  if (const Procedure *Local = Own.lookup({&From, Key.key()}))
    return Local;
  const auto Found = ByKey.find(Key.key());
  return Found == ByKey.end() ? nullptr : nearest(Found->second, From, Main);
}

const Procedure *Linker::findBySpelling(Name Spelling, const Unit &From,
                                        const Unit *Main) const {
  const auto Found = BySpelling.find(Spelling.key());
  return Spelling.empty() || Found == BySpelling.end()
             ? nullptr
             : nearest(Found->second, From, Main);
}

const Procedure *Linker::onlyMethod(Name Spelling, const Unit &From,
                                    const Unit *Main) const {
  const Candidates All = ByMethod.lookup(Spelling.key());
  const bool OneClass = llvm::all_of(All, [&](const Procedure *Each) {
    return Each->Source->Spelling == All.front()->Source->Spelling;
  });
  return OneClass ? nearest(All, From, Main) : nullptr;
}

const Procedure *Linker::onlyStored(uintptr_t Holder, const Unit *Main) const {
  const auto Found = Stores.find(Holder);
  if (Found == Stores.end())
    return nullptr;
  const Procedure *Only = nullptr;
  for (const Stored &Each : Found->second) {
    if (!isVisible(*Each.By, Main))
      continue;
    const Procedure *Code = find(Each.Key, *Each.By, Main);
    if (!Code || (Only && Only->Source->Loc.At != Code->Source->Loc.At))
      return nullptr;
    Only = Code;
  }
  return Only;
}

const Procedure *Linker::storedIn(Name Field, const Unit *Main) const {
  return onlyStored(Field.key(), Main);
}

const Procedure *Linker::storedIn(const Variable &Global,
                                  const Unit *Main) const {
  return onlyStored(identity(Global), Main);
}

} // namespace accthreadlint::analysis
