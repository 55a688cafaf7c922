"""Imports between the top-level modules of a crate run one way. Tests may reach anywhere."""

import re
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

import pytest

CRATES = Path(__file__).parents[2] / "crates"
LIBRARIES = ["document", "lab", "sim", "view", "web", "wfc", "window"]
ROOTS = [CRATES / "app/main.rs", *(CRATES / name / "src/lib.rs" for name in LIBRARIES)]


def first_names(text):
    """The name that follows `crate::` in each path, through any braces."""
    for path in re.finditer(r"\bcrate::(\w+|\{)", text):
        if path[1] != "{":
            yield path[1]
            continue
        depth, is_first = 1, True
        for token in re.findall(r"\w+|[{},]", text[path.end() : text.index(";", path.end())]):
            depth += {"{": 1, "}": -1}.get(token, 0)
            if is_first and depth == 1 and token[0].isalpha():
                yield token
            is_first = token == "," and depth == 1


def imports(root):
    """For each top-level module, the others that it uses."""
    declarations = root.read_text(encoding="utf-8")
    modules = set(re.findall(r"mod (\w+);", declarations))
    owners = {module: module for module in modules}
    for module, names in re.findall(r"use (\w+)::([^;]+);", declarations):
        if module in modules:
            owners = dict.fromkeys(re.findall(r"\w+", names), module) | owners
    graph = {module: set() for module in modules}
    for file in root.parent.rglob("*.rs"):
        parts = file.relative_to(root.parent).with_suffix("").parts
        if parts[0] in modules and not {"tests", "testing"} & set(parts):
            code = file.read_text(encoding="utf-8").partition("#[cfg(test)]\nmod tests {")[0]
            names = first_names(re.sub(r"//.*", "", code))
            graph[parts[0]] |= {owners[name] for name in names if name in owners} - {parts[0]}
    return graph


def circle(root):
    try:
        TopologicalSorter(imports(root)).prepare()
    except CycleError as error:
        return error.args[1]
    return []


@pytest.mark.parametrize("root", ROOTS, ids=lambda root: root.relative_to(CRATES).parts[0])
def test_no_modules_import_each_other_in_a_circle(root):
    assert circle(root) == []


def test_a_circle_is_seen_through_braces_and_through_the_root(tmp_path):
    (tmp_path / "lib.rs").write_text("mod high;\nmod low;\npub use high::Top;\n")
    (tmp_path / "high.rs").write_text("use crate::{Other, low::{A, B}};\n")
    (tmp_path / "low.rs").write_text("// crate::Top\n")
    assert circle(tmp_path / "lib.rs") == []
    (tmp_path / "low.rs").write_text("use crate::Top;\n")
    assert set(circle(tmp_path / "lib.rs")) == {"high", "low"}
