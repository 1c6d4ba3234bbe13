"""A player of Nights who builds one layout on a map, whatever the seed, and never re-aims."""

import itertools
import json
import re

WAVE_COUNT = 15


class Layout:
    """The turrets that a winning plan ended with, and the walls and mirrors that it laid."""

    def __init__(self, map_text, plan_text):
        self.map_text = map_text
        listed = re.search(r"^    turrets: \[(.*?)^    \]", map_text, re.S | re.M)[1]
        self.listed_count = listed.count("(kind:")
        self.turrets = {number: {"lenses": []} for number in range(self.listed_count)}
        self.barricade_orders = []
        self.next_id = itertools.count(self.listed_count)
        for wave, name, fields in re.findall(r"\(wave: (\d+), order: (\w+)\((.*)\)\),", plan_text):
            self.follow(int(wave), name, fields)

    def follow(self, wave, name, fields):
        """Applies one of the winning plan's orders."""
        if name == "Build":
            site, aim = re.match(r"(.*), (facing: .*)", fields).groups()
            self.turrets[next(self.next_id)] = {"site": site, "Aim": aim, "lenses": []}
        elif name in ("Barricade", "Mirror", "Dismantle"):
            self.barricade_orders.append((wave, f"{name}({fields})"))
        elif match := re.match(r"turret: (\d+),? ?(.*)", fields):
            number, rest = int(match[1]), match[2]
            if name == "Sell":
                del self.turrets[number]
            elif name == "Fit":
                self.turrets[number]["lenses"].append(rest)
            elif name == "Unfit":
                self.turrets[number]["lenses"].remove(rest)
            else:
                self.turrets[number][name] = rest

    def level(self):
        """Returns the map, with all that the layout needs on sale from the start."""
        kinds, lenses = (json.dumps(sorted(set(re.findall(f'{field}: "([^"]+)"', str(self.turrets))))) for field in ["kind", "lens"])
        gifts = f"shop: {kinds}, lenses: {lenses}, barricades: 12, spare_mirrors: 12,"
        return self.map_text.replace("    lives:", f"    {gifts}\n    lives:", 1)

    def plan(self, seed, rank):
        """Returns a plan that buys the first offer of each market, and then as much of the layout as it can afford.

        It tries every purchase again before each wave. The rules refuse those that it has made already.
        """
        ids = {number: [] if "site" in turret else [number] for number, turret in self.turrets.items()}
        orders = [(1, f"Aim(turret: {number}, {turret['Aim']})") for number, turret in self.turrets.items() if ids[number] and "Aim" in turret]
        next_id = itertools.count(self.listed_count)
        for wave in range(1, WAVE_COUNT + 1):
            orders.append((wave, "Pick(offer: 0)"))
            orders += [order for order in self.barricade_orders if order[0] == wave]
            for number, turret in self.turrets.items():
                if "site" in turret:
                    orders.append((wave, f"Build({turret['site']}, {turret['Aim']})"))
                    ids[number].append(next(next_id))
            for number, turret in self.turrets.items():
                fittings = [(name, turret[name]) for name in ["Priority", "Upgrade"] if name in turret]
                fittings += [("Fit", lens) for lens in turret["lenses"]]
                orders += [(wave, f"{name}(turret: {id}, {rest})") for name, rest in fittings for id in ids[number]]
        lines = "".join(f"    (wave: {wave}, order: {order}),\n" for wave, order in orders)
        return f"(format: 3, seed: {seed}, night: (rank: {rank}), orders: [\n{lines}])\n"
