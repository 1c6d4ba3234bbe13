#!/usr/bin/env python3
"""Measures the balance of Nights, with `sightline solve` as the player, and prints the table in docs/nights.md.

Each night's result is kept in the results folder, so a run that is interrupted carries on where it
stopped. Use a new folder after changing the game or its assets.
"""

import argparse
import collections
import json
import pathlib
import re
import subprocess
import sys

MAPS = ["crossroads", "delta", "old-town", "orangery", "two-valleys"]
KEEPERS = ["watchman", "lighthouse", "poacher", "glazier", "gunner"]
PLAYERS = {
    **{keeper: (f"rank 1, the {keeper}", ["--rank", "1", "--keeper", keeper]) for keeper in KEEPERS},
    "rank-10": ("rank 10", ["--rank", "10"]),
    "no-charms": ("rank 3, buying no charms", ["--rank", "3", "--no-charms"]),
    "lances": ("rank 3, buying only lances and their two best lenses", ["--rank", "3", "--no-charms", "--only", "lance", "--only", "patience", "--only", "periscope"]),
}
UNITS = pathlib.Path(__file__).parent.parent / "assets" / "units.ron"


def play(options, player, night_map, seed):
    """Returns the summary of one night. That of a win also has the lenses that were fitted."""
    stem = options.results / f"{player}-{night_map}-{seed}"
    plan, log = stem.with_suffix(".ron"), stem.with_suffix(".log")
    if not log.exists():
        solve = ["solve", night_map, "--seed", str(seed), "--effort", options.effort, "--out", plan]
        log.write_bytes(subprocess.run([options.program, *solve, *PLAYERS[player][1]], capture_output=True).stderr)
    if loss := re.search(r"the best got to wave (\d+)", log.read_text()):
        return {"outcome": "lost", "cleared": int(loss[1]) - 1}
    if not plan.exists():
        sys.exit(log.read_text())
    simulate = [options.program, "simulate", night_map, "--plan", plan, "--json"]
    summary = json.loads(subprocess.run(simulate, stdout=subprocess.PIPE, check=True).stdout)
    return {**summary, "lenses": set(re.findall(r'Fit\(turret: \d+, lens: "([^"]+)"', plan.read_text()))}


def first_families():
    """Returns the first family of each built-in charm, by the charm's name."""
    return dict(re.findall(r'"([^"]+)": \(\s*(?:title: "[^"]*", )?families: \[(\w+)', UNITS.read_text()))


def print_variety(wins):
    """Prints how the wins are spread over charms, lenses and families."""
    families = first_families()
    charms = collections.Counter(charm["name"] for win in wins for charm in win.get("charms", []))
    lenses = collections.Counter(lens for win in wins for lens in win["lenses"])
    leaders = collections.Counter()
    for win in wins:
        # The leading family is the one whose charms earned the most damage.
        damage = collections.Counter()
        for charm in win.get("charms", []):
            damage[families[charm["name"]]] += charm["damage"]
        leaders.update(family for family, _ in damage.most_common(1))
    print(f"\n{len(wins)} wins, with {len(charms)} of the {len(families)} charms.")
    for label, counts in [("Charms", charms), ("Lenses", lenses), ("Leading families", leaders)]:
        print(f"{label}: " + ", ".join(f"{name} {count}" for name, count in counts.most_common()))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", help="the sightline executable")
    parser.add_argument("results", type=pathlib.Path, help="a folder for each night's plan and log")
    parser.add_argument("--seeds", type=int, nargs="+", default=[101, 102, 103, 104])
    parser.add_argument("--maps", nargs="+", default=MAPS)
    parser.add_argument("--players", nargs="+", choices=PLAYERS, default=list(PLAYERS))
    parser.add_argument("--effort", default="0.25")
    options = parser.parse_args()
    options.results.mkdir(parents=True, exist_ok=True)

    print("| player | reaches dawn | waves held in the others |\n| --- | --- | --- |")
    all_wins = []
    for player in options.players:
        nights = [play(options, player, name, seed) for seed in options.seeds for name in options.maps]
        wins = [night for night in nights if night["outcome"] == "won"]
        held = sorted(night["cleared"] for night in nights if night["outcome"] != "won")
        print(f"| {PLAYERS[player][0]} | {len(wins)} of {len(nights)} | {', '.join(map(str, held))} |", flush=True)
        all_wins += wins
    print_variety(all_wins)


if __name__ == "__main__":
    main()
