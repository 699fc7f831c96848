"""The paper's experiments as one picture."""

from pathlib import Path

from matplotlib.figure import Figure

from cptp_core.training.evaluation import Figures

_TITLES = {"charges": "Charges", "totals": "Totals", "depths": "DGN by depth", "losses": "DGN by loss"}


def plot_experiments(tables: dict[str, dict[str, Figures]], path: Path) -> None:
    figure = Figure(figsize=(10, 6), layout="constrained")
    for axes, (name, title) in zip(figure.subplots(2, 2).flat, _TITLES.items(), strict=True):
        labels, rows = list(tables[name]), list(tables[name].values())
        errors = [[row["S"] - row["S low"] for row in rows], [row["S high"] - row["S"] for row in rows]]
        axes.errorbar(
            labels, [row["S"] for row in rows], errors, fmt="o", capsize=4, label="Here, 95% interval"
        )
        if "published S" in rows[0]:
            axes.plot(
                labels, [row["published S"] for row in rows], "s", mfc="none", label="Chen et al. (2019)"
            )
            axes.legend(loc="upper left")
        axes.set(title=title, ylabel="S", xmargin=0.12)
        axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(path, dpi=90)
