#include "checker/project/CachedChecks.h"

#include "checker/ir/Serialiser.h"
#include "checker/view/DeviceView.h"

namespace accthreadlint::project {

Outcome runChecksCached(const input::Cache &Stored, llvm::StringRef Digest,
                        llvm::ArrayRef<const Unit *> Units,
                        llvm::ArrayRef<const Check *> Enabled,
                        const std::vector<Routine> &Routines,
                        const engine::Options &How) {
  // The cache keeps the entries of each build apart, so there is one version.
  constexpr llvm::StringLiteral Format = "accthreadlint-findings";
  RecordWriter Question;
  Question.put(Digest.str());
  Question.put(Routines);
  Question.put(How.Taken);
  Question.put(How.EntriesIn);
  Question.put(How.Unread.value_or(std::vector<std::string>()));
  if (const view::Request *Asked = How.Asked) {
    Question.put(Asked->Lines);
    Question.put(Asked->Files);
    Question.put(std::vector<uint32_t>{Asked->Transfers, Asked->MostWays,
                                       Asked->MostMappings});
  }
  Question.put(Enabled.size());
  for (const Check *One : Enabled)
    Question.put(One->Id.str());
  for (const Unit *Model : Units) {
    Question.put(Model->File);
    Question.put(Model->BuiltBy);
    Question.put(Model->BuiltBy.Devices);
  }
  const std::string Key = Question.json(Format, 1);

  const auto Load = [&](const std::string &Entry, auto &Record) {
    const std::optional<std::string> Known = Stored.get(Entry);
    return Known && RecordReader(*Known).read(Record);
  };
  const auto Store = [&](const std::string &Entry, const auto &Record) {
    RecordWriter Answer;
    Answer.put(Record);
    Stored.put(Entry, Answer.json(Format, 1));
  };
  if (Outcome Result;
      Load(Key, Result) && (!How.Asked || Load(Key + "views", *How.Answered)))
    return Result;
  Outcome Result = runChecks(Units, Enabled, Routines, How);
  Store(Key, Result);
  if (How.Asked)
    Store(Key + "views", *How.Answered);
  return Result;
}

} // namespace accthreadlint::project
