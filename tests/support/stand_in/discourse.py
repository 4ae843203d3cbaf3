"""Discourse's JSON, and its refusals and default limits, as its API description and source give them."""

import base64
import json
import math
import re
from datetime import timedelta
from urllib.parse import parse_qs, unquote, urlsplit

from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import padding
from markdown_it import MarkdownIt

from stand_in.board import GM, PASSWORD, TOPIC, Refused
from stand_in.engines import Answer

KEY = "0123456789abcdef0123456789abcdef"
POSTS_AT_ONCE = 20
TOPICS_A_PAGE = 30
# A PM's post id and topic id are this much more than its numbers on the board.
PM_IDS = 1_000_000
MINUTE, DAY = timedelta(minutes=1), timedelta(days=1)
LENGTHS = range(20, 32_001)
LENGTHS_IN_A_PM = range(10, 32_001)
MOST_MENTIONS = 10
MARKDOWN = MarkdownIt("commonmark", {"breaks": True, "html": False})


class Stop(Exception):
    def __init__(self, status, words, wait=0):
        self.answer = Answer(
            json.dumps({"errors": [words]}), status, headers={"Retry-After": str(wait)} if wait else {}
        )


def cooked(raw):
    return re.sub(r"\[b\](.*?)\[/b\]", r'<span class="bbcode-b">\1</span>', MARKDOWN.render(raw))


class Discourse:
    thread_address = f"t/a-game/{TOPIC}"

    def __init__(self, board):
        self.board = board
        self.keys, self.groups, self.trust_level = {KEY}, {"staff"}, 2
        # By conversation, those who were invited to it.
        self.invited = {}
        # Conversations that the GM has archived, and those that have yet to be listed in the inbox.
        self.archived, self.lagging, self.ignored = set(), set(), []
        self.asked, self.begun, self.edits, self.written = [], [], [], []

    def authorize(self, link):
        """What a member is shown after pressing the button."""
        asked = {key: value for key, (value,) in parse_qs(urlsplit(link).query).items()}
        assert asked.keys() == {"application_name", "client_id", "nonce", "scopes", "public_key"}
        self.keys.add(key := f"{len(self.keys):032x}")
        public = serialization.load_pem_public_key(asked["public_key"].encode())
        payload = json.dumps({"key": key, "nonce": asked["nonce"], "push": False, "api": 4})
        code = base64.b64encode(public.encrypt(payload.encode(), padding.PKCS1v15())).decode()
        return "".join(f"{code[start : start + 60]}\n" for start in range(0, len(code), 60))

    def answer(self, request):
        address = urlsplit(request.path)
        try:
            self.is_in = self.logs_in(request.headers.get("User-Api-Key"))
            found = Answer(json.dumps(self.route(request, unquote(address.path[1:]), parse_qs(address.query))))
        except Stop as stop:
            found = stop.answer
        except Refused as refused:
            found = Stop(422, str(refused)).answer
        found.headers["Content-Type"] = "application/json; charset=utf-8"
        return found

    def logs_in(self, key):
        if key is None:
            return False
        if key not in self.keys or self.board.password != PASSWORD:
            raise Stop(403, "You are not permitted to view the requested resource.")
        self.key = key
        self.limit(self.asked, 2880, DAY)
        self.limit(self.asked, 20, MINUTE)
        self.asked.append(self.board.now())
        return True

    def limit(self, times, most, span):
        if len(times) >= most and (wait := (times[-most] + span - self.board.now()).total_seconds()) > 0:
            raise Stop(429, "You have done that too many times.", math.ceil(wait))

    def route(self, request, path, query):
        if not (self.is_in or (self.board.is_public and re.match(rf"t/{TOPIC}\b|posts/", path))):
            raise Stop(403, "You need to be logged in to do that.")
        match request.method, path.removesuffix(".json").split("/"):
            case "GET", ["session", "current"]:
                return {
                    "current_user": self.user(GM) | {"trust_level": self.trust_level, "ignored_users": self.ignored}
                }
            case "GET", ["t", topic]:
                return self.topic(int(topic))
            case "GET", ["t", topic, "posts"]:
                wanted = [int(each) for each in query["post_ids[]"]][:POSTS_AT_ONCE]
                return {"post_stream": {"posts": [row for row in self.rows(int(topic)) if row["id"] in wanted]}}
            case "GET", ["topics", folder, _]:
                return self.folder(folder, int(query.get("page", [0])[0]))
            case "GET", ["u", name] if found := [each for each in self.board.members if each.lower() == name.lower()]:
                return {"user": self.user(found[0])}
            case "GET", ["groups", name] if name in self.groups:
                return {"group": {"name": name}}
            case "GET", ["posts", post] if found := [each for each in self.board.posts if each.id == int(post)]:
                return self.row(found[0].id, TOPIC, found[0].number, found[0].author, found[0]) | {"raw": found[0].text}
            case "PUT", ["posts", post]:
                return self.edit(int(post), request.json["post"]["raw"])
            case "POST", ["posts"]:
                return self.create(request.json)
            case "POST", ["user-api-key", "revoke"]:
                self.keys.remove(self.key)
                return {"success": "OK"}
        raise Stop(404, "The requested URL or resource could not be found.")

    def user(self, name):
        return {"id": self.board.id_of(name), "username": name}

    def row(self, post_id, topic, number, author, post):
        return {
            "id": post_id,
            "topic_id": topic,
            "post_number": number,
            "post_type": 1,
            "username": author,
            "user_id": self.board.id_of(author),
            "created_at": f"{post.at:%Y-%m-%dT%H:%M:%S}.000Z",
            "cooked": self.board.censor(cooked(post.text)),
        }

    def conversation(self, topic):
        if not (pms := [pm for pm in self.board.pms if pm.conversation == topic - PM_IDS]):
            raise Stop(404, "The requested URL or resource could not be found.")
        return pms

    def rows(self, topic):
        if topic == TOPIC:
            return [self.row(post.id, topic, post.number, post.author, post) for post in self.board.posts]
        return [self.row(PM_IDS + pm.number, topic, pm.number, pm.sender, pm) for pm in self.conversation(topic)]

    def topic(self, topic):
        rows = [row for row in self.rows(topic) if row["username"] not in self.ignored]
        found = {"post_stream": {"posts": rows[:POSTS_AT_ONCE], "stream": [row["id"] for row in rows]}}
        if topic == TOPIC:
            may_post = {"can_create_post": True} if self.is_in and not self.board.is_locked else {}
            return found | {"archetype": "regular", "details": may_post}
        first = self.conversation(topic)[0]
        readers = {first.sender, first.to, *self.invited.get(first.conversation, ())}
        details = {"can_create_post": True, "allowed_users": [*map(self.user, readers)], "allowed_groups": []}
        return found | {"archetype": "private_message", "details": details}

    def folder(self, name, page):
        """The inbox has those in which another has written, and the other list those in which the member has."""
        is_sent, latest = name == "private-messages-sent", {pm.conversation: pm for pm in self.board.pms}
        listed = {pm.conversation for pm in self.board.pms if (pm.sender == GM) == is_sent}
        listed -= self.archived if is_sent else self.archived | self.lagging
        if name == "private-messages-archive":
            listed = self.archived
        last_pms = sorted((latest[each] for each in listed), key=lambda pm: -pm.number)[page * TOPICS_A_PAGE :]
        topics = [
            {
                "id": PM_IDS + pm.conversation,
                "title": self.conversation(PM_IDS + pm.conversation)[0].subject,
                "highest_post_number": pm.number,
                "last_posted_at": f"{pm.at:%Y-%m-%dT%H:%M:%S}.{pm.number:06}Z",
            }
            for pm in last_pms[:TOPICS_A_PAGE]
        ]
        more = {"more_topics_url": f"?page={page + 1}"} if len(last_pms) > TOPICS_A_PAGE else {}
        return {"topic_list": {"topics": topics, **more}}

    def create(self, given):
        board, raw, topic = self.board, given["raw"], given.get("topic_id")
        if len(raw) not in (LENGTHS if topic == TOPIC else LENGTHS_IN_A_PM):
            raise Refused("The body is too short or too long.")
        if len(re.findall(r"(?<![`\w])@\w+", raw)) > MOST_MENTIONS:
            raise Refused("You can only mention 10 users in a post.")
        if any(text == raw and board.now() - at < 5 * MINUTE for at, text in self.written):
            raise Refused("Body is too similar to what you recently posted")
        self.limit([at for at, _ in self.written], 1, timedelta(seconds=5))
        answer = {"id": 1}
        if topic == TOPIC:
            answer = answer if board.take_reply(raw) else {"action": "enqueued", "success": True}
        elif topic:
            first = self.conversation(topic)[0]
            board.take_pm([first.to if first.sender == GM else first.sender], "", raw, first.conversation)
        else:
            self.begin(given["target_recipients"].split(","), given["title"], raw)
        self.written.append((board.now(), raw))
        return answer

    def begin(self, names, title, raw):
        self.limit(self.begun, 20, DAY)
        self.limit(self.begun, 1, timedelta(seconds=15))
        if any(name not in (*self.board.members, *self.groups) for name in names):
            raise Refused("One of the users you are sending this message to could not be found.")
        self.board.take_pm([f"the group {name}" if name in self.groups else name for name in names], title, raw)
        self.begun.append(self.board.now())

    def edit(self, number, raw):
        post = next(post for post in self.board.posts if post.id == number)
        if post.author != GM or self.board.now() - post.at > 30 * DAY:
            raise Refused("That post was created too long ago.")
        self.limit(self.edits, 30, DAY)
        self.edits.append(self.board.now())
        post.text = raw
        return {"post": {"id": number}}


class Clock:
    """In place of the `time` module, for the part of gmtool that paces its requests."""

    def __init__(self, gm):
        self.gm = gm

    def monotonic(self):
        return self.gm().now.timestamp()

    def sleep(self, seconds):
        self.gm().now += timedelta(seconds=math.ceil(seconds))
