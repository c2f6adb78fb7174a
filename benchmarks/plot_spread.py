"""Draws docs/spread.svg from ratios of executed instructions; see docs/performance.md.

Each line of the standard input is a set's name, a tab, and one kernel's ratio to LLVM's code.
"""

import sys
from collections import defaultdict
from pathlib import Path

from matplotlib import pyplot, ticker

PICTURE = Path(__file__).parents[1] / "docs/spread.svg"


def main() -> None:
    sets: defaultdict[str, list[float]] = defaultdict(list)
    for line in sys.stdin:
        name, ratio = line.split("\t")
        sets[name].append(float(ratio))

    pyplot.rcParams |= {"svg.fonttype": "none", "svg.hashsalt": "ptxc"}
    figure, axes = pyplot.subplots(figsize=(7, 3.4), layout="constrained")
    for name, ratios in sets.items():
        axes.ecdf(ratios, label=f"{name} ({len(ratios)} kernels)")
    axes.axvline(1, color="grey", linewidth=0.8)
    axes.set_xscale("log")
    axes.set_xticks([0.33, 0.5, 0.7, 0.85, 1, 1.15, 1.5, 2])
    axes.minorticks_off()
    axes.xaxis.set_major_formatter("{x:g}")
    axes.yaxis.set_major_formatter(ticker.PercentFormatter(1))
    axes.set_xlabel("executed instructions, ptxc over LLVM (lower is better)")
    axes.set_ylabel("kernels at or below")
    axes.legend(loc="upper left")
    figure.savefig(PICTURE, metadata={"Date": None, "Creator": None})


if __name__ == "__main__":
    main()
