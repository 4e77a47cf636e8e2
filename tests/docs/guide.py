"""Finds the commands and the sample files in a page of the manual."""

import re
from dataclasses import dataclass
from pathlib import Path

PROGRAM = r"(?:understudy|build/understudy|scripts/run)"
BLOCK_OR_SPAN = re.compile(r"^ *```(\w*)\n(.*?)^ *```$|`([^`]+)`", re.MULTILINE | re.DOTALL)
WITH_ARGUMENTS = re.compile(rf"{PROGRAM} (?:(?:graph|study) \S+|(?!graph |study )\S+) \S")


@dataclass
class Guide:
    commands: list[str]  # Each line of an `sh` block, and each call with arguments in the text, in order.
    samples: list[str]  # Every other block.


def read_guide(page: Path) -> Guide:
    guide = Guide([], [])
    for language, block, span in BLOCK_OR_SPAN.findall(page.read_text()):
        if span:
            if WITH_ARGUMENTS.match(span := " ".join(span.split())):
                guide.commands.append(span)
        elif language == "sh" or re.match(rf"\s*(\$ )?{PROGRAM} ", block):
            lines = (re.sub(r"(^|\s)#.*", "", line) for line in block.replace("\\\n", " ").splitlines())
            guide.commands += [" ".join(line.split()) for line in lines if line.strip()]
        else:
            guide.samples.append(block)
    return guide
