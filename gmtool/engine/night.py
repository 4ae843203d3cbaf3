"""Resolves a night: changers, shields, last chances, removals together, conversions, and what is learned."""

from dataclasses import replace

from gmtool.engine import entries as e
from gmtool.engine import orders
from gmtool.engine.actions import Action, settle_changers
from gmtool.engine.resolution import Reason, Resolution
from gmtool.rules.schema import Ability
from gmtool.text import listing


def resolve(run: Resolution) -> None:
    book = orders.book(run.state)
    actions = _actions(run, book)
    blocked = settle_changers(run, actions)
    live = [action for action in actions if not action.blocked]
    attacks = [action for action in live if action.does("remove") or action.does("convert")]
    _shield(run, attacks, live)
    _last_chances(run, attacks, blocked)
    for attack in attacks:
        if attack.does("remove") and run.remove(attack.targets[0], attack.ability.tag):
            attack.worked = True
            attack.notes.append(f"{run.who(attack.targets[0])} is taken.")
    run.take_the_fated()
    run.settle_removals(book.marks)
    converts = _convert(run, attacks)
    _appoint(run, live)
    _learn(run, actions, converts)
    for action in actions:
        if action.seat:
            run.spend(action.seat, action.verb, action.worked)
            run.entries.append(e.Aimed(action.seat, action.verb, action.chosen))
    # Last, because a new role starts with fresh uses.
    run.entries += [e.Became(seat, role) for seat, role in converts.items()]
    run.reasons[:0] = [_reason(run, action) for action in actions]
    if not run.reasons:
        run.say("Nobody acts.")


def _reason(run: Resolution, action: Action) -> Reason:
    aimed = " and ".join(run.state.names_of(action.chosen))
    return Reason(" ".join([f"{action.who}: {action.verb} {aimed}.", *action.notes]), action.ability.about)


def _actions(run: Resolution, book: orders.Book) -> list[Action]:
    """In the order of the seats, never of sending."""
    state = run.state
    actions = [
        _action(run, seat, state.role(seat).team, verb, ability, order.targets)
        for seat in state.living()
        for verb, ability in orders.available(state, seat).items()
        if not ability.poll and (order := book.standing.get((seat, verb))) and order.targets
    ]
    for team in state.rules.teams:
        for verb, ability in state.rules.teams[team].abilities.items():
            actions += _team_action(run, book, team, verb, ability)
    for action in list(actions):
        for other in [a for a in actions if a.verb in action.ability.cancels and a.team == action.team]:
            actions.remove(other)
            action.notes.append(f'There is no "{other.verb}" tonight, because of it.')
    for order, why in sorted(book.late, key=lambda late: late[0].seat):
        run.say(f"An order from {run.who(order.seat)} does not count.", why)
    return actions


def _action(run: Resolution, seat: str, team: str, verb: str, ability: Ability, targets: tuple[str, ...]) -> Action:
    role = run.state.role(seat) if seat else None
    who = run.who(seat) if seat else f"The {run.state.rules.teams[team].name}"
    unstoppable = ability.unstoppable or bool(role and role.unstoppable and "remove" in ability.effects)
    return Action(
        seat, team, who, verb, ability, targets, targets, unstoppable, ability.unseen or not role or role.unseen
    )


def _team_action(run: Resolution, book: orders.Book, team: str, verb: str, ability: Ability) -> list[Action]:
    assert ability.poll
    sent = book.team_orders(run.state, team, verb)
    leaders = book.team_leaders(run.state, team, verb)
    if leaders and ability.poll.needs == "last":
        order = [order for order in sent.values() if order.targets][-1]
        return [_action(run, order.seat, team, verb, ability, order.targets)]
    if len(leaders) > 1:
        leaders = [run.roll(f"{team} {verb}", leaders)] if ability.poll.tie != "none" else []
    if leaders and leaders != [e.ABSTAIN]:
        return [_action(run, "", team, verb, ability, (leaders[0],))]
    if sent:
        rule = "The whole team must agree." if ability.poll.needs == "all" else "The team's vote chose nobody."
        run.say(f'The {run.state.rules.teams[team].name} settle on nobody for "{verb}".', rule)
    return []


def _stop(attacks: list[Action], attack: Action, note: str) -> None:
    attacks.remove(attack)
    attack.notes.append(note)


def _stoppable(run: Resolution, attacks: list[Action], target: str, ability: Ability) -> list[Action]:
    if not run.state.role(target).protectable:
        return []
    return [a for a in attacks if a.targets[0] == target and a.ability.tag in ability.stops and not a.unstoppable]


def _shield(run: Resolution, attacks: list[Action], live: list[Action]) -> None:
    """Leaves the attacks that get through. One that is intercepted meets its new target's shields in turn."""
    shields = sorted((a for a in live if a.does("shield")), key=lambda a: a.ability.stops_at_most is not None)
    left = {shield: shield.ability.stops_at_most for shield in shields}
    guards = [action for action in live if action.does("intercept")]
    while True:
        for attack in list(attacks):
            if attack.ability.tag in run.state.role(attack.targets[0]).immune_to and not attack.unstoppable:
                _stop(attacks, attack, f"{run.who(attack.targets[0])} is immune.")
        for shield in shields:
            for attack in _stoppable(run, attacks, shield.targets[0], shield.ability)[: left[shield]]:
                _stop(attacks, attack, f"{shield.who} stops it.")
                shield.worked = True
                if (more := left[shield]) is not None:
                    left[shield] = more - 1
        chances = ((g, a) for g in guards for a in _stoppable(run, attacks, g.targets[0], g.ability))
        if not (chance := next(chances, None)):
            return
        guard, attack = chance
        guards.remove(guard)
        guard.worked = True
        # The attacker still visited the first target, which is kept for those who watch.
        attack.targets = (guard.seat, *attack.targets[-1:])
        attack.notes.append(f"{guard.who} steps in the way.")


def _last_chances(run: Resolution, attacks: list[Action], blocked: set[str]) -> None:
    for seat, verb, ability in run.triggered("pending", [s for s in run.state.living() if s not in blocked]):
        victims = [
            s for s in run.state.seats if any(a.targets[0] == s and a.ability.tag in ability.sees for a in attacks)
        ]
        if saved := run.last_chance(seat, verb, victims):
            for attack in _stoppable(run, attacks, saved, ability)[: ability.stops_at_most]:
                _stop(attacks, attack, f"{run.who(seat)} stops it.")


def _convert(run: Resolution, attacks: list[Action]) -> dict[str, str]:
    converts: dict[str, str] = {}
    for attack in attacks:
        target = attack.targets[0]
        if not attack.does("convert"):
            continue
        new = run.state.rules.roles[attack.ability.becomes]
        on_team = not attack.ability.on_teammates and run.state.role(target).team == attack.team
        if target in run.leaving or target in converts or on_team:
            attack.notes.append(
                f"It is wasted: {run.who(target)} is {'gone' if target in run.leaving else 'already won over'}."
            )
        else:
            converts[target], attack.worked = attack.ability.becomes, True
            attack.notes.append(f"{run.who(target)} becomes: {new.name}.")
    return converts


def _appoint(run: Resolution, live: list[Action]) -> None:
    for action in live:
        if action.does("appoint") and action.targets[0] not in run.leaving:
            run.entries.append(e.Appointed(action.ability.office, action.targets[0]))
            action.worked = True


def _learn(run: Resolution, actions: list[Action], converts: dict[str, str]) -> None:
    state, dictated = run.state, run.state.phase.dictated
    visits = [
        (action.seat, target)
        for action in actions
        if not action.blocked and not action.unseen
        for target in action.targets[-action.ability.targets :]
    ]
    for action in actions:
        if "learn" not in action.ability.effects:
            continue
        if action.seat in run.leaving or action.seat in converts:
            action.notes.append("No result reaches a player who is gone or converted.")
        elif not dictated.get(action.seat):
            learned = _finding(run, action, visits, converts)
            run.entries.append(learned)
            action.worked = not action.blocked
            found = "no result" if action.blocked else learned.finding or listing(state.names_of(learned.seen))
            action.notes.append(f"Told: {found}.")
    silenced = {*run.leaving, *converts}
    run.entries = [x for x in run.entries if not (isinstance(x, e.Learned) and x.seat in silenced)]
    for seat, text in dictated.items():
        if text:
            run.entries.append(e.Learned(seat, "", "text", finding=text))
            run.say(f"The GM tells {run.who(seat)}: {text}")


def _finding(run: Resolution, action: Action, visits: list[tuple[str, str]], converts: dict[str, str]) -> e.Learned:
    rules, ability, target = run.state.rules, action.ability, action.targets[0]
    learned = e.Learned(action.seat, action.verb, "nothing" if action.blocked else ability.learns, action.chosen)
    role = converts.get(target, run.state.seats[target].role)
    match learned.kind:
        case "role":
            return replace(learned, finding=rules.appearance(role, "role").name)
        case "team":
            team = rules.appearance(role, "team").team
            member = rules.teams[ability.tests_for or team].member
            return replace(learned, finding=member if ability.tests_for in ("", team) else f"not {member}")
        case "visits":
            return replace(learned, seen=tuple(sorted({to for by, to in visits if by == target})))
        case "visitors":
            return replace(learned, seen=tuple(sorted({by for by, to in visits if to == target} - {action.seat})))
    return learned
