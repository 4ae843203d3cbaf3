"""The use cases name commands in their remedies. The console names its own controls instead."""

import re

CONTROLS = {
    r"To keep the bold, .*? read that\.": "To keep the bold, copy the page and paste it here, or drop the saved page.",
    r"add --author NAME": "name its author below",
    r"(Add players|Deal the roles first|Read the thread first|Close it|enter it): gmtool [\w .]*\w": r"\1.",
    r"Run: gmtool review": "They are on the phase's screen.",
    r" \(gmtool status --secrets shows who\)": "",
    r"close it now: gmtool next --force": "close it early.",
    r"See gmtool status --secrets, or (.*): gmtool next --force": r"Enter the answer, or \1.",
    r"There is no post yet, so give --flavor.*": "There is no post yet, so add your paragraph when you resolve it.",
    r"gmtool settings gm NAME": "see the settings.",
    r"gmtool status lists those who are in": "Choose a player who is in",
    r"gmtool tally shows": "The tally shows",
    r"gmtool review lists them.*": "It may have been settled already.",
    r"Say whose vote it is: --voter NAME": "Choose whose vote it is.",
    r"gmtool read --from N --to N": "see “Correct the count”.",
    r"gmtool read --to none": "set its last post to none, under “Correct the count”.",
    r"Use gmtool player replace .*": "Replace or remove them under Players.",
    r"gmtool player replace OLD NEW": "see Players.",
    r"use gmtool act": "enter it by hand",
    r" \(--late\)": "",
    r"Leave out --standing": "Untick “standing answer”",
    r"the gmtool next that": "the step that",
    r"See gmtool post ending, or take the last step back: gmtool undo": "To go back, see History.",
    r"gmtool undo reopens it": "To reopen it, see History",
    r"straight after gmtool undo": "straight after it is undone",
    r"See gmtool override --help, or gmtool deadline": "To overrule the rules, see Players",
    r": gmtool check --restore": ".",
}


def worded(text: str) -> str:
    for command, control in CONTROLS.items() if "gmtool" in text or "--" in text else ():
        text = re.sub(command, control, text)
    return text
