"""Resolves a night, stage by stage. It knows no effect: each one says which stage is its own."""

from gmtool.engine.abilities import abilities, orders, story
from gmtool.engine.abilities.abilities import Ability
from gmtool.engine.abilities.effects import changers
from gmtool.engine.abilities.effects.effect import Action, Effect, Resolution, Stage
from gmtool.engine.abilities.order_book import OrderBook
from gmtool.engine.abilities.triggers import NightOrder, Visited
from gmtool.engine.journal import entries as e
from gmtool.engine.resolution import actions, backups, departures, items, last_chances, lost_powers, marks

# The effects of one stage, each with its action.
Turns = list[tuple[Action, Effect]]


def resolve(run: Resolution) -> None:
    book = OrderBook(run.state)
    _gather(run, book)
    gifts = items.gifts(run)
    run.actions += gifts
    actions.rouse_passives(run)
    _play(run, _by_stage(run.actions).get(Stage.FIRST, []))
    changers.settle(run)
    _react_to_visits(run)
    for action in run.actions:
        actions.threaten(run, action)
    stages = _by_stage([*run.actions, *run.passives])
    for stage in (Stage.MARK, Stage.UNMARK, Stage.BACKFIRE):
        if stage in stages:
            _play(run, stages[stage])
    _protect(run, stages.get(Stage.SHIELD, []), stages.get(Stage.INTERCEPT, []))
    last_chances.offer(run)
    _play(run, stages.get(Stage.REMOVE, []))
    _land_side_threats(run)
    marks.take_the_doomed(run)
    for action in run.actions:
        actions.meet_terms(run, action)
    departures.take_the_fated(run)
    departures.see_out(run)
    for stage in sorted(stages):
        if stage > Stage.REMOVE:
            _play(run, stages[stage])
    _settle_results(run)
    for action in run.actions:
        if action not in gifts:
            _spend(run, action)
    actions.spend_passives(run)
    # Last, because a new role starts with fresh uses.
    for seat, role in run.converts.items():
        run.record(e.Became(seat, role))
    backups.take_over(run)
    lost_powers.strip(run)
    if run.state.items or run.marks:
        items.hand_over(run)
        marks.settle(run)
        marks.run_out(run)
    _tell_story(run)


def _gather(run: Resolution, book: OrderBook) -> None:
    """The night's actions, in the order of the seats and never of sending."""
    state = run.state
    of_teams = abilities.compose(state.rules).of_teams
    for seat, available in book.available.items():
        shared = of_teams[state.team(seat)]
        for verb, ability in available.items():
            order = None if ability.poll else book.standing.get((seat, verb))
            if order and order.does == "order" and ability.terms.in_place_of not in shared:
                run.actions.append(actions.by_seat(run, seat, ability, order.targets, order.text))
        for ability in available.values():
            if ability.terms.compulsive and not ability.poll:
                _compel(run, book, seat, ability)
    for team, shared in of_teams.items():
        for ability in shared.values():
            if action := _team_action(run, book, team, ability):
                run.actions.append(action)
    for action in [each for each in run.actions if isinstance(each.trigger, NightOrder) and each.trigger.cancels]:
        _call_off_others(run, action)
    for order, why in sorted(book.late, key=lambda late: late[0].seat):
        run.narrate(story.OrderTooLate(run.who(order.seat), why))
    for (seat, verb), order in sorted(book.void.items()):
        run.narrate(story.OrderVoid(run.who(seat), verb, state.names_of(order.targets)))


def _compel(run: Resolution, book: OrderBook, seat: str, ability: Ability) -> None:
    owned = abilities.of_seat(run.state, seat)
    sent = [verb for verb, order in book.of_seat(seat).items() if order.does == "order"]
    sent += [action.verb for action in run.actions if action.seat == seat]
    open_to = orders.legal_targets(run.state, seat, ability)
    if any(ability.displaces(owned[verb]) for verb in sent) or len(open_to) < ability.targets:
        return
    targets: list[str] = []
    for place in range(ability.targets):
        targets.append(run.roll(f"{seat} {ability.verb} {place}", [each for each in open_to if each not in targets]))
    choices = orders.choices(run.state, seat, ability)
    choice = run.roll(f"{seat} {ability.verb} choice", choices) if choices else ""
    action = actions.by_seat(run, seat, ability, tuple(targets), choice)
    action.say("No order came, so dice chose.", "It must be used.")
    run.actions.append(action)


def _react_to_visits(run: Resolution) -> None:
    """A visit that nobody could see sets it off too."""
    state = run.state
    if not abilities.of_the_living(state, Visited):
        return
    visits = [
        (action.seat, target)
        for action in run.actions
        if action.seat and not action.blocked
        for target in action.targets
        if not state.seats[target].out
    ]
    for visitor, host in dict.fromkeys(visits):
        for ability in abilities.of_seat(state, host).values():
            if (
                isinstance(ability.trigger, Visited)
                and visitor != host
                and not orders.unavailable(state, host, ability)
            ):
                reaction = actions.by_seat(run, host, ability, (visitor,))
                reaction.unseen = reaction.settled = True
                run.check(reaction)
                run.actions.append(reaction)


def _team_action(run: Resolution, book: OrderBook, team: str, ability: Ability) -> Action | None:
    """A team acts once, however many of its members sent the order."""
    poll, verb = ability.poll, ability.verb
    assert poll
    if poll.needs == "last" and (order := book.last_aimed(team, verb)):
        senders_way = abilities.of_seat(run.state, order.seat)[order.verb]
        return actions.by_seat(run, order.seat, senders_way, order.targets, order.text)
    leaders = book.team_leaders(team, verb)
    chosen = e.ABSTAIN
    if len(leaders) == 1:
        chosen = leaders[0]
    elif leaders and poll.tie != "none":
        chosen = run.roll(f"{team} {verb}", leaders)
    if chosen != e.ABSTAIN:
        votes = book.team_votes(team, verb)
        voters = tuple(seat for seat in run.state.seats if votes.get(seat) == chosen)
        return actions.by_team(run, voters or tuple(run.state.insiders(team)), ability, (chosen,))
    if book.team_orders(team, verb):
        run.narrate(story.TeamUndecided(run.state.rules.teams[team].name, verb, needs_all=poll.needs == "all"))
    return None


def _ability_of(run: Resolution, action: Action) -> Ability:
    if action.seat:
        return abilities.of_seat(run.state, action.seat)[action.verb]
    return abilities.of_team(run.state.rules, action.team)[action.verb]


def _call_off_others(run: Resolution, action: Action) -> None:
    cancels = _ability_of(run, action).cancels
    for other in list(run.actions) if cancels else ():
        if other.verb in cancels and other.team == action.team:
            run.actions.remove(other)
            action.details.append(story.CalledOff(other.verb))


def _by_stage(every: list[Action]) -> dict[Stage, Turns]:
    found: dict[Stage, Turns] = {}
    for action in every:
        for effect in action.effects:
            found.setdefault(effect.stage, []).append((action, effect))
    return found


def _play(run: Resolution, turns: Turns) -> None:
    for action, effect in sorted(turns, key=lambda each: each[1].goes_last) if len(turns) > 1 else turns:
        actions.apply(run, action, effect)


def _protect(run: Resolution, shields: Turns, intercepts: Turns) -> None:
    """Each intercept works once, and the threat that it draws meets its new victim's immunity and shields in turn."""
    unused = list(intercepts)
    while True:
        for threat in run.live_threats():
            if run.is_immune(threat):
                threat.stopped = True
                threat.details.append(run.immunity(threat))
        _play(run, shields)
        for action, effect in unused:
            if actions.apply(run, action, effect):
                unused.remove((action, effect))
                break
        else:
            return


def _land_side_threats(run: Resolution) -> None:
    for threat in run.side_threats:
        if not threat.stopped and run.remove(threat):
            threat.say(f"{run.who(threat.victim)} is taken.")


def _settle_results(run: Resolution) -> None:
    """Nothing reaches a player who is gone or converted, but what the GM dictates."""
    run.entries = [entry for entry in run.entries if not isinstance(entry, e.Learned) or run.can_learn(entry.seat)]
    for seat, text in run.state.phase.dictated.items():
        if text:
            run.record(e.Learned(seat, "", "text", finding=text))
            run.narrate(story.ToldByGm(run.who(seat), text))


def _spend(run: Resolution, action: Action) -> None:
    """Where a team voted, it costs those who voted for the victim and have a way of their own to send it."""
    state = run.state
    if isinstance(action.trigger, Visited):
        # One use covers all of a night's visitors.
        if e.Spent(action.seat, action.verb) not in run.entries:
            actions.spend(run, action.seat, _ability_of(run, action), action.worked)
        return
    for seat in action.voters or [action.seat]:
        if action.voters and action.verb not in state.role(seat).abilities:
            continue
        ability = abilities.of_seat(state, seat)[action.verb]
        actions.spend(run, seat, ability, action.worked)
        run.record(actions.aimed(seat, ability, action))


def _tell_story(run: Resolution) -> None:
    run.lines = [*(actions.as_told(run, action) for action in run.actions), *run.lines]
    if not run.lines:
        run.narrate(story.NobodyActed())
