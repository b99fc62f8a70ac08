#!/usr/bin/env python3
"""Prints every use that jedi finds of the classes, functions, attributes and module variables in a folder of a tree:
python3 python.py ROOT [FOLDER] > truth.tsv."""

import sys
from pathlib import Path

import jedi
from jedi.api.classes import Name


def is_symbol(target: Name) -> bool:
    if target.type not in ("class", "function", "property", "statement") or "TypeVar(" in target.get_line_code():
        return False
    return target.parent().type != "function" or target.get_line_code()[: target.column].endswith("self.")


def declaration(root: Path, name: Name) -> str:
    """Gives "?" where jedi has no answer or several, and "" for a local or a name from outside."""
    try:
        targets = name.goto(follow_imports=True)
        if len(targets) != 1:
            return "?"
        target = targets[0]
        if not target.module_path or not target.module_path.is_relative_to(root) or target.name != name.name or not is_symbol(target):
            return "" if target.line != name.line else "?"
    except Exception:  # noqa: BLE001 - jedi fails on some dynamic code, which leaves that name unjudged
        return "?"
    place = f"{target.module_path.relative_to(root).as_posix()}:{target.line}"
    # To jedi, each assignment declares its target anew.
    return "?" if (target.module_path, target.line) == (name.module_path, name.line) else place


def main() -> None:
    root = Path(sys.argv[1]).resolve()
    project = jedi.Project(root, sys_path=[str(root / "src"), str(root), *sys.path[1:]])
    for path in sorted(root.joinpath(*sys.argv[2:]).rglob("*.py")):
        for name in jedi.Script(path=path, project=project).get_names(all_scopes=True, references=True):
            if at := declaration(root, name):
                print(name.name, at, f"{path.relative_to(root).as_posix()}:{name.line}", sep="\t")


if __name__ == "__main__":
    main()
