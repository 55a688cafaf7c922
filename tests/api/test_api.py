"""The library's stable API, as rustdoc shows it.

`surface.txt` lists all of it. After the first release no line may leave that file or change.
`UPDATE_API=1 pytest tests/api` writes it again, for an addition.
"""

import html
import json
import os
import re
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
SURFACE = Path(__file__).with_name("surface.txt")
# Where a field, a variant, or an inherent method or constant begins.
MEMBER = re.compile(r'<(?:span|section) id="(?:structfield|variant|method|associatedconstant)\.[\w-]+"')


# The description of its variant covers it.
VARIANT_FIELD = re.compile(r'id="variant\.(\w+)\.field\.\w+".*?<code>(.*?)</code>', re.DOTALL)
# The traits that programs rely on.
TRAIT = re.compile(
    r"impl(?:<.*?>)? (Clone|Copy|Debug|Default|Display|Eq|Error|Hash|Ord|PartialEq|Send|Sync) for"
)


@dataclass
class Item:
    line: str
    documented: bool


def cargo(*arguments):
    strict = os.environ | {"RUSTDOCFLAGS": "-D warnings"}
    return subprocess.run(
        ["cargo", *arguments], cwd=ROOT, env=strict, check=True, stdout=subprocess.PIPE
    ).stdout


@pytest.fixture(scope="module")
def pages():
    """Each item's page by its path."""
    metadata = json.loads(cargo("metadata", "--no-deps", "--format-version", "1"))
    folder = Path(metadata["target_directory"]) / "doc"
    shutil.rmtree(folder / "tidepool", ignore_errors=True)
    # rustdoc links to another crate only if that has a folder here.
    for package in metadata["packages"]:
        (folder / package["name"].replace("-", "_")).mkdir(parents=True, exist_ok=True)
    cargo("doc", "--locked", "--no-deps", "--no-default-features", "--lib")
    found = {}
    for page in (folder / "tidepool").rglob("*.*.html"):
        path = "::".join([*page.relative_to(folder).parent.parts, page.name.split(".")[1]])
        main = page.read_text(encoding="utf-8").partition('<section id="main-content"')[2]
        if main:
            found[path] = main.partition('<h2 id="blanket-implementations"')[0]
    assert "tidepool::Simulation" in found
    return found


def text(markup):
    flat = " ".join(html.unescape(re.sub(r"<[^>]*>|ⓘ", "", markup)).split())
    return flat.replace("]pub", "] pub").replace("( ", "(").replace(", )", ")").replace(", }", " }")


def own_part(page):
    """A page without its implementations of traits."""
    return re.split(r'<h2 id="(?:trait-implementations|synthetic-implementations|implementors)"', page)[0]


def items(path, page):
    for header in re.findall(r'<h3 class="code-header">(impl.*?)</h3>', page, re.DOTALL):
        if found := TRAIT.match(text(header)):
            yield Item(f"{path}: impl {found[1]}", documented=True)
    page = own_part(page)
    declaration = text(re.search(r'<pre class="rust item-decl">(.*?)</pre>', page, re.DOTALL)[1])
    head, _, body = re.sub(r"^(pub const .*) = .*", r"\1;", declaration).partition(" {")
    is_closed = body and "non_exhaustive" not in head and "private fields" not in body
    yield Item(f"{path}: {head}{' (closed)' if is_closed else ''}", "top-doc" in page)
    for variant, field in VARIANT_FIELD.findall(page):
        yield Item(f"{path}: {variant} {{ {text(field)} }}", documented=True)
    for member in MEMBER.split(page)[1:]:
        signature = re.search(r"<(code|h3|h4)[^>]*>(.*?)</\1>", member, re.DOTALL)[2]
        # The number inside a newtype needs no words of its own.
        documented = 'class="docblock"' in member or text(signature).startswith("0:")
        yield Item(f"{path}: {text(signature)}", documented)


@pytest.fixture(scope="module")
def surface(pages):
    return [item for path, page in pages.items() for item in items(path, page)]


def test_every_item_is_documented(surface):
    assert [item.line for item in surface if not item.documented] == []


def test_no_signature_or_link_leads_into_an_inner_crate(pages):
    links = {
        (path, link) for path, page in pages.items() for link in re.findall(r'href="([^"]*)"', own_part(page))
    }
    assert sorted(pair for pair in links if re.match(r"(\.\./)+tidepool_", pair[1])) == []


def test_the_api_is_the_one_that_was_promised(surface):
    lines = sorted(item.line for item in surface)
    if os.environ.get("UPDATE_API"):
        SURFACE.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
    promised = SURFACE.read_text(encoding="utf-8").splitlines()
    assert sorted(set(promised) - set(lines)) == [], "programs may rely on these"
    assert sorted(set(lines) - set(promised)) == [], "hide these, or promise them with UPDATE_API=1"
