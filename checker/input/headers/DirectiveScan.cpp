#include "checker/input/headers/DirectiveScan.h"

#include "checker/input/SourceText.h"
#include "checker/input/Words.h"
#include "checker/input/headers/HeaderTemplate.h"
#include "checker/support/Text.h"

namespace accthreadlint::input {
namespace {

using llvm::StringRef;
using Kind = HashLine::Kind;

bool isLineEnd(char C) { return C == '\n' || C == '\r'; }

StringRef takeWord(StringRef &Text) {
  const StringRef Word = Text.ltrim().take_while(isWordByte);
  Text = Text.ltrim().drop_front(Word.size());
  return Word;
}

/// Whether \p Text starts with `(acc` or `("acc`.
bool opensWithAcc(StringRef Text) {
  Text = Text.ltrim();
  if (!Text.consume_front("("))
    return false;
  Text = Text.ltrim().ltrim('"');
  return takeWord(Text) == "acc";
}

std::vector<uint32_t> lineStarts(StringRef Text) {
  std::vector<uint32_t> Starts = {0};
  for (size_t At = 0; At < Text.size(); ++At)
    if (Text[At] == '\n' ||
        (Text[At] == '\r' && !Text.substr(At).starts_with("\r\n")))
      Starts.push_back(At + 1);
  return Starts;
}

} // namespace

class DirectiveScan::Scanner {
public:
  Scanner(DirectiveScan &File, StringRef Text) : File(File), Text(Text) {}

  void run() {
    bool LineIsBlank = true;
    while (At < Text.size() && File.Refusal.empty()) {
      const char C = Text[At];
      if (C == ' ') {
        ++At;
        continue;
      }
      if ((C == '\\' && skipSplice()) || (C == '/' && skipComment()))
        continue;
      if (C == '#' && LineIsBlank)
        Hash = At;
      LineIsBlank = isLineEnd(C) || (LineIsBlank && llvm::isSpace(C));
      if (isWordByte(C)) {
        word();
      } else if (C == '"' || C == '\'') {
        literal(C);
      } else {
        punctuation(C);
        ++At;
      }
    }
    endHashLine();
  }

private:
  StringRef rest() const { return Text.substr(At); }
  void blank(size_t From, size_t To) {
    File.Code.replace(From, To - From, To - From, ' ');
  }
  uint32_t branch() const { return Open.empty() ? NoLine : Open.back().Branch; }
  void refuseNesting(StringRef What) {
    File.Refusal =
        (What + " nested deeper than the limit of " + llvm::Twine(MaxNesting) +
         " at line " + llvm::Twine(File.position(At).Line))
            .str();
  }

  bool skipSplice() {
    if (Text[At] != '\\')
      return false;
    StringRef After = Text.substr(At + 1).ltrim(" \t");
    if (!After.consume_front("\r\n") && !After.consume_front("\n") &&
        !After.consume_front("\r"))
      return false;
    const size_t Start = std::exchange(At, Text.size() - After.size());
    blank(Start, At);
    return true;
  }

  bool skipComment() {
    const size_t Start = At;
    if (rest().starts_with("/*"))
      At = std::min(Text.find("*/", At + 2), Text.size() - 2) + 2;
    else if (rest().starts_with("//"))
      while (At < Text.size() && !isLineEnd(Text[At]))
        At += skipSplice() ? 0 : 1;
    if (At == Start)
      return false;
    blank(Start, At);
    return true;
  }

  void literal(char Quote) {
    const size_t Start = At++;
    // Prose under `#if 0` has lone apostrophes.
    while (At < Text.size() && Text[At] != Quote && !isLineEnd(Text[At]))
      if (!skipSplice())
        At += Text[At] == '\\' ? 2 : 1;
    At = std::min(At, Text.size());
    At += rest().starts_with(Quote) ? 1 : 0;
    StringRef Inside = Text.slice(Start + 1, At);
    if (!Hash)
      blank(takeWord(Inside) == "acc" ? At - Inside.size() : Start, At);
  }

  void rawLiteral() {
    const size_t Start = At;
    const std::string Close =
        (")" + Text.substr(At + 1, 17).split('(').first + "\"").str();
    const size_t Found = Text.find(Close, At);
    At = Found == StringRef::npos ? Text.size() : Found + Close.size();
    blank(Start, At);
  }

  void word() {
    const bool IsNumber = llvm::isDigit(Text[At]);
    const StringRef Word = rest().take_while(
        [&](char C) { return isWordByte(C) || (IsNumber && C == '\''); });
    At += Word.size();
    if (rest().starts_with("\"") && isOneOf(Word, "R LR uR UR u8R"))
      rawLiteral();
    else if (Word.size() > 3 && !File.isDead(branch()))
      note(Word);
  }

  void note(StringRef Word) {
    File.MayMatter |= Word.starts_with("acc_") || Word.starts_with("cuda") ||
                      Word.starts_with("nvtx") || Word == "_Pragma";
    if (Word == "acc_set_device_num" || Word.starts_with("nvtxRangePush") ||
        Word == "nvtxDomainRangePushEx")
      File.KeyCalls.push_back(branch());
    else if (Word == "restrict")
      // Multigrid codes have a function of this name.
      File.UsesRestrict |= !rest().ltrim().starts_with("(");
    else if (Word == "jthread" || Word == "consteval" || Word == "constinit")
      File.UsesCxx20 = true;
    else if (Word == "_Pragma" && !Hash && opensWithAcc(rest()))
      File.Directives.push_back({File.position(At - Word.size()), branch()});
  }

  void punctuation(char C) {
    if (isLineEnd(C))
      endHashLine();
    else if (Hash || File.isDead(branch()))
      return;
    else if (C == ')' || C == ']' || C == '}')
      Brackets -= Brackets > 0 ? 1 : 0;
    else if ((C == '(' || C == '[' || C == '{') && ++Brackets > MaxNesting)
      refuseNesting("brackets are");
    else if (C == '<' && rest().starts_with("<<<") && branch() == NoLine)
      File.HasKernels |= !Text.take_front(At).rtrim().ends_with("operator") &&
                         rest().take_front(200).contains(">>>");
  }

  void endHashLine() {
    if (!Hash)
      return;
    hashLine(StringRef(File.Code).slice(*Hash + 1, At), File.position(*Hash));
    blank(*Hash, At);
    Hash.reset();
  }

  HashLine &add(Kind Type, Position Where, StringRef Spelling = "") {
    HashLine &Line = File.Lines.emplace_back();
    Line.Type = Type;
    Line.Number = Where.Line;
    Line.Parent = branch();
    Line.Text = Spelling;
    return Line;
  }

  void hashLine(StringRef Line, Position Where) {
    const StringRef Command = takeWord(Line);
    if (isOneOf(Command, "if ifdef ifndef elif elifdef elifndef else endif"))
      return conditional(Command, Line.trim(), Where);
    if (File.isDead(branch()))
      return;
    if (Command == "define") {
      define(Line, Where);
    } else if (Command == "undef") {
      add(Kind::Undef, Where, takeWord(Line));
    } else if (Command == "error") {
      add(Kind::Error, Where);
    } else if (Command == "include") {
      Line = Line.trim();
      const bool Angled = Line.consume_front("<");
      if (Angled || Line.consume_front("\""))
        add(Kind::Include, Where, Line.split(Angled ? '>' : '"').first).Angled =
            Angled;
    } else if (Command == "pragma") {
      const StringRef First = takeWord(Line);
      File.MayMatter |= First != "once";
      if (First == "once")
        add(Kind::Once, Where);
      else if (First == "acc")
        File.Directives.push_back({Where, branch()});
    }
  }

  void define(StringRef Body, Position Where) {
    HashLine &Line = add(Kind::Define, Where, takeWord(Body));
    if (Body.starts_with("("))
      Body = Body.split(')').second;
    else
      Line.Value = parseCondition(Body);
    while (!(Body = Body.drop_until(isWordByte)).empty())
      Line.Words.push_back(takeWord(Body).str());
  }

  void conditional(StringRef Command, StringRef Operand, Position Where) {
    Conditional Next{NoLine, Brackets, false};
    if (!Command.starts_with("if")) {
      if (Open.empty())
        return;
      Next = Open.back();
      Open.pop_back();
      File.Lines[Next.Branch].End = File.Lines.size();
      if (Command == "endif") {
        add(Kind::Endif, Where);
        return;
      }
      // Each branch may open the same bracket.
      Brackets = Next.Brackets;
    }
    llvm::SmallVector<StringRef> Words;
    llvm::SplitString(Operand, Words);
    Words.insert(Words.begin(), Command);
    HashLine &Line = add(Kind::Branch, Where, "#" + llvm::join(Words, " "));
    if (Command.ends_with("def"))
      Line.Value = parseCondition(
          (Command.ends_with("ndef") ? "!defined " : "defined ") +
          takeWord(Operand).str());
    else
      Line.Value = parseCondition(Command == "else" ? "1" : Operand);
    const std::optional<int64_t> Constant = evaluate(Line.Value);
    Line.Previous = std::exchange(Next.Branch, File.Lines.size() - 1);
    Line.Dead = File.isDead(Line.Parent) || Next.Settled || Constant == 0;
    Next.Settled |= Constant.value_or(0) != 0;
    Open.push_back(Next);
    if (Open.size() > MaxNesting)
      refuseNesting("'#if' is");
  }

  struct Conditional {
    uint32_t Branch;
    unsigned Brackets;
    /// An earlier branch is always taken.
    bool Settled;
  };

  DirectiveScan &File;
  StringRef Text;
  size_t At = 0;
  /// Where the `#` of the current line is.
  std::optional<size_t> Hash;
  unsigned Brackets = 0;
  std::vector<Conditional> Open;
};

DirectiveScan::DirectiveScan(Name Path, StringRef Text)
    : Path(Path), Digest(digest(Text)), Refusal(whyRefused(Path.ref(), Text)) {
  if (!Refusal.empty())
    return;
  Text.consume_front(ByteOrderMark);
  Code = Text;
  LineStarts = lineStarts(Text);
  Scanner(*this, Text).run();
}

Position DirectiveScan::position(size_t Offset) const {
  const auto Next = llvm::upper_bound(LineStarts, Offset);
  return {Path, static_cast<uint32_t>(Next - LineStarts.begin()),
          static_cast<uint32_t>(Offset - *std::prev(Next) + 1)};
}

const std::vector<Site> &DirectiveScan::uses(StringRef Macro) const {
  const auto [Entry, IsNew] = Uses.try_emplace(Macro);
  const StringRef Text = IsNew ? StringRef(Code) : "";
  for (size_t At = 0; (At = Text.find(Macro, At)) != StringRef::npos; ++At) {
    const StringRef After = Text.substr(At + Macro.size());
    if ((At > 0 && isWordByte(Text[At - 1])) ||
        (!After.empty() && isWordByte(After[0])))
      continue;
    Site Use{position(At), NoLine, Name(Macro), opensWithAcc(After)};
    const auto Next = llvm::partition_point(
        Lines, [&](const HashLine &Line) { return Line.Number < Use.At.Line; });
    if (Next != Lines.begin())
      Use.Branch = std::prev(Next)->Type == Kind::Branch
                       ? Next - Lines.begin() - 1
                       : std::prev(Next)->Parent;
    if (!isDead(Use.Branch))
      Entry->second.push_back(Use);
  }
  return Entry->second;
}

const DirectiveScan &DirectiveScans::of(StringRef Path) {
  const DirectiveScan *&Known = ByPath[Path];
  if (Known)
    return *Known;
  const Name Real(realPath(Path));
  std::unique_ptr<DirectiveScan> &Scanned = ByRealPath[Real.ref()];
  if (!Scanned && Buffers.contains(Real.ref()))
    Scanned = std::make_unique<DirectiveScan>(Real, Buffers.at(Real.ref()));
  if (!Scanned) {
    const auto File = readFile(Real.ref());
    StringRef Text = File ? (*File)->getBuffer() : "";
    if (isHeaderTemplate(Real.ref()))
      Text = Templates[Real.ref()] = withoutSubstitutions(Text);
    Scanned = std::make_unique<DirectiveScan>(Real, Text);
    if (!File)
      Scanned->Refusal = whyUnreadable(File.getError());
  }
  Known = Scanned.get();
  return *Known;
}

} // namespace accthreadlint::input
