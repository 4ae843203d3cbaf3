"""The GM's own account on a forum: logging in, reading, and filling in forms, as a member with a browser does."""

import contextlib
import re
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import timedelta

from selectolax.lexbor import LexborNode

from gmtool import limits
from gmtool.errors import Refusal
from gmtool.forum import links, refusals
from gmtool.forum.login import forms
from gmtool.forum.login.browser import Browser, Page
from gmtool.forum.login.forms import Form
from gmtool.forum.login.thread_pages import ThreadPages
from gmtool.forum.markup import shown
from gmtool.forum.posts import RawPost, Source
from gmtool.forum.protocol import Answer, Inbox, Listed, Recipient
from gmtool.forum.sites import FormAt, Forms, Site
from gmtool.forum.sources import pages
from gmtool.text import account, shorten, tidy, without_repeats

LOGIN_TRIES = 3
LONGEST_SAID = 300
# A larger number in a refusal is no flood limit.
LONGEST_FLOOD = 300
NUMBER = re.compile(r"\b\d{1,9}(?:[,. ]\d{3})*\b")
MEMBER_ID = re.compile(r"(?:[?&;](?:u|uid)=|user-)(\d{1,15})")
TOPIC_FIELDS = ("t", "tid", "topic")


class Member:
    spent = timedelta()

    def __init__(self, site: Site, name: str, login: str, password: str, plain_http: bool) -> None:
        assert site.engine.forms
        self.site = site
        self.known: Forms = site.engine.forms
        self.name = name
        self.login = login
        self.password = password
        self.browser = Browser(site.base, plain_http)
        self.has_logged_in = False
        # By id, the links of the PMs that it has seen listed.
        self.pm_links: dict[int, str] = {}

    def close(self) -> None:
        self.browser.close()

    def log_out(self) -> None:
        """Its cookies end with it."""

    def log_in(self) -> None:
        known = self.known
        for _ in range(LOGIN_TRIES):
            self.browser.client.cookies.clear()
            door = self.browser.get(self.site.at(known.login.at))
            if not door.has(known.login.form):
                raise refusals.ForumIsClosed(self._said(door))
            form = self._form_on(door, known.login)
            page = self._post(form, {known.user: self.login, known.password: self.password})
            is_too_soon = known.login_gap and not page.has(known.login.form) and page.has(known.errors)
            if not is_too_soon:
                break
            # It turned the login away before it looked at the password.
            time.sleep(known.login_gap)
        else:
            raise refusals.ForumRefuses(self._said(page))
        # Some answer with a page of their own that only leads on.
        inside = page if page.has(known.logged_in) else self.browser.get(self.site.at(known.inbox))
        if not inside.has(known.logged_in):
            # Each engine answers a wrong password with the same form again, and leads on from a right one.
            if page.has(known.login.form) and not page.was_redirected:
                raise refusals.LoginRefused(self.login, self._said(page))
            raise refusals.ForumIsClosed(self._said(page))
        self.has_logged_in = True
        # A theme may have other words there, so it must be a member's name.
        for name in inside.texts(known.own_name)[:1]:
            with contextlib.suppress(refusals.ForumRefuses):
                if account(name) != account(self.name) and self.id_of(name):
                    self.name = name

    def _get(self, url: str) -> Page:
        if self.has_logged_in and (page := self.browser.get(url)).has(self.known.logged_in):
            return page
        self.log_in()
        return self.browser.get(url)

    def _said(self, page: Page) -> str:
        said = page.texts(self.known.errors) or page.texts(self.known.notice)
        return shorten(" ".join(said), LONGEST_SAID)

    # Reading

    def thread(self, landmarks: Sequence[int] = ()) -> list[Source]:
        return ThreadPages(self.site, self.known, self._page_of_posts).read(landmarks)

    def _page_of_posts(self, url: str) -> tuple[str, Source]:
        page = self._get(url)
        return page.url, self._posts_on(page)

    def topic_of(self, post: int) -> str:
        return self._read(self._get(self.site.post_link(post))).topic

    def _posts_on(self, page: Page) -> Source:
        source = self._read(page)
        if source.topic not in ("", self.site.topic):
            raise refusals.ForumRefuses("")
        source.topic = self.site.topic
        if page.has(self.known.unpublished):
            boxes = "".join(box.html or "" for box in page.tree.css(self.known.unpublished))
            unpublished = {post.id for post in pages.read(boxes, "The forum").posts}
            source.posts = [post for post in source.posts if post.id not in unpublished]
        return source

    def _read(self, page: Page) -> Source:
        try:
            return pages.read(page.markup, "The forum", address=page.url)
        except Refusal:
            raise refusals.ForumRefuses(self._said(page)) from None

    def inbox(self, after: int | None) -> Inbox:
        found: list[Listed] = []
        held_back = ""
        for page, rows in self._folder(self.known.inbox):
            held_back = " ".join(page.texts(self.known.held_back))
            found += [row for row in rows if row.id > (after or 0)]
            if after is None or any(row.id <= after for row in rows):
                break
        return Inbox(found, held_back)

    def open_pm(self, pm: int) -> list[RawPost]:
        """A forum may list only the last PM of a conversation, and show them all on its page."""
        found = list(self._read(self._get(self.pm_links.get(pm) or self.site.at(self.known.one_pm, pm=pm))).posts)
        if len(found) == 1 and not self.known.row.link_opens_it:
            found[0].id = pm
        if pm not in [each.id for each in found]:
            # The list has moved on since it was read.
            raise refusals.ForumRefuses("")
        return found

    def own_pm(self, tag: str) -> list[RawPost]:
        rows = [row for row in self.inbox(after=None).pms if tag in row.subject]
        return self.open_pm(rows[0].id) if rows else []

    def sent_replies(self, earlier: Sequence[str]) -> list[str]:
        """Here each PM stands alone."""
        return []

    def sent_subjects(self, go_on: Callable[[list[str]], bool]) -> list[str]:
        found: list[str] = []
        for folder in self.known.sent:
            for _, rows in self._folder(folder):
                found += [row.subject for row in rows]
                if not go_on([row.subject for row in rows]):
                    break
        return found

    def _folder(self, address: str) -> Iterator[tuple[Page, list[Listed]]]:
        url = self.site.at(address)
        for _ in range(limits.PAGES_FETCHED):
            page = self._get(url)
            if not page.has(self.known.folder):
                raise refusals.ForumRefuses(self._said(page))
            yield page, [self._listed(page, row) for row in page.tree.css(self.known.row.each)]
            onward = page.tree.css_first(self.known.next_rows)
            if not onward:
                return
            url = links.join(page.url, onward.attributes.get("href") or "")

    def _listed(self, page: Page, row: LexborNode) -> Listed:
        known = self.known.row
        selector, _, attribute = known.id.rpartition("@")
        box, subject, member = (row.css_first(each) for each in (selector, known.subject, known.member))
        number = re.search(r"\d{1,15}", box.attributes.get(attribute) or "") if box else None
        if not (number and subject):
            raise refusals.ForumRefuses("")
        if known.link_opens_it:
            self.pm_links[int(number[0])] = links.join(page.url, subject.attributes.get("href") or "")
        return Listed(int(number[0]), tidy(subject.text()), tidy(member.text()) if member else "", _id_in(member))

    def id_of(self, name: str) -> int:
        page = self._get(self.site.at(self.known.find_member, name=name))
        if not page.has(self.known.member_search):
            raise refusals.ForumRefuses(self._said(page))
        ids = {_id_in(link) for link in page.tree.css(self.known.members) if account(link.text()) == account(name)}
        return ids.pop() if len(ids) == 1 else 0

    # Writing

    def share_shown(self, written: str, text: str) -> float:
        return shown.share_of(written, text)

    def draft_post(self) -> "FormDraft":
        form = self._form(self.known.reply)
        if self.site.topic not in (links.topic_of(form.action), *(form.fields.get(name) for name in TOPIC_FIELDS)):
            raise refusals.ForumRefuses("")
        latest = form.fields.get(self.known.latest, "")
        self._let_age(form)
        return FormDraft(self, form, latest_post=int(latest) if latest.isdecimal() else 0)

    def edit(self, post: int) -> "FormEdit":
        form, seam = self._form(self.known.edit, post=post), self.known.seam
        written = form.fields.get("message", "").replace("\r\n", "\n")
        return FormEdit(self, form, written.split(seam) if seam else [written])

    def draft_pm(self, to: Recipient, subject: str, tag: str) -> "FormDraft":
        """The forum must itself say that the form is for that one member."""
        form = self._form(self.known.pm, member=to.member)
        named = [node.attributes.get("value") or node.text() for node in form.page.tree.css(self.known.recipients)]
        name = self._name_in(tidy(named[0]), to) if len(named) == 1 else ""
        if not (name and self.site.is_one_name(name)):
            raise refusals.OtherRecipient(to.name, [tidy(each) for each in named])
        form.fields.update({key: value.format(member=to.member) for key, value in form.kind.sets.items()})
        form.fields["subject"] = f"{subject} {tag}"
        self._let_age(form)
        return FormDraft(self, form, to=name)

    def _name_in(self, listed: str, to: Recipient) -> str:
        """Theirs, which may be a new one. A list of names may end in a comma, or have each in quotes."""
        spellings = without_repeats([listed, listed.removesuffix(","), listed.removeprefix('"').removesuffix('"')])
        if account(to.name) in map(account, spellings):
            return to.name
        return next((name for name in reversed(spellings) if name and self.id_of(name) == to.member), "")

    def _form(self, kind: FormAt, **values: object) -> Form:
        return self._form_on(self._get(self.site.at(kind.at, **values)), kind)

    def _form_on(self, page: Page, kind: FormAt) -> Form:
        form = forms.find(page, kind)
        if not form:
            raise refusals.ForumRefuses(self._said(page))
        if page.has(self.known.captcha):
            raise refusals.Captcha()
        self.browser.need_own(form.action)
        return form

    def _let_age(self, form: Form) -> None:
        if (early := form.page.came_at + self.known.form_age - time.monotonic()) > 0:
            time.sleep(early)

    def _post(self, form: Form, fields: dict[str, str]) -> Page:
        self._let_age(form)
        return self.browser.post(form.action, form.fields | fields)

    def submit(self, form: Form, text: str, to: str = "") -> Answer:
        """A forum that takes a form leads on from it. One that stays put has refused, in whatever language."""
        known = self.known
        page = self._post(form, {"message": text})
        leads_on = page.was_redirected or page.has("head meta[http-equiv=refresh i]")
        said = self._said(page)
        if leads_on and not page.texts(known.errors) and not page.has(known.login.form):
            return Answer(taken=True, said=said)
        if page.has(known.captcha):
            return Answer(taken=False, said=said, refusal=refusals.Captcha())
        if not said:
            # It shows the form again if someone has posted meanwhile, and the login if the session has ended.
            return Answer(taken=False)
        return Answer(taken=False, said=said, refusal=refusals.ForumRefuses(said), retry_after=self._flood(said, to))

    def _flood(self, said: str, to: str) -> float | None:
        """Any refusal may be a flood limit, unless it names the PM's reader or a large number."""
        if to and re.search(rf"(?<!\w){re.escape(to)}(?!\w)", said):
            return None
        stated = [int(re.sub(r"\D", "", number)) for number in NUMBER.findall(said)]
        if any(number > LONGEST_FLOOD for number in stated):
            return None
        return max(stated, default=self.known.flood)


@dataclass
class FormDraft:
    member: Member
    form: Form
    to: str = ""
    latest_post: int = 0

    def send(self, text: str) -> Answer:
        return self.member.submit(self.form, text, self.to)


@dataclass
class FormEdit:
    member: Member
    form: Form
    pieces: list[str]

    def send(self, pieces: list[str]) -> Answer:
        return self.member.submit(self.form, self.member.known.seam.join(pieces))


def _id_in(link: LexborNode | None) -> int:
    found = MEMBER_ID.search(link.attributes.get("href") or "") if link else None
    return int(found[1]) if found else 0
