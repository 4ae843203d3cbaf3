"""Ordinary English words, which are seldom meant as names."""

SMALL_WORDS = frozenset(
    "a an the of to in on at and or but for from with by is it its be am are was as so no not yes if i me my we "
    "us he him his she her they them you your this that mr mrs ms dr sir xx x o do".split()
)
# Words that stand for a player, or ask which, and so are nobody's nickname.
NO_NAMES = SMALL_WORDS | frozenset(
    "all any none one some both each every other either neither those these who whom whoever what whatever which "
    "whichever why when where how nobody anyone anybody someone somebody everyone everybody nothing something anything "
    "everything there here their our".split()
)
# After an everyday word, these show that it was a whole name.
ENDS_A_NAME = frozenset("for because since until again now please you you're he he's she she's i i'm".split())
# Words that people put in bold for emphasis, and that begin or sit inside many names.
COMMON_WORDS = NO_NAMES | frozenset(
    "all any none very too never ever always now then here there why who what when how will would can could "
    "should must may might did does has have had one two three four five first last new old big good bad best "
    "real really sure true false more most much some only just even still also well please thanks sorry edit note "
    "day night town scum mafia evil game play player team vote votes dead kill out off over stop wait look see "
    "say said read think know need want like love hate mod lie lies liar time man guy win lost lose back way "
    "right wrong case agree again both each every other same than that these those were been being into about "
    "because maybe hello help done random quiet next later person people least worst top".split()
)
