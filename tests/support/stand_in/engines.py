"""Each engine's addresses, forms and pages, cut down to what a program can go by."""

import re
from dataclasses import dataclass, field
from datetime import timedelta
from html import escape
from urllib.parse import parse_qsl, urlsplit

from stand_in.board import GM, TOPIC, Refused

PMS_A_PAGE = 5
PHPBB_LONGEST = 60_000


@dataclass
class Answer:
    body: str = ""
    status: int = 200
    location: str = ""
    session: str = ""
    headers: dict[str, str] = field(default_factory=dict)


def shown(bbcode):
    text = re.sub(r"\[/?(nobbc|size(=\w+)?)\]", "", escape(bbcode, quote=False))
    text = text.replace("\n[hr]\n", '<hr class="mycode_hr">').replace("\n", "<br>")
    text = re.sub(r"\[url=[^\]]*\](.*?)\[/url\]", r"<a>\1</a>", text)
    return re.sub(r"\[(/?[bi])\]", r"<\1>", text)


def hidden(**fields):
    return "".join(f'<input type="hidden" name="{name}" value="{value}">' for name, value in fields.items())


class Engine:
    """`query` has the address's values, and `form` those that were posted."""

    posts_a_page = 10

    def __init__(self, board):
        self.board = board

    def answer(self, request):
        address, form = urlsplit(request.path), request.form
        script, query = address.path[1:], dict(parse_qsl(address.query.replace(";", "&")))
        is_in = self.is_in = request.cookie.partition("=")[2] in self.board.sessions
        is_a_thread = script in ("viewtopic.php", "showthread.php") or set(query) in ({"topic"}, {"msg"})
        may_see = is_in or (is_a_thread and self.board.is_public)
        try:
            if self.is_the_login(script, query):
                found = self.log_in(form) if form else Answer(self.login_form())
            else:
                found = self.route(script, query, form) if may_see else Answer(self.login_form())
        except Refused as refused:
            found = self.refusal(str(refused))
        menu = f'<a href="{self.logout}">Log out</a>{self.own_name}' if is_in else ""
        home = f'<link rel="canonical" href="/{self.thread_address}">' if is_a_thread else ""
        found.body = f"<!doctype html><head><title>Forum</title>{home}</head><body>{menu}{found.body}</body>"
        return found

    def page_at(self, post, otherwise=0):
        ids = [each.id for _, each in self.in_view()]
        if post and int(post) not in ids:
            raise Refused("There is no such post.")
        return ids.index(int(post)) // self.posts_a_page if post else otherwise

    def in_view(self):
        """Each post with its number."""
        return list(enumerate(self.board.posts, 1))

    def thread(self, page):
        first, posts = page * self.posts_a_page, self.in_view()
        pages = (len(posts) - 1) // self.posts_a_page + 1
        boxes = [self.board.censor(self.box(post, number)) for number, post in posts[first:][: self.posts_a_page]]
        # Their author is shown them.
        boxes += [
            self.unapproved(self.box(post, 0)) for post in self.board.unapproved if page + 1 == pages and self.is_in
        ]
        return Answer("".join(boxes) + self.pagination(page, pages))

    def folder(self, pms, start, address):
        """The rows of one page, and the address of the next."""
        newest_first = pms[::-1][start:]
        onward = f"{address}{start + PMS_A_PAGE}" if len(newest_first) > PMS_A_PAGE else ""
        return newest_first[:PMS_A_PAGE], onward

    def inbox(self):
        return [pm for pm in self.board.pms if pm.to == GM]

    def sent(self):
        return [pm for pm in self.board.pms if pm.sender == GM and pm.is_kept]

    def opened(self, number):
        pm = next(pm for pm in self.inbox() if pm.id == int(number))
        pm.is_read = True
        return pm

    def own_post(self, number):
        return next(post for post in self.board.posts if (post.id, post.author) == (int(number), GM))

    def editor(self, text=""):
        captcha = self.captcha if self.board.has_a_captcha else ""
        return f'<input name="subject" value="Re: Game"><textarea name="message">{escape(text)}</textarea>{captcha}'


class PhpBB(Engine):
    thread_address = f"viewtopic.php?t={TOPIC}"
    logout = "ucp.php?mode=logout"
    own_name = f'<p id="username_logged_in"><span class="username">{GM}</span></p>'
    captcha = '<input name="confirm_code">'

    def unapproved(self, box):
        return box.replace("<h3>", '<p class="post-notice unapproved"></p><h3>')

    def in_view(self):
        """The address overrides the profile."""
        board, posts = self.board, super().in_view()
        if self.is_in and board.last_day_only and self.order.get("st") != "0":
            posts = [each for each in posts if board.now() - each[1].at < timedelta(days=1)]
        return posts[::-1] if self.is_in and board.newest_first and self.order.get("sd") != "a" else posts

    def is_the_login(self, script, query):
        return query.get("mode") == "login"

    def login_form(self, error=""):
        return (
            f'<form id="login" action="./ucp.php?mode=login"><div class="error">{error}</div><input name="username">'
            '<input type="password" name="password"><input type="submit" name="login" value="Login"></form>'
        )

    def log_in(self, form):
        try:
            return Answer(location="index.php", session=self.board.log_in(form["username"], form["password"]))
        except Refused as refused:
            return Answer(self.login_form(str(refused)))

    def refusal(self, words):
        return Answer(f'<div id="message"><p>{escape(words)}</p></div>')

    def route(self, script, query, form):
        if script == "viewtopic.php":
            self.order = {key: query[key] for key in ("st", "sd") if key in query}
            return self.thread(self.page_at(query.get("p"), int(query.get("start", 0)) // self.posts_a_page))
        if query.get("mode") in ("reply", "edit"):
            return self.posting(query, form)
        if query.get("mode") == "compose":
            return self.compose(query, form)
        if query.get("mode") == "view":
            pm = self.opened(query["p"])
            return Answer(
                f'<div class="post" id="post-{pm.id}"><dl class="postprofile"><a class="username">{escape(pm.sender)}'
                f'</a></dl><div class="content">{shown(pm.text)}</div></div>'
            )
        return self.listing(query) if "folder" in query else Answer()

    def box(self, post, number):
        return (
            f'<div class="post" id="p{post.id}"><dl class="postprofile"><a class="username">{escape(post.author)}</a>'
            f'</dl><h3><a href="./viewtopic.php?p={post.id}#p{post.id}">Re: Game</a></h3><p class="author">'
            f'<time datetime="{post.at:%Y-%m-%dT%H:%M:%S+00:00}"></time></p>'
            f'<div class="content">{shown(post.text)}</div></div>'
        )

    def pagination(self, page, pages):
        order = "".join(f"&{key}={value}" for key, value in self.order.items())
        onward = f'<li class="next"><a href="{self.thread_address}{order}&start={(page + 1) * 10}">Next</a></li>'
        numbers = f'<li class="active">{page + 1}</li><li><a>{pages}</a></li>'
        return f'<div class="pagination"><ul>{numbers}{onward if page + 1 < pages else ""}</ul></div>'

    def form(self, action, inside, error=""):
        made = hidden(creation_time=int(self.board.now().timestamp()))
        error = f'<p class="error">{escape(error)}</p>' if error else ""
        button = '<input type="submit" name="preview"><input type="submit" name="post" value="Submit">'
        return Answer(f'<form id="postform" action="./{action}">{error}{inside}{made}{button}</form>')

    def need_aged(self, form):
        if int(form["creation_time"]) == int(self.board.now().timestamp()):
            raise Refused("The form was not valid.")

    def posting(self, query, form):
        self.board.need_open()
        post, latest, error = self.own_post(query["p"]) if "p" in query else None, self.board.posts[-1].id, ""
        # If someone has posted meanwhile, it shows the form again.
        if "post" in form and (post or form["topic_cur_post_id"] == str(latest)):
            try:
                self.need_aged(form)
                if post:
                    post.text = form["message"]
                elif not (post := self.board.take_reply(form["message"])):
                    return Answer('<meta http-equiv="refresh">' + self.refusal("It awaits approval.").body)
                return Answer(location=f"viewtopic.php?p={post.id}")
            except Refused as refused:
                error = str(refused)
        action = f"posting.php?mode=edit&p={post.id}" if post else f"posting.php?mode=reply&t={TOPIC}"
        return self.form(action, self.editor(post.text if post else "") + hidden(topic_cur_post_id=latest), error)

    def compose(self, query, form):
        board, error = self.board, ""
        listed = [key.removeprefix("address_list[u][").removesuffix("]") for key in form if "address_list" in key]
        names = [board.name_of(member) for member in listed or [query.get("u")]]
        names += [name for name in board.members if name.lower() == query.get("username_list", "").lower()]
        names = [name for name in names if name]
        if "post" in form:
            try:
                self.need_aged(form)
                if (length := len(escape(form["message"], quote=False).replace('"', "&quot;"))) > PHPBB_LONGEST:
                    raise Refused(f"It has {length} characters, and may have {PHPBB_LONGEST}.")
                board.take_pm(names, form["subject"], form["message"])
                return Answer(location="index.php")
            except Refused as refused:
                error = str(refused)
        to = "".join(self.link_to(name) + hidden(**{f"address_list[u][{board.id_of(name)}]": "to"}) for name in names)
        return self.form("ucp.php?i=pm&mode=compose", f'<ul class="recipients">{to}</ul>{self.editor()}', error)

    def link_to(self, name):
        return f'<a href="./memberlist.php?mode=viewprofile&amp;u={self.board.id_of(name)}">{escape(name)}</a>'

    def listing(self, query):
        name = query["folder"]
        pms = self.inbox() if name == "inbox" else [pm for pm in self.sent() if pm.is_read == (name == "sentbox")]
        pms, onward = self.folder(pms, int(query.get("start", 0)), f"ucp.php?i=pm&folder={name}&start=")
        rows = "".join(
            f'<li><a class="topictitle">{escape(pm.subject)}</a>{self.link_to(pm.to if pm.sender == GM else pm.sender)}'
            f'<input type="checkbox" name="marked_msg_id[]" value="{pm.id}"></li>'
            for pm in pms
        )
        more = f'<div class="pagination"><p class="next"><a href="{onward}">Next</a></p></div>' if onward else ""
        return Answer(f'<form id="viewfolder"><ul class="pmlist">{rows}</ul>{more}</form>')


class MyBB(Engine):
    thread_address = f"showthread.php?tid={TOPIC}"
    logout = "member.php?action=logout"
    own_name = f'<p class="welcome"><strong>Hello, <a>{GM}</a></strong></p>'
    captcha = '<input name="imagestring">'

    def __init__(self, board):
        super().__init__(board)
        board.joins_posts = True

    def unapproved(self, box):
        return box.replace('class="post"', 'class="post unapproved_post"')

    def is_the_login(self, script, query):
        return script == "member.php"

    def login_form(self, error=""):
        return (
            f'<div id="content">{self.error(error)}<form action="member.php"><input name="username">'
            f'<input type="password" name="password">{hidden(action="do_login")}</form></div>'
        )

    def error(self, words):
        return f'<div class="error"><ul><li>{escape(words)}</li></ul></div>' if words else ""

    def log_in(self, form):
        try:
            return Answer('<meta http-equiv="refresh">', session=self.board.log_in(form["username"], form["password"]))
        except Refused as refused:
            return Answer(self.login_form(str(refused)))

    def refusal(self, words):
        table = f'<table class="tborder"><tr><td class="trow1">{escape(words)}</td></tr></table>'
        return Answer(f'<div id="content"><div class="wrapper">{table}</div></div>')

    def route(self, script, query, form):
        if script == "showthread.php":
            return self.thread(self.page_at(query.get("pid"), int(query.get("page", 1)) - 1))
        if script in ("newreply.php", "editpost.php"):
            return self.posting(query, form)
        if script == "memberlist.php":
            found = [name for name in self.board.members if name.lower() == query["username"].lower()]
            return Answer(f'<div id="content"><table><tr><td>{"".join(map(self.link_to, found))}</table></div>')
        if form or query.get("action") == "send":
            return self.compose(query, form)
        if query.get("action") == "read":
            pm = self.opened(query["pmid"])
            return Answer(
                f'<div class="post" id="post_0"><div class="author_information"><span class="largetext">'
                f'{escape(pm.sender)}</span></div><div class="post_body">{shown(pm.text)}</div></div>'
            )
        return self.listing(query)

    def box(self, post, number):
        if post.is_a_stub:
            return (
                f'<div class="post deleted_post_hidden" id="post_{post.id}"><div class="deleted_post_author">'
                f'<span class="largetext">{escape(post.author)}</span></div>'
                '<div class="post_content"><em>This one was taken down.</em></div></div>'
            )
        return (
            f'<div class="post" id="post_{post.id}"><div class="author_information"><span class="largetext">'
            f'{escape(post.author)}</span></div><div class="post_head"><div class="float_right">'
            f'<a href="{self.thread_address}&amp;pid={post.id}#pid{post.id}">#{number}</a></div></div>'
            f'<div class="post_body">{shown(post.text)}</div></div>'
        )

    def pagination(self, page, pages):
        onward = f'<a class="pagination_next" href="{self.thread_address}&page={page + 2}">Next</a>'
        numbers = f'<span class="pagination_current">{page + 1}</span><a>{pages}</a>'
        return f'<div class="pagination">{numbers}{onward if page + 1 < pages else ""}</div>'

    def form(self, action, inside, error):
        button = '<input type="submit" name="submit" value="Post">'
        return Answer(f'{self.error(error)}<form name="input" action="{action}">{inside}{button}</form>')

    def posting(self, query, form):
        self.board.need_open()
        post, error = self.own_post(query["pid"]) if "pid" in query else None, ""
        if "submit" in form:
            try:
                if post:
                    post.text = form["message"]
                else:
                    self.board.take_reply(form["message"])
                return Answer('<meta http-equiv="refresh">' + self.refusal("Thank you.").body)
            except Refused as refused:
                error = str(refused)
        action = f"editpost.php?pid={post.id}" if post else f"newreply.php?tid={TOPIC}"
        return self.form(action, self.editor(post.text if post else ""), error)

    def compose(self, query, form):
        error, to = "", form.get("to") or f"{self.board.name_of(query['uid'])}, "
        if "submit" in form:
            try:
                names = [name.strip() for name in to.split(",") if name.strip()]
                self.board.take_pm(names, form["subject"], form["message"])
                self.board.pms[-1].is_kept = "options[savecopy]" in form
                return Answer('<meta http-equiv="refresh">')
            except Refused as refused:
                error = str(refused)
        return self.form("private.php", f'<textarea name="to">{escape(to)}</textarea>{self.editor()}', error)

    def link_to(self, name):
        return f'<a href="member.php?action=profile&amp;uid={self.board.id_of(name)}">{escape(name)}</a>'

    def listing(self, query):
        pms = self.sent() if query["fid"] == "2" else self.inbox()
        pms, onward = self.folder(pms, int(query.get("start", 0)), f"private.php?fid={query['fid']}&start=")
        rows = "".join(
            f'<tr><td><a href="private.php?action=read&amp;pmid={pm.id}">{escape(pm.subject)}</a></td>'
            f"<td>{self.link_to(pm.to if pm.sender == GM else pm.sender)}</td>"
            f'<td><input type="checkbox" name="check[{pm.id}]"></td></tr>'
            for pm in pms
        )
        more = f'<a class="pagination_next" href="{onward}">Next</a>' if onward else ""
        return Answer(f'<form name="pmForm"><table>{rows}</table>{more}</form>')


class Smf(Engine):
    thread_address = f"index.php?topic={TOPIC}.0"
    logout = "index.php?action=logout"
    own_name = f'<p id="profile_menu_top"><span class="textmenu">{GM}</span></p>'
    captcha = '<input name="post_vv[code]">'
    posts_a_page = 15

    def unapproved(self, box):
        return f'<div class="approvebg">{box}</div>'

    def is_the_login(self, script, query):
        return query.get("action") in ("login", "login2")

    def login_form(self, error=""):
        error = f'<div class="errorbox">{error}</div>' if error else ""
        fields = '<input name="user"><input type="password" name="passwrd">'
        return f'{error}<form id="frmLogin" action="index.php?action=login2">{fields}</form>'

    def log_in(self, form):
        try:
            return Answer(location="index.php", session=self.board.log_in(form["user"], form["passwrd"]))
        except Refused as refused:
            return Answer(self.login_form(str(refused)))

    def refusal(self, words):
        return Answer(f'<div id="fatal_error"><div class="windowbg">{escape(words)}</div></div>', status=403)

    def route(self, script, query, form):
        action = query.get("action")
        if action in ("post", "post2"):
            return self.posting(query, form)
        if action == "mlist":
            found = [name for name in self.board.members if query["search"].lower() in name.lower()]
            return Answer(f'<div id="mlist">{"".join(map(self.link_to, found))}</div>')
        if query.get("sa") in ("send", "send2"):
            return self.compose(query, form)
        if action == "pm":
            return self.listing(query)
        if "msg" in query:
            return Answer(location=f"index.php?topic={TOPIC}.msg{query['msg']}")
        if "topic" not in query:
            return Answer()
        start = query["topic"].partition(".")[2]
        if start.startswith("msg"):
            start = len([post for post in self.board.posts[:-1] if post.id < int(start.removeprefix("msg"))])
            if self.is_in and self.board.newest_first:
                start = len(self.board.posts) - 1 - start
        return self.thread(int(start) // self.posts_a_page)

    def in_view(self):
        return super().in_view()[:: -1 if self.is_in and self.board.newest_first else 1]

    def box(self, post, number):
        count = f'<span class="page_number">#{number - 1}</span>' if number > 1 else ""
        link = f'<a href="index.php?topic={TOPIC}.msg{post.id}#msg{post.id}">Re: Game</a>'
        return self.wrapper(post.id, post.author, post.text, link + count)

    def wrapper(self, number, author, text, heading=""):
        return (
            f'<div class="post_wrapper"><div class="poster"><h4>{self.link_to(author)}</h4></div>'
            f'<div class="keyinfo">{heading}</div><div class="inner" id="msg_{number}">{shown(text)}</div></div>'
        )

    def pagination(self, page, pages):
        onward = f'<a class="nav_page" href="index.php?topic={TOPIC}.{(page + 1) * 15}"><i class="next_page"></i></a>'
        numbers = f'<span class="current_page">{page + 1}</span><a class="nav_page">{pages}</a>'
        return f'<div class="pagelinks">{numbers}{onward if page + 1 < pages else ""}</div>'

    def form(self, action, inside):
        return Answer(f'<form id="postmodify" action="{action}">{inside}<input type="submit" name="post"></form>')

    def posting(self, query, form):
        self.board.need_open()
        post, latest = self.own_post(query["msg"]) if "msg" in query else None, self.board.posts[-1].id
        if "post" in form and (post or form["last_msg"] == str(latest)):
            if post:
                post.text = form["message"]
            else:
                self.board.take_reply(form["message"])
            return Answer(location="index.php")
        action = f"index.php?action=post2;msg={post.id}" if post else "index.php?action=post2"
        return self.form(
            action, self.editor(self.board.censor(post.text) if post else "") + hidden(topic=TOPIC, last_msg=latest)
        )

    def compose(self, query, form):
        if "post" in form:
            self.board.take_pm([self.board.name_of(form["recipient_to[]"])], form["subject"], form["message"])
            return Answer(location="index.php?action=pm;f=inbox")
        to = escape(f'"{self.board.name_of(query["u"])}"')
        return self.form("index.php?action=pm;sa=send2", f'<input name="to" value="{to}">{self.editor()}')

    def link_to(self, name):
        return f'<a href="index.php?action=profile;u={self.board.id_of(name)}">{escape(name)}</a>'

    def listing(self, query):
        if "pmid" in query and self.board.conversation_view and "start" not in query:
            return self.refusal("You may not see that.")
        if "pmid" in query:
            sender = self.opened(query["pmid"]).sender
            conversation = [pm for pm in self.inbox() if pm.sender == sender]
            return Answer("".join(self.wrapper(pm.id, pm.sender, pm.text) for pm in conversation))
        pms = self.sent() if query["f"] == "sent" else self.inbox()
        start = int(query.get("start", max(len(pms) - 1, 0) // PMS_A_PAGE * PMS_A_PAGE))
        pms, onward = self.folder(pms, start, f"index.php?action=pm;f={query['f']};start=")
        rows = "".join(
            f'<tr><td class="pm_subject"><a href="index.php?action=pm;pmid={pm.id};start={start}">'
            f"{escape(pm.subject)}</a></td>"
            f'<td class="pm_from_to">{self.link_to(pm.to if pm.sender == GM else pm.sender)}</td>'
            f'<td><input type="checkbox" name="pms[]" value="{pm.id}"></td></tr>'
            for pm in pms
        )
        more = f'<div class="pagelinks"><a class="nav_page" href="{onward}"><i class="next_page"></i></a></div>'
        return Answer(f'<form name="pmFolder"><table>{rows}</table>{more if onward else ""}</form>')


ENGINES = {"phpbb": PhpBB, "mybb": MyBB, "smf": Smf}
