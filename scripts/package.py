#!/usr/bin/env python3
"""Makes the downloads: an archive in dist/ for each Rust target that is named.

With none, it makes those for Linux and Windows. docs/releasing.md says what each needs.
"""

import json
import plistlib
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TARGETS = ["x86_64-unknown-linux-gnu", "x86_64-pc-windows-gnu"]
NOTICE = re.compile(r"licen[cs]e|copying|copyright|notice", re.IGNORECASE)


def run(*command):
    return subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def linked_crates(target, metadata):
    """Those whose code is in the binary."""
    tree = run("cargo", "tree", "--locked", "--target", target, "--edges", "normal,no-proc-macro", "--prefix", "none")
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()}
    return [it for it in metadata["packages"] if it["source"] and (it["name"], "v" + it["version"]) in linked]


def notices(crates):
    """Each crate's licence and authors, and then each text that they come with, once."""
    lines, texts = ["Sightline is built with these crates, and with the fonts Inter, EB Garamond and Hack.", ""], {}
    for crate in sorted(crates, key=lambda it: it["name"]):
        name, folder = f"{crate['name']} {crate['version']}", Path(crate["manifest_path"]).parent
        credit = ", ".join(crate["authors"]) or f"the authors of {crate['name']}"
        lines.append(f"{name}: {crate['license'] or 'see below'}, by {credit}. {crate['repository'] or ''}")
        files = [it for it in sorted(folder.rglob("*")) if it.is_file() and NOTICE.search(it.name) and it.suffix != ".rs"]
        for file in files:
            texts.setdefault(file.read_text("utf-8", "replace").strip(), []).append(name)
    for file in sorted(ROOT.glob("fonts/*-LICENSE.txt")):
        texts[file.read_text("utf-8").strip()] = [f"The font {file.name.split('-')[0]}"]
    lines += ["", "Rust's standard library is MIT OR Apache-2.0, by the Rust Project Developers."]
    lines += ["A crate that comes with no text of its own is under the standard text of its licence, found below."]
    for text, names in texts.items():
        lines += ["", "=" * 78, ", ".join(dict.fromkeys(names)), "=" * 78, "", text]
    return "\n".join(lines) + "\n"


def make_app(folder, version):
    """Makes a Mac application in `folder`, and gives the folder that its program goes in."""
    contents = folder / "Sightline.app/Contents"
    (contents / "MacOS").mkdir(parents=True)
    info = {
        "CFBundleName": "Sightline",
        "CFBundleIdentifier": "games.sightline.Sightline",
        "CFBundleExecutable": "sightline",
        "CFBundlePackageType": "APPL",
        "CFBundleShortVersionString": version,
        "LSApplicationCategoryType": "public.app-category.strategy-games",
        "NSHighResolutionCapable": True,
    }
    (contents / "Info.plist").write_bytes(plistlib.dumps(info))
    return contents / "MacOS"


def check_replays(program):
    """Stops unless `program` plays each stored plan exactly as the tests do. The tests cannot tell
    whether the compiler has made a mistake in a release build."""
    for line in (ROOT / "tests/fixtures/campaign-results.txt").read_text("utf-8").splitlines():
        name, *_, checksum = line.split()
        level, plan = f"assets/levels/campaign/{name}", f"assets/solutions/{name}"
        if json.loads(run(str(program), "simulate", level, "--plan", plan, "--json"))["checksum"] != checksum:
            sys.exit(f"error: this build plays {name} differently from the tests")


def package(target):
    run("cargo", "build", "--locked", "--release", "--target", target)
    metadata = json.loads(run("cargo", "metadata", "--locked", "--format-version", "1", "--filter-platform", target))
    version = next(it["version"] for it in metadata["packages"] if it["name"] == "sightline")
    system = next(name for word, name in [("windows", "windows"), ("darwin", "macos"), ("", "linux")] if word in target)
    name = f"sightline-{version}-{system}-{target.split('-')[0]}"
    binary = "sightline.exe" if system == "windows" else "sightline"
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, name)
        # No assets: they are built in, and copies would hide those of the next version.
        for file in run("git", "ls-files", "CHANGELOG.md", "docs/*.md", "docs/pictures").splitlines():
            (folder / file).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / file, folder / file)
        program = Path(metadata["target_directory"], target, "release", binary)
        if target == run("rustc", "--print", "host-tuple").strip():
            check_replays(program)
        shutil.copy(program, make_app(folder, version) if system == "macos" else folder)
        if system == "macos":
            # Without a signature, even this anonymous one, macOS calls the application damaged.
            run("codesign", "--force", "--sign", "-", str(folder / "Sightline.app"))
        shutil.copy(ROOT / "scripts/README.txt", folder)
        (folder / "NOTICES.txt").write_text(notices(linked_crates(target, metadata)), "utf-8")
        return shutil.make_archive(str(ROOT / "dist" / name), "zip" if system == "windows" else "gztar", scratch, name)


if __name__ == "__main__":
    if any(word.startswith("-") for word in sys.argv[1:]):
        sys.exit(__doc__)
    try:
        for target in sys.argv[1:] or TARGETS:
            print(package(target))
    except subprocess.CalledProcessError as error:
        sys.exit(f"error: `{' '.join(error.cmd)}` failed")
