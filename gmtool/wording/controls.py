"""Where a remedy is a command in the terminal, it is a button or a screen in the console."""

from collections.abc import Callable
from dataclasses import dataclass

from gmtool.engine.phases import PhaseId, Side
from gmtool.match.notes import AnswerAwaited, CouldRemember


@dataclass(frozen=True, kw_only=True)
class Controls:
    """How to do each thing in one front end. Each is a whole sentence unless it says otherwise."""

    # The match file
    create_a_match: str
    go_to_a_match: str
    choose_a_match: Callable[[list[str]], str]
    use_the_backup: Callable[[str], str]
    # Follows "or".
    restore: str

    # Setting up
    add_players: str
    list_the_roles: str
    take_over_a_seat: str
    adopt: str
    name_the_gm: str
    start: str
    see_the_opening: str
    overrule: str
    stop_using_templates: str

    # Reading the thread
    keep_the_bold: str
    # Follows "or", and "If it is one post,".
    name_the_author: str
    copy_the_page: str
    save_the_page: str
    fetch_the_rest: str
    read_the_thread: str
    move_the_bounds: str
    count_from: Callable[[int | str], str]
    lift_the_last_bound: str
    name_the_forums_zone: str
    undo_it: str
    redo_it: str
    # Follows "Then".
    read_a_new_thread: str
    no_ballot_to_bound: Callable[[Side], str]
    name_a_ballot: Callable[[PhaseId], str]
    enter_the_vote: str
    count_missed_votes: str

    # Rulings
    rule_on_doubts: str
    find_the_doubts: str
    name_the_voter: str
    see_the_tally: str
    see_who_is_in: str
    remember: Callable[[CouldRemember], str]

    # Orders
    enter_orders: str
    # Follows a comma.
    enter_the_pm: str
    place_the_order: str
    only_if_allowed: str
    rule_on_pms: str
    read_posts_instead: str
    see_the_requests: str
    see_the_secret_requests: str
    not_standing: str
    replace_or_remove: str
    get_the_answer: Callable[[AnswerAwaited], str]
    send_a_pm_instead: str

    # Moving on
    close: str
    # Follows "or".
    close_early: str
    someone_owes_an_order: str
    answer_or_go_on: str
    add_the_flavor_later: str
    see_what_is_next: str
    reopen: str
    after_the_end: str
    redo_after_undo: str
    give_every_role: str
    change_a_vote: str
    begin: str
    begin_without_them: str

    # Delivery
    connect: str
    set_the_thread: str
    name_the_account: str
    give_the_password: str
    without_a_keyring: str
    allow_plain_http: str
    sync: str
    do_it_by_hand: str
    # Follows a colon.
    rename_a_player: str
    drop_an_account: str
    say_if_it_is_there: Callable[[str], str]
    send_now: str
    count_or_go_on: str
    see_the_ids: str
    see_the_first_post: str
