"""Usage: lsp.py FILE [TEXT...]

Opens FILE in accthreadlint-clangd, then changes the buffer to each TEXT file in
turn without saving. Prints the diagnostics and fixes of each version.
"""

import json
import signal
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

Json = dict[str, Any]


def send(stream: IO[bytes], method: str, params: Json | None, request: bool = False) -> None:
    message = {"jsonrpc": "2.0", "method": method, "params": params}
    body = json.dumps({**message, "id": method} if request else message).encode()
    stream.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
    stream.flush()


def receive(stream: IO[bytes]) -> Json:
    header = stream.readline()
    if not header:
        sys.exit("the server ended")
    stream.readline()
    message: Json = json.loads(stream.read(int(header.split(b":")[1])))
    return message


def place(where: Json) -> str:
    return f"{where['line'] + 1}:{where['character'] + 1}"


def show(diagnostic: Json) -> None:
    span = diagnostic["range"]
    print(f"{place(span['start'])}-{place(span['end'])} {diagnostic.get('code')}:",
          diagnostic["message"])
    for action in diagnostic.get("codeActions", []):
        for edits in action["edit"]["changes"].values():
            print("  fix:", *(edit["newText"] for edit in edits))


def diagnose(path: Path, texts: list[str]) -> Iterator[list[Json]]:
    """The diagnostics of the file at `path` as its buffer holds each of `texts`."""
    signal.alarm(300)
    uri = path.resolve().as_uri()
    command = ["accthreadlint-clangd", "--log=error", "--background-index=false"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        assert server.stdin and server.stdout
        wanted = {"publishDiagnostics": {"codeActionsInline": True, "relatedInformation": True}}
        send(server.stdin, "initialize", {"capabilities": {"textDocument": wanted}}, request=True)
        for version, text in enumerate(texts, 1):
            document = {"uri": uri, "version": version}
            if version == 1:
                send(server.stdin, "textDocument/didOpen",
                     {"textDocument": {**document, "languageId": "cpp", "text": text}})
            else:
                send(server.stdin, "textDocument/didChange",
                     {"textDocument": document, "contentChanges": [{"text": text}]})
            published: Json = {}
            while (published.get("uri"), published.get("version")) != (uri, version):
                published = receive(server.stdout).get("params", {})
            yield published["diagnostics"]
        send(server.stdin, "shutdown", None, request=True)
        send(server.stdin, "exit", None)
        server.stdout.read()
    if server.returncode:
        sys.exit(f"the server ended with status {server.returncode}")


def main() -> None:
    paths = [Path(name) for name in sys.argv[1:]]
    texts = [path.read_text() for path in paths]
    for version, diagnostics in enumerate(diagnose(paths[0], texts), 1):
        print(f"version {version}: {len(diagnostics)} found")
        for diagnostic in diagnostics:
            show(diagnostic)


if __name__ == "__main__":
    main()
