"""What `Network` makes of sparse, labelled and masked input."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_array_equal
from scipy import sparse

from rnn_minima import hopfield
from rnn_minima.hopfield import Network

W, TH = np.array([[0, 2, -1], [2, 0, 5], [-1, 5, 0]]), np.array([1, -2, 3])
NAMES = ["b", "c", "a"]
orders = st.permutations(NAMES)


@pytest.mark.parametrize("kind", ["array", "matrix"])
@pytest.mark.parametrize("form", ["bsr", "coo", "csc", "csr", "dia", "dok", "lil"])
def test_every_sparse_format_is_taken_and_left_as_it_was(form, kind):
    given = getattr(sparse, f"{form}_{kind}")(W)
    assert_array_equal(Network(given, TH).dense_weights(), W)
    assert given.dtype == W.dtype


@pytest.mark.parametrize("kind", [sparse.csr_array, sparse.csc_array, sparse.csr_matrix])
@pytest.mark.parametrize(
    ("indices", "offsets"),
    [([2, 1], [0, 1, 2]), ([-1, 0], [0, 1, 2]), ([1, 0], [0, 9, 2]), ([1, 0], [0, 9, 0])],
)
def test_malformed_compressed_matrices_are_refused(kind, indices, offsets):
    with pytest.raises(ValueError, match="W is a malformed sparse matrix"):
        Network(kind(([1.0, 1.0], indices, offsets), shape=(2, 2)), [0, 0])


def test_matrices_that_were_spoilt_after_they_were_made_are_refused():
    coordinates, lists = sparse.coo_array(W), sparse.lil_array(W)
    coordinates.coords[0][0], lists.rows[0][-1] = 3, 3
    for matrix in (coordinates, lists):
        with pytest.raises(ValueError, match="malformed"):
            Network(matrix, TH)


@pytest.mark.parametrize("run", [Network.settle, Network.trace])
def test_a_network_that_was_spoilt_does_not_reach_the_kernel(run):
    network = Network(sparse.csr_array(W), TH)
    network.W.indices += 1
    with pytest.raises(ValueError, match="malformed"):
        run(network, network.centre)
    network.W = np.ones((1, 1))
    with pytest.raises(ValueError, match=r"th must have shape \(1,\)"):
        run(network, network.centre)


@given(orders, orders, orders)
def test_labels_decide_which_numbers_belong_together(columns, thresholds, states):
    def series(values, order):
        return pd.Series(values, NAMES)[order]

    plain = Network(W, TH).with_self_loops([1, 2, 3])
    network = Network(pd.DataFrame(W, NAMES, NAMES)[columns], series(TH, thresholds))
    network = network.with_self_loops(series([1, 2, 3], states))
    assert list(network.labels) == NAMES
    assert_array_equal(network.W, plain.W)
    assert_array_equal(network.th, plain.th)
    corners = hopfield.vertices(3)
    frame = pd.DataFrame(corners, columns=NAMES)[states]
    assert_array_equal(network.energy(frame), plain.energy(corners))
    assert_array_equal(hopfield.flip(network, frame, 2), hopfield.flip(plain, corners, 2))
    vertex = [0, 1, 0]
    assert hopfield.lifetime(network, series(vertex, states)) == hopfield.lifetime(plain, vertex)


def test_numbered_labels_are_aligned_too_and_default_ones_go_by_position():
    shuffled = Network(pd.DataFrame(W).iloc[[2, 0, 1]], pd.Series(TH))
    assert list(shuffled.labels) == [2, 0, 1]
    assert_array_equal(shuffled.W, W[np.ix_([2, 0, 1], [2, 0, 1])])
    assert_array_equal(shuffled.th, TH[[2, 0, 1]])
    assert_array_equal(Network(pd.DataFrame(W), pd.Series(TH)[[2, 0, 1]]).th, TH)
    assert_array_equal(Network(pd.DataFrame(W), TH).energy(pd.Series([1, 0, 0], [2, 0, 1])), 3)
    assert_array_equal(Network(pd.DataFrame(W, columns=NAMES), pd.Series(TH)).th, TH)


@pytest.mark.parametrize(
    ("names", "message"), [("abz", "'c' is on one side only"), ("abca", "a label is repeated")]
)
def test_labels_that_do_not_match_are_refused(names, message):
    with pytest.raises(ValueError, match=message):
        Network(pd.DataFrame(W, NAMES, NAMES), pd.Series(1, list(names)))


@pytest.mark.parametrize(
    "call",
    [
        lambda _, x: Network(W, x),
        lambda _, x: Network([x, x, x], TH),
        lambda net, x: net.settle(np.full((3, 3), 0.5), self_loops=x),
        lambda _, x: hopfield.is_binary(x),
        Network.energy,
        Network.settle,
        Network.with_self_loops,
        hopfield.flip,
        hopfield.lifetime,
    ],
)
def test_masked_entries_are_refused(call):
    with pytest.raises(ValueError, match="is masked"):
        call(Network(W, TH), np.ma.array([0, 1, 0], mask=[False, True, False]))
