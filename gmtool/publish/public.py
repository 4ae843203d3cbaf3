"""What everyone may know. Public posts are built from these views and nothing else."""

from collections.abc import Sequence
from dataclasses import asdict

from gmtool.engine import deal, polls
from gmtool.engine import entries as e
from gmtool.engine.ballot import Count
from gmtool.engine.state import Phase, State
from gmtool.publish import rulebook
from gmtool.publish.rulebook import View
from gmtool.publish.times import stated
from gmtool.rules.schema import BY_GM, BY_VOTE
from gmtool.text import fold


def common(state: State) -> View:
    rules, seats = state.rules, sorted(state.seats.values(), key=lambda seat: fold(seat.name))
    return {
        "game": {"name": state.name, "title": rules.title, "about": rules.about, "gms": state.gms},
        "words": asdict(rules.words),
        "living": [seat.name for seat in seats if not seat.out],
        "out": [{"name": seat.name, "shown": seat.out.shown, "when": seat.out_in} for seat in seats if seat.out],
        "offices": [{"name": rules.offices[key].name, "holder": state.name_of(s)} for key, s in state.offices.items()],
        "phase": _phase(state, state.phase) if state.phases and not state.over else None,
    }


def _phase(state: State, phase: Phase) -> View:
    return {
        "title": phase.title,
        "kind": phase.kind,
        "number": phase.number,
        "deadline": stated(state, phase.deadline),
        "opening_line": phase.mark("from"),
        "majority": polls.needed(len(state.living())),
        "silent": not phase.is_ballot and state.rules.night.silent,
        "voting": rulebook.voting(state.rules, phase.kind),
    }


def opening(state: State) -> View:
    assert state.deal
    rules = state.rules
    return {
        "players": [seat.name for seat in state.seats.values()],
        "teams": rulebook.teams(rules),
        "voting": rulebook.voting(rules, "day"),
        "house_rules": list(rules.house_rules),
        "rulings": list(rules.rulings),
        "settings": rulebook.settings(state),
        "seal": deal.seal(state.deal),
    }


def target_name(state: State, target: str) -> str:
    return state.rules.words.abstain if target == e.ABSTAIN else state.name_of(target)


def votes(state: State, phase: Phase, count: Count) -> View:
    wagons: dict[str, list[View]] = {}
    for vote in count.votes.values():
        post = f"#{vote.post}" if isinstance(vote.post, int) else ""
        wagons.setdefault(vote.target, []).append({"name": state.name_of(vote.seat), "post": post, "url": vote.url})
    ends = state.rules.ballot(phase.kind).needs == "majority"
    majority = count.majority
    return {
        "ballot": {
            "title": phase.title,
            "kind": phase.kind,
            "number": phase.number,
            "closed": phase is not state.open_ballot(),
            "closing_line": phase.mark("to"),
            "deadline": stated(state, phase.deadline),
            "needed": polls.needed(len(count.living)) if ends else 0,
        },
        "wagons": [
            {"name": target_name(state, target), "total": count.totals[target], "voters": wagons[target]}
            for target in sorted(wagons, key=lambda target: -count.totals[target])
        ],
        "not_voting": sorted(state.names_of(count.silent), key=fold),
        "majority": {"name": target_name(state, majority.target), "post": majority.post} if majority else None,
    }


def leavers(state: State, removed: Sequence[e.Removed]) -> list[View]:
    return sorted(({"name": state.name_of(x.seat), "shown": x.shown} for x in removed), key=lambda x: fold(x["name"]))


def verdict(state: State, phase: Phase, entries: Sequence[e.Entry]) -> View:
    assert phase.closed
    removed = [entry for entry in entries if isinstance(entry, e.Removed)]
    office = state.rules.offices.get(state.rules.ballot(phase.kind).office)
    tied = [target_name(state, leader) for leader in phase.closed.leaders]
    won = {entry.seat for entry in entries if isinstance(entry, e.Won)}
    return {
        "closed": {"title": phase.title, "kind": phase.kind, "number": phase.number},
        "office": office.name if office else "",
        "tied": tied if len(tied) > 1 else [],
        "by_dice": any(isinstance(entry, e.Rolled) for entry in entries),
        "elected": next((state.name_of(x.seat) for x in entries if isinstance(x, e.Appointed)), ""),
        "cleared": next((state.name_of(x.seat) for x in entries if isinstance(x, e.Cleared)), ""),
        "voted_out": leavers(state, [x for x in removed if x.tag == BY_VOTE]),
        "followers": leavers(state, [x for x in removed if x.tag not in (BY_VOTE, BY_GM)]),
        "removed": leavers(state, [x for x in removed if x.tag == BY_GM]),
        "won": [state.name_of(x.seat) for x in removed if x.seat in won and x.shown == state.role(x.seat).name],
    }


def morning(state: State, phase: Phase, entries: Sequence[e.Entry]) -> View:
    return {
        "closed": {"title": phase.title, "kind": phase.kind, "number": phase.number},
        "gone": leavers(state, [entry for entry in entries if isinstance(entry, e.Removed)]),
    }


def cast(state: State) -> list[View]:
    """Secret until the match is over."""
    first = state.deal.roles if state.deal else {}
    return [
        {
            "name": seat.name,
            "earlier": list(seat.earlier),
            "role": state.role(key).name,
            "dealt": state.rules.roles[first[key]].name,
            "team": state.rules.teams[state.role(key).team].name,
            "out": seat.out_in if seat.out else "",
            "won": seat.won,
        }
        for key, seat in state.seats.items()
        if key in first
    ]


def ending(state: State) -> View:
    assert state.over and state.deal
    teams = [state.rules.teams[key] for key in state.winners]
    return {
        "winners": [{"name": team.name, "victory": team.victory} for team in teams],
        "cast": cast(state),
        "story": [{"title": phase.title, "lines": list(phase.story)} for phase in state.phases if phase.story],
        "seal": deal.seal(state.deal),
        "proof": deal.proof(state.deal),
    }
