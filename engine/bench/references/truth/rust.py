#!/usr/bin/env python3
"""Prints every use that rust-analyzer finds of a workspace's items, fields and variants:
rust-analyzer lsif ROOT | python3 rust.py ROOT > truth.tsv."""

import json
import re
import sys
from functools import cache
from pathlib import Path
from urllib.parse import unquote, urlparse


@cache
def lines_of(path: Path) -> list[str]:
    return path.read_text(encoding="utf-8").split("\n")


def main() -> None:
    root = Path(sys.argv[1]).resolve()
    vertices: dict[int, dict] = {}
    edges: dict[str, dict[int, list[int]]] = {}
    for element in map(json.loads, sys.stdin):
        if element["type"] == "vertex":
            vertices[element["id"]] = element
        else:
            edges.setdefault(element["label"], {}).setdefault(element["outV"], []).extend(element.get("inVs") or [element["inV"]])
    names: dict[int, tuple[str, str, str]] = {}
    for document, spans in edges["contains"].items():
        path = Path(unquote(urlparse(vertices[document]["uri"]).path))
        for span in spans if path.is_relative_to(root) else []:
            start, end = vertices[span]["start"], vertices[span]["end"]
            line = lines_of(path)[start["line"]]
            names[span] = (line[start["character"] : end["character"]], f"{path.relative_to(root).as_posix()}:{start['line'] + 1}", line[: start["character"]])
    for span, (name, use, _) in names.items():
        result = edges["next"][span][0]
        definitions = [found for each in edges["textDocument/definition"].get(result, []) for found in edges["item"][each] if found in names]
        # Locals have no moniker of their own, and modules are no symbols here.
        hover = "".join(vertices[each]["result"]["contents"]["value"] for each in edges["textDocument/hover"].get(result, []))
        is_item = result in edges["moniker"] and hover.count("```rust") > 1
        if is_item and definitions and names[definitions[0]][0] == name and not re.search(r"\bmod $", names[definitions[0]][2]):
            print(name, names[definitions[0]][1], use, sep="\t")


if __name__ == "__main__":
    main()
