"""Thread pages in each forum engine's markup, with invented posts."""

from html import escape

# Each has a bold signature or edit notice where that engine puts one, and a quote with a bold name where it has one.
POSTS = {
    "phpbb": """
        <div id="p{id}" class="post has-profile bg2"><div class="inner">
        <dl class="postprofile"><dt><a class="username" href="./memberlist.php?u=2">{author}</a></dt></dl>
        <div class="postbody"><h3><a href="./viewtopic.php?p={id}&amp;sid=0123456789abcdef#p{id}">Re: Game</a></h3>
        <p class="author"><time datetime="2031-03-03T13:00:00+00:00">Mon Mar 03, 2031 1:00 pm</time></p>
        <div class="content">{body}</div>
        <div class="signature" id="sig{id}"><strong class="text-strong">Vote: Kurt</strong></div>
        </div></div></div>""",
    "mafiascum": """
        <div id="p{id}" class="post"><dl class="postprofile"><dt><a class="username">{author}</a></dt></dl>
        <div class="postbody"><p class="author modified"><span class="post-number-bolded">#{number}</span>
        (ISO <span class="post-number-bolded">#99</span>)</p><div class="content">{body}</div></div></div>""",
    "xenforo2": """
        <article class="message message--post" data-author="{author}" data-content="post-{id}" id="js-post-{id}">
        <header class="message-attribution"><a href="/threads/game.1/post-{id}">
        <time datetime="2031-03-03T13:00:00+0000" data-time="1:00 PM">Mar 3, 2031</time></a>
        <a href="/threads/game.1/post-{id}">#{number:,}</a></header>
        <article class="message-body"><div class="bbWrapper">{body}</div></article>
        <aside class="message-signature"><div class="bbWrapper"><b>Vote: Kurt</b></div></aside></article>""",
    "xenforo1": """
        <li id="post-{id}" class="message" data-author="{author}"><div class="messageContent"><article>
        <blockquote class="messageText">{body}</blockquote></article></div>
        <div class="baseHtml signature messageText"><b>Vote: Kurt</b></div>
        <div class="messageMeta"><a href="posts/{id}/" class="postNumber">#{number}</a></div></li>""",
    "vbulletin3": """
        <table id="post{id}"><tr><td class="thead"><a name="post{id}"></a> 03-03-2031, 01:00 PM</td>
        <td class="thead">#<a href="showpost.php?p={id}" id="postcount{id}" name="{number}"><b>{number}</b></a></td>
        </tr><tr><td><div id="postmenu_{id}"><a class="bigusername">{author}</a></div></td>
        <td id="td_post_{id}"><div id="post_message_{id}">{body}</div>
        <!-- sig --><div>__________________<br><b>Vote: Kurt</b></div></td></tr></table>""",
    "vbulletin4": """
        <li class="postbitlegacy postcontainer" id="post_{id}"><span class="postdate"><span class="date">Today</span>
        </span><a href="showthread.php?p={id}#post{id}" class="postcounter">#{number}</a>
        <a class="username"><strong>{author}</strong></a><div class="postbody">
        <div id="post_message_{id}"><blockquote class="postcontent restore">{body}</blockquote></div>
        <blockquote class="signature restore"><b>Vote: Kurt</b></blockquote></div></li>""",
    "smf": """
        <div class="post_wrapper"><div class="poster"><h4><a href="?action=profile;u=2">{author}</a></h4></div>
        <div class="keyinfo"><div class="smalltext">« <strong>Válasz #{number} Dátum:</strong> Ma »</div></div>
        <div class="post"><div class="inner" id="msg_{id}">{body}</div></div>
        <div class="signature"><b>Vote: Kurt</b></div></div>""",
    "mybb": """
        <div class="post" id="post_{id}"><div class="author_information"><strong><span class="largetext">
        <a href="member.php?uid=2">{author}</a></span></strong></div><div class="post_head"><div class="float_right">
        <strong><a href="showthread.php?pid={id}#pid{id}">#{number}</a></strong></div></div>
        <div class="post_body" id="pid_{id}">{body}</div><div class="signature"><b>Vote: Kurt</b></div></div>""",
    "invision": """
        <article id="elComment_{id}"><h3 class="cAuthorPane_author"><strong><a>{author}</a></strong></h3>
        <time datetime="2031-03-03T13:00:00Z">March 3</time><div data-role="commentContent"><p>{body}</p>
        <span data-excludequote><strong>Edited by Kurt</strong></span></div></article>""",
    "proboards": """
        <table><tr id="post-{id}" class="item post"><td><table><tr><td class="left-panel">
        <a class="user-link">{author}</a></td><td class="content"><article><div class="message">{body}</div></article>
        <div class="signature"><b>Vote: Kurt</b></div></td></tr></table></td></tr></table>""",
    "nodebb": """
        <li component="post" data-pid="{id}" data-username="{author}" data-timestamp="1930309200000">
        <div component="post/content"><p>{body}</p></div>
        <div component="post/signature"><b>Vote: Kurt</b></div></li>""",
    "vbulletin5": """
        <li class="b-post js-post" data-node-id="{id}" data-node-publishdate="1930309200">
        <div class="author"><a href="/member/2">{author}</a></div>
        <a class="b-post__count" href="/forum/games/7-game?p={id}#post{id}">#{number}</a>
        <div class="js-post__content-text">{body}</div><div class="post-signature"><b>Vote: Kurt</b></div></li>""",
    "discourse": """
        <div class="topic-post"><article id="post_{number}" data-post-id="{id}"><div class="names">
        <span class="first username"><a data-user-card="{author}">{author}</a></span>
        <span class="second full-name">Full Name</span></div><div class="cooked"><p>{body}</p></div></article></div>""",
    "discourse-server": """
        <noscript><div id="post_{number}" class="topic-body crawler-post"><span class="creator">
        <span itemprop="name">{author}</span></span><div class="post"><p>{body}</p></div></div></noscript>""",
}
BOLD = {
    "phpbb": '<strong class="text-strong">{}</strong>',
    "mafiascum": '<span class="bbvote" title="This is an official vote.">{}</span>',
    "mybb": '<span style="font-weight: bold;" class="mycode_b">{}</span>',
}
QUOTES = {
    "xenforo2": '<blockquote class="bbCodeBlock bbCodeBlock--quote"><a>Kurt said:</a><div>{}</div></blockquote>',
    "xenforo1": '<div class="bbCodeBlock bbCodeQuote" data-author="Kurt"><blockquote>{}</blockquote></div>',
    "vbulletin3": """<div style="margin:20px"><div class="smallfont">Quote:</div><table><tr><td class="alt2">
        <div>Originally Posted by <strong>Kurt</strong></div><div>{}</div></td></tr></table></div>""",
    "vbulletin4": """<div class="bbcode_container"><div class="bbcode_quote"><div class="bbcode_postedby">
        Originally Posted by <strong>Kurt</strong></div><div class="message">{}</div></div></div>""",
    "smf": '<div class="quoteheader">Quote from: <b>Kurt</b></div><blockquote>{}</blockquote>',
    "proboards": '<div class="quote" author="@kurt"><div class="quote_body">{}</div></div>',
    "discourse": '<aside class="quote"><div class="title">Kurt:</div><blockquote>{}</blockquote></aside>',
}


def bold(engine, text):
    return BOLD.get(engine, "<b>{}</b>").format(text)


def quote(engine, inner):
    return QUOTES.get(engine, "<blockquote><div><cite>Kurt wrote:</cite>{}</div></blockquote>").format(inner)


def fragment(posts, engine="phpbb", first=1):
    """`posts` are pairs of an author and a body's HTML."""
    return "".join(
        POSTS[engine].format(author=escape(author), body=body, number=number, id=7000 + number)
        for number, (author, body) in enumerate(posts, first)
    ).strip()


def page(posts, engine="phpbb", first=1, head=""):
    return (
        f'<!doctype html><html><head><meta charset="utf-8"><title>Game</title>{head}</head>'
        f"<body><h1>Game</h1>{fragment(posts, engine, first)}</body></html>"
    )


def mybb_pm(author, body, number):
    return (
        f'<div class="post" id="post_0"><div class="author_information"><span class="largetext">{author}</span></div>'
        f'<div class="post_body">{body}</div><a href="private.php?action=send&amp;pmid={number}&amp;do=reply">Reply</a>'
        "</div>"
    )
