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
        "publish/public.py",
        '"name": state.name_of(x.seat), "shown": x.shown',
        '"name": state.name_of(x.seat), "shown": x.shown + x.tag',
    ),
    ("hidden_facts", "engine/orders.py", "not ability.on_teammates and target in state.allies(seat) and ", ""),
    ("hidden_facts", "match/status.py", "playing.is_ballot and playing.closed", "playing.closed"),
    (
        "hidden_facts",
        "match/history.py",
        "        case e.Ended():",
        "        case e.Ordered():\n            return entry.seat\n        case e.Ended():",
    ),
    ("hidden_facts", "engine/state.py", " if self.knows_team(seat) else []", ""),
    (
        "time_to_post",
        "match/status.py",
        "state.phase.deadline + allowance",
        "state.phase.deadline + allowance * bool(state.phase.question)",
    ),
    ("check_the_deal", "engine/deal.py", "dice.digest(proof(dealt))", "dice.digest(dealt.salt)"),
    ("no_two_deals", "match/creating.py", "secrets.token_hex(16)", "'fixed'"),
    ("reaches_too_far", "publish/render.py", "= ImmutableSandboxedEnvironment(", "= Environment("),
    ("reloading", "store/journal.py", "each != key.default and", "each != key.default and key.name != 'targets' and"),
    ("reloading", "store/journal.py", "journal.standing.pop()", "journal.standing[-1]"),
    ("reloading", "engine/phases.py", "None if won is None else e.Ended(won)", "None"),
    ("cannot_be_unseen", "match/history.py", "if seen := [", "if seen := False and ["),
    (
        "kill_at_each",
        "match/store.py",
        "for temporary in (fresh, spare):\n            with open",
        "for temporary in (real, fresh, spare):\n            with open",
    ),
    (
        "full_disk",
        "match/store.py",
        "for temporary in (fresh, spare):\n            with open",
        "for temporary in (real, fresh, spare):\n            with open",
    ),
    ("read_only", "match/store.py", "os.W_OK", "os.R_OK"),
    ("dozen", "match/store.py", '{real.name}.lock"', '{os.getpid()}.lock"'),
    (
        "cut_short",
        "match/store.py",
        "journal.parse(text_of(path) if text is None else text,",
        "journal.parse((text or text_of(path)).replace('[end]', '') + '\\n[end]',",
    ),
    ("deleted_match", "match/store.py", "spare.replace(backup_of(path))", "pass"),
    ("comments_survive", "store/journal.py", "\\n{text[end:]}", "\\n{END}"),
    ("faulty_edit", "store/journal.py", "0, start) + 1", "0, start)"),
    ("newer_format", "store/journal.py", "> FORMAT", "> FORMAT + 1"),
    ("format_1", "engine/entries.py", "lower()] = cls", "lower().replace('spent', 'used')] = cls"),
    ("outside_games", "match/store.py", "if not re.fullmatch(", "if not re.search("),
    ("any_encoding or any_script", "text.py", 'found["encoding"] or "utf-8"', '"utf-8"'),
    ("any_layout", "language/signups.py", '",;\\t|"', '","'),
    ("would_be_confused", "match/players.py", "look(other) == look(name)", "other == name"),
    ("ambiguous_is_refused_with", "records.py", "[“”‘’„]", "[„]"),
    ("notepad", "match/store.py", "json.detect_encoding(data)", "'utf-8'"),
    ("in_a_code_page", "match/store.py", "json.detect_encoding(data)", "'latin-1'"),
    ("output_is_utf_8", "cli/__init__.py", 'encoding="utf-8", ', ""),
    ("control_character", "text.py", 'INVISIBLE.sub("", COLOUR_CODE.sub("", text))', "text"),
    ("never_escapes", "forum/posts.py", "NOT_SAID = QUOTE | ", "NOT_SAID = "),
    ("in_a_multi_quote", "forum/multiquote.py", "post.suspect = FORGED", "pass"),
    ("imitates_the_page", "forum/pages.py", " if not _within(pair[0], bodies)", ""),
    (
        "grows_no_faster",
        "forum/bbcode.py",
        "    last_closer = ",
        "    [str(a).strip() for a in range(len(found)) for _ in found]\n    last_closer = ",
    ),
    (
        "monstrous",
        "language/votes.py",
        'return (Reading("", trust="unclear", why=f"it could not be read: {excess}"),)',
        "return ()",
    ),
    ("past_a_limit", "text.py", "if len(data) > most:", "if False:"),
]


def noticed(test, file, old, new):
    with tempfile.TemporaryDirectory() as folder:
        for part in ("gmtool", "templates", "tests"):
            shutil.copytree(ROOT / part, Path(folder, part))
        shutil.copy(ROOT / "pyproject.toml", folder)
        broken = Path(folder, "gmtool", file)
        text = broken.read_text(encoding="utf-8")
        if old not in text:
            sys.exit(f"{file} no longer holds: {old}")
        broken.write_text(text.replace(old, new, 1), encoding="utf-8")
        command = [sys.executable, "-m", "pytest", "-x", "-n0", "-k", test, "tests/promises", "tests/writing"]
        done = subprocess.run(command, cwd=folder, env=os.environ | {"PYTHONPATH": folder}, capture_output=True)
        return done.returncode == 1


if __name__ == "__main__":
    missed = [fault for fault in FAULTS if not noticed(*fault)]
    for test, file, old, _ in missed:
        print(f"{test} missed the fault in {file}, at: {old}")
    print(f"{len(FAULTS) - len(missed)} of {len(FAULTS)} faults were noticed.")
    sys.exit(bool(missed))
