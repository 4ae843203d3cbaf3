"""Refusals of what a GM does to a match."""

from gmtool import limits
from gmtool.engine import refusals as engine
from gmtool.errors import Refusal
from gmtool.language import refusals as language
from gmtool.match import refusals as match_
from gmtool.publish import labels
from gmtool.publish import refusals as publish
from gmtool.publish.times import stated
from gmtool.text import closest, listing, plural, shorten
from gmtool.wording import of_files, reasons
from gmtool.wording.controls import Controls
from gmtool.wording.phrases import QUOTED_CHARS, Message, suggest


def progress(refusal: Refusal, controls: Controls) -> Message | None:
    match refusal:
        case match_.NotStarted():
            return Message("The match has not started.", controls.start)
        case match_.AlreadyStarted():
            return Message("The match has already started.", controls.see_the_opening)
        case match_.StillConfirming():
            return Message("The players are still confirming their roles.", controls.begin)
        case match_.YetToConfirm():
            return Message(f"Still to confirm: {listing(refusal.names)}.", controls.begin_without_them)
        case match_.MatchIsOver():
            return Message("The match is over.", controls.after_the_end)
        case match_.NothingToUndo():
            return Message("There is nothing to undo.", f"To be rid of the match itself, delete {refusal.path}.")
        case match_.NothingToRedo():
            return Message("There is nothing to redo.", controls.redo_after_undo)
        case engine.DoubtsOpen():
            return Message(f"{plural(refusal.count, 'doubt')} must be ruled on first.", controls.rule_on_doubts)
        case engine.PmsHeld():
            return Message("A PM waits for your ruling, and may hold an order.", controls.rule_on_pms)
        case engine.NoVotes():
            return Message("A ballot with no votes cannot close.", controls.read_the_thread)
        case engine.YetToVote():
            return Message(f"Still to vote: {listing(refusal.names)}.", _wait(refusal, controls))
        case engine.YetToAct():
            return Message(controls.someone_owes_an_order, _wait(refusal, controls))
        case engine.QuestionOpen():
            return Message("A question is still unanswered.", controls.answer_or_go_on)
        case engine.NeverEnds():
            remedy = "Check that a team can win by the day's votes."
            return Message("The invented players cannot finish this game.", remedy)
        case match_.NoQuestion():
            return Message("The rules have no question for you now.", controls.see_what_is_next)
        case match_.PlayersQuestion():
            return Message("This question is for a player.", controls.get_the_answer(refusal.awaited))
        case match_.NotAChoice():
            return Message(f"{refusal.typed} is not one of the choices.", controls.get_the_answer(refusal.awaited))
        case match_.NoSuchPostYet():
            kind = f"{refusal.kind} post" if refusal.kind else "post"
            return Message(
                f"There is no such {kind} yet.",
                f"So far there are: {listing(refusal.made) if refusal.made else 'none'}.",
            )
        case match_.NobodyToRemind():
            remedy = "There is nobody to remind until the next phase."
            return Message(f"{labels.title(refusal.phase)} is closed.", remedy)
    return None


def _wait(refusal: engine.YetToVote | engine.YetToAct, controls: Controls) -> str:
    return f"Wait until {stated(refusal.deadline, refusal.timezone)}, or {controls.close_early}"


def setup(refusal: Refusal, controls: Controls) -> Message | None:
    match refusal:
        case engine.NobodySignedUp():
            return Message("Nobody has signed up.", controls.add_players)
        case engine.TooFewPlayers():
            cause = f"{refusal.game} needs at least {refusal.fewest} players, and has {refusal.players}."
            return Message(cause, controls.add_players)
        case engine.RoleNotInPlay():
            return Message(f"{refusal.role} is given to a player, but is not in play.", "Add it to the roles setting.")
        case engine.RoleIsUnique():
            return Message(f"There can be only one {refusal.role}, not {refusal.count}.", "Change the others' roles.")
        case engine.AlreadyWon():
            cause = f"This setup is already won, by the team {refusal.team}."
            return Message(cause, "Add players, or change the roles.")
        case engine.SetupDoesNotFit():
            cause = f"The setup has {plural(refusal.roles, 'role')} for {plural(refusal.players, 'player')}."
            return Message(cause, "Change the setup setting or the player list.")
        case engine.RoleNotInSetup():
            return Message(f"The player list has more of {refusal.role} than the setup.", "Change one of the two.")
        case engine.NothingToDeal():
            remedy = "Set deal.rest in it, or give every player a role."
            return Message("The ruleset does not say what to deal.", remedy)
        case match_.RuleIsLocked():
            return Message(f"{refusal.key} is a rule, and rules lock at the start.", controls.overrule)
        case match_.BadSetting():
            return Message(f'{refusal.key} cannot be "{refusal.typed}":', of_files.problem(refusal.problem))
        case match_.PostsTooShort():
            return Message(f"max_length cannot be under {refusal.least}.", "Use 0 for the forum's usual limit.")
        case match_.NoSuchFolder():
            return Message(f"There is no folder {refusal.folder}.", "Create it, and put your templates in it.")
        case publish.NoSuchZone():
            meant = closest(refusal.typed, refusal.choices)
            remedy = f'Did you mean "{meant}"?' if meant else "Try one like Europe/Paris."
            return Message(f'There is no time zone "{refusal.typed}".', remedy)
    return None


def players(refusal: Refusal, controls: Controls) -> Message | None:
    one_seat_each = "Nobody takes a second seat: check the name."
    match refusal:
        case match_.UnclearPlayer():
            cause = f'No player is clearly called "{shorten(refusal.typed, QUOTED_CHARS)}".'
            if refusal.close:
                return Message(cause, f"Did you mean {listing(refusal.close, 'or')}?")
            return Message(cause, f"The players: {', '.join(refusal.everyone)}.")
        case match_.WasReplaced():
            return Message(f"{refusal.typed} has been replaced.", f"The seat is now {refusal.holder}'s.")
        case match_.PlayerIsOut():
            return Message(f"{refusal.name} is out of the game.", controls.see_who_is_in)
        case match_.PlayerIsIn():
            return Message(f"{refusal.name} is still in the game.", "Name a player who is out.")
        case match_.NotAName():
            remedy = f"Use 1 to {limits.NAME_CHARS} readable characters."
            return Message(f'"{shorten(refusal.name, QUOTED_CHARS)}" cannot be a name.', remedy)
        case match_.NameIsAVote():
            return Message(f'"{refusal.name}" would be read as a kind of vote.', "Enter them under another name.")
        case match_.PlayerAndGm():
            return Message(f"{refusal.name} cannot be both a player and the GM.", "Take them off one of the two lists.")
        case match_.AlreadyListed():
            return Message(f"{refusal.name} is on the list already.", one_seat_each)
        case match_.StandsForAnother():
            return Message(f"{refusal.name} already stands for {refusal.holder}.", one_seat_each)
        case match_.LooksAlike():
            remedy = "Enter one of them under a name that differs in more than case, accents or punctuation."
            return Message(f'"{refusal.name}" and "{refusal.other}" would be confused in a vote.', remedy)
        case match_.ListedTwice():
            return Message(f"{refusal.name} is on the list twice.", "Remove one of the two lines.")
        case match_.ListedAsInPlay():
            return Message(f"{refusal.name} is marked as out, in office or with uses spent.", controls.adopt)
        case match_.TooLateToJoin():
            return Message("Nobody joins after the start.", controls.take_over_a_seat)
        case match_.NoSuchAlias():
            return Message(
                f'"{refusal.typed}" is no nickname of {refusal.name}.', suggest(refusal.typed, refusal.aliases)
            )
        case match_.NotAPhase():
            return Message(f'"{refusal.typed}" is not a phase.', 'Write it like "day 3" or "night 2".')
        case match_.RolesNeeded():
            lacking = f" These have none: {listing(refusal.names)}." if refusal.names else ""
            cause = f"To take over a running match, gmtool needs each player and their role.{lacking}"
            return Message(cause, controls.give_every_role)
        case match_.AdoptedMatchIsOver():
            return Message(
                "With those players out, the match is already over.", "Check the list's roles and who is out."
            )
        case match_.TableIsFull():
            return Message(f"A match has at most {limits.PLAYERS} players.", "Check the list.")
    return None


def ballots(refusal: Refusal, controls: Controls) -> Message | None:
    match refusal:
        case match_.NoOpenBallot():
            return Message("No public ballot is open.", controls.enter_orders if refusal.at_night else controls.reopen)
        case match_.NothingToBound():
            return Message(controls.no_ballot_to_bound(refusal.side), "Leave it out.")
        case match_.NoSuchBallot():
            held = listing(map(controls.name_a_ballot, refusal.held)) if refusal.held else "none"
            return Message("There has been no such ballot.", f"So far: {held}.")
        case match_.NoSuchPost():
            remedy = "Use the number that the forum shows, or read its page first."
            return Message(f'No post "{refusal.typed}" has been read.', remedy)
        case match_.NoSuchDoubt():
            return Message(f"There is no open doubt {refusal.id}.", controls.find_the_doubts)
        case match_.IllegalVote():
            cause = f"That vote is against the rules: {reasons.worded(refusal.reason)}."
            return Message(cause, "Choose another target.")
        case match_.WhoseVote():
            return Message(f"{refusal.author or 'Its author'} is not on the player list.", controls.name_the_voter)
        case match_.PostOutsideBallot():
            return Message(f"Post {refusal.post} is not in this ballot.", controls.move_the_bounds)
        case match_.PostCannotCount():
            cause = f"Post {refusal.post} cannot count: {reasons.worded(refusal.reason)}."
            return Message(cause, controls.see_the_tally)
        case match_.MajorityReached():
            remedy = f"{controls.close} {controls.change_a_vote}"
            return Message(f"A majority ended the ballot at post {refusal.post}.", remedy)
    return None


def last_word(refusal: Refusal, controls: Controls) -> Message | None:
    match refusal:
        case match_.NotACount():
            return Message(f'"{refusal.typed}" is not a count.', f"Use a whole number from 0 to {limits.COUNT}.")
        case match_.NoOwnAbility():
            cause = f'{refusal.name} has no ability "{refusal.typed}" of their own.'
            return Message(cause, suggest(refusal.typed, refusal.choices))
        case match_.GetsNoPms():
            return Message(f"{refusal.name} has left, and gets no PMs.", "Nothing was queued.")
        case match_.NobodyOnTheTeam():
            return Message(f"Nobody is left of the {refusal.team}.", "Nothing was queued.")
        case match_.NotAnAddress():
            return Message(
                "That is not a web address.", "Copy the thread's from your browser. It begins with https://."
            )
        case match_.NotALength():
            return Message(f'"{refusal.typed}" is not a length of time.', "Write it like 48h, 2d or 30m, or as off.")
        case match_.EmptyPm():
            return Message("The PM is empty.", "Nothing was queued.")
        case match_.NightIsOver():
            return Message("A result can be changed only before its night is resolved.", controls.send_a_pm_instead)
        case match_.FarOff():
            return Message(f"That would be in the year {refusal.year}.", "Check the date.")
        case language.NotATime():
            short_forms = "36h, +12h" if refusal.ahead else "21:30"
            remedy = f'Write it like {short_forms}, "fri 20:00" or "2031-05-04 20:00".'
            return Message(f'"{refusal.typed}" is not a time that can be read only one way.', remedy)
        case language.ClocksChange():
            fault = "comes twice" if refusal.comes_twice else "never comes"
            cause = f"{refusal.wall:%Y-%m-%d %H:%M} {fault} in {refusal.zone}, as the clocks change."
            return Message(cause, "Give it in UTC, or pick another.")
    return None
