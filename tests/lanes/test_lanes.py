import copy

import numpy as np
import pytest
from numba.core import event
from scipy import special

from rnn_minima import lanes
from rnn_minima.lanes import Block, any_lane, exp, kernel, maximum, minimum, sigmoid, sqrt, where


@kernel
def functions(x, out):
    for g in range(len(x)):
        out[g, 0] = exp(x[g])
        out[g, 1] = sigmoid(x[g])


@kernel
def arithmetic(x, out):
    beyond = False
    for g in range(len(x)):
        a, b, row = x[g, 0], x[g][1], out[g]
        row[0] = (1 - a) * b / 3 + -b
        row[1] = where((a > b) & ~(a >= 1), sqrt(abs(a)), 7)
        row[2] = maximum(minimum(a, b), -0.5)
        row[3] = 2
        row[3] -= a
        beyond |= any_lane(a > 100)
    return beyond


@pytest.mark.parametrize(("dtype", "limit"), [(np.float32, 40), (np.float64, 300)])
def test_exp_and_sigmoid_agree_with_scipy(dtype, limit):
    x = np.concatenate([np.linspace(-limit, limit, 4001), np.linspace(-1, 1, 4001)]).astype(dtype)
    packed = lanes.pack(x, dtype, 16)
    out = Block((len(packed), 2), dtype, 16)
    functions(packed, out)
    exact = np.c_[np.exp(x.astype(np.longdouble)), special.expit(x.astype(np.longdouble))]
    error = abs(out.unpack(len(x)) / exact - 1) / np.finfo(dtype).eps
    # Rounding x itself moves e^x by |x| / 2 units.
    assert (error < 4 + abs(x)[:, None]).all()


def test_sigmoid_is_bounded_at_infinity_and_keeps_nan():
    out = Block((1, 2), np.float32, 16)
    functions(lanes.pack([np.inf, -np.inf, np.nan], np.float32, 16), out)
    np.testing.assert_allclose(out.unpack(3)[:, 1], [1, special.expit(-40), np.nan], rtol=1e-5)


@pytest.mark.parametrize(("width", "fixed"), [(8, 1), (1, 0)])
def test_operators_agree_with_numpy(width, fixed):
    x = np.random.default_rng(0).normal(size=(37, 2))
    a, b = x.T
    packed = lanes.pack(x, np.float64, width, fixed)
    out = Block((len(packed), 4), np.float64, width)
    assert not arithmetic(packed, out)
    expected = [
        (1 - a) * b / 3 - b,
        np.where((a > b) & (a < 1), np.sqrt(abs(a)), 7),
        np.maximum(np.minimum(a, b), -0.5),
        2 - a,
    ]
    np.testing.assert_allclose(out.unpack(37).T, expected, atol=1e-15)
    packed[-1, 0, -1] = 101
    assert arithmetic(packed, out)


def test_pack_fills_spare_lanes_with_the_last_trial():
    block = lanes.pack([[1, 2], [3, 4], [5, 6]], np.float32, 2)
    assert block.unpack(4).tolist() == [[1, 2], [3, 4], [5, 6], [5, 6]]


def test_a_block_refuses_a_copy_that_would_point_at_the_original():
    with pytest.raises(TypeError, match="copy its values"):
        copy.deepcopy(Block((1,), np.float32, 4))


def test_a_piece_is_compiled_once_for_all_lengths():
    @lanes.inline
    def double(row):
        for i in range(len(row)):
            row[i] *= 2

    @kernel
    def double_first(block):
        double(block[0])

    with event.install_recorder("numba:compile") as recorder:
        for length in (3, 5):
            block = lanes.pack(np.ones((1, length)), np.float32, 4, fixed=1)
            double_first(block)
            assert block.unpack(1).tolist() == [[2] * length]
    compiled = [e.data["dispatcher"].py_func.__name__ for _, e in recorder.buffer if e.is_start]
    assert (compiled.count("double_first"), compiled.count("double")) == (2, 1)
