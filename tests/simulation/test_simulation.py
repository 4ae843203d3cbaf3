"""The four promises hold under a GM who slips and a forum that fails."""

import pytest
import walk
from sampling import sample


@pytest.mark.parametrize("seed", range(sample(4, 32)))
def test_a_walk_breaks_no_promise(seed):
    assert walk.run(seed, steps=sample(80, walk.STEPS_A_WALK)).total() > 10
