#include "checker/reading/Reading.h"

#include "checker/model/Json.h"
#include "checker/reading/Installation.h"
#include "checker/reading/Parse.h"
#include "checker/reading/Words.h"
#include "checker/reading/Workers.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

namespace accthreadlint::reading {

bool isSourceName(llvm::StringRef Path) {
  return languageOf(Path, {}) ||
         isOneOf(llvm::sys::path::extension(Path), ".h .hh .hpp .hxx .h++ .H");
}

llvm::Expected<Models> read(const std::vector<Source> &Sources,
                            const Options &Settings) {
  auto Installed = Installation::find(Settings.Sdk);
  if (!Installed)
    return Installed.takeError();
  llvm::SmallString<256> Here;
  llvm::sys::fs::current_path(Here);
  Models Result;
  Result.Units.resize(Sources.size());
  Workers Pool(Settings.Jobs);
  for (size_t At = 0; At < Sources.size(); ++At) {
    const Source &File = Sources[At];
    const auto Receive = [&, At](llvm::Expected<std::string> Text) {
      llvm::Expected<Unit> Model = Text ? readModel(*Text) : Text.takeError();
      Result.Units[At] = Model
                             ? std::move(*Model)
                             : Unit::failed(Name(Sources[At].Path),
                                            llvm::toString(Model.takeError()));
    };
    const auto Stored = llvm::MemoryBuffer::getFile(File.Path);
    if (!Stored && !File.Contents) {
      Receive(llvm::errorCodeToError(Stored.getError()));
      continue;
    }
    if (Stored && File.Path.ends_with(".accmodel")) {
      Receive((*Stored)->getBuffer().str());
      continue;
    }
    Flags Given = baseFlags();
    if (llvm::Error Fault = Given.add(File.Flags, Here))
      return Fault;
    Installed->addTo(Given);
    const Language Written =
        languageOf(File.Path, Given).value_or(Language::Cxx);
    if (Written != Language::C)
      Given.Macros.push_back({"restrict", "__restrict"});
    Pool.start(
        [&] {
          Unit Model = parse(File, clangArguments(Given, Written));
          Model.BuiltBy = Given.BuiltBy;
          return writeModel(Model);
        },
        Receive);
  }
  Pool.finishAll();
  return Result;
}

} // namespace accthreadlint::reading
