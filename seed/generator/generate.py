"""Write the synthetic network's tables: `python seed/generator/generate.py [FOLDER]`. The same files every time."""

import csv
import sys
import tomllib
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from itertools import product
from pathlib import Path
from random import Random
from typing import Any

HERE = Path(__file__).parent
WORDS = tomllib.loads((HERE / "words.toml").read_text(encoding="utf-8"))
TOPICS = WORDS["topics"]
CIRCLE_SIZE = 13
START = datetime(2025, 1, 1, tzinfo=UTC)
DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
Row = dict[str, Any]
random = Random(2016)


@dataclass(eq=False)
class Person:
    id: str
    handle: str
    name: str
    gender: str
    city: str
    topic: str
    circle: Row
    hobby: str
    """A second topic."""
    fame: float
    followees: list[Person] = field(default_factory=list)
    posts: list[Row] = field(default_factory=list)


def people() -> list[Person]:
    first_names = [(name, gender) for gender in ("female", "male") for name in WORDS[gender].split()]
    names = list(product(first_names, WORDS["surnames"].split()))
    random.shuffle(names)
    everyone: list[Person] = []
    for topic, words in TOPICS.items():
        for circle in words["circles"]:
            hub = random.choice(WORDS["cities"])
            for _ in range(CIRCLE_SIZE):
                (first, gender), last = names.pop()
                handle = random.choice([f"{first}{last}", f"{first}_{last}".lower(), f"{first}{last}".lower()])
                city = hub if random.random() < 0.5 else random.choice(WORDS["cities"])
                hobby = words["neighbour"] if random.random() < 0.6 else random.choice(list(TOPICS))
                fame = random.lognormvariate(0, 0.8)
                number = f"u{len(everyone) + 1:03}"
                everyone.append(Person(number, handle, f"{first} {last}", gender, city, topic, circle, hobby, fame))
    everyone[0].handle, everyone[0].name = "newton", f"{everyone[0].name.split()[0]} Newton"
    return everyone


def follow(everyone: list[Person]) -> None:
    """Follows arrive in rounds, so that they can be returned, and found through people already followed."""
    for _ in range(18):
        for one in everyone:
            if random.random() < 0.15:
                continue
            introduced = [other for friend in one.followees for other in friend.followees]
            pool = introduced if introduced and random.random() < 0.35 else everyone
            if pool := [other for other in pool if other is not one and other not in one.followees]:
                one.followees += random.choices(pool, [appeal(one, other) for other in pool])


def appeal(one: Person, other: Person) -> float:
    closeness = 260 if one.circle is other.circle else {one.hobby: 4, one.topic: 45}.get(other.topic, 0.5)
    return closeness * other.fame * (3 if one in other.followees else 1) * (1.5 if one.city == other.city else 1)


def moment(first_day: int, last_day: int) -> datetime:
    return START + timedelta(minutes=random.randrange(first_day * 1440, last_day * 1440))


def fill(sentence: str, one: Person, circle: Row, who: str = "") -> str:
    a, b = random.sample(circle["things"], 2)
    return sentence.format(
        a=a, b=b, n=random.randint(2, 9), day=random.choice(DAYS), city=one.city.split(",")[0], who=who
    )


def tweet(one: Person) -> str:
    chance = random.random()
    if chance < 0.12:
        return fill(random.choice(WORDS["everyday"]), one, one.circle)
    if chance < 0.22 and one.followees:
        return fill(random.choice(WORDS["shoutouts"]), one, one.circle, f"@{random.choice(one.followees).handle}")
    topic = one.hobby if chance < 0.34 else one.topic
    circle = random.choice(TOPICS[topic]["circles"]) if chance < 0.45 else one.circle
    text = fill(random.choice(TOPICS[topic]["sentences"]), one, circle)
    tags = random.sample(circle["tags"].split(), random.choice([0, 1, 1, 2]))
    return random.choice(WORDS["openings"]) + text + random.choice(WORDS["endings"]) + "".join(f" #{t}" for t in tags)


def converse(everyone: list[Person]) -> tuple[list[Row], list[Row]]:
    """Posts, and likes. People react to whom they follow, and now and then to whom those follow."""
    posts: list[Row] = []
    likes: set[tuple[str, str]] = set()

    def post(one: Person, text: str, time: datetime, **links: str) -> Row:
        row = {"id": f"t{len(posts) + 1:04}", "author": one.id, "text": text, "created_at": time}
        posts.append(row | {"reply_to": "", "retweet_of": ""} | links)
        return row

    for one in everyone:
        one.posts = [post(one, tweet(one), moment(180, 360)) for _ in range(random.randint(5, 12))]
    for one in everyone:
        for _ in range(random.randint(5, 14) if one.followees else 0):
            other = random.choice(one.followees)
            if other.followees and random.random() < 0.15:
                other = random.choice(other.followees)
            seen, chance = random.choice(other.posts), random.random()
            if other is one or (one.id, seen["id"]) in likes:
                continue
            likes.add((one.id, seen["id"]))
            later = seen["created_at"] + timedelta(minutes=random.randint(2, 600))
            if chance < 0.2:
                text = f"@{other.handle} {fill(random.choice(WORDS['replies']), one, other.circle)}"
                post(one, text, later, reply_to=seen["id"])
            elif chance < 0.35:
                post(one, f"RT @{other.handle}: {seen['text']}", later, retweet_of=seen["id"])
    return posts, [{"user": user, "post": liked} for user, liked in sorted(likes)]


def avoidances(everyone: list[Person], count: int) -> list[Row]:
    """Pairs within a topic that do not follow each other, so that a recommender would like to suggest them."""
    rows = []
    for one in random.sample(everyone, count):
        strangers = [p for p in everyone if p is not one and p not in one.followees and one not in p.followees]
        rows.append({"source": one.id, "target": max(strangers, key=lambda other: appeal(one, other)).id})
    return rows


def profile(one: Person) -> Row:
    bio = f"{random.choice(TOPICS[one.topic]['roles'])}. Mostly {one.circle['interest']}, sometimes {one.hobby}."
    location = one.city if random.random() < 0.9 else ""
    names = {"id": one.id, "handle": one.handle, "name": one.name}
    return names | {"bio": bio, "location": location, "language": "en", "gender": one.gender}


def interests(one: Person) -> list[Row]:
    pastime = WORDS["pastimes"][list(TOPICS).index(one.topic) % len(WORDS["pastimes"])]
    chances = {random.choice(WORDS["pastimes"]): 0.3, pastime: 0.5, one.hobby: 0.6}
    chances |= {one.circle["interest"]: 0.8, one.topic: 0.85}
    return [{"user": one.id, "interest": name} for name, chance in chances.items() if random.random() < chance]


def tables() -> dict[str, list[Row]]:
    everyone = people()
    follow(everyone[:-1])  # the last account is a newcomer: it posts, but has no follows yet
    posts, likes = converse(everyone)
    follows = [
        {"follower": one.id, "followee": other.id, "created_at": moment(10 * turn, 10 * turn + 10)}
        for one in everyone
        for turn, other in enumerate(one.followees)
    ]
    return {
        "users": [profile(one) for one in everyone],
        "follows": follows,
        "posts": posts,
        "likes": likes,
        "blocks": avoidances(everyone, 6),
        "mutes": avoidances(everyone, 8),
        "interests": [row for one in everyone if random.random() < 0.75 for row in interests(one)],
    }


def main() -> None:
    folder = Path(sys.argv[1]) if sys.argv[1:] else HERE.parent
    for name, rows in tables().items():
        with (folder / f"{name}.csv").open("w", encoding="utf-8", newline="") as file:
            writer = csv.writer(file, lineterminator="\n")
            writer.writerow(rows[0])
            for row in rows:
                writer.writerow(f"{v:%Y-%m-%dT%H:%M:%SZ}" if isinstance(v, datetime) else v for v in row.values())


if __name__ == "__main__":
    main()
