"""The English that surrounds an order in a PM."""

import re

PLEASANTRY = re.compile(
    r"(?i)\b(if (possible|i (may|can)|you (can|could|would|please|don['’]?t mind)"
    r"|(that|it)(['’]s| is) (ok(ay)?|fine|all ?right))"
    r"|(can|could|would) you|please|pls|thanks?( you)?|thx|cheers|hi|hello|hey|tonight|this night|i think|i guess)\b"
)
NEGATED = re.compile(r"(?i)\b(not|no|never|dont|wont|cant|cannot|rather than|instead of|stop)\b|n['’]t\b")
HEDGED = re.compile(
    r"(?i)\b(if|unless|maybe|perhaps|might|probably|possibly|either|otherwise|whether|thinking|considering|leaning"
    r"|tempted|undecided|deciding|not sure|should (i|we)|(can|could|may|shall) (i|we)|(i|we) (may|could)"
    r"|last night|yesterday)\b"
)
RETRACTED = re.compile(
    r"(?i)\b(actually|wait|scratch|never ?mind|second thoughts?|make (it|that)|kidding|jk|cancel|meant|correction)\b"
)
# These take an order back only where another player is named.
CORRECTED = re.compile(r"(?i)\b(or|sorry|oops|edit|mean|no|rather|instead|better|prefer|switch|chang\w+|i say)\b")
REPORTED = re.compile(r"(?i)\b(tried|did|was|were|had|wanted|told|said|says|asked|suggest\w*|wants|last game)\b")
THE_SENDER = re.compile(r"(?i)\b(i|we|me|us|im|let['’]?s|my|our)\b")
SOMEONE_ELSE = re.compile(r"(?i)\b(he|she|they)\b")
ONESELF = re.compile(r"(?i)(my ?self|me|self)\b")

# Before a verb these make it a noun, unless it is then used or aimed.
AS_A_NOUN = re.compile(r"(?i)\b(my|our|the|a|that|this|his|her|their|your)\s+((one|only|last|next)\s+)?$")
USED = re.compile(r"(?i)\b(use|using|spend|spending|put|putting|send|do|doing|perform\w*|make|making|chang\w+)\b")
AIMED = re.compile(r"(?i)\s*([:=>–—-]|(is|on|goes|target|will be|to)\b)")
# Between a verb and its target.
FILLER = re.compile(r"(?i)^(?:[\s:,=>–—-]|(?:is|on|for|to|will be|target|and|with|onto|over)\b)+")
JOINER = re.compile(r"(?i)^\s*(and|&|,|/)?\s*")

# In the answer to a last chance.
DECLINED = re.compile(r"(?i)\b(keep\w*|later|hold\w*|another|nah|nope)\b")
THE_VICTIM = re.compile(r"(?i)\W*($|(him|her|them|it|the|that|this)\b)")
THE_SENDER_AS_VICTIM = re.compile(r"(?i)\W*(myself|me)\b")

PASS = re.compile(
    r"(?i)\b(pass(ing)?|abstain(ing)?|skip(ping)?|idle|decline|no (action|order)|do nothing|nobody|no ?one)\b"
)
CANCEL = re.compile(r"(?i)\b(cancel|unvote|withdraw|retract)\b")
# Words that may stand beside "pass" or "cancel" without making it talk of something else.
AROUND_A_PASS = frozenset(
    "i ll d m im we re will would am are like love want wish choose have ve decided to going gonna just think be take "
    "taking my our the that this it all any previous last earlier order orders action actions vote one turn time night "
    "n today now for on from me ok okay yes no so then again actually a is".split()
)

WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
SENTENCE_END = re.compile(r"[.!?;\n](?=\s|$)|\n")
CLAUSE_END = re.compile(r"[.!?;,\n]|\b(?:and|but|so)\b")
PHRASE_END = re.compile(r"[.!?;,:\n–—]|\b(?:and|but|so|as|because)\b")
