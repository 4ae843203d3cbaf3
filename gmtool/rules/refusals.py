"""What can be wrong with a ruleset, or with one of its settings."""

from gmtool import limits, remedies
from gmtool.errors import Fault, Refusal
from gmtool.messages import Audience, Message, suggest


class NoRuleset(Refusal):
    typed: str
    bundled: list[str]

    def message(self, to: Audience) -> Message:
        cause = f'"{self.typed}" is neither a bundled ruleset nor a file.'
        return Message(cause, suggest(self.typed, self.bundled))


class NoParentRuleset(Refusal):
    path: str
    missing: NoRuleset

    def message(self, to: Audience) -> Message:
        missing = self.missing.message(to)
        return Message(f"{self.path}: extends: {missing.cause}", missing.remedy)


class ExtendsItself(Refusal):
    path: str

    def message(self, to: Audience) -> Message:
        return Message(f"{self.path} extends itself.", "Make it extend a bundled ruleset instead.")


class FaultyRuleset(Refusal):
    path: str
    faults: list[Fault]

    def message(self, to: Audience) -> Message:
        lines = "".join(f"  {fault.text}\n" for fault in self.faults)
        remedy = "Mend them and try again; docs/rulesets.md lists every key."
        return Message(f"{self.path} has faults:\n{lines}", remedy)


class SetupTooLarge(Refusal):
    def message(self, to: Audience) -> Message:
        return Message(f"The setup has over {limits.PLAYERS} seats.", "Use smaller numbers.")


class NotTrueOrFalse(Refusal):
    key: str
    typed: str

    def message(self, to: Audience) -> Message:
        return Message(f'{self.key} cannot be "{self.typed}".', "Use true or false.")


class NotANumber(Refusal):
    key: str
    typed: str

    def message(self, to: Audience) -> Message:
        return Message(f'{self.key} cannot be "{self.typed}".', "Use a whole number, such as 2.")


class NotOneOf(Refusal):
    key: str
    typed: str
    choices: list[str]

    def message(self, to: Audience) -> Message:
        return Message(f'{self.key} cannot be "{self.typed}".', f"Choose from: {', '.join(self.choices)}.")


# Roles that cannot be stacked


class NothingToModify(Refusal):
    modifier: str
    role: str

    def message(self, to: Audience) -> Message:
        cause = f"{self.modifier} does not fit {self.role}, which has no such ability."
        return Message(cause, f"Put it beside a role that has one. {remedies.BY_HAND}")


class DoNotStack(Refusal):
    first: str
    second: str

    def message(self, to: Audience) -> Message:
        return Message(f"One role cannot be both {self.first} and {self.second}.", f"Drop one. {remedies.BY_HAND}")


class HasNoKill(Refusal):
    role: str

    def message(self, to: Audience) -> Message:
        cause = f"{self.role} changes a kill that its player carries out, and this player has none."
        return Message(cause, f"Give it a killing role or team. {remedies.BY_HAND}")


class NoPlainRole(Refusal):
    team: str

    def message(self, to: Audience) -> Message:
        return Message(f"The team {self.team} has no plain role.", "Name a role too.")


# The problems of single keys


class NothingToDrop(Refusal):
    key: str

    def message(self, to: Audience) -> Message:
        return Message(f'the ruleset that it extends has no "{self.key}". Check the spelling.')


class NoRoleAbove(Refusal):
    typed: str
    choices: list[str]

    def message(self, to: Audience) -> Message:
        return Message(f'no role "{self.typed}" stands above it. {suggest(self.typed, self.choices)}')


class NoTeamCanWin(Refusal):
    def message(self, to: Audience) -> Message:
        return Message('no team can win. Give one a table such as wins = { gone = ["OTHER-TEAM"] }.')


class NotALength(Refusal):
    typed: str

    def message(self, to: Audience) -> Message:
        return Message(f'"{self.typed}" is not a length of time. Write it like 48h or 1d12h.')


class LastIsForTeams(Refusal):
    def message(self, to: Audience) -> Message:
        return Message('"last" is for a team\'s order. Choose from: most, majority, all.')


class BadVerb(Refusal):
    reserved: list[str]

    def message(self, to: Audience) -> Message:
        return Message(f"a verb is one word in lower case, other than {', '.join(self.reserved)}. Rename it.")


class WrongEffects(Refusal):
    trigger: str
    allowed: list[str]

    def message(self, to: Audience) -> Message:
        return Message(f'with when = "{self.trigger}", choose from: {", ".join(self.allowed)}.')


class NeedsANight(Refusal):
    def message(self, to: Audience) -> Message:
        return Message("what this learns happens at night, so it cannot be used by day.")


class NotForATeam(Refusal):
    def message(self, to: Audience) -> Message:
        return Message("a team's ability is a night order with no limit on uses or repeats. Give it to a role instead.")


class PollIsForTeams(Refusal):
    def message(self, to: Audience) -> Message:
        return Message("only a team's ability has a poll. Move it under [teams].")


class NotForAVote(Refusal):
    allowed: list[str]

    def message(self, to: Audience) -> Message:
        return Message(f'a team can vote only to {" or ".join(self.allowed)}. For the rest, use needs = "last".')


class SeesNothing(Refusal):
    tags: list[str]

    def message(self, to: Audience) -> Message:
        return Message(f"name the removals that it is asked about, from: {', '.join(self.tags)}.")


class NotANumberOrAny(Refusal):
    def message(self, to: Audience) -> Message:
        return Message('write a number such as 2, or "any".')
