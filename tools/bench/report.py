import statistics


def p95(values):
    return statistics.quantiles(values, n=20)[-1]


def show(title, rows):
    """Prints rows of measure, figure, baseline, target and verdict. Gives whether all held."""
    print(
        f"### {title}\n\n| Measure | Tablehand | Baseline | Target | Holds |\n|---|---|---|---|---|"
    )
    for *cells, holds in rows:
        print(f"| {' | '.join(cells)} | {'yes' if holds else '**no**'} |")
    print(flush=True)
    return all(row[-1] for row in rows)
