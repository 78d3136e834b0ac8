"""Take the model's part in a relay.

python -m tests.support.stand_in.player FOLDER            wait for requests and print them
python -m tests.support.stand_in.player FOLDER reply ID   answer one from stdin, then print the next
python -m tests.support.stand_in.player FOLDER reply      answer several, each under a line `=== ID`
python -m tests.support.stand_in.player FOLDER again      print the pending requests in full

A reply is plain text (the answer), or JSON tool calls: [{"name": "...", "arguments": {...}}, ...]
"""

import json
import re
import sys
import time
from hashlib import sha256
from pathlib import Path

from .recording import write_whole
from .relay import POLL_SECONDS

WAIT_SECONDS = 300
GATHER_SECONDS = 0.7  # requests that come close together are printed together
BATCH_CHARS = 24_000  # a terminal tool may cut longer output
PART_CHARS = 88_000  # and a file viewer a longer file
LINE_CHARS = 1_500
LINE_NUMBER_CHARS = 8


class Player:
    def __init__(self, folder):
        self.folder = Path(folder)
        self._memory = self.folder / "shown.json"
        # Digests of what has been printed, each with the request that it was printed in.
        self._shown = json.loads(self._memory.read_bytes()) if self._memory.exists() else {}

    def pending(self):
        numbers = (int(path.name.partition(".")[0]) for path in self.folder.glob("*.request.json"))
        return sorted(number for number in numbers if not (self.folder / f"{number}.reply.json").exists())

    def reply(self, replies):
        """Takes {request number: text}. One bad reply sends none."""
        if unknown := replies.keys() - set(self.pending()):
            raise ValueError(f"Request {min(unknown)} is not pending. Pending: {self.pending()}")
        entries = {number: parse_reply(text) for number, text in replies.items()}
        for number, entry in entries.items():
            write_whole(self.folder / f"{number}.reply.json", json.dumps(entry))

    def forget(self):
        self._shown = {}

    def next_requests(self):
        deadline = time.monotonic() + WAIT_SECONDS
        while not self.pending() or self._is_finished():
            if self._is_finished():
                return "Finished: there are no more requests."
            if time.monotonic() > deadline:
                return "No request yet. Run the command again to go on waiting."
            time.sleep(POLL_SECONDS)
        time.sleep(GATHER_SECONDS)
        return self._batch()

    def _is_finished(self):
        return (self.folder / "finished").exists()

    def _batch(self):
        texts = []
        for number in self.pending():
            before = dict(self._shown)
            text = self._render(number)
            if len(text) > BATCH_CHARS:
                text = self._in_parts(number, text)
            if texts and sum(map(len, texts)) + len(text) > BATCH_CHARS:
                self._shown = before
                break
            texts.append(text)
        write_whole(self._memory, json.dumps(self._shown))
        return "\n\n".join(texts)

    def _in_parts(self, number, text):
        parts, size = [[]], 0
        for line in text.split("\n"):
            for start in range(0, len(line) or 1, LINE_CHARS):
                piece = line[start : start + LINE_CHARS]
                size += len(piece) + LINE_NUMBER_CHARS
                if size > PART_CHARS:
                    parts.append([])
                    size = len(piece) + LINE_NUMBER_CHARS
                parts[-1].append(piece)
        paths = [self.folder.resolve() / f"{number}.part{index + 1}.txt" for index in range(len(parts))]
        for path, lines in zip(paths, parts, strict=True):
            write_whole(path, "\n".join(lines))
        heading = text.partition("\n")[0]
        return "\n".join(
            [heading, "Too long to print. Read all of these; long lines are broken:", *map(str, paths)]
        )

    def _render(self, number):
        if self._seen_in(["request", number], number):
            return f"=== {number} (printed before, and still waiting for a reply)"
        parts = json.loads((self.folder / f"{number}.request.json").read_bytes())
        messages = parts["messages"]
        # The longest start of this conversation that was printed before.
        known, earlier = 0, None
        for length in range(1, len(messages)):
            if found := self._shown.get(_digest([parts["system"], messages[:length]])):
                known, earlier = length, found
        self._shown[_digest([parts["system"], messages])] = number
        lines = [f"=== {number} " + (f"(continues {earlier})" if earlier else "(new conversation)")]
        lines += [] if earlier else [f"[you play {parts['model']}]"]
        for name, text in (("tools", "\n".join(parts["tools"])), ("system", parts["system"])):
            if text and not (found := self._seen_in([name, text], number)):
                lines.append(f"[{name}]\n{text}")
            elif text and (not earlier or self._shown.get(f"{name} of {earlier}") != found):
                lines.append(f"[{name}: as in {found}]")
            self._shown[f"{name} of {number}"] = self._shown.get(_digest([name, text]))
        return "\n".join(filter(None, [*lines, *messages[known:], parts["note"]]))

    def _seen_in(self, value, number):
        """The request in which this was printed; if none, it counts as printed in this one."""
        key = _digest(value)
        found = self._shown.get(key)
        self._shown.setdefault(key, number)
        return found


def _digest(value):
    return sha256(json.dumps(value).encode()).hexdigest()[:20]


def parse_reply(text):
    text = text.strip()
    if not text:
        raise ValueError("The reply is empty.")
    if not re.match(r'(\[\s*)?\{\s*"(name|arguments|input|calls|text)"', text):
        return text
    entry = json.loads(text, strict=False)  # a block of code may keep its line breaks
    entry = [entry] if isinstance(entry, dict) and "calls" not in entry else entry
    for each in entry["calls"] if isinstance(entry, dict) else entry:
        if not (isinstance(each, dict) and "name" in each and each.keys() <= {"name", "arguments"}):
            raise ValueError('A call is {"name": "...", "arguments": {...}}.')
    return entry


def split_replies(text):
    before, *pieces = re.split(r"^=== (\d+)\b.*$", text, flags=re.MULTILINE)
    if before.strip() or not pieces:
        raise ValueError("Put each reply under a line `=== ID`.")
    return dict(zip(map(int, pieces[::2]), pieces[1::2], strict=True))


def main(arguments):
    if not arguments or arguments[0].startswith("-"):
        sys.exit(__doc__)
    player = Player(arguments[0])
    try:
        match arguments[1:]:
            case ["reply", number]:
                player.reply({int(number): sys.stdin.read()})
            case ["reply"]:
                player.reply(split_replies(sys.stdin.read()))
            case ["again"]:
                player.forget()
            case [_, *_]:
                sys.exit(__doc__)
    except ValueError as error:
        sys.exit(f"Nothing was sent. {error}")
    print(player.next_requests())


if __name__ == "__main__":
    main(sys.argv[1:])
