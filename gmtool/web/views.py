"""What the screens show. A view that holds secrets is built only when they were asked for."""

from collections import Counter
from dataclasses import dataclass

from markupsafe import Markup

from gmtool.engine import ballot, deal, orders, phases
from gmtool.engine import entries as e
from gmtool.engine.state import Phase, State
from gmtool.errors import Refusal
from gmtool.forum import dialects
from gmtool.match import counting, doubts, outbox, settings, status, steps
from gmtool.match.sitting import Sitting
from gmtool.publish import public
from gmtool.publish.rulebook import View
from gmtool.text import clean

# That any other kind is waiting at night would show who is still in, or that a question is out.
ROUTINE_PMS = ("role", "introduction", "replacement")


@dataclass(frozen=True)
class Step:
    """The main button: it leads to a screen, or to a part of the phase's screen."""

    about: str
    button: str
    screen: str = "phase"
    part: str | None = None
    secrets: bool = False


CLOSE = "Preview, and close {}"
STEPS = {
    "sign-up": Step("The match needs more players.", "Add players", part="add"),
    "start": Step("Check the players and the settings. The rules lock at the start.", "Deal the roles and start"),
    "votes": Step("Copy the thread's new posts in your forum, then press Ctrl+V here.", "Paste posts", part="read"),
    "doubts": Step("The count is not sure until you rule.", "Rule on the doubts", part="doubts"),
    "majority": Step("A majority has ended the ballot.", CLOSE, "preview", secrets=True),
    "votes-in": Step("Everyone has voted. Paste any last posts first.", CLOSE, "preview", secrets=True),
    "day-passed": Step("The deadline has passed. Paste any last posts first.", CLOSE, "preview", secrets=True),
    "orders": Step("Enter the orders as they come, or paste the PMs with Ctrl+V.", "Enter orders", part="board"),
    "orders-in": Step("The orders are in.", CLOSE, "preview", secrets=True),
    "night-passed": Step("The deadline has passed.", CLOSE, "preview", secrets=True),
    "question": Step("A decision is awaited.", "Enter the answer", part="question", secrets=True),
    "resolve": Step("Nothing more is awaited.", "Preview, and resolve {}", "preview", secrets=True),
    "over": Step("Publish the last post, and thank your players.", "Download the report", "report"),
    "mail": Step("There are PMs to send.", "Open the outbox", "outbox", secrets=True),
    "night": Step("All that happens at night is secret.", "Show the night board", secrets=True),
}


def next_step(sitting: Sitting, secrets: bool) -> Step:
    state = sitting.state
    veiled = state.stage == "night" and not secrets
    if any(pm.kind in ROUTINE_PMS or not veiled for pm in outbox.letters(state)):
        return STEPS["mail"]
    return STEPS["night" if veiled else steps.task(sitting)]


def paper(sitting: Sitting, text: str, pm: bool = False) -> View:
    """A post or PM as its readers will see it, and as it must be pasted."""
    shown = dialects.all_dialects()["html"].write(clean(text))
    # The html dialect escapes everything but gmtool's own four tags.
    return {"shown": Markup(shown), "parts": sitting.written(text, pm)}


def tally(sitting: Sitting, phase: Phase) -> View:
    state = sitting.state
    count = ballot.result(state, phase)
    votes, rules = public.votes(state, phase, count), state.rules.ballot(phase.kind)
    return votes | {
        "scale": max([len(count.living), *count.totals.values(), 1]),
        "warnings": counting.warnings(state, phase, count),
        "doubts": doubts.rows(state, count),
        "paper": paper(sitting, counting.as_post(sitting, phase, count)),
        "targets": state.names_of(count.living) + [e.ABSTAIN] * rules.abstain + [e.UNVOTE] * rules.unvotes,
        "bounds": {"from": "", "to": ""} | phase.bounds,
    }


def board(sitting: Sitting) -> View:
    """Secret."""
    state, facts = sitting.state, status.all_facts(sitting)
    rows = []
    for seat in state.living() if state.stage == "night" and not state.phase.closed else ():
        name = state.name_of(seat)
        for verb, ability in orders.available(state, seat).items():
            rows.append(
                {
                    "player": name,
                    "role": state.role(seat).name,
                    "verb": verb,
                    "picks": ability.targets,
                    "targets": state.names_of(orders.legal_targets(state, seat, verb)),
                    "owed": verb in facts["waiting"].get(name, ()),
                    "order": next(
                        (o["order"] for o in facts["orders"] if (o["player"], o["verb"]) == (name, verb)), ""
                    ),
                }
            )
    prepared = [order for order in facts["orders"] if order["order"].startswith("if asked")]
    return facts | {"rows": rows, "prepared": prepared, "question": _question(state)}


def _question(state: State) -> View | None:
    asked = phases.unanswered(state)
    if not asked:
        return None
    options = [{"value": state.name_of(each), "name": public.target_name(state, each)} for each in asked.options]
    return {"player": state.name_of(asked.seat), "verb": asked.verb, "options": options}


def rules_of(state: State, secrets: bool) -> View:
    every = settings.listed(state)
    rows = [row for row in every if secrets or not row["secret"]]
    return {"settings": rows, "hidden_settings": len(every) - len(rows)}


def setup(state: State) -> View:
    """Secret: the roles that starting now would deal, though not to whom."""
    try:
        dealt = Counter(deal.deal(state).roles.values())
    except Refusal as refusal:
        return {"roles": [], "problem": str(refusal)}
    roles = [(role, dealt[key]) for key, role in state.rules.roles.items() if dealt[key]]
    rows = [{"name": role.name, "team": state.rules.teams[role.team].name, "count": count} for role, count in roles]
    return {"roles": rows, "problem": ""}


def mail(sitting: Sitting) -> list[View]:
    """Secret: one card for each recipient, sent ones last."""
    state, cards = sitting.state, []
    for seat in state.seats:
        unsent = outbox.letters(state, seat)
        if pms := unsent or outbox.letters(state, seat, history=True):
            card = {"to": state.name_of(seat), "sent": not unsent, "kinds": list(dict.fromkeys(pm.kind for pm in pms))}
            cards.append(card | {"paper": paper(sitting, outbox.joined(pms), pm=True)})
    return sorted(cards, key=lambda card: bool(card["sent"]))


def posts(sitting: Sitting) -> list[View]:
    """Each step's posts as one, the latest first."""
    found = []
    for step in reversed(sitting.journal.standing):
        if made := [entry for entry in step.entry if isinstance(entry, e.Posted)]:
            text = "\n\n".join(post.text for post in made)
            view = paper(sitting, text)
            found.append(view | {"title": Markup(view["shown"].partition("<br>")[0]).striptags()})
    return found
