#!/usr/bin/python3
"""Loads `understudy study serve` with simulated judges, on loopback.

First all judges take a study at once, in step, so their votes arrive together. The peer figure is what SQLite alone
commits on the same disk, a vote at a time. Then they take another while the server is killed again and again. Exits
with 1 at any error, at a p99 of 250 ms or more for a vote, or if an acknowledged vote is lost, doubled or changed.
"""

import argparse
import asyncio
import json
import math
import random
import sqlite3
import sys
import tempfile
import time
from collections import Counter
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
BUDGET_MS = 250
CLIPS = 40
CLIP_SECONDS = 1
LONGEST_RUN_SECONDS = 240

Json = dict[str, Any]
StoredVote = tuple[str, str, str, bool, str]  # Judge, clip, side, answer, reason.


def write_study(folder: Path, judges: int, trials: int, clip_bytes: int) -> None:
    """A rehearsal whose videos are their clip's id and padding: the server never looks inside one."""
    (folder / "clips").mkdir(parents=True)
    (folder / "study.toml").write_text(
        f"clip_seconds = {CLIP_SECONDS}\nclips = {CLIPS}\nvideo_height = 540\nvideo_fps = 30\n"
        f"trials_per_judge = {trials}\npractice_trials = 0\nattention_checks = 0\nmax_judges = {judges}\n"
    )
    players = [
        {"label": label, "player": kind, "kind": kind, "trainers": [kind], "judged": True}
        for label, kind in (("Red", "scripted"), ("Blue", "bot"))
    ]
    exhibits = []
    for i in range(CLIPS):
        clip = {"id": f"c{i:07}", "seconds": CLIP_SECONDS, "source": "", "from": 0, "players": players}
        exhibits.append({"practice": False, "clips": [clip]})
        (folder / "clips" / f"{clip['id']}.mp4").write_text(str(clip["id"]).ljust(clip_bytes))
    catalogue = {
        "format_version": 1, "rehearsal": True, "protocol": "each", "clip_seconds": CLIP_SECONDS, "clips": CLIPS,
        "video_height": 540, "video_fps": 30, "exhibits": exhibits,
    }
    (folder / "clips.json").write_text(json.dumps(catalogue))


class Server:
    def __init__(self, program: Path, study: Path) -> None:
        self.command = [str(program), "study", "serve", str(study), "--port", "0", "--json"]
        self.up = asyncio.Event()
        self.port = 0

    async def start(self) -> None:
        self.process = await asyncio.create_subprocess_exec(*self.command, stdout=asyncio.subprocess.PIPE)
        assert self.process.stdout is not None
        self.port = json.loads(await self.process.stdout.readuntil(b"\n}"))["port"]
        self.up.set()

    async def kill(self) -> None:
        self.up.clear()
        if self.process.returncode is None:
            self.process.kill()
        await self.process.wait()


@dataclass
class Log:
    acknowledged: list[StoredVote] = field(default_factory=list)
    vote_ms: list[float] = field(default_factory=list)
    requests: int = 0
    votes_in_flight: int = 0
    votes_sent_again: int = 0


class Judge:
    """Sends what the page does, on one connection. If `patient`, it repeats a request that is cut off, as that does."""

    def __init__(self, server: Server, log: Log, chance: random.Random, patient: bool) -> None:
        self.server, self.log, self.chance, self.patient = server, log, chance, patient
        self.token = ""
        self.connection: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    def close(self) -> None:
        if self.connection:
            self.connection[1].close()
        self.connection = None

    async def attempt(self, path: str, body: Json | None) -> bytes:
        await self.server.up.wait()
        self.connection = self.connection or await asyncio.open_connection("127.0.0.1", self.server.port)
        reader, writer = self.connection
        text = "" if body is None else json.dumps(body)
        writer.write(
            f"{'GET' if body is None else 'POST'} /{path} HTTP/1.1\r\nHost: localhost\r\n"
            f"Authorization: Bearer {self.token}\r\nContent-Length: {len(text)}\r\n\r\n{text}".encode()
        )
        head = await reader.readuntil(b"\r\n\r\n")
        reply = await reader.readexactly(int(head.split(b"Content-Length:")[1].split()[0]))
        self.log.requests += 1
        if head.split()[1] != b"200":
            raise RuntimeError(f"{path}: {head.split()[1].decode()} {reply.decode()}")
        return reply

    async def request(self, path: str, body: Json | None = None) -> bytes:
        while True:
            try:
                return await self.attempt(path, body)
            except (ConnectionError, asyncio.IncompleteReadError):
                if not self.patient:
                    raise
                self.log.votes_sent_again += path.endswith("/vote")
                self.close()

    async def answer(self, state: Json) -> Json:
        trial = state["trial"]
        clip = (await self.request(trial["clips"][0]["url"]))[:8].decode()
        await asyncio.sleep(CLIP_SECONDS)
        answers = {side: self.chance.random() < 0.5 for side in trial["clips"][0]["players"]}
        reason = f"simulated, trial {trial['n']}"
        ballot = {"answers": [{"human": human, "confidence": 3} for human in answers.values()], "reason": reason}
        self.log.votes_in_flight += 1
        started = time.perf_counter()
        following: Json = json.loads(await self.request(f"api/trials/{trial['n']}/vote", ballot))
        self.log.vote_ms.append(1000 * (time.perf_counter() - started))
        self.log.votes_in_flight -= 1
        self.log.acknowledged += [(state["judge"], clip, side, human, reason) for side, human in answers.items()]
        return following

    async def take_study(self) -> None:
        with closing(self):
            await self.request("")
            await self.request("api/study")
            self.token = json.loads(await self.request("api/join", {"key": self.chance.randbytes(16).hex()}))["token"]
            state = json.loads(await self.request("api/begin", {}))
            while state["stage"] == "trial":
                state = await self.answer(state)


async def kill_repeatedly(server: Server, log: Log, kills: int, votes: int, chance: random.Random) -> None:
    """Spreads the kills over the first four fifths of the votes, each at a moment when one is on its way."""
    for kill in range(kills):
        due = (kill + chance.random()) / kills * 0.8 * votes
        while len(log.vote_ms) < due or log.votes_in_flight == 0:
            await asyncio.sleep(0.001)
        await asyncio.sleep(chance.uniform(0, 0.003))
        await server.kill()
        await server.start()


async def run_study(options: argparse.Namespace, study: Path, kills: int) -> Log:
    write_study(study, options.judges, options.trials, 1000 * options.clip_kb)
    server, log, chance = Server(options.program, study), Log(), random.Random(options.seed)
    await server.start()
    judges = [Judge(server, log, random.Random(chance.random()), kills > 0) for _ in range(options.judges)]
    killer = kill_repeatedly(server, log, kills, options.judges * options.trials, chance)
    try:
        await asyncio.wait_for(asyncio.gather(killer, *(judge.take_study() for judge in judges)), LONGEST_RUN_SECONDS)
    finally:
        await server.kill()
    return log


def audit(study: Path, log: Log, expected: int) -> bool:
    """Prints how the stored votes differ from the acknowledged ones, and returns whether they are the same."""
    with closing(sqlite3.connect(study / "votes.sqlite")) as store:
        whole = store.execute("PRAGMA integrity_check").fetchone() == ("ok",)
        stored = Counter(store.execute("SELECT code, clip, side, human, reason FROM votes JOIN judges ON judge = id"))
    acknowledged = Counter(log.acknowledged)
    lost, extra = (acknowledged - stored).total(), (stored - acknowledged).total()
    print(f"  {acknowledged.total():,} answers acknowledged of {expected:,}: {lost} lost, {extra} doubled or changed")
    return whole and lost == extra == 0 and acknowledged.total() == expected


def raw_commits_per_second(file: Path, commits: int = 1000) -> float:
    with closing(sqlite3.connect(file, isolation_level=None)) as store:
        store.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE votes (n, reason)")
        started = time.perf_counter()
        for n in range(commits):
            store.execute("INSERT INTO votes VALUES (?, 'simulated')", (n,))
        return commits / (time.perf_counter() - started)


def percentile(values: list[float], share: float) -> float:
    return sorted(values)[math.ceil(share * len(values)) - 1]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", type=Path, default=ROOT / "build" / "understudy")
    parser.add_argument("--judges", type=int, default=200)
    parser.add_argument("--trials", type=int, default=20, choices=range(1, CLIPS + 1), metavar="N")
    parser.add_argument("--clip-kb", type=int, default=500, help="the size of each video")
    parser.add_argument("--kills", type=int, default=20)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    answers = 2 * options.judges * options.trials

    # Beside the program, since the system's temporary folder may be in memory, where a commit costs nothing.
    with tempfile.TemporaryDirectory(dir=options.program.parent) as scratch:
        folder = Path(scratch)
        log = asyncio.run(run_study(options, folder / "steady", 0))
        p99 = percentile(log.vote_ms, 0.99)
        print(f"{options.judges} simulated judges at once, {options.trials} trials each, clips of {options.clip_kb} kB")
        print(f"  {log.requests:,} requests, no error")
        print(f"  a vote: median {percentile(log.vote_ms, 0.5):.1f} ms, p99 {p99:.1f} ms (budget {BUDGET_MS}), "
              f"longest {max(log.vote_ms):.1f} ms")
        steady = audit(folder / "steady", log, answers)
        rate = raw_commits_per_second(folder / "peer.sqlite")
        print(f"  SQLite alone: {rate:,.0f} commits a second, or {1000 * options.judges / rate:.0f} ms for "
              f"{options.judges} votes in turn")

        log = asyncio.run(run_study(options, folder / "killed", options.kills))
        print(f"The same, with the server killed {options.kills} times")
        print(f"  {log.votes_sent_again:,} votes were cut off and sent again")
        killed = audit(folder / "killed", log, answers)
    return 0 if steady and killed and p99 < BUDGET_MS else 1


if __name__ == "__main__":
    sys.exit(main())
