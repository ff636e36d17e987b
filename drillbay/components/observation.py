"""What a facility's open step asks the trainee to look at."""

import numpy as np

from drillbay.ecs import PoolKind

OBSERVED = PoolKind("observed", np.dtype("<i8"))
"""Its row, or nothing. That row's `Dwell` has the time."""
