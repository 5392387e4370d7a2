"""One pair's assessment, as `implied check` prints it."""

import json

from implied.api.results import Assessment


def format_assessment(assessment: Assessment) -> str:
    """Format the only pair: the verdict, each unsupported span, then each relation."""
    pair = assessment.pairs.row(0, named=True)
    lines = [f"{'Supported' if pair['supported'] else 'Not supported'}: {pair['score']:.2f}"]
    if len(assessment.spans):
        lines.append("")
    for span in assessment.spans.iter_rows(named=True):
        lines.append(
            f'{span["kind"]:<13}{span["probability"]:.2f}  "{" ".join(span["span"].split())}"'
        )
        if span["evidence"]:
            lines.append(f"{'':<19}text: {span['evidence']}")
    claim = None
    for row in assessment.relations.iter_rows(named=True):
        if row["claim"] != claim:
            claim = row["claim"]
            lines += ["", claim or ""]
        words = f"{row['predicate']} -> {row['argument']} ({row['role']})"
        subject = words if row["argument"] else "sentence"
        lines.append(f"{row['status']:<13}{row['probability']:.2f}  {subject}")
        if row["status"] == "implied" and row["evidence"]:
            lines.append(f"{'':<19}text: {row['evidence']}")
    if pair["unchecked"]:
        lines += ["", f"Not checked: {pair['unchecked']}"]
    return "\n".join(lines)


def format_json(assessment: Assessment) -> str:
    """Format the only pair as one JSON object, on one line."""
    pair = assessment.pairs.row(0, named=True)
    tables = {"spans": assessment.spans, "relations": assessment.relations}
    return json.dumps(
        {name: pair[name] for name in ("supported", "score")}
        | {name: t.drop("id", "question", strict=False).to_dicts() for name, t in tables.items()}
    )
