"""Counts ctest's JUnit results, and says what the skipped tests lacked."""

import re
import sys
from collections import Counter
from xml.etree import ElementTree


def main(path: str) -> None:
    verdicts: Counter[str] = Counter()
    reasons: Counter[str] = Counter()
    for case in ElementTree.parse(path).iter("testcase"):
        skipped, output = case.find("skipped"), case.findtext("system-out") or ""
        parts = set(re.findall(r"^(?:skipped in part:|\[  SKIPPED \]) (\D.*)", output, re.MULTILINE))
        verdicts["in part"] += bool(parts)
        reasons.update(f"in part, {part}" for part in parts)
        if skipped is not None and "SKIP_RETURN_CODE" in skipped.get("message", ""):
            verdicts["skipped"] += 1
            said = re.findall(r"^skipped: (.*)", output, re.MULTILINE)
            reasons[said[-1] if said else "an outside file is missing"] += 1
        else:
            verdicts["passed" if case.get("status") == "run" else "failed"] += 1
    for reason, count in reasons.most_common():
        print(f"skipped {count}: {reason}")
    print(f"{verdicts['passed']} passed, {verdicts['failed']} failed, {verdicts['skipped']} skipped, "
          f"{verdicts['in part']} skipped in part")


if __name__ == "__main__":
    main(sys.argv[1])
