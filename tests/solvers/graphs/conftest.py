import sys
from pathlib import Path

# The benchmark shares simulated_logs.py, so it is a module and not a set of fixtures.
sys.path.insert(0, str(Path(__file__).parent))
