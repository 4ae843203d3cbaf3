"""Builds one player's views, from what that player has been told."""

from collections.abc import Iterable
from dataclasses import replace

from gmtool.engine.abilities import abilities, orders
from gmtool.engine.abilities.effects.fates import Hound
from gmtool.engine.abilities.order_book import OrderBook
from gmtool.engine.journal import entries as e
from gmtool.engine.journal.state import State
from gmtool.engine.phases import PhaseId
from gmtool.publish import labels, rulebook
from gmtool.publish import private_views as views
from gmtool.publish.markup import gms_own
from gmtool.text import fold, listing, sentences


def player(state: State, seat: str) -> views.Player:
    rules, held = state.rules, state.seats[seat]
    as_told = rules.as_told(held.role)
    role = rules.roles[as_told]
    row = held.row or e.CastRow(held.role)
    own_goal = role.goal or (held.note if rules.teams[role.team].stands_aside else "")
    has_met_team = role.team in state.introduced
    # Those who are out learn nothing more, not even who joins their team.
    told_of = [] if held.out else state.told_of(seat)
    teammates = [] if held.out else state.teammates(seat)
    usable = [
        each for each in abilities.of_seat(state, seat).values() if not (each.is_night_order and rules.night.skipped)
    ]
    owned = [_own_ability(state, seat, ability) for ability in usable if not (ability.lent and held.out)]
    circles = [
        views.Circle(
            e.circle_name(circle),
            [] if held.out else _by_name(state, state.fellows(seat, circle)),
            circle in role.trusts,
            "" if held.out else state.topic(e.topic_of_a_circle(circle)),
        )
        for circle in state.circles(seat)
    ]
    you = views.You(
        name=held.name,
        role=role.name,
        about=rulebook.about_role(rules, as_told),
        letter=role.letter,
        character=held.character,
        secret_character=row.character,
        story=gms_own(row.story),
        safeclaim=row.safeclaim,
        holds=_own_items(state, seat),
        note=held.note if role.reads_note and not own_goal else "",
        circles=circles,
        team=rules.teams[role.team].name,
        goal=own_goal or rulebook.goal(rules, role.team, rulebook.teams_told_of(state)),
        abilities=owned,
        allies=_by_name(state, {*told_of, *teammates}),
        apart=role.apart,
        teammates=_by_name(state, teammates),
        known=_by_name(state, (other for other in told_of if other not in teammates)),
        known_roles=[rules.roles[known].name for known in role.knows],
        knows_team=state.knows_team(seat),
        meets_later=not has_met_team and rules.teams[role.team].meets != "never",
        chat=rules.commands.chat if has_met_team and not role.apart else "",
        topic=topic[1] if (topic := state.topic_of(seat)) else "",
        out=held.out is not None,
        targets=_targets(state, seat),
        learned=[finding(state, phase, learned) for phase, learned in held.learned],
    )
    return views.Player(you, rules.commands)


def _own_ability(state: State, seat: str, ability: abilities.Ability) -> views.OwnAbility:
    role, text = state.role(seat), rulebook.ability(state.rules, ability)
    if text.order and orders.is_disabled(state, seat, ability):
        text = replace(text, order="", limits=[f'Your "{ability.verb}" no longer works.'])
    elif ability.choices != (left_to_choose := orders.choices(state, seat, ability)):
        text = replace(
            text, limits=[*text.limits, f"You have left: {listing(left_to_choose) if left_to_choose else 'none'}."]
        )
    is_in_the_roles_letter = bool(role.letter) and ability.verb in role.abilities
    # A player is not told when something that works by itself has been used up.
    left = text.uses if ability.works_by_itself else abilities.uses_left(state, seat, ability.verb)
    letter = "" if is_in_the_roles_letter else text.about
    item = ability.lent.item if ability.lent else ""
    if item:
        lent = state.rules.roles[state.items[item].lends]
        letter = (lent.letter if len(lent.abilities) == 1 else "") or text.about
    return views.OwnAbility(**vars(text), left=left, letter=letter, item=item)


def _targets(state: State, seat: str) -> list[str]:
    """Those whom they are to get voted out."""
    assigned = state.seats[seat].assigned
    owned = abilities.of_seat(state, seat).items()
    return state.names_of(assigned[verb] for verb, ability in owned if verb in assigned and ability.has(Hound))


def _own_items(state: State, seat: str) -> list[views.OwnItem]:
    carried = [(state.items[name], count) for name, count in state.holdings(seat).items()]
    has_nights = not state.rules.night.skipped
    return [
        views.OwnItem(
            item.name,
            count,
            gms_own(sentences(item.about, rulebook.lent_traits(state.rules, item.lends))),
            may_give=has_nights and not item.fixed,
        )
        for item, count in carried
        if not item.hidden
    ]


def _by_name(state: State, seats: Iterable[str]) -> list[str]:
    return sorted(state.names_of(seats), key=fold)


def finding(state: State, phase: PhaseId, learned: e.Learned) -> views.Finding:
    return views.Finding(
        when=labels.title(phase),
        kind=learned.kind,
        verb=learned.verb,
        targets=state.names_of(learned.targets),
        finding=learned.finding,
        seen=_by_name(state, learned.seen),
    )


def prompt(state: State, asked: e.Question) -> views.Prompt:
    options = [state.target_name(option) for option in asked.options]
    return views.Prompt(asked.seat, views.Question(asked.kind, asked.verb, options))


def status(state: State, seat: str) -> views.Status:
    return views.Status(seat, _own_orders(state, seat))


def replacement(state: State, seat: str) -> views.Replacement:
    return views.Replacement(
        seat, old=state.seats[seat].earlier[-1], orders=_own_orders(state, seat), confirm=state.confirming
    )


def _own_orders(state: State, seat: str) -> list[str]:
    if state.progress != "night":
        return []
    sent = OrderBook(state).of_seat(seat).items()
    own = [labels.order(verb, state.names_of(order.targets), order.does == "order", order.text) for verb, order in sent]
    return [*own, *(labels.gift(state, pledge) for pledge in state.pledges_of(seat))]
