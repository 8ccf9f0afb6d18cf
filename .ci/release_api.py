#!/usr/bin/env python3
"""Checks that the library still has the public API of the release.

The API is written as promises, one a line, each of which a user's program may rely on: that an item exists at a path
with a signature, that a type has a trait, that an enum has no other variants. Every line of released/api.txt must
still hold. New lines are allowed. Types are named by their public paths, so private modules may be rearranged.
"""

import argparse
import difflib
import json
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

PROJECT = Path(__file__).resolve().parent.parent
LISTING = PROJECT / ".ci/released/api.txt"

# No program can name these on stable Rust.
UNSTABLE_TRAITS = {"Freeze", "TrivialClone", "UnsafeUnpin"}

# Stands for a type or trait of the crate that has no public path.
UNEXPORTED = "(unexported)"


def rustdoc_json() -> Any:
    """What rustdoc knows of the library."""
    with tempfile.TemporaryDirectory() as scratch:
        # JSON output needs RUSTC_BOOTSTRAP. If cargo saw that variable, it would rebuild the dependencies.
        rustdoc = Path(scratch, "rustdoc")
        rustdoc.write_text('#!/bin/sh\nRUSTC_BOOTSTRAP=1 exec rustdoc "$@"\n')
        rustdoc.chmod(0o755)
        flags = ["-Zunstable-options", "--output-format=json", "--document-hidden-items"]
        environment = {**os.environ, "RUSTDOC": str(rustdoc)}
        subprocess.run(["cargo", "rustdoc", "-q", "--lib", "--", *flags], cwd=PROJECT, env=environment, check=True)
    return json.loads((PROJECT / os.environ.get("CARGO_TARGET_DIR", "target") / "doc/cgtproof.json").read_bytes())


def tagged(value: Any) -> tuple[str, Any]:
    """The variant and the contents of one of rustdoc's enums."""
    if isinstance(value, str):
        return value, None
    [(tag, contents)] = value.items()
    return tag, contents


def commas(parts: Iterable[str]) -> str:
    return ", ".join(parts)


def foreign_name(path: list[str]) -> str:
    """A name for another crate's item that leaves out the private modules, which may change."""
    if path[0] not in ("alloc", "core", "std"):
        return f"{path[0]}::{path[-1]}"
    if path[1] in ("fmt", "io"):
        return f"{path[1]}::{path[-1]}"
    return path[-1]


class Api:
    """The public items of a crate."""

    def __init__(self, crate: Any) -> None:
        self.items = {int(key): item for key, item in crate["index"].items()}
        self.paths = {int(key): summary["path"] for key, summary in crate["paths"].items()}
        self.exports = list(self.find_exports(crate["root"]))
        # An item that is exported twice is called by its shortest path.
        self.names: dict[int, str] = {}
        for path, item_id in sorted(self.exports, key=lambda export: (export[0].count("::"), export[0])):
            self.names.setdefault(item_id, path)

    def find_exports(self, module_id: int, prefix: str = "") -> Iterator[tuple[str, int]]:
        for item_id in self.items[module_id]["inner"]["module"]["items"]:
            name = self.items[item_id]["name"]
            if self.items[item_id]["visibility"] != "public":
                continue
            if use := self.items[item_id]["inner"].get("use"):
                name, item_id = use["name"], use["id"]
                if use["is_glob"]:
                    yield from self.find_exports(item_id, prefix)
                    continue
            elif self.items[item_id]["inner"].get("module", {}).get("is_stripped"):
                continue
            yield prefix + name, item_id
            if "module" in self.items[item_id]["inner"]:
                yield from self.find_exports(item_id, f"{prefix}{name}::")

    # Types and signatures, as Rust writes them.

    def path(self, path: Any) -> str:
        item_id = path["id"]
        if item_id in self.names:
            name = self.names[item_id]
        elif item_id not in self.paths or self.paths[item_id][0] == "cgtproof":
            name = UNEXPORTED
        else:
            name = foreign_name(self.paths[item_id])
        return name + self.arguments(path["args"])

    def arguments(self, arguments: Any) -> str:
        if arguments is None:
            return ""
        tag, contents = tagged(arguments)
        if tag == "parenthesized":
            return f"({commas(map(self.type, contents['inputs']))}){self.output(contents['output'])}"
        parts = []
        for argument in contents["args"]:
            tag, value = tagged(argument)
            if tag == "type":
                parts.append(self.type(value))
            elif tag == "const":
                parts.append(value["expr"])
            elif value != "'_":
                parts.append(value)
        for constraint in contents["constraints"]:
            tag, value = tagged(constraint["binding"])
            bound = f" = {self.type(value['type'])}" if tag == "equality" else f": {self.bounds(value)}"
            parts.append(constraint["name"] + bound)
        return f"<{commas(parts)}>" if parts else ""

    def type(self, written: Any) -> str:
        tag, contents = tagged(written)
        match tag:
            case "primitive" | "generic":
                return str(contents)
            case "resolved_path":
                return self.path(contents)
            case "tuple":
                return f"({commas(map(self.type, contents))})"
            case "slice":
                return f"[{self.type(contents)}]"
            case "array":
                return f"[{self.type(contents['type'])}; {contents['len']}]"
            case "borrowed_ref":
                lifetime = f"{contents['lifetime']} " if contents["lifetime"] else ""
                return f"&{lifetime}{'mut ' if contents['is_mutable'] else ''}{self.type(contents['type'])}"
            case "impl_trait":
                return f"impl {self.bounds(contents)}"
            case "dyn_trait":
                traits = sorted(self.path(bound["trait"]) for bound in contents["traits"])
                return "dyn " + " + ".join([*traits, contents["lifetime"]] if contents["lifetime"] else traits)
            case "qualified_path":
                return f"{self.type(contents['self_type'])}::{contents['name']}{self.arguments(contents['args'])}"
            case "function_pointer":
                return f"fn{self.signature(contents['sig'])}"
        raise NotImplementedError(f"a type of the kind {tag}")

    def bounds(self, bounds: Any) -> str:
        parts = []
        for tag, contents in map(tagged, bounds):
            if tag == "trait_bound":
                parts.append(("?" if contents["modifier"] == "maybe" else "") + self.path(contents["trait"]))
            elif tag == "use":
                parts.append(f"use<{commas(tagged(captured)[1] for captured in contents)}>")
            else:
                parts.append(contents)
        return " + ".join(sorted(parts))

    def bounded(self, name: str, bounds: Any) -> str:
        return f"{name}: {self.bounds(bounds)}" if bounds else name

    def generics(self, generics: Any) -> str:
        parts = []
        for parameter in generics["params"]:
            tag, contents = tagged(parameter["kind"])
            if tag == "lifetime":
                parts.append(": ".join([parameter["name"], *contents["outlives"]]))
            elif tag == "const":
                parts.append(f"const {parameter['name']}: {self.type(contents['type'])}")
            elif not contents["is_synthetic"]:
                default = f" = {self.type(contents['default'])}" if contents["default"] else ""
                parts.append(self.bounded(parameter["name"], contents["bounds"]) + default)
        clauses = []
        for tag, contents in map(tagged, generics["where_predicates"]):
            if tag != "bound_predicate":
                raise NotImplementedError(f"a clause of the kind {tag}")
            clauses.append("where " + self.bounded(self.type(contents["type"]), contents["bounds"]))
        parts += sorted(clauses)
        return f"<{commas(parts)}>" if parts else ""

    def output(self, output: Any) -> str:
        return f" -> {self.type(output)}" if output else ""

    def signature(self, signature: Any) -> str:
        inputs = (("self: " if name == "self" else "") + self.type(kind) for name, kind in signature["inputs"])
        return f"({commas(inputs)}){self.output(signature['output'])}"

    # Promises.

    def promises(self) -> set[str]:
        return {line for path, item_id in self.exports for line in self.of_item(path, self.items[item_id])}

    def of_item(self, path: str, item: Any) -> Iterator[str]:
        tag, inner = tagged(item["inner"])
        match tag:
            case "module":
                yield f"{path}: mod"
            case "constant" | "assoc_const":
                yield f"{path}: const {self.type(inner['type'])}"
            case "type_alias" | "assoc_type":
                value = f" = {self.type(inner['type'])}" if inner["type"] else ""
                yield f"{path}: {self.bounded('type' + self.generics(inner['generics']), inner.get('bounds'))}{value}"
            case "function":
                header = inner["header"]
                qualifiers = ("async " if header["is_async"] else "") + ("unsafe " if header["is_unsafe"] else "")
                yield f"{path}: {qualifiers}fn{self.generics(inner['generics'])}{self.signature(inner['sig'])}"
                if header["is_const"]:
                    yield f"{path}: can be called in constants"
            case "struct":
                yield f"{path}: struct{self.generics(inner['generics'])}"
                yield from self.of_fields(path, item, inner["kind"])
                yield from self.of_impls(path, inner["impls"])
            case "enum":
                yield f"{path}: enum{self.generics(inner['generics'])}"
                yield from self.of_variants(path, item, [self.items[variant] for variant in inner["variants"]])
                yield from self.of_impls(path, inner["impls"])
            case "trait":
                yield from self.of_trait(path, inner)
            case _:
                raise NotImplementedError(f"{path}, an item of the kind {tag}")

    def of_fields(self, path: str, item: Any, kind: Any) -> Iterator[str]:
        """The fields of a struct or of a variant."""
        shape, contents = tagged(kind)
        if contents is None:
            shape, field_ids, has_private = "unit", [], False
        elif shape == "tuple":
            field_ids, has_private = contents, None in contents
        else:
            shape, field_ids, has_private = "named", contents["fields"], contents["has_stripped_fields"]
        fields = [self.items[field_id] for field_id in field_ids if field_id is not None]
        for field in fields:
            yield f"{path}.{field['name']}: {self.type(field['inner']['struct_field'])}"
        if not has_private and "non_exhaustive" not in item["attrs"]:
            yield f"{path}: {shape}, built from just ({commas(sorted(field['name'] for field in fields))})"

    def of_variants(self, path: str, item: Any, variants: list[Any]) -> Iterator[str]:
        has_no_data = all(variant["inner"]["variant"]["kind"] == "plain" for variant in variants)
        number = 0
        for variant in variants:
            name, inner = f"{path}::{variant['name']}", variant["inner"]["variant"]
            if inner["discriminant"]:
                number = int(inner["discriminant"]["value"])
            # Such an enum can be cast to an integer, and its derived order follows these numbers.
            yield f"{name}: variant number {number}" if has_no_data else f"{name}: variant"
            yield from self.of_fields(name, variant, inner["kind"])
            number += 1
        if "non_exhaustive" not in item["attrs"]:
            yield f"{path}: matched by just ({commas(sorted(variant['name'] for variant in variants))})"

    def of_trait(self, path: str, trait: Any) -> Iterator[str]:
        keyword = "unsafe trait" if trait["is_unsafe"] else "trait"
        yield f"{path}: {self.bounded(keyword + self.generics(trait['generics']), trait['bounds'])}"
        if trait["is_dyn_compatible"]:
            yield f"{path}: can be used with dyn"
        required = []
        for member in (self.items[member_id] for member_id in trait["items"]):
            yield from self.of_item(f"{path}::{member['name']}", member)
            tag, inner = tagged(member["inner"])
            default = {"function": "has_body", "assoc_type": "type", "assoc_const": "value"}[tag]
            if not inner[default]:
                required.append(member["name"])
        yield f"{path}: implemented by just ({commas(sorted(required))})"
        # Those for this crate's own types are listed with the types.
        for impl_id in trait["implementations"]:
            implementor = self.items[impl_id]["inner"]["impl"]["for"].get("resolved_path", {}).get("id")
            if implementor not in self.items:
                yield from self.of_impls(path, [impl_id])

    def of_impls(self, path: str, impl_ids: list[int]) -> Iterator[str]:
        for impl in (self.items[impl_id]["inner"]["impl"] for impl_id in impl_ids):
            # A blanket impl follows from the others.
            if impl["blanket_impl"] or impl["is_negative"]:
                continue
            generics, subject = self.generics(impl["generics"]), self.type(impl["for"])
            members = [self.items[member_id] for member_id in impl["items"]]
            if impl["trait"]:
                trait = self.path(impl["trait"])
                header = f"{path}: impl{generics} {trait} for {subject}"
                if trait in UNSTABLE_TRAITS or UNEXPORTED in header:
                    continue
                yield header
                for member in members:
                    if "assoc_type" in member["inner"]:
                        yield from self.of_item(f"{header}, {member['name']}", member)
            else:
                within = f", in impl{generics} {subject}" if subject != path else ""
                for member in members:
                    if member["visibility"] == "public":
                        for line in self.of_item(f"{path}::{member['name']}", member):
                            yield re.sub(r"\bSelf\b", subject, line) + within


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--record", action="store_true", help="make today's API the released one")
    arguments = parser.parse_args()

    current = Api(rustdoc_json()).promises()
    if arguments.record:
        LISTING.write_text("".join(f"{line}\n" for line in sorted(current)), encoding="utf-8")
        return 0

    released = set(LISTING.read_text(encoding="utf-8").splitlines())
    broken, added = sorted(released - current), sorted(current - released)
    for line in broken:
        print(f"no longer holds: {line}")
        for similar in difflib.get_close_matches(line, added, n=1, cutoff=0.8):
            print(f"            now: {similar}")
    print(f"{len(broken)} of the release's {len(released)} promises are broken, and {len(added)} are new")
    return 1 if broken else 0


if __name__ == "__main__":
    sys.exit(main())
