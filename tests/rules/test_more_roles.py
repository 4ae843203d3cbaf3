"""How the roles of other communities meet, in the engine's own loop."""

import itertools

import pytest
import simulated
from nights import night, table

from gmtool.engine.journal import entries as e
from gmtool.engine.resolution import outcomes

POISONER = "Poe=Poisoner"
ARSONIST = "Art=Arsonist"


@pytest.mark.parametrize(
    ("roles", "nights", "dead"),
    [
        (POISONER, ["Poe poison Ann; Poe kill Bob"], "Bob"),
        (f"{POISONER}; Doc=Doctor; Rb=Roleblocker", ["Poe poison Ann", "Doc protect Ann; Rb block Poe"], "Ann"),
        (f"{POISONER}; Vic=Vigilante", ["Poe poison Ann; Vic shoot Poe", ""], "Ann"),
        (f"{POISONER}; Bp=Bulletproof", ["Poe poison Bp", ""], "Bp"),
        (f"{POISONER}; Com=Commuter", ["Poe poison Com", "Com commute"], "Com"),
        (f"{POISONER}; Com=Commuter", ["Poe poison Com; Com commute", ""], ""),
        (f"{POISONER}; Rb=Roleblocker", ["Poe poison Ann; Rb block Poe", ""], ""),
        (f"{POISONER}; Asc=Ascetic", ["Poe poison Asc", ""], ""),
        (f"{POISONER}; Pd=Poison Doctor", ["Poe poison Ann; Pd cure Ann", ""], ""),
        (f"{POISONER}; Pd=Poison Doctor", ["Poe poison Ann", "Pd cure Ann; Poe poison Ann", ""], ""),
        (f"{POISONER}; Pd=Poison Doctor", ["Pd cure Ann", "Poe poison Ann", ""], "Ann"),
        ("Pd=Poison Doctor", ["Pd cure Ann; Kurt kill Ann"], "Ann"),
        (f"{POISONER}; Mir=Mirror", ["Poe poison Mir", ""], "Poe"),
        (
            f"{ARSONIST}; Doc=Doctor; Jk=Jailkeeper",
            ["Art prime Ann", "Art ignite; Doc protect Ann; Jk jail Ann"],
            "Ann",
        ),
        (f"{ARSONIST}; Rb=Roleblocker", ["Art prime Ann", "Art ignite; Rb block Art"], ""),
        (f"{ARSONIST}; Rb=Roleblocker", ["Art prime Ann", "Art ignite; Rb block Art", "Art ignite"], "Ann"),
        (ARSONIST, ["Art prime Ann", "Art ignite; Art prime Bob"], ""),
        (f"{ARSONIST}; Fi=Firefighter", ["Art prime Ann", "Art ignite; Fi extinguish Ann"], ""),
        (f"{ARSONIST}; Fi=Firefighter", ["Art prime Ann; Fi extinguish Ann", "Art ignite"], ""),
        (f"{ARSONIST}; Al=Arsonist", ["Art prime Ann; Al ignite"], "Ann"),
        (f"{ARSONIST}; Bo=Bomb", ["Art prime Bo", "Art ignite"], "Art Bo"),
        (f"{ARSONIST}; Red=Redirector", ["Art prime Ann", "Art ignite; Red redirect Art Bob"], "Ann"),
        ("Eb=Elite Bodyguard; Moe=Goon", ["Eb guard Ann; Kurt kill Ann"], "Eb Kurt"),
        ("Eb=Elite Bodyguard; Moe=Goon", ["Eb guard Ann; Kurt kill Bob"], "Bob"),
        ("Eb=Elite Bodyguard; Sam=Mafia Strongman", ["Eb guard Ann; Sam kill Ann"], "Ann"),
        ("Cpr=CPR Doctor; Vic=Vigilante", ["Cpr protect Ann; Kurt kill Ann; Vic shoot Ann"], ""),
        ("Cpr=CPR Doctor; Rb=Roleblocker", ["Cpr protect Ann; Kurt kill Ann; Rb block Kurt"], "Ann"),
        ("Doc=Doctor; Cpr=CPR Doctor", ["Cpr protect Ann; Doc protect Ann"], ""),
        ("Cpr=CPR Doctor; Cpa=CPR Doctor", ["Cpr protect Ann; Cpa protect Ann"], "Ann"),
        ("Sit=Babysitter", ["Sit protect Ann; Kurt kill Ann"], ""),
        ("Sit=Babysitter; Doc=Doctor", ["Sit protect Ann; Doc protect Ann; Kurt kill Sit"], "Ann Sit"),
        ("Sit=Babysitter; Rb=Roleblocker", ["Sit protect Ann; Rb block Sit; Kurt kill Sit"], "Sit"),
        ("Al=Alien; Vic=Vigilante", ["Al abduct Vic; Vic shoot Ann; Kurt kill Vic"], ""),
        ("Def=Deflector", ["Def deflect Ann Bob; Kurt kill Ann"], "Bob"),
        ("Def=Deflector", ["Def deflect Ann Bob; Kurt kill Bob"], "Bob"),
        ("Def=Deflector; Rb=Roleblocker", ["Def deflect Ann Kurt; Rb block Ann; Kurt kill Bob"], ""),
        ("Def=Deflector; Mir=Mirror; Moe=Goon", ["Def deflect Ann Mir; Kurt kill Ann"], "Kurt"),
        ("Mir=Mirror; Sam=Mafia Strongman", ["Sam kill Mir"], "Sam"),
        ("Mir=Mirror; Rb=Mafia Roleblocker", ["Rb block Mir; Rb kill Ann"], ""),
        ("Mir=Mirror Vigilante; Mia=Mirror", ["Mir shoot Mia"], "Mir"),
        ("Mir=1-Shot Mirror; Moe=Goon", ["Kurt kill Mir", "Moe kill Mir"], "Mir"),
        ("Rod=Lightning Rod; Vic=Vigilante", ["Rod attract; Kurt kill Ann; Vic shoot Bob"], "Rod"),
        ("Rod=Lightning Rod; Doc=Doctor", ["Rod attract; Kurt kill Ann; Doc protect Bob"], ""),
        ("Rod=Lightning Rod; Rb=Roleblocker", ["Rod attract; Kurt kill Ann; Rb block Kurt"], "Rod"),
        ("Rod=Lightning Rod; Rb=Roleblocker", ["Rod attract; Kurt kill Ann; Rb block Rod"], "Ann"),
        ("Rod=Lightning Rod; Bus=Bus Driver", ["Rod attract; Kurt kill Ann; Bus swap Rod Bob"], "Rod"),
        ("Red=Redirector; Rod=Lightning Rod", ["Rod attract; Kurt kill Ann; Red redirect Kurt Bob"], "Rod"),
        ("Cup=Cupid", ["Cup match Ann Bob", "Kurt kill Bob"], "Ann Bob"),
        ("Cup=Cupid", ["Cup match Ann Bob; Kurt kill Bob"], "Bob"),
        ("Van=Vanillaiser; Vic=Vigilante", ["Van vanillaise Vic; Vic shoot Ann"], "Ann"),
        ("Van=Vanillaiser; Bp=Bulletproof", ["Van vanillaise Bp", "Kurt kill Bp"], "Bp"),
        ("Van=Vanillaiser; Rb=Mafia Roleblocker", ["Van vanillaise Rb", "Rb kill Ann"], "Ann"),
        ("Rev=Reviver", ["Kurt kill Ann", "Rev revive Ann", "Kurt kill Ann"], "Ann"),
        ("Amy=Amnesiac; Vic=Vigilante", ["Kurt kill Vic", "Amy remember Vic", "Amy shoot Ann"], "Ann"),
        ("Cor=Coroner; Pgo=PGO; Sam=Mafia Strongman", ["Sam kill Pgo", "Cor examine Pgo"], ""),
    ],
)
def test_who_dies_on_the_last_night(roles, nights, dead):
    match = table(roles)
    assert [night(match, sent)[0] for sent in nights][-1] == dead


@pytest.mark.parametrize(
    ("roles", "nights", "told"),
    [
        ("Cop=Sane Cop", ["Cop investigate Kurt"], {"Cop": "not Town"}),
        ("Cop=Insane Cop", ["Cop investigate Kurt"], {"Cop": "Town"}),
        ("Cop=Insane Cop; Gf=Godfather", ["Cop investigate Gf"], {"Cop": "not Town"}),
        ("Cop=Insane Cop; Fr=Framer", ["Cop investigate Ann; Fr frame Ann"], {"Cop": "Town"}),
        ("Cop=Naive Cop; Fr=Framer", ["Cop investigate Kurt; Fr frame Kurt"], {"Cop": "Town"}),
        ("Cop=Paranoid Cop; Gf=Godfather", ["Cop investigate Gf"], {"Cop": "not Town"}),
        ("Cop=Insane Cop; Rc=Mafia Role Cop", ["Rc investigate Cop"], {"Rc": "Cop"}),
        ("Cop=Cop; Mia=Death Miller", ["Cop investigate Mia"], {"Cop": "not Town"}),
        ("Par=Parity Cop; Gf=Godfather", ["Par compare Ann Gf"], {"Par": "same"}),
        ("Par=Parity Cop; Fr=Framer", ["Par compare Ann Bob; Fr frame Bob"], {"Par": "different"}),
        ("Par=Parity Cop; Sk=Serial Killer", ["Par compare Sk Kurt"], {"Par": "same"}),
        ("Jan=Janitor", ["Jan clean Ann"], {}),
        (f"Jan=Janitor; {POISONER}", ["Poe poison Ann", "Jan clean Ann"], {"Jan": "Townie"}),
        (
            "Cor=Coroner; Cop=Naive Cop; Jan=Janitor",
            ["Kurt kill Cop; Jan clean Cop", "Cor examine Cop"],
            {"Cor": "Town Naive Cop"},
        ),
        ("Cor=Coroner; Rod=Lightning Rod", ["Kurt kill Ann", "Cor examine Ann; Rod attract"], {"Cor": "nothing"}),
        (f"Fol=Follower; {POISONER}", ["Poe poison Ann; Fol follow Poe"], {"Fol": "killing"}),
        ("Cop=Cop; Al=Alien", ["Al abduct Kurt; Cop investigate Kurt"], {"Cop": "nothing"}),
        ("Cop=Cop; Mir=Mafia Mirror", ["Cop investigate Mir"], {"Cop": "Town"}),
        ("Cup=Cupid", ["Cup match Ann Cup"], {"Ann": "Lover", "Cup": "Lover"}),
    ],
)
def test_what_is_told_on_the_last_night(roles, nights, told):
    match = table(roles)
    assert [night(match, sent)[1] for sent in nights][-1] == told


def test_a_nexus_sends_a_kill_to_another_by_recorded_dice():
    match = table("Nex=Nexus; Moe=Goon")
    dead, _ = night(match, "Kurt kill Nex")
    assert [entry.result for entry in match.entries if isinstance(entry, e.Rolled)] == [dead] != ["Nex"]


def test_a_table_of_mirrors_and_rods_comes_to_rest_in_any_order_of_sending():
    roles = "Na=Nexus; Nb=Nexus Roleblocker; Mir=Mirror Vigilante; Rod=Mirror Lightning Rod; Def=Deflector; Moe=Goon"
    sent = ["Nb block Na", "Mir shoot Nb", "Rod attract", "Def deflect Rod Na", "Kurt kill Mir"]
    assert len({night(table(roles), "; ".join(each))[0] for each in list(itertools.permutations(sent))[::15]}) == 1


def test_two_rods_are_a_paradox_for_the_gm():
    match = table("Ra=Lightning Rod; Rb=Lightning Rod")
    match.advance()
    match.take_orders(simulated.orders("Ra attract", "Rb attract", "Kurt kill Ann"))
    match.advance()
    question = outcomes.open_question(match.state)
    assert (question.kind, question.seat, question.options) == ("loop", "", ("Ra", "Rb"))
    match.take_answer(question, "Rb")
    match.advance()
    assert match.state.gone() == {"Rb"}


def voted(match, voters, target):
    match.take_votes([(voter, target) for voter in voters.split()])
    match.advance()
    return match.state.gone()


def test_an_unlynchable_with_one_shot_survives_once():
    match = table("Una=1-Shot Unlynchable")
    assert voted(match, "Ann Bob Cora Dan Eli", "Una") == set()
    assert night(match, "")[0] == ""
    assert voted(match, "Ann Bob Cora Dan Eli", "Una") == {"Una"}


@pytest.mark.parametrize(
    ("voters", "gone"), [("Ann Bob Cora Dan Eli", {"Sue", "Eli"}), ("Ann Bob Cora Dan Sue", {"Sue"})]
)
def test_a_supersaint_takes_the_last_voter_unless_that_is_themselves(voters, gone):
    assert voted(table("Sue=Supersaint"), voters, "Sue") == gone


def test_a_princess_who_is_voted_out_takes_the_following_day_and_no_other():
    match = table("Pri=Beloved Princess")
    voted(match, "Ann Bob Cora Dan Eli", "Pri")
    for _ in range(3):
        match.advance()
    assert [f"{phase.kind} {phase.number}" for phase in match.state.phases[1:]] == [
        "night 1",
        "night 2",
        "day 3",
        "night 3",
    ]


def test_a_lyncher_gets_an_innocent_by_dice_and_must_live_to_win():
    for is_killed in (False, True):
        match = table("Lyn=Lyncher")
        target = match.state.seats["Lyn"].assigned["hound"]
        assert match.state.team(target) == "town"
        night(match, "Kurt kill Lyn" if is_killed else "")
        voted(match, " ".join(seat for seat in match.state.living() if seat != target), target)
        assert match.state.seats["Lyn"].won != is_killed


def test_an_oracle_shows_the_last_player_whom_they_reached():
    match = table("Ora=Oracle; Rb=Roleblocker; Gf=Godfather")
    night(match, "Ora foresee Gf")
    night(match, "Ora foresee Ann; Rb block Ora; Kurt kill Ora")
    assert [entry for entry in match.entries if isinstance(entry, e.Exposed)] == [e.Exposed("Gf", "godfather")]


def test_an_arsonist_with_no_team_keeps_the_town_from_winning():
    match = table(f"{ARSONIST}; Vic=Vigilante")
    night(match, "Vic shoot Kurt")
    assert (match.state.team("Art"), match.state.over) == ("serial-killer", False)


def test_a_stolen_vote_is_lost_with_a_day_that_is_skipped():
    match = table("Pri=Beloved Princess; Vt=Vote Thief")
    night(match, "Vt steal Ann; Kurt kill Pri")
    night(match, "Vt steal Bob")
    assert [match.state.weight(seat) for seat in ("Vt", "Ann", "Bob")] == [2, 1, 0]


def test_an_oracle_who_leaves_twice_shows_a_player_once():
    match = table("Ora=Oracle; Rev=Reviver")
    for orders in ("Ora foresee Ann; Kurt kill Ora", "Rev revive Ora", "Kurt kill Ora"):
        night(match, orders)
    assert len([entry for entry in match.entries if isinstance(entry, e.Exposed)]) == 1
