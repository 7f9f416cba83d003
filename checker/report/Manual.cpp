#include "checker/report/Manual.h"

namespace accthreadlint::report {
namespace {

llvm::StringRef pageSource(llvm::StringRef Id) {
  const std::initializer_list<std::pair<llvm::StringRef, llvm::StringRef>>
      Pages = {
#include "CheckPages.inc"
      };
  for (const auto &[Check, Text] : Pages)
    if (Check == Id)
      return Text;
  return {};
}

} // namespace

llvm::StringRef toolVersion() { return ACCTHREADLINT_VERSION; }

std::string checkPage(llvm::StringRef Id) {
  std::string Page;
  for (llvm::StringRef Rest = pageSource(Id); !Rest.empty();) {
    const auto [Text, Comment] = Rest.split("<!--");
    Page += Text;
    Rest = Comment.split("-->").second;
    // A comment on a line of its own takes the line with it.
    if (Page.empty() || Page.ends_with("\n"))
      Rest.consume_front("\n");
    if (Page.empty() || Page.ends_with("\n\n"))
      Rest = Rest.ltrim('\n');
  }
  return Page;
}

llvm::StringRef evidenceGrade(llvm::StringRef Id) {
  llvm::StringRef Block =
      pageSource(Id).split("<!-- evidence -->").second.ltrim();
  if (!Block.consume_front("Evidence:"))
    return {};
  return Block.substr(0, Block.find_first_of("(\n")).trim();
}

} // namespace accthreadlint::report
