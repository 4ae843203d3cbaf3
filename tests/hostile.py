"""Posts that are built to make a reader slow, as functions of their size."""

import json

BBCODE = ["[b]", "[/b]", "[quote]", "[/quote]", "[quote=", "[b]Vote: ", "[code]", "[", "**", "*a ", "> ", "`", "vote "]
HTML = ["<b>", "<blockquote>", "</div>", "<b>Vote: </b>", "<a href='", "<!--", "<table><td>", "<b>x</b> ", "&amp"]
TRANSCRIPT = ["#1 ", "\n#2 Ann: [quote]", "\nAnn: ", "\n", ":", "\n[quote=Ann][/quote]"]
PIECES = {"bbcode": BBCODE, "markdown": BBCODE, "html": HTML, "transcript": TRANSCRIPT}


def paste(form, piece, times):

    text = piece * times
    return f"#1 Ann: {text}" if form == "transcript" else json.dumps({"number": 1, "author": "Ann", form: text})
