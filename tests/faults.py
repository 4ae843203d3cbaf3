"""Breaks a copy of the code in one way at a time, and checks that the named test then fails."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parents[1]
# The test that must notice, the file, its text, and what that becomes.
FAULTS = [
    (
        "hidden_facts",
        "publish/flips.py",
        "seat.name, removed.shown, role.name",
        "seat.name, removed.shown + removed.tag, role.name",
    ),
    (
        "hidden_facts",
        "engine/abilities/conditions.py",
        "not self.on_teammates and target in state.teammates(seat)",
        "state.team(target) == state.team(seat)",
    ),
    ("hidden_facts", "match/status.py", "playing.is_ballot and playing.closed", "playing.closed"),
    (
        "hidden_facts",
        "publish/log.py",
        "        case e.Ended():",
        "        case e.Ordered():\n            return entry.seat\n        case e.Ended():",
    ),
    ("hidden_facts", "engine/journal/state.py", " if self.knows_team(seat) else []", ""),
    ("hidden_facts", "publish/report.py", "told=secrets or state.over", "told=True"),
    # Only in the post that closes the last phase.
    (
        "hidden_facts",
        "publish/public.py",
        "views.Verdict(\n        closed=_closed(phase),",
        "views.Verdict(\n        closed=_closed(phase) if not state.over else views.ClosedPhase("
        "str([seat.role for seat in state.seats.values()]), phase.kind, 0),",
    ),
    (
        "time_to_post",
        "match/outbox/publish_time.py",
        "if not any(ability.is_asked",
        "if not phase.question or not any(ability.is_asked",
    ),
    ("check_the_deal", "engine/deal.py", "dice.sha256(proof(dealt))", "dice.sha256(dealt.salt)"),
    ("no_two_deals", "match/setup/new_match.py", "secrets.token_hex(SEED_BYTES)", "'fixed'"),
    ("reaches_too_far", "publish/render.py", "= ImmutableSandboxedEnvironment(", "= Environment("),
    ("reloading", "store/tables.py", "for name in changed}", "for name in changed if name != 'targets'}"),
    ("reloading", "store/tables.py", "voted.url, voted.excerpt, voted.number)", "voted.url, '', voted.number)"),
    ("an_old_sentence", "store/old_reasons.py", "return BY_SPELLING[words]", "return reasons.Recorded(words)"),
    ("reloading", "store/journal.py", ".difference(step.takes_back)", ""),
    ("every_match_ends", "engine/resolution/outcomes.py", "None if winners is None else e.Ended(winners)", "None"),
    ("every_match_ends", "engine/resolution/departures.py", "run.leaving.items():", "[*run.leaving.items()] * 2:"),
    ("cannot_be_unseen", "match/history.py", "if seen := [", "if seen := False and ["),
    (
        "kill_at_each",
        "store/disk.py",
        "in (fresh, spare):\n            _write",
        "in (real, fresh, spare):\n            _write",
    ),
    (
        "full_disk",
        "store/disk.py",
        "in (fresh, spare):\n            _write",
        "in (real, fresh, spare):\n            _write",
    ),
    ("read_only", "store/disk.py", "os.W_OK", "os.R_OK"),
    ("dozen", "store/disk.py", '{real.name}.lock"', '{os.getpid()}.lock"'),
    (
        "cut_short",
        "store/disk.py",
        "parsed(path, bytes_of(path))",
        "parsed(path, bytes_of(path).replace(b'[end]', b'') + b'\\n[end]')",
    ),
    ("deleted_match", "store/disk.py", "spare.replace(backup_of(path))", "pass"),
    ("comments_survive", "store/match_file.py", "_encoded(text[end.start() :])", "_encoded(END)"),
    ("faulty_edit", "store/lines.py", "0, start) + 1", "0, start)"),
    ("newer_format", "store/match_file.py", "> FORMAT", "> FORMAT + 1"),
    ("format_1", "store/tables.py", "kind.__name__.lower():", "kind.__name__.lower().replace('spent', 'used'):"),
    ("outside_games", "store/games.py", "GOOD_NAME.fullmatch(", "GOOD_NAME.search("),
    ("any_encoding or any_script", "files.py", 'found["encoding"] or "utf-8"', '"utf-8"'),
    ("any_layout", "language/setup/signups.py", '",;\\t|"', '","'),
    ("would_be_confused", "match/players/names.py", "if look_alike(name, other)", "if other == name"),
    ("ambiguous_is_refused_with", "records.py", "[“”‘’„]", "[„]"),
    ("notepad", "store/match_file.py", "json.detect_encoding(data)", "'utf-8'"),
    ("in_a_code_page", "store/match_file.py", "json.detect_encoding(data)", "'latin-1'"),
    ("output_is_utf_8", "cli/__init__.py", 'encoding="utf-8", ', ""),
    ("control_character", "text.py", 'INVISIBLE.sub("", COLOUR_CODE.sub("", text))', "text"),
    ("never_escapes", "language/votes/vote_reader.py", "QUOTE: Flaw.IN_QUOTE, ", ""),
    ("in_a_multi_quote", "forum/sources/multiquote.py", "post.suspect = Flaw.IRREGULAR_QUOTES", "pass"),
    ("imitates_the_page", "forum/sources/pages.py", " if not _within(each.post, bodies)", ""),
    (
        "grows_no_faster",
        "forum/markup/bbcode.py",
        "    last_closer = ",
        "    [str(a).strip() for a in range(len(found)) for _ in found]\n    last_closer = ",
    ),
    (
        "monstrous",
        "language/votes/vote_reader.py",
        'return (Reading("", trust="unclear", reason=obstacle),)',
        "return ()",
    ),
    ("past_a_limit", "files.py", "if len(data) > most:", "if False:"),
]


def noticed(test, file, old, new):
    with tempfile.TemporaryDirectory() as folder:
        for part in ("gmtool", "templates", "tests", "docs"):
            shutil.copytree(ROOT / part, Path(folder, part))
        shutil.copy(ROOT / "pyproject.toml", folder)
        broken = Path(folder, "gmtool", file)
        text = broken.read_text(encoding="utf-8")
        broken.write_text(text.replace(old, new, 1), encoding="utf-8")
        command = [sys.executable, "-m", "pytest", "-x", "-n0", "--long", "-k", test, "tests"]
        done = subprocess.run(command, cwd=folder, env=os.environ | {"PYTHONPATH": folder}, capture_output=True)
        return done.returncode == 1


if __name__ == "__main__":
    for _, file, old, _ in FAULTS:
        if old not in (ROOT / "gmtool" / file).read_text(encoding="utf-8"):
            sys.exit(f"{file} no longer holds: {old}")
    missed = [fault for fault in FAULTS if not noticed(*fault)]
    for test, file, old, _ in missed:
        print(f"{test} missed the fault in {file}, at: {old}")
    print(f"{len(FAULTS) - len(missed)} of {len(FAULTS)} faults were noticed.")
    sys.exit(bool(missed))
