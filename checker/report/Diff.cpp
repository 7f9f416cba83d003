#include "checker/report/Diff.h"

#include "checker/support/Text.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"

#include <vector>

namespace accthreadlint::report {
namespace {

using Lines = std::vector<llvm::StringRef>;
using Colors = llvm::raw_ostream::Colors;

constexpr size_t Context = 3;

struct Row {
  /// ' ', '-' or '+'.
  char Mark;
  /// With its line end, if it has one.
  llvm::StringRef Text;
};

Lines splitLines(llvm::StringRef Text) {
  Lines Result;
  while (!Text.empty()) {
    Result.push_back(
        Text.take_front(std::min(Text.find('\n'), Text.size() - 1) + 1));
    Text = Text.drop_front(Result.back().size());
  }
  return Result;
}

/// A shortest edit script, by Myers's algorithm. Reach[D][I] is how far into
/// Old a script gets with D edits of which I are removals.
std::vector<Row> compare(const Lines &Old, const Lines &New) {
  std::vector<std::vector<size_t>> Reach;
  const auto Adds = [&](size_t D, size_t I) {
    return I == 0 || (I != D && Reach[D - 1][I - 1] < Reach[D - 1][I]);
  };
  const auto Start = [&](size_t D, size_t I) -> size_t {
    if (D == 0)
      return 0;
    return Adds(D, I) ? Reach[D - 1][I] : Reach[D - 1][I - 1] + 1;
  };
  for (bool Done = false; !Done;) {
    const size_t D = Reach.size();
    Reach.emplace_back();
    for (size_t I = 0; I <= D && !Done; ++I) {
      size_t X = Start(D, I);
      size_t Y = X + D - (2 * I);
      for (; X < Old.size() && Y < New.size() && Old[X] == New[Y]; ++X)
        ++Y;
      Reach[D].push_back(X);
      Done = X >= Old.size() && Y >= New.size();
    }
  }
  std::vector<Row> Rows;
  size_t I = Reach.back().size() - 1;
  for (size_t D = Reach.size(); D-- != 0;) {
    const size_t X = Start(D, I);
    for (size_t Same = Reach[D][I]; Same != X; --Same)
      Rows.push_back({' ', Old[Same - 1]});
    if (D != 0 && Adds(D, I)) {
      Rows.push_back({'+', New[X + D - (2 * I) - 1]});
    } else if (D != 0) {
      Rows.push_back({'-', Old[X - 1]});
      --I;
    }
  }
  std::ranges::reverse(Rows);
  return Rows;
}

/// As git writes it: in C's quotes if it is unusual, and with a tab after it
/// if it has a space.
std::string fileName(const std::string &Path) {
  if (printable(Path) == Path && Path.find_first_of("\"\\\t") == Path.npos)
    return llvm::is_contained(Path, ' ') ? Path + "\t" : Path;
  std::string Quoted;
  llvm::raw_string_ostream(Quoted).write_escaped(Path);
  return "\"" + Quoted + "\"";
}

size_t countWithout(llvm::ArrayRef<Row> Rows, char Mark) {
  return llvm::count_if(Rows, [&](const Row &One) { return One.Mark != Mark; });
}

void writeHunk(llvm::ArrayRef<Row> Before, llvm::ArrayRef<Row> Hunk,
               llvm::raw_ostream &Out) {
  const auto Range = [&](char Absent) {
    const size_t Size = countWithout(Hunk, Absent);
    return std::to_string(countWithout(Before, Absent) + (Size == 0 ? 0 : 1)) +
           "," + std::to_string(Size);
  };
  Out.changeColor(Colors::CYAN)
      << "@@ -" << Range('+') << " +" << Range('-') << " @@";
  Out.resetColor() << '\n';
  for (const Row &One : Hunk) {
    llvm::StringRef Text = One.Text;
    const bool Ended = Text.consume_back("\n");
    if (One.Mark != ' ')
      Out.changeColor(One.Mark == '+' ? Colors::GREEN : Colors::RED);
    Out << One.Mark
        << (Out.colors_enabled() ? printable(Text.rtrim('\r')) : Text.str());
    Out.resetColor() << (Ended ? "\n" : "\n\\ No newline at end of file\n");
  }
}

} // namespace

void writeDiff(llvm::StringRef Path, llvm::StringRef Old, llvm::StringRef New,
               llvm::raw_ostream &Out) {
  if (Old == New)
    return;
  Out << "--- " << fileName("a/" + Path.str()) << "\n+++ "
      << fileName("b/" + Path.str()) << '\n';
  const std::vector<Row> Script = compare(splitLines(Old), splitLines(New));
  const llvm::ArrayRef<Row> Rows = Script;
  for (size_t At = 0; At < Rows.size(); ++At) {
    if (Rows[At].Mark == ' ')
      continue;
    const size_t First = At - std::min(At, Context);
    for (size_t Next = At; Next < Rows.size() && Next <= At + (2 * Context) + 1;
         ++Next)
      if (Rows[Next].Mark != ' ')
        At = Next;
    writeHunk(Rows.take_front(First),
              Rows.take_front(At + Context + 1).drop_front(First), Out);
  }
}

} // namespace accthreadlint::report
