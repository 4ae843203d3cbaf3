"""Builds the public views. Each names the facts that it takes, and no other fact can reach a post."""

from collections import Counter
from collections.abc import Sequence
from typing import TypeVar

from gmtool.engine import deal
from gmtool.engine.ballot import ballot
from gmtool.engine.ballot.ballot import Count
from gmtool.engine.ballot.wagons import majority_of
from gmtool.engine.journal import entries as e
from gmtool.engine.journal.state import Phase, State
from gmtool.publish import flips, labels, rulebook, voting_rules
from gmtool.publish import public_views as views
from gmtool.rules.schema import BY_GM, BY_VOTE
from gmtool.text import fold, listing
from gmtool.times import spelt_out, stated

T = TypeVar("T", bound=views.Tally)


def common(state: State) -> views.Common:
    rules = state.rules
    seats = sorted(state.seats.values(), key=lambda seat: fold(seat.name))
    is_open_ended = any(team.wins and team.wins.other_enemies for team in rules.teams.values())
    return views.Common(
        game=views.Game(
            state.name,
            state.title,
            rules.about,
            state.gms,
            spelt_out(rules.length("night")),
            state.vote_style,
            is_open_ended,
        ),
        words=rules.words,
        living=[seat.name for seat in seats if not seat.out],
        out=[
            views.OutPlayer(**vars(flips.of(state, seat.out)), when=labels.out_in(state, seat.id))
            for seat in seats
            if seat.out
        ],
        offices=[views.Office(rules.offices[key].name, state.name_of(seat)) for key, seat in state.offices.items()],
        phase=_open_phase(state, state.phase) if state.progress in ("election", "day", "night") else None,
        characters={seat.name: seat.character for seat in seats if seat.character},
    )


def _open_phase(state: State, phase: Phase) -> views.OpenPhase:
    return views.OpenPhase(
        title=labels.title(phase.id),
        kind=phase.kind,
        number=phase.number,
        deadline=stated(phase.deadline, state.timezone),
        opening_line=labels.boundary_line(phase.boundary("from")),
        majority=majority_of(state.rules.ballot(phase.kind), len(state.living())),
        silent=phase.kind == "night" and state.rules.night.silent,
        voting=rulebook.voting(state.rules, phase.kind),
        ends_on_a_majority=phase.is_ballot and state.rules.ballot(phase.kind).ends_on_a_majority(phase.number),
    )


def opening(state: State) -> views.Opening:
    assert state.deal
    rules = state.rules
    return views.Opening(
        players=state.names_of(state.seats),
        teams=rulebook.teams(rules, _roles_shown(state), rulebook.teams_told_of(state)),
        voting=rulebook.voting(rules, "day"),
        house_rules=list(rules.house_rules),
        rulings=list(rules.rulings),
        settings=rulebook.settings(state),
        seal=deal.seal(state.deal),
        show_roles=state.show_roles,
        setup=_setup(state) if state.show_roles == "setup" else None,
        named=_named(state, [seat.announced for seat in state.seats.values() if seat.announced]),
    )


def _variants(state: State) -> Sequence[Sequence[str]]:
    """With no setup to choose from, the deal itself, and not who has what."""
    assert state.deal
    return state.rules.deal.variants or [list(state.deal.roles.values())]


def _roles_shown(state: State) -> set[str]:
    if state.show_roles == "setup":
        return {role for variant in _variants(state) for role in variant}
    return rulebook.listed_roles(state.rules) if state.show_roles == "list" else set()


def _setup(state: State) -> views.Setup:
    rules, variants = state.rules, []
    for variant in _variants(state):
        counts = Counter(sorted(variant, key=lambda key: (rules.roles[key].team, rules.roles[key].name)))
        variants.append(
            [
                f"{count} × {rules.roles[key].name}" if count > 1 else rules.roles[key].name
                for key, count in counts.items()
            ]
        )
    return views.Setup(rules.deal.name, rules.deal.about, variants)


def _named(state: State, entries: Sequence[e.Entry]) -> list[views.Named]:
    confirmed = [entry for entry in entries if isinstance(entry, e.Confirmed)]
    named = [
        views.Named(state.name_of(each.seat), each.shown, state.rules.teams[each.team].member) for each in confirmed
    ]
    return sorted(named, key=lambda each: fold(each.name))


def majority_on(state: State) -> str:
    """Whom a majority of the open ballot is on, if anyone."""
    phase = state.open_ballot()
    majority = ballot.count(state, phase).majority if phase else None
    return state.target_name(majority.target) if majority else ""


def votes(view: type[T], state: State, phase: Phase, count: Count) -> T:
    """As a tally, or as the Final Vote."""
    voters: dict[str, list[views.Voter]] = {}
    for vote in count.votes.values():
        voter = views.Voter(state.name_of(vote.seat), labels.post_number(vote.post), vote.url)
        voters.setdefault(vote.target, []).append(voter)
    # A wagon may have only secret votes.
    voters |= {target: [] for target, total in sorted(count.totals.items()) if total > 0 and target not in voters}
    needed = majority_of(count.rules, len(count.living)) if count.rules.ends_on_a_majority(phase.number) else 0
    wagons = []
    for target in voters:
        total = count.totals[target]
        leads = total == max(count.totals.values())
        wagons.append(views.Wagon(state.target_name(target), total, voters[target], leads, max(needed - total, 0)))
    majority = count.majority
    return view(
        ballot=views.Ballot(
            title=labels.title(phase.id),
            kind=phase.kind,
            number=phase.number,
            closed=phase is not state.open_ballot(),
            closing_line=labels.boundary_line(phase.boundary("to")),
            deadline=stated(phase.deadline, state.timezone),
            needed=needed,
            rules=voting_rules.for_a_count(state, phase, count),
        ),
        wagons=sorted(wagons, key=lambda wagon: wagon.total, reverse=True),
        not_voting=sorted(state.names_of(count.not_voting), key=fold),
        majority=views.Majority(state.target_name(majority.target), majority.post) if majority else None,
    )


def leaver(state: State, removed: e.Removed) -> views.Leaver:
    return flips.of(state, removed)


def leavers(state: State, removed: Sequence[e.Removed]) -> list[views.Leaver]:
    """By name, so that their order says nothing of the causes."""
    return sorted((leaver(state, each) for each in removed), key=lambda each: fold(each.name))


def _closed(phase: Phase) -> views.ClosedPhase:
    return views.ClosedPhase(labels.title(phase.id), phase.kind, phase.number)


def verdict(state: State, phase: Phase, outcome: Sequence[e.Entry]) -> views.Verdict:
    assert phase.closed
    removed = [entry for entry in outcome if isinstance(entry, e.Removed)]
    winners = [entry.seat for entry in outcome if isinstance(entry, e.Won)]
    # That a player won would give their role away, unless the reveal does so anyway.
    told = {entry.seat: state.rules.roles[state.rules.as_told(state.seats[entry.seat].role)] for entry in removed}
    revealed = [entry.seat for entry in removed if entry.shown == told[entry.seat].name]
    office = state.rules.offices.get(state.rules.ballot(phase.kind).office)
    leaders = [state.target_name(leader) for leader in phase.closed.leaders]
    return views.Verdict(
        closed=_closed(phase),
        office=office.name if office else "",
        tied=leaders if len(leaders) > 1 else [],
        by_dice=any(isinstance(entry, e.Rolled) for entry in outcome),
        elected=next((state.name_of(entry.seat) for entry in outcome if isinstance(entry, e.Appointed)), ""),
        cleared=next((state.name_of(entry.seat) for entry in outcome if isinstance(entry, e.Cleared)), ""),
        voted_out=leavers(state, [entry for entry in removed if entry.tag == BY_VOTE]),
        followers=leavers(state, [entry for entry in removed if entry.tag not in (BY_VOTE, BY_GM)]),
        removed=leavers(state, [entry for entry in removed if entry.tag == BY_GM]),
        won=[state.name_of(seat) for seat in revealed if seat in winners],
        spared=listing(spared) if (spared := _spared(state, phase, outcome)) else "",
        tie=state.rules.ballot(phase.kind).tie,
        news=news(state, outcome),
    )


def _spared(state: State, phase: Phase, outcome: Sequence[e.Entry]) -> list[str]:
    """It is plain to all that they stayed, and nothing says why."""
    assert phase.closed
    settled = [entry.seat for entry in outcome if isinstance(entry, e.Removed | e.Cleared | e.Appointed)]
    fell_on = [phase.closed.first, *(entry.result for entry in outcome if isinstance(entry, e.Rolled))]
    if len(phase.closed.leaders) == 1 or state.rules.ballot(phase.kind).tie == "all":
        fell_on = list(phase.closed.leaders)
    spared = [seat for seat in phase.closed.leaders if seat in fell_on and seat in state.living()]
    return state.names_of(seat for seat in spared if seat not in settled)


def morning(state: State, phase: Phase, outcome: Sequence[e.Entry]) -> views.Morning:
    removed = [entry for entry in outcome if isinstance(entry, e.Removed)]
    return views.Morning(_closed(phase), leavers(state, removed), _named(state, outcome), news(state, outcome))


def news(state: State, happened: Sequence[e.Entry]) -> views.News:
    """Each list is sorted, so that its order says nothing of who caused what."""
    roles, teams = state.rules.roles, state.rules.teams
    exposed = {
        views.Named(state.name_of(each.seat), roles[each.role].name, teams[roles[each.role].team].name)
        for each in happened
        if isinstance(each, e.Exposed)
    }
    duels = [each.between for each in happened if isinstance(each, e.Narrowed)]
    return views.News(
        duel=state.names_of(duels[0]) if duels else [],
        exposed=sorted(exposed, key=lambda each: fold(each.name)),
        returned=sorted((state.name_of(each.seat) for each in happened if isinstance(each, e.Returned)), key=fold),
        cries=sorted(f'{labels.CRY} "{each.text}"' for each in happened if isinstance(each, e.Cried)),
        skips_a_day=e.Skipped() in happened and not state.over,
    )
