"""How long `scan` takes, at first and again, on a made-up paper and on one ten times as long.

python tests/benchmarks/scan_speed.py [--links N] [--times K]

Each section has 15 links, with its own constants so that no link repeats. As in real papers, about
half need their context, a third follow, and one is a slip.
"""

import argparse
import json
import tempfile
from pathlib import Path

from processes import CLAIMS, GIGABYTE, conclude, measured

SECTION = r"""
\section{Round @}
Let $x_{t+1} = x_t - @\eta g_t$ and $0 < \eta \le 1/L$. Then
\begin{align*}
  \|x_{t+1} - u\|^2 &= \|x_t - u - @\eta g_t\|^2 \\
  &= \|x_t - u\|^2 - 2 \cdot @\eta \langle g_t, x_t - u \rangle + @^2 \eta^2 \|g_t\|^2 \\
  &\le \|x_t - u\|^2 - @\eta (f(x_t) - f(u)) + @^2 \eta^2 G^2.
\end{align*}
Summing, we get
\begin{align*}
  \sum_{t=1}^T (f(x_t) - f(u))
  &\le \sum_{t=1}^T \left( \frac{d_t - d_{t+1}}{@\eta} + \eta G^2 \right) \\
  &= \frac{d_1 - d_{T+1}}{@\eta} + \eta G^2 T \\
  &\le \frac{D^2}{@\eta} + \eta G^2 T = O(@\sqrt{T}).
\end{align*}
For the noise we have
\[ r := @\mathbb{E}[X^2] \]
and
\begin{align*}
  \Pr[X \ge @t] &\le e^{-@\lambda t} \mathbb{E}[e^{\lambda X}]
  \le e^{-@\lambda t} e^{\lambda^2 v} \\
  &= \exp(\lambda^2 v - @\lambda t) \le \delta / @.
\end{align*}
Finally
\[ \mathbb{E}[(X - @c)^2] = \mathbb{E}[X^2] + 2 \cdot @c\,\mathbb{E}[X] + @^2 c^2
   \le @\sigma^2 + c^2 \le @(\sigma + c)^2. \]
"""
LINKS = 15


def scanned(folder, links):
    paper = Path(folder, f"links_{links}.tex")
    sections = (SECTION.replace("@", f"{{{n + 2}}}") for n in range(links // LINKS))
    paper.write_text("".join(sections), encoding="utf-8")
    runs = [measured([*CLAIMS, "scan", str(paper), "--json"]) for _ in range(2)]
    for name, run in zip(("first", "second"), runs, strict=True):
        counts = {key: count for key, count in json.loads(run.out)["counts"].items() if count}
        print(f"{links} links, {name} run: {run.seconds:.1f} s, {run.megabytes:.0f} MB, {counts}")
    return runs


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--links", type=int, default=300)
    parser.add_argument("--times", type=int, default=10)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        scanned(folder, LINKS)  # compiles the bytecode
        first, second = scanned(folder, options.links)
        longer, _ = scanned(folder, options.links * options.times)
    conclude(
        {
            "300 links a minute": first.seconds <= options.links / 5,
            "under 1 GB": max(first.megabytes, longer.megabytes) < GIGABYTE,
            "a second run takes a fifth": second.seconds <= first.seconds / 5,
            "time grows no faster than the links": longer.seconds <= options.times * first.seconds,
            "a second run finds the same": first.out == second.out,
        }
    )


if __name__ == "__main__":
    main()
