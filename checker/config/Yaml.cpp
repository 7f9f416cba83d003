#include "checker/config/Yaml.h"

#include "checker/support/Text.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/YAMLParser.h"

namespace accthreadlint::config {
namespace {

namespace yaml = llvm::yaml;

constexpr unsigned DeepestNesting = 16;

class TreeBuilder {
public:
  explicit TreeBuilder(llvm::StringRef Path) : Path(Path) {
    Manager.setDiagHandler(
        [](const llvm::SMDiagnostic &Problem, void *Self) {
          static_cast<TreeBuilder *>(Self)->refuse(
              Problem.getLoc(), "not valid YAML: " + Problem.getMessage());
        },
        this);
  }

  llvm::Expected<YamlNode> build(llvm::StringRef Text) {
    yaml::Stream Stream(Text, Manager);
    yaml::document_iterator Document = Stream.begin();
    YamlNode Root = convert(Document->getRoot(), 0);
    if (Fault.empty() && ++Document != Stream.end())
      if (const yaml::Node *Extra = Document->getRoot())
        refuse(Extra->getSourceRange().Start, "expected only one document");
    if (!Fault.empty())
      return failure(Fault);
    return Root;
  }

private:
  std::string place(llvm::SMLoc Loc) const {
    if (Manager.FindBufferContainingLoc(Loc) == 0)
      return Path.str();
    const auto [Line, Column] = Manager.getLineAndColumn(Loc);
    return Path.str() + ":" + std::to_string(Line) + ":" +
           std::to_string(Column);
  }

  void refuse(llvm::SMLoc Loc, const llvm::Twine &Message) {
    if (Fault.empty())
      Fault = place(Loc) + ": " + Message.str();
  }

  /// LLVM's iterators may be left early only after a fault: nothing is parsed
  /// after one.
  void convertMap(yaml::MappingNode &Map, YamlNode &Into, unsigned Depth) {
    Into.Type = YamlNode::Kind::Map;
    for (yaml::KeyValueNode &Entry : Map) {
      YamlNode Key = convert(Entry.getKey(), Depth + 1);
      if (Fault.empty() && Into.find(Key.Text) != nullptr)
        Fault = Key.Place + ": '" + Key.Text + "' is given twice";
      if (!Fault.empty())
        return;
      Into.Items.push_back(convert(Entry.getValue(), Depth + 1));
      if (Into.Items.back().Type == YamlNode::Kind::Null)
        Into.Items.back().Place = Key.Place;
      Into.Keys.push_back(std::move(Key));
      if (!Fault.empty())
        return;
    }
  }

  YamlNode convert(yaml::Node *Node, unsigned Depth) {
    YamlNode Result;
    if (Node == nullptr)
      return Result;
    const llvm::SMLoc Loc = Node->getSourceRange().Start;
    Result.Place = place(Loc);
    if (Depth > DeepestNesting) {
      refuse(Loc, "nested too deeply");
    } else if (const auto *Scalar = llvm::dyn_cast<yaml::ScalarNode>(Node)) {
      llvm::SmallString<64> Storage;
      Result.Type = YamlNode::Kind::Scalar;
      Result.Text = Scalar->getValue(Storage);
    } else if (const auto *Block =
                   llvm::dyn_cast<yaml::BlockScalarNode>(Node)) {
      Result.Type = YamlNode::Kind::Scalar;
      Result.Text = Block->getValue();
    } else if (auto *List = llvm::dyn_cast<yaml::SequenceNode>(Node)) {
      Result.Type = YamlNode::Kind::List;
      for (yaml::Node &Item : *List) {
        Result.Items.push_back(convert(&Item, Depth + 1));
        if (!Fault.empty())
          break;
      }
    } else if (auto *Map = llvm::dyn_cast<yaml::MappingNode>(Node)) {
      convertMap(*Map, Result, Depth);
    } else if (const auto *Alias = llvm::dyn_cast<yaml::AliasNode>(Node)) {
      refuse(llvm::SMLoc::getFromPointer(Alias->getName().data() - 1),
             "put a value that starts with '*' in quotes");
    }
    return Result;
  }

  llvm::StringRef Path;
  llvm::SourceMgr Manager;
  /// The first one.
  std::string Fault;
};

} // namespace

const YamlNode *YamlNode::find(llvm::StringRef Key) const {
  for (const auto &[Known, Value] : llvm::zip(Keys, Items))
    if (Known.Text == Key)
      return &Value;
  return nullptr;
}

llvm::Error YamlNode::fault(const llvm::Twine &Message) const {
  return failure(Place + ": " + Message);
}

llvm::Expected<YamlNode> parseYaml(llvm::StringRef Text, llvm::StringRef Path) {
  return TreeBuilder(Path).build(Text);
}

} // namespace accthreadlint::config
