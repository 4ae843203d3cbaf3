"""The console's own words: the screen or button for each remedy and each next step. None is a command."""

from gmtool.errors import Refusal
from gmtool.match.notes import AnswerAwaited
from gmtool.match.orders.inbox import PmRead
from gmtool.publish import labels
from gmtool.text import listing
from gmtool.values import Note
from gmtool.wording import notes, refusals
from gmtool.wording.controls import Controls


def _get_the_answer(awaited: AnswerAwaited) -> str:
    if awaited.name:
        return f"Send {awaited.name} the question from the outbox, then enter the answer on the phase's screen."
    return f"Choose whose action goes first: {listing(awaited.options, 'or')}."


def _count_from(post: object) -> str:
    to = f" to {post}" if post else ""
    return f"set the ballot's first post{to}, under “Correct the count”."


CONSOLE = Controls(
    create_a_match="Create one under “A new match”.",
    go_to_a_match="Create one under “A new match”.",
    choose_a_match=lambda names: f"Choose from: {', '.join(names)}.",
    use_the_backup=lambda name: f"To use it, rename {name}.toml.bak to {name}.toml.",
    restore="go back to the last good copy.",
    add_players="Add players.",
    list_the_roles="The words are under “Roles and balance”, beside the list of matches.",
    take_over_a_seat="They can take over a seat: see Players.",
    adopt="Put that right under “Take over a running match”, or take the match over there.",
    name_the_gm="see the settings.",
    start="Deal the roles first.",
    see_the_opening="Its first post is under Posts.",
    overrule="To overrule the rules, see Players.",
    stop_using_templates="Restore it, or empty the templates setting.",
    keep_the_bold="To keep the bold, copy the page and paste it here, or drop the saved page.",
    name_the_author="name its author below",
    copy_the_page="Open the page in your browser, copy it (Ctrl+A, Ctrl+C), and paste it here.",
    save_the_page="Or save the page (Ctrl+S), and drop it here.",
    fetch_the_rest="Paste the address of the next page, or copy the rest.",
    read_the_thread="Read the thread first.",
    move_the_bounds="To move its bounds, see “Correct the count”.",
    count_from=_count_from,
    name_the_forums_zone="To check it, give the forum's time zone in the settings.",
    read_a_new_thread="tick “A new thread”, and read it again.",
    undo_it="undo it in the history.",
    redo_it="If that is not what you meant, press Redo.",
    lift_the_last_bound="set its last post to none, under “Correct the count”.",
    no_ballot_to_bound=lambda side: "No ballot is open, so there is nothing to bound.",
    name_a_ballot=labels.title,
    enter_the_vote="enter it under “Correct the count”.",
    count_missed_votes="To count them, undo back past the step that closed it, and read again.",
    rule_on_doubts="They are on the phase's screen.",
    find_the_doubts="It may have been settled already.",
    name_the_voter="Choose whose vote it is.",
    see_the_tally="The tally shows how the vote stands.",
    see_who_is_in="Choose a player who is in.",
    remember=lambda note: "tick “Remember” when you rule, or see Players.",
    enter_orders="Night orders go on the night board.",
    enter_the_pm="enter it by hand",
    place_the_order="enter it under “PMs from players, and orders by day”, with the post that it came after",
    only_if_allowed="It counts only if the GM allows it.",
    rule_on_pms="Rule on it on the night board, or close the night without it.",
    read_posts_instead="The thread goes under “Read the thread”.",
    see_the_requests="It may have been marked as done already.",
    see_the_secret_requests="They are under “Requests”.",
    not_standing="Untick “A standing answer”.",
    replace_or_remove="Replace or remove them under Players.",
    get_the_answer=_get_the_answer,
    send_a_pm_instead="Undo that under History, or queue a PM of your own.",
    close="Close it.",
    close_early="close it early.",
    someone_owes_an_order="Someone has yet to act.",
    answer_or_go_on="Enter the answer, or take silence as the answer.",
    add_the_flavor_later="add your paragraph when you resolve it.",
    see_what_is_next="The blue button is the next step.",
    reopen="To reopen it, see History.",
    after_the_end="To go back, see History.",
    redo_after_undo="A step can be redone only straight after it is undone.",
    give_every_role="Give each their role under “Who gets which role”.",
    change_a_vote="If a vote is wrong, change it under “Correct the count”, or beside its post in the thread.",
    begin="Begin the match first.",
    begin_without_them="Wait for them, or begin without waiting.",
    connect="Log in under Forum.",
    set_the_thread="Give its address under Forum.",
    name_the_account="Name the GM in the settings, and choose which under Forum.",
    give_the_password="Type it under Forum.",
    without_a_keyring="The console remembers it until it is closed.",
    allow_plain_http="To take the risk, tick “Allow plain http”.",
    sync="Read the forum again.",
    do_it_by_hand="Do it in your browser, from Posts or the outbox.",
    rename_a_player="rename them under “Names and nicknames”.",
    drop_an_account="Both are under Players.",
    say_if_it_is_there=lambda item: "Then say under Forum whether it is there.",
    send_now="To post it sooner, tick “Do not hold it”.",
    count_or_go_on="To count it, undo the close under History, and read the forum. Or tick “Post it all the same”.",
    see_the_ids="It may have gone out already.",
    see_the_first_post="How it should read is under Posts.",
)


def worded(*values: Note | Refusal) -> str:
    return notes.all_worded(values, CONSOLE)


def pm_read(pm: PmRead) -> str:
    upshot = worded(*pm.replies) if pm.replies or not isinstance(pm.outcome, Refusal) else worded(pm.outcome)
    return f"{'Entered' if pm.entered else 'Not entered'}, from {pm.sender}: “{pm.text}” {upshot}"


def cause(refusal: Refusal) -> str:
    return refusals.worded(refusal, CONSOLE).cause
