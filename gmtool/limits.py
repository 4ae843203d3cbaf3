"""Sizes well above real use, past which gmtool refuses at once."""

MEGABYTE = 1_000_000
SOURCE_BYTES = 100_000_000
PAGE_CHARS = 10_000_000
SMALL_FILE_BYTES = 1_000_000
POST_CHARS = 500_000
NESTING = 200
PAGE_NESTING = 1_000
VOTES_IN_A_POST = 200
BOLD_IN_A_POST = 2_000
PLAYERS = 200
# Uses of an ability, the weight of a vote, and any other number in a ruleset.
COUNT = 1_000
NAME_CHARS = 60
# Of one item, on one seat.
ITEMS = 1_000_000
# A story or a flip in a cast, and any other text of the GM's that a match keeps.
STORY_CHARS = 20_000
# What a player sends to another, or to the thread, by an ability.
LETTER_CHARS = 1_000
PAGES_FETCHED = 200
GAMES = 1_000_000
# A search for a fair setup plays thousands of matches of that size.
PLAYERS_TO_SUGGEST_FOR = 40
# Windows allows no more processes in a pool.
WORKERS = 61
# Some servers and browsers refuse a longer address.
LINK_CHARS = 2_000
# The longest wait that a forum is taken to ask for.
WAIT_SECONDS = 24 * 60 * 60

# On a shared server.
# GMs and readers, in one match.
INVITED = 50
GMS_REQUEST_BYTES = 25 * MEGABYTE
OTHERS_REQUEST_BYTES = 20_000
WRONG_LINKS_IN_TEN_MINUTES = 20
FORMS_A_MINUTE = 120
ORDERS_A_MINUTE = 20
ORDERS_A_DAY = 200
PUBLIC_SEARCHES_A_MINUTE = 60

# A GM's own template.
TEMPLATE_SECONDS = 3
TEMPLATE_MEMORY_BYTES = 500 * MEGABYTE
# An exported match, once it is unpacked.
BUNDLE_BYTES = 300 * MEGABYTE
TEMPLATES_IN_A_BUNDLE = 200
