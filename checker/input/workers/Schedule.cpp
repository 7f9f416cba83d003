// A cache entry has three parts: the hash of its preamble's inputs, which are
// an entry of their own since many files have the same; its own inputs; and
// the model.
#include "checker/input/workers/Schedule.h"

#include "checker/api/Library.h"
#include "checker/input/SourceText.h"
#include "checker/input/cache/Packing.h"
#include "checker/input/workers/Parse.h"
#include "checker/ir/Json.h"
#include "checker/ir/Serialiser.h"

namespace accthreadlint::input {

using llvm::StringRef;

static HashedModel unpacked(StringRef Bytes, Name File) {
  HashedModel Result{{}, digest(Bytes)};
  return RecordReader::ofBytes(Bytes).read(Result.Model)
             ? std::move(Result)
             : HashedModel::failed(File,
                                   "internal error: its model is damaged");
}

HashedModel HashedModel::from(StringRef Text, Name File) {
  llvm::Expected<Unit> Model = readModel(Text);
  if (!Model)
    return failed(File, llvm::toString(Model.takeError()));
  return {std::move(*Model), digest(Text)};
}

HashedModel HashedModel::failed(Name File, std::string Reason) {
  return {Unit::failed(File, std::move(Reason)), digest(File.ref())};
}

/// What is read from an unsaved buffer is not among a parse's inputs. The key
/// has the text of each file that the plan foresaw, which `#include MACRO`
/// defeats.
bool Schedule::keyCoversBuffers(const Job &File, const Unit &Model) const {
  return llvm::all_of(Model.Sources, [&](Name Read) {
    return !Plan.Buffers.contains(Read.ref()) ||
           llvm::any_of(File.Files.Files, [&](const DirectiveScan *Foreseen) {
             return Foreseen->Path == Read;
           });
  });
}

std::optional<HashedModel> Schedule::cachedModel(const Job &File) {
  const std::string Entry = Stored.get(File.key()).value_or("");
  const std::vector<StringRef> Parts = unpack(Entry);
  if (Parts.size() != 3 || !Disk.unchanged(Parts[1]))
    return std::nullopt;
  const auto [Unchanged, IsNew] = Preambles.try_emplace(Parts[0], true);
  if (IsNew && !Parts[0].empty()) {
    const std::optional<std::string> Inputs = Stored.get(Parts[0]);
    Unchanged->second = Inputs && Disk.unchanged(*Inputs);
  }
  if (!Unchanged->second)
    return std::nullopt;
  HashedModel Known = unpacked(Parts[2], Name(File.File->Path));
  if (!keyCoversBuffers(File, Known.Model))
    return std::nullopt;
  return Known;
}

/// What Preamble::build gives.
std::string Schedule::build(const Batch &Group) {
  std::optional<std::string> Built;
  Pool.start([&] { return Preamble::build(*Group.Jobs[0], Group.Headers); },
             [&](llvm::Expected<std::string> Output) {
               Built = llvm::expectedToOptional(std::move(Output)).value_or("");
             });
  while (!Built)
    Pool.finishOne();
  return std::move(*Built);
}

std::shared_ptr<const Preamble> Schedule::preambleFor(const Batch &Group) {
  if (Settings.Kept && Settings.Kept->Flags == Group.Flags)
    return Settings.Kept->Made;
  if (!Settings.Taken.Preamble)
    return nullptr;
  // The few files that an edit changes use the one that was made for many.
  const std::string Key = "preamble" + Group.Flags;
  const std::string Built =
      Group.Headers.empty() ? Stored.get(Key).value_or("") : build(Group);
  if (Built.empty())
    return nullptr;
  auto Shared = std::make_shared<const Preamble>(Built);
  if (!Group.Headers.empty())
    Stored.put(Key, Built);
  else if (!Disk.unchanged(Shared->Inputs))
    return nullptr;
  if (Settings.Kept)
    *Settings.Kept = {Group.Flags, Shared};
  Stored.put(digest(Shared->Inputs), Shared->Inputs);
  Disk.add(Shared->Inputs);
  return Shared;
}

/// In the worker.
std::string Schedule::output(const Job &File, const Parsed &Result,
                             const Preamble *Shared) {
  RecordWriter Out;
  Out.put(Result.Model);
  const std::string Text = Out.bytes();
  const std::string SharedInputs =
      Result.UsedPreamble ? digest(Shared->Inputs) : "";
  if (keyCoversBuffers(File, Result.Model))
    Stored.put(File.key(), pack({SharedInputs, Result.Inputs, Text}));
  return pack(
      {SharedInputs, Text, Result.Inputs, Result.UsedPrelude ? "y" : ""});
}

HashedModel Schedule::modelIn(StringRef Output, const Job &File) {
  const std::vector<StringRef> Parts = unpack(Output);
  Disk.add(Parts[2]);
  FromPreamble += Parts[0].empty() ? 0 : 1;
  FromPrelude += Parts[3].empty() ? 0 : 1;
  return unpacked(Parts[1], Name(File.File->Path));
}

void Schedule::start(const Job &File, const Preamble *Shared,
                     Receiver Receive) {
  Pool.start([&] { return output(File, parse(File, Plan, Shared), Shared); },
             [this, &File, Receive](llvm::Expected<std::string> Output) {
               Receive(File, Output
                                 ? modelIn(*Output, File)
                                 : HashedModel::failed(
                                       Name(File.File->Path),
                                       "the parser " +
                                           llvm::toString(Output.takeError())));
             });
}

/// Each message has a job's place, and its output.
void Schedule::serve(const Prelude &Common, const Preamble *Shared,
                     const Outlet &Back) {
  Workers Forks(Settings.Jobs);
  std::optional<Outlet> ToParent;
  const Job *Own = nullptr;
  const auto Fork = [&]() -> const Job * {
    for (size_t Place = 0; Place < Common.Jobs.size(); ++Place) {
      ToParent =
          Forks.branch([&Back, Place](llvm::Expected<std::string> Output) {
            if (const auto Text = llvm::expectedToOptional(std::move(Output)))
              Back.send(pack({std::to_string(Place), *Text}));
          });
      if (ToParent)
        return Own = Common.Jobs[Place];
    }
    Forks.finishAll();
    return nullptr;
  };
  const std::optional<Parsed> Result = parseAfter(Common, Plan, Shared, Fork);
  if (Result && ToParent)
    ToParent->finish(output(*Own, *Result, Shared));
}

/// The jobs that give no model in this way are added to \p Left.
void Schedule::start(const Prelude &Common,
                     const std::shared_ptr<const Preamble> &Shared,
                     Receiver Receive, std::vector<Leftover> &Left) {
  const auto Waiting = std::make_shared<std::vector<const Job *>>(Common.Jobs);
  Pool.startSeries(
      [&](const Outlet &Back) { serve(Common, Shared.get(), Back); },
      Common.Jobs.size(),
      [this, Waiting, Receive](StringRef Message) {
        const std::vector<StringRef> Parts = unpack(Message);
        const Job &File =
            *std::exchange((*Waiting)[std::stoul(Parts[0].str())], nullptr);
        Receive(File, modelIn(Parts[1], File));
      },
      [Waiting, Shared, &Left](llvm::Expected<std::string> Output) {
        llvm::consumeError(Output.takeError());
        for (const Job *File : *Waiting)
          if (File)
            Left.emplace_back(File, Shared);
      });
}

void Schedule::run(llvm::ArrayRef<const Job *> Jobs, Receiver Receive) {
  Total += Jobs.size();
  const auto Finish = [&](const Job &File, HashedModel Result) {
    Receive(File, std::move(Result));
    if (Settings.Progress)
      Settings.Progress(++Done, Total);
  };
  std::vector<const Job *> ToParse;
  for (const Job *File : Jobs) {
    if (std::optional<HashedModel> Known = cachedModel(*File)) {
      ++FromCache;
      Finish(*File, std::move(*Known));
    } else {
      ToParse.push_back(File);
    }
  }
  // Else each worker would make the table anew.
  if (!ToParse.empty())
    Library::builtIn();
  std::vector<Leftover> Left;
  for (Batch &Group : batches(ToParse, Plan.Installed.FallbackFolder)) {
    const std::shared_ptr<const Preamble> Shared = preambleFor(Group);
    if (Settings.Taken.Prelude)
      for (const Prelude &Common : takePreludes(Group.Jobs))
        start(Common, Shared, Finish, Left);
    for (const Job *File : Group.Jobs)
      start(*File, Shared.get(), Finish);
  }
  Pool.finishAll();
  for (const auto &[File, Shared] : Left)
    start(*File, Shared.get(), Finish);
  Pool.finishAll();
}

} // namespace accthreadlint::input
