"""The GM's own account on a forum: logging in, reading, and filling in forms, as a member with a browser does."""

import re
import time
from collections.abc import Callable, Iterator, Sequence

from selectolax.lexbor import LexborNode

from gmtool import limits
from gmtool.errors import Refusal
from gmtool.forum import links, refusals
from gmtool.forum.login import forms
from gmtool.forum.login.browser import Browser, Page
from gmtool.forum.login.forms import Form
from gmtool.forum.posts import RawPost, Source
from gmtool.forum.sites import FormAt, Forms, Site
from gmtool.forum.sources import pages
from gmtool.forum.sources.notes import PageLimitReached
from gmtool.text import account, shorten, tidy
from gmtool.values import Value

# In seconds.
BETWEEN_PAGES = 0.5
LOGIN_TRIES = 3
LONGEST_SAID = 300
MEMBER_ID = re.compile(r"(?:[?&;](?:u|uid)=|user-)(\d{1,15})")
TOPIC_FIELDS = ("t", "tid", "topic")


class Listed(Value):
    """A PM in a folder, with the other member's name and id."""

    id: int
    subject: str
    name: str
    member: int


class Answer(Value):
    """What a forum made of a form."""

    taken: bool
    said: str
    has_a_captcha: bool


class Member:
    def __init__(self, site: Site, name: str, password: Callable[[], str], plain_http: bool) -> None:
        assert site.engine.forms
        self.site = site
        self.known: Forms = site.engine.forms
        self.name = name
        self.password = password
        self.browser = Browser(site.base, plain_http)
        self.has_logged_in = False
        # The forum's words, if the inbox is too full to take new PMs.
        self.held_back = ""

    def log_in(self) -> None:
        known = self.known
        for _ in range(LOGIN_TRIES):
            self.browser.client.cookies.clear()
            form = self._form_on(self.browser.get(self.site.at(known.login.at)), known.login)
            page = self._post(form, {known.user: self.name, known.password: self.password()})
            is_too_soon = known.login_gap and not page.has(known.login.form) and page.has(known.errors)
            if not is_too_soon:
                break
            # It turned the login away before it looked at the password.
            time.sleep(known.login_gap)
        else:
            raise refusals.ForumRefuses(self._said(page))
        # Some answer with a page of their own that only leads on.
        if not (page.has(known.logged_in) or self.browser.get(self.site.at(known.inbox)).has(known.logged_in)):
            raise refusals.LoginRefused(self.name, self._said(page))
        self.has_logged_in = True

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
        """Its pages to the end, from that of the first of the `landmarks` that is still there, else from the start."""
        page, source = self._page_with(landmarks)
        found, seen = [source], {page.url}
        while source.next_page and (url := links.join(page.url, source.next_page).partition("#")[0]) not in seen:
            if len(found) >= limits.PAGES_FETCHED:
                source.notes.append(PageLimitReached())
                break
            time.sleep(BETWEEN_PAGES)
            seen.add(url)
            page = self._get(url)
            source = self._posts_on(page)
            found.append(source)
        return found

    def _page_with(self, landmarks: Sequence[int]) -> tuple[Page, Source]:
        for post in landmarks:
            page = self._get(self.site.at(self.known.page_of_post, post=post))
            try:
                source = self._posts_on(page)
            except refusals.ForumRefuses:
                continue
            if any(isinstance(each.id, int) and each.id <= post for each in source.posts):
                return page, source
        page = self._get(self.site.at(self.known.thread))
        return page, self._posts_on(page)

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

    def inbox(self, after: int | None) -> list[Listed]:
        """Those with a higher id. With None, the first page of them."""
        found: list[Listed] = []
        for page, rows in self._folder(self.known.inbox):
            self.held_back = " ".join(page.texts(self.known.held_back))
            found += [row for row in rows if row.id > (after or 0)]
            if after is None or any(row.id <= after for row in rows):
                break
        return found

    def pms_on_the_page_of(self, pm: int) -> list[RawPost]:
        """A forum may list only the last PM of a conversation, and show them all on its page."""
        found = list(self._read(self._get(self.site.at(self.known.one_pm, pm=pm))).posts)
        if len(found) == 1:
            found[0].id = pm
        return found

    def has_sent(self, tag: str, thorough: bool) -> bool:
        """Whether a PM with that in its subject is among those sent. Unless `thorough`, only the newest are seen."""
        for folder in self.known.sent:
            for _, rows in self._folder(folder):
                if any(tag in row.subject for row in rows):
                    return True
                if not thorough:
                    break
        return False

    def _folder(self, address: str) -> Iterator[tuple[Page, list[Listed]]]:
        url = self.site.at(address)
        for _ in range(limits.PAGES_FETCHED):
            page = self._get(url)
            if not page.has(self.known.folder):
                raise refusals.ForumRefuses(self._said(page))
            yield page, [self._listed(row) for row in page.tree.css(self.known.row.each)]
            onward = page.tree.css_first(self.known.next_rows)
            if not onward:
                return
            url = links.join(page.url, onward.attributes.get("href") or "")

    def _listed(self, row: LexborNode) -> Listed:
        known = self.known.row
        selector, _, attribute = known.id.rpartition("@")
        box, subject, member = (row.css_first(each) for each in (selector, known.subject, known.member))
        number = re.search(r"\d{1,15}", box.attributes.get(attribute) or "") if box else None
        if not (number and subject):
            raise refusals.ForumRefuses("")
        return Listed(int(number[0]), tidy(subject.text()), tidy(member.text()) if member else "", _id_in(member))

    def id_of(self, name: str) -> int:
        """0 unless exactly one member has just that name."""
        page = self._get(self.site.at(self.known.find_member, name=name))
        if not page.has(self.known.member_search):
            raise refusals.ForumRefuses(self._said(page))
        ids = {_id_in(link) for link in page.tree.css(self.known.members) if account(link.text()) == account(name)}
        return ids.pop() if len(ids) == 1 else 0

    # Writing

    def reply_form(self) -> Form:
        form = self._form(self.known.reply)
        if self.site.topic not in (links.topic_of(form.action), *(form.fields.get(name) for name in TOPIC_FIELDS)):
            raise refusals.ForumRefuses("")
        return form

    def edit_form(self, post: int) -> Form:
        return self._form(self.known.edit, post=post)

    def pm_form(self, member: int, name: str) -> Form:
        """The forum must itself say that the form is for that one name."""
        form = self._form(self.known.pm, member=member)
        shown = [node.attributes.get("value") or node.text() for node in form.page.tree.css(self.known.recipients)]
        # A list of names may end in a comma, or have each in quotes.
        spellings = [account(each) for each in (name, f"{name},", f'"{name}"')]
        if len(shown) != 1 or account(shown[0]) not in spellings or not self.site.is_one_name(name):
            raise refusals.OtherRecipient(name, [tidy(each) for each in shown])
        form.fields.update({key: value.format(member=member) for key, value in form.kind.sets.items()})
        return form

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

    def let_age(self, form: Form) -> None:
        if (early := form.page.came_at + self.known.form_age - time.monotonic()) > 0:
            time.sleep(early)

    def _post(self, form: Form, fields: dict[str, str]) -> Page:
        self.let_age(form)
        return self.browser.post(form.action, form.fields | fields)

    def submit(self, form: Form, message: str, subject: str = "") -> Answer:
        """A forum that takes a form leads on from it. One that stays put has refused, in whatever language."""
        known = self.known
        page = self._post(form, {"message": message, "subject": subject} if subject else {"message": message})
        leads_on = page.was_redirected or page.has("head meta[http-equiv=refresh i]")
        taken = leads_on and not page.texts(known.errors) and not page.has(known.login.form)
        return Answer(taken, self._said(page), not taken and page.has(known.captcha))


def _id_in(link: LexborNode | None) -> int:
    found = MEMBER_ID.search(link.attributes.get("href") or "") if link else None
    return int(found[1]) if found else 0
