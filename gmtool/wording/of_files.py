"""Refusals of the files that a GM can edit: rulesets, layouts, templates, and the match file itself."""

from gmtool import errors, limits
from gmtool.errors import Fault, Refusal, Shape, Thing
from gmtool.forum import refusals as forum
from gmtool.publish import refusals as publish
from gmtool.records import names_in
from gmtool.rules import refusals as rules
from gmtool.store import refusals as store
from gmtool.wording import of_roles
from gmtool.wording.controls import Controls
from gmtool.wording.phrases import Message, suggest

MEGABYTE = 1_000_000
THINGS = {
    Thing.ROLE: "role",
    Thing.TEAM: "team",
    Thing.OFFICE: "office",
    Thing.SETTING: "setting",
    Thing.SEAT: "seat",
    Thing.TAG: "tag",
    Thing.VERB: "verb",
    Thing.FORUM: "forum called",
    Thing.KIND_OF_POST: "kind of post",
    Thing.KIND_OF_ENTRY: "kind of entry",
}
SCALARS = {Shape.WHOLE_NUMBER: "a whole number", Shape.TRUE_OR_FALSE: "true or false", Shape.TEXT: "text"}


def any_file(refusal: Refusal) -> Message:
    """These name no control, so they can stand inside another message."""
    match refusal:
        case errors.Worded():
            return Message(refusal.cause, refusal.remedy)
        case errors.NoSuch():
            cause = f'There is no {THINGS[refusal.thing]} "{refusal.typed}".'
            return Message(cause, suggest(refusal.typed, refusal.choices))
        case errors.CannotRead():
            return Message(f"Cannot read {refusal.path}: {refusal.system_says}.", "Check the file's name and folder.")
        case errors.TooManyBytes():
            cause = f"{refusal.name} is over the limit of {refusal.most // MEGABYTE} MB."
            return Message(cause, "Check the file, or split it.")
        case errors.NotToml():
            return Message(_not_toml(refusal), "Mend that line.")
        case errors.NestedTooDeeply():
            return Message(f"{refusal.source} is nested too deeply.", "Mend that line.")
        case rules.NoRuleset():
            cause = f'"{refusal.typed}" is neither a bundled ruleset nor a file.'
            return Message(cause, suggest(refusal.typed, refusal.bundled))
        case rules.NoParentRuleset():
            missing = any_file(refusal.missing)
            return Message(f"{refusal.path}: extends: {missing.cause}", missing.remedy)
        case rules.ExtendsItself():
            return Message(f"{refusal.path} extends itself.", "Make it extend a bundled ruleset instead.")
        case rules.FaultyRuleset():
            lines = "".join(f"  {_fault(fault)}\n" for fault in refusal.faults)
            remedy = "Mend them and try again; docs/rulesets.md lists every key."
            return Message(f"{refusal.path} has faults:\n{lines}", remedy)
        case rules.SetupTooLarge():
            return Message(f"The setup has over {limits.PLAYERS} seats.", "Use smaller numbers.")
        case rules.NotTrueOrFalse():
            return Message(f'{refusal.key} cannot be "{refusal.typed}".', "Use true or false.")
        case rules.NotANumber():
            return Message(f'{refusal.key} cannot be "{refusal.typed}".', "Use a whole number, such as 2.")
        case rules.NotOneOf():
            return Message(f'{refusal.key} cannot be "{refusal.typed}".', f"Choose from: {', '.join(refusal.choices)}.")
        case forum.FaultyLayouts():
            return Message(f"{refusal.path}: {_faults(refusal.faults)}", "docs/forums.md lists the keys.")
        case forum.NotCss():
            return Message(f"{refusal.path}: {refusal.layout} has a selector that is not CSS.", "Mend it.")
    return Message(problem(refusal))


def _not_toml(refusal: errors.NotToml) -> str:
    cause = f"{refusal.source}, line {refusal.line}: {refusal.parser_says}."
    if refusal.has_curly_quotes:
        return f'{cause} It has curly quotes, where TOML needs straight ones (").'
    if refusal.has_odd_space:
        return f"{cause} It has a non-breaking or invisible space: type the line again."
    return cause


def _fault(fault: Fault) -> str:
    return f"{'.'.join(names_in(fault.key))}: {problem(fault.problem)}"


def _faults(faults: list[Fault]) -> str:
    return "; ".join(map(_fault, faults))


def problem(refusal: Refusal) -> str:
    """What is wrong with one key or line, to follow its place and a colon."""
    match refusal:
        case errors.Faults():
            return _faults(refusal.faults)
        case errors.Worded() | rules.SetupTooLarge():
            return any_file(refusal).text
        case errors.NoSuch(typed=""):
            return f"name a {THINGS[refusal.thing]} here. {suggest('', refusal.choices)}"
        case errors.NoSuch():
            return f'there is no {THINGS[refusal.thing]} "{refusal.typed}". {suggest(refusal.typed, refusal.choices)}'
        case errors.UnknownKey():
            return f"there is no such key. {suggest(refusal.typed, refusal.choices)}"
        case errors.MissingKey():
            return "this key is missing. Add it."
        case errors.NotAllowed():
            return f'"{refusal.typed}" is not allowed. {suggest(refusal.typed, refusal.choices)}'
        case errors.WrongShape(wanted=Shape.LIST):
            return f'this must be a list, such as ["{refusal.given}"].'
        case errors.WrongShape(wanted=Shape.TABLE):
            return "this must be a table of keys."
        case errors.WrongShape():
            return f"this must be {SCALARS[refusal.wanted]}, not {refusal.given!r}."
        case errors.WrongValue():
            return f"{refusal.checker_says.replace('Input should', 'this must')}, not {refusal.given!r}."
    return _in_a_ruleset(refusal) or _in_a_match_file(refusal)


def _in_a_ruleset(refusal: Refusal) -> str:
    match refusal:
        case rules.NothingToDrop():
            return f'the ruleset that it extends has no "{refusal.key}". Check the spelling.'
        case rules.NoRoleAbove():
            return f'no role "{refusal.typed}" stands above it. {suggest(refusal.typed, refusal.choices)}'
        case rules.NoTeamCanWin():
            return 'no team can win. Give one a table such as wins = { gone = ["OTHER-TEAM"] }.'
        case rules.NotALength():
            return f'"{refusal.typed}" is not a length of time. Write it like 48h or 1d12h.'
        case rules.LastIsForTeams():
            return '"last" is for a team\'s order. Choose from: most, majority, all.'
        case rules.BadVerb():
            return f"a verb is one word in lower case, other than {', '.join(refusal.reserved)}. Rename it."
        case rules.WrongEffects():
            return f'with when = "{refusal.trigger}", choose from: {", ".join(refusal.allowed)}.'
        case rules.NotForATeam():
            return "a team's ability is a night order with no limit on uses or repeats. Give it to a role instead."
        case rules.NeedsANight():
            return "what this learns happens at night, so it cannot be used by day."
        case rules.PollIsForTeams():
            return "only a team's ability has a poll. Move it under [teams]."
        case rules.NotForAVote():
            return f'a team can vote only to {" or ".join(refusal.allowed)}. For the rest, use needs = "last".'
        case rules.SeesNothing():
            return f"name the removals that it is asked about, from: {', '.join(refusal.tags)}."
    return ""


def _in_a_match_file(refusal: Refusal) -> str:
    match refusal:
        case store.EndMisplaced():
            return "only steps go before it, and nothing after it."
        case store.NoSuchFormat():
            return f"there is no format {refusal.format}."
        case store.BeforeTheDeal():
            return "it comes before the deal."
        case store.NotOneRoleEach():
            return "it must give one role to each seat."
        case store.CannotJoin():
            return f"{refusal.name} cannot join here."
        case store.PostNotRead():
            return f"no post {refusal.post} was read before it."
        case store.DoesNotFit():
            return "this entry does not fit those before it."
    if message := of_roles.role(refusal):
        return message.text
    raise NotImplementedError(f"{type(refusal).__name__} has no wording")


def match_file(refusal: Refusal, controls: Controls) -> Message | None:
    mend = f"Mend the file, or {controls.restore}"
    cannot_save = "Nothing has changed. Free some space or allow writing there, and try again."
    match refusal:
        case store.BadMatchName():
            remedy = "Use letters, digits and hyphens, such as spring-cruise."
            return Message(f'"{refusal.typed}" cannot name a match.', remedy)
        case store.NoSuchMatch():
            remedy = controls.choose_a_match(refusal.choices) if refusal.choices else controls.create_a_match
            return Message(f'There is no match "{refusal.typed}".', remedy)
        case store.NoMatchHere():
            return Message("There is no match in ./games.", controls.go_to_a_match)
        case store.OnlyABackup():
            return Message("There is no match in ./games, only a backup.", controls.use_the_backup(refusal.name))
        case store.SeveralMatches():
            return Message("There is more than one match here.", controls.choose_a_match(refusal.choices))
        case store.MatchExists():
            return Message(f"{refusal.path} already exists.", "Choose another name.")
        case store.MatchInUse():
            return Message(f"Another gmtool command is still using {refusal.path}.", "Wait for it, and try again.")
        case store.ReadOnly():
            return Message(f"Cannot save {refusal.path}: it, or its folder, is read-only.", cannot_save)
        case store.CannotSave():
            return Message(f"Cannot save {refusal.path}: {refusal.system_says}.", cannot_save)
        case store.WouldBeTooLarge():
            cause = f"That would take {refusal.path} over the limit of {refusal.most // MEGABYTE} MB."
            return Message(cause, "Nothing has changed. Enter less at a time, or only the posts that you need.")
        case store.BadArchive():
            cause = f"The thread's text in {refusal.path} cannot be used: {refusal.sqlite_says}."
            return Message(cause, "No count depends on it. If it is damaged, delete it, and read the thread again.")
        case store.NoBackup():
            return Message(f"There is no backup, {refusal.path}.", "Mend the match file by hand.")
        case store.NewerFormat():
            cause = f"{refusal.source} is in format {refusal.format}, from a newer gmtool."
            return Message(cause, "Upgrade gmtool to open it.")
        case store.NotUtf8():
            where = f"{refusal.source}, line {refusal.line}"
            cause = f"{where}, is cut short, or was saved in a Windows code page (ANSI) and not as UTF-8."
            return Message(cause, f"Save it as UTF-8, or {controls.restore}")
        case store.Unparsable():
            return Message(any_file(refusal.problem).cause, mend)
        case store.CutShort():
            return Message(f"{refusal.source} is cut short, or is no match: it lacks its last line, [end].", mend)
        case store.BadLine():
            return Message(f"{refusal.source}, line {refusal.line}: {problem(refusal.problem)}", mend)
    return None


def template(refusal: Refusal, controls: Controls) -> Message | None:
    match refusal:
        case publish.TemplatesMissing():
            return Message(f"The templates folder {refusal.folder} is missing.", controls.stop_using_templates)
        case publish.TemplateSyntax():
            cause = f"{refusal.name}, line {refusal.line}: {refusal.jinja_says}"
        case publish.IncludeMissing():
            cause = f"{refusal.name} includes {refusal.included}, which does not exist"
        case publish.ReachesInside():
            cause = f"{refusal.name} reaches for Python's internals, which no template may"
        case publish.UnknownVariable():
            asks = "asks for something that its reader may not know, or that does not exist"
            cause = f"{refusal.name} {asks}: {refusal.jinja_says}"
        case publish.TemplateFailed():
            cause = f"{refusal.name} failed: {refusal.python_says}"
        case _:
            return None
    remedy = f"It may use: {', '.join(refusal.variables)}. See docs/templates.md."
    return Message(f"The template {cause.rstrip('.')}.", remedy)
