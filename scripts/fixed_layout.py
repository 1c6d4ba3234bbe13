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
        for name, fields in re.findall(r"order: (\w+)\((.*)\)\),", plan_text):
            self.follow(name, fields)

    def follow(self, name, fields):
        """Applies one of the winning plan's orders."""
        if name == "Build":
            site, aim = re.match(r"(.*), (facing: .*)", fields).groups()
            self.turrets[next(self.next_id)] = {"site": site, "Aim": aim, "lenses": []}
        elif name in ("Barricade", "Mirror", "Dismantle"):
            self.barricade_orders.append(f"{name}({fields})")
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
        """Returns the map, with the credits and all else that the layout needs from the start."""
        kinds, lenses = (json.dumps(sorted(set(re.findall(f'{field}: "([^"]+)"', str(self.turrets))))) for field in ["kind", "lens"])
        gifts = f"credits: 100000, shop: {kinds}, lenses: {lenses}, barricades: 12, spare_mirrors: 12,"
        return re.sub(r"credits: \d+,", gifts, self.map_text, count=1)

    def plan(self, seed, rank):
        """Returns a plan that builds all of the layout before the first wave, and buys the first offer of each market.

        The rules refuse a turret whose terrace the seed has left out, and a charm that has no slot.
        """
        orders, next_id = list(self.barricade_orders), itertools.count(self.listed_count)
        for number, turret in self.turrets.items():
            if "site" in turret:
                orders.append(f"Build({turret['site']}, {turret['Aim']})")
                number = next(next_id)
            orders += [f"{name}(turret: {number}, {turret[name]})" for name in ["Aim", "Priority", "Upgrade"] if name in turret]
            orders += [f"Fit(turret: {number}, {lens})" for lens in turret["lenses"]]
        timed = [(1, order) for order in orders] + [(wave, "Pick(offer: 0)") for wave in range(2, WAVE_COUNT + 1)]
        lines = "".join(f"    (wave: {wave}, order: {order}),\n" for wave, order in timed)
        return f"(format: 3, seed: {seed}, night: (rank: {rank}), orders: [\n{lines}])\n"
