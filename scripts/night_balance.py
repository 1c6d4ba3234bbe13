#!/usr/bin/env python3
"""Measures the balance of Nights, with `sightline solve` as the player, and prints the table in docs/nights.md.

Each night's result is kept in the results folder, so a run that is interrupted carries on where it
stopped. Use a new folder after changing the game or its assets.
"""

import argparse
import collections
import concurrent.futures
import itertools
import json
import pathlib
import re
import subprocess
import sys

import fixed_layout

MAPS = ["crossroads", "delta", "old-town", "orangery", "two-valleys"]
KEEPERS = ["watchman", "lighthouse", "poacher", "glazier", "gunner"]
# The label and the flags of each player that is a run of `solve`.
SOLVERS = {
    **{keeper: (f"rank 1, the {keeper}", ["--rank", "1", "--keeper", keeper]) for keeper in KEEPERS},
    "rank-10": ("rank 10, each keeper in turn", ["--rank", "10"]),
    "no-charms": ("rank 3, buying no charms", ["--rank", "3", "--no-charms"]),
}
LABELS = {name: label for name, (label, _) in SOLVERS.items()} | {"fixed": "rank 3, one fixed layout for the map"}
# The watchman plays at most this many nights, over all the maps, in search of a winning layout for each.
MAX_LAYOUT_NIGHTS = 50
ASSETS = pathlib.Path(__file__).parent.parent / "assets"


def simulate(options, level, plan):
    """Returns the summary of a plan. Its refused orders are skipped."""
    result = subprocess.run([options.program, "simulate", level, "--plan", plan, "--json"], capture_output=True, text=True)
    return json.loads(result.stdout or sys.exit(result.stderr))


def solve(options, player, night_map, seed):
    """Returns the summary of one night. That of a win also has its plan, and the lenses that were fitted."""
    stem = options.results / f"{player}-{night_map}-{seed}"
    plan, log = stem.with_suffix(".ron"), stem.with_suffix(".log")
    if not log.exists():
        command = ["solve", night_map, "--seed", str(seed), "--effort", options.effort, "--out", plan]
        if player == "rank-10":
            # The maps also come in turn, so the keepers shift by one after each round.
            command += ["--keeper", KEEPERS[(seed + seed // len(MAPS)) % len(KEEPERS)]]
        log.write_bytes(subprocess.run([options.program, *command, *SOLVERS[player][1]], capture_output=True).stderr)
    if loss := re.search(r"the best got to wave (\d+)", log.read_text()):
        return {"outcome": "lost", "cleared": int(loss[1]) - 1}
    if not plan.exists():
        sys.exit(log.read_text())
    lenses = set(re.findall(r'Fit\(turret: \d+, lens: "([^"]+)"', plan.read_text()))
    return simulate(options, night_map, plan) | {"plan": plan, "lenses": lenses}


def pairs_of(options, player, count=None):
    """Returns the map and the seed of each of a player's nights. No two share a seed, or they would get the same offers."""
    first = options.first_seed + 1000 * list(LABELS).index(player)
    return list(zip(itertools.cycle(options.maps), range(first, first + (count or options.nights))))


def play_fixed_layout(options, night_map, seed):
    """Plays a night with the final layout of the watchman's first win on that map."""
    nights = (solve(options, "watchman", *pair) for pair in pairs_of(options, "watchman", MAX_LAYOUT_NIGHTS) if pair[0] == night_map)
    win = next((night for night in nights if night["outcome"] == "won"), None)
    if win is None:
        sys.exit(f"The watchman has no win on {night_map} to take a layout from.")
    map_text = (ASSETS / "levels" / "nights" / f"{night_map}.ron").read_text()
    layout = fixed_layout.Layout(map_text, win["plan"].read_text())
    level, plan = (options.results / f"fixed-{night_map}-{name}.ron" for name in ["level", seed])
    level.write_text(layout.level())
    plan.write_text(layout.plan(seed, rank=3))
    return simulate(options, level, plan)


def first_families():
    """Returns the first family of each built-in charm, by the charm's name."""
    return dict(re.findall(r'"([^"]+)": \(\s*(?:title: "[^"]*", )?families: \[(\w+)', (ASSETS / "units.ron").read_text()))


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
    print(f"\n{len(wins)} wins of the solver, with {len(charms)} of the {len(families)} charms.")
    for label, counts in [("Charms", charms), ("Lenses", lenses), ("Leading families", leaders)]:
        print(f"{label}: " + ", ".join(f"{name} {count}" for name, count in counts.most_common()))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", help="the sightline executable")
    parser.add_argument("results", type=pathlib.Path, help="a folder for each night's plan and log")
    parser.add_argument("--nights", type=int, default=20, help="how many nights each player plays")
    parser.add_argument("--first-seed", type=int, default=10001)
    parser.add_argument("--maps", nargs="+", default=MAPS)
    parser.add_argument("--players", nargs="+", choices=LABELS, default=list(LABELS))
    parser.add_argument("--effort", default="0.25")
    parser.add_argument("--jobs", type=int, default=2, help="how many nights to solve at once")
    options = parser.parse_args()
    options.results.mkdir(parents=True, exist_ok=True)

    solvers = [player for player in options.players if player in SOLVERS]
    runs = [(player, *pairs_of(options, player)[index]) for index in range(options.nights) for player in solvers]
    with concurrent.futures.ThreadPoolExecutor(options.jobs) as pool:
        solved = dict(zip(runs, pool.map(lambda run: solve(options, *run), runs)))

    print("| player | reaches dawn | waves held in the others |\n| --- | --- | --- |")
    for player in options.players:
        nights = [solved.get((player, *pair)) or play_fixed_layout(options, *pair) for pair in pairs_of(options, player)]
        held = sorted(night["cleared"] for night in nights if night["outcome"] != "won")
        print(f"| {LABELS[player]} | {len(nights) - len(held)} of {len(nights)} | {', '.join(map(str, held))} |")
    print_variety([night for night in solved.values() if night["outcome"] == "won"])


if __name__ == "__main__":
    main()
