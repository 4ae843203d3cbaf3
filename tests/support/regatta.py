"""A small theme game for the tests, with each row fixed to its player."""

import csv
from pathlib import Path

PLAYERS = ["Ann", "Bob", "Cora", "Dan", "Eli", "Fay", "Gil", "Kurt", "Rex"]
COLUMNS = ["role", "character", "story", "safeclaim", "flip", "holds", "note", "player"]
ROWS = [
    ["Cop", "The Umpire", "You hold the [color=red]flag[/color].\nWave it well.", "", "The flag falls.", "", "", "Ann"],
    ["VT", "The Coxswain", "You steer.", "", "", "flare, 3 token", "", "Bob"],
    ["VT", "The Stroke", "You set the pace.", "", "", "", "", "Cora"],
    ["Roleblocker", "The Boatman", "You mend, or don't.", "", "", "", "", "Dan"],
    ["Tracker", "The Reporter", "You follow on a bicycle.", "", "", "", "", "Eli"],
    ["Vigilante", "The Starter", "You have the pistol.", "", "", "", "", "Fay"],
    ['Neutral "Bookmaker"', "The Tout", "You take bets.", "", "", "", "Outlast Cora.", "Gil"],
    ["Goon", "The Saboteur", "You drill the hulls.", "The Caterer", "A drill is found.", "", "", "Kurt"],
    ["Goon", "The Rival", "You row for the others.", "The Mascot", "", "", "", "Rex"],
]


def write_cast(rows=ROWS, name="cast.csv", **how):
    with Path(name).open("w", encoding=how.pop("encoding", "utf-8"), newline="") as sink:
        csv.writer(sink, **how).writerows([COLUMNS, *rows])


def sign_up(gm, *settings, rows=ROWS, rules="classic", seed=1):
    Path("players.txt").write_text("\n".join(PLAYERS), encoding="utf-8")
    write_cast(rows)
    chosen = [word for setting in settings for word in ("--set", setting)]
    said = gm(f"new match --rules {rules} --players players.txt --cast cast.csv --gm Saffron --seed {seed}", *chosen)
    gm("item define flare --role '1-Shot Vigilante'")
    return said


def start(gm, *settings, rows=ROWS):
    sign_up(gm, *settings, rows=rows)
    gm("start")


def to_night(gm):
    gm.resolve()
    gm.clear_outbox()


def holds(gm, name):
    return gm.player(name)["holds"]
