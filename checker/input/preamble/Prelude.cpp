#include "checker/input/preamble/Prelude.h"

#include "checker/input/cache/Packing.h"

#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/MapVector.h"

namespace accthreadlint::input {
namespace {

using Jobs = std::vector<const Job *>;
using Kind = HashLine::Kind;

/// One more process must save at least this much text from being parsed again.
constexpr size_t FewestBytesSaved = 16 << 10;
constexpr size_t FewestJobs = 3;

/// Equal for the jobs that Clang is set up for in the same way.
std::string setupOf(const Job &File) {
  std::vector<std::string> Parts = {
      pack(clangArguments(File.Given, File.Written)),
      pack(File.Files.QuoteFolders), pack(File.Files.LastFolders),
      pack(llvm::make_first_range(File.Files.Templates))};
  for (const MacroFlag &Flag : File.ProjectMacros)
    Parts.push_back(Flag.Macro + "=" + Flag.Value.value_or(""));
  return pack(Parts);
}

/// Whether a second `#include` of it seems to do nothing, and one can name it.
bool canHoist(const DirectiveScan &Header) {
  const std::vector<HashLine> &Lines = Header.Lines;
  if (Lines.empty() ||
      Header.Path.ref().find_first_of("\"\\\n\r") != llvm::StringRef::npos)
    return false;
  return llvm::is_contained(
             llvm::map_range(Lines, std::mem_fn(&HashLine::Type)),
             Kind::Once) ||
         (Lines.size() > 2 && Lines[0].Type == Kind::Branch &&
          Lines[1].Type == Kind::Define && Lines[0].End == Lines.size() - 1);
}

/// What has been taken of one job's headers.
class Hoisting {
public:
  explicit Hoisting(const Job &File) : All(File.Entered), Taken(All.size()) {}

  /// Whether the header at \p Place may come next: it follows those taken, and
  /// includes no earlier one but those.
  bool allows(size_t Place) const {
    if (Place < Next || Place >= All.size() || !canHoist(*All[Place].File))
      return false;
    return llvm::all_of(within(Place), [&](const EnteredFile &Part) {
      return llvm::all_of(Part.Repeats, [&](size_t Other) {
        return Other >= Place || Taken[Other];
      });
    });
  }
  void take(size_t Place) {
    Next = All[Place].End;
    Taken.set(Place, Next);
  }
  size_t placeOf(const DirectiveScan *Header) const {
    return llvm::find_if(
               All,
               [&](const EnteredFile &Own) { return Own.File == Header; }) -
           All.begin();
  }
  size_t bytesAt(size_t Place) const {
    size_t Bytes = 0;
    for (const EnteredFile &Part : within(Place))
      Bytes += Part.File->size();
    return Bytes;
  }

private:
  llvm::ArrayRef<EnteredFile> within(size_t Place) const {
    return All.slice(Place, All[Place].End - Place);
  }

  llvm::ArrayRef<EnteredFile> All;
  llvm::BitVector Taken;
  size_t Next = 0;
};

/// The includers of the header that saves the most.
Jobs bestCompany(const Jobs &Left) {
  struct Company {
    Jobs Members;
    size_t Saved = 0;
  };
  llvm::MapVector<const DirectiveScan *, Company> ByHeader;
  for (const Job *File : Left) {
    const Hoisting Own(*File);
    for (const auto &[Place, Header] : llvm::enumerate(File->Entered)) {
      if (llvm::is_contained(
              llvm::ArrayRef(File->Files.Files).take_front(File->Files.Roots),
              Header.File) ||
          !Own.allows(Place))
        continue;
      Company &Others = ByHeader[Header.File];
      Others.Saved += Others.Members.empty() ? 0 : Own.bytesAt(Place);
      Others.Members.push_back(File);
    }
  }
  Company Best{{}, FewestBytesSaved - 1};
  for (Company &Own : llvm::make_second_range(ByHeader))
    if (Own.Saved > Best.Saved)
      Best = std::move(Own);
  return Best.Members;
}

std::vector<const DirectiveScan *> commonHeaders(const Jobs &Members) {
  std::vector<Hoisting> All;
  for (const Job *File : Members)
    All.emplace_back(*File);
  std::vector<const DirectiveScan *> Headers;
  for (const EnteredFile &Header : Members[0]->Entered) {
    if (!llvm::all_of(All, [&](const Hoisting &Own) {
          return Own.allows(Own.placeOf(Header.File));
        }))
      continue;
    Headers.push_back(Header.File);
    for (Hoisting &Own : All)
      Own.take(Own.placeOf(Header.File));
  }
  return Headers;
}

} // namespace

std::vector<Prelude> takePreludes(std::vector<const Job *> &All) {
  std::map<std::string, Jobs> BySetup;
  for (const Job *File : All)
    if (File->Given.ForcedIncludes.empty())
      BySetup[setupOf(*File)].push_back(File);
  std::vector<Prelude> Found;
  llvm::DenseSet<const Job *> Taken;
  const auto IsTaken = [&](const Job *File) { return Taken.contains(File); };
  for (Jobs &Left : llvm::make_second_range(BySetup)) {
    for (Jobs Members; Members = bestCompany(Left), !Members.empty();) {
      Taken.insert(Members.begin(), Members.end());
      llvm::erase_if(Left, IsTaken);
      Found.push_back({commonHeaders(Members), Members});
    }
    // The others still share the start of Clang.
    if (Left.size() >= FewestJobs) {
      Taken.insert(Left.begin(), Left.end());
      Found.push_back({{}, Left});
    }
  }
  llvm::erase_if(All, IsTaken);
  return Found;
}

} // namespace accthreadlint::input
