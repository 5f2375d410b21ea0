"""CRM114's own `osb` classifier, run as a program. Texts are single lines."""

import subprocess

EACH_LINE = r"window <bychar> /\n/ /\n/"
LEARN = f"-{{ window; {{ {EACH_LINE}; learn <osb> (:*:_arg2:); liaf }} }}"
CLASSIFY = (
    f"-{{ window; isolate (:s:); {{ {EACH_LINE}; {{ classify <osb> (pos.css | neg.css) (:s:) }};"
    r" match [:s:] (:: :p:) /pR: ([-0-9.]+)/; output /:*:p:\n/; liaf } }"
)


def _run(folder, texts, *arguments):
    lines = "".join(f"{text}\n" for text in texts)
    return subprocess.run(["crm", *arguments], cwd=folder, input=lines, text=True, capture_output=True, check=True)


def train(folder, positive, negative):
    _run(folder, positive, LEARN, "pos.css")
    _run(folder, negative, LEARN, "neg.css")


def classify(folder, texts):
    return [float(line) for line in _run(folder, texts, CLASSIFY).stdout.split()]
