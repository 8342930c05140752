"""A Gaussian belief about many ratings at once."""

import numpy as np
from scipy.linalg.blas import dgemm

from fulltime.forecasting.history import Floats, Ints


class Belief:
    def __init__(self, mean: Floats, deviation: Floats) -> None:
        self.mean = mean
        self.covariance = np.diag(deviation**2)
        # A view of the diagonal: adding to it makes those ratings less certain.
        self.variance = self.covariance.reshape(-1)[:: len(mean) + 1]

    def fade(self, block: slice, keep: Floats) -> None:
        """Multiplies a block of ratings by `keep`."""
        self.mean[block] *= keep
        self.covariance[block] *= keep[:, None]
        self.covariance[:, block] *= keep

    def spread(self, columns: Ints, loadings: Floats) -> Floats:
        """The variance of each row's `mean[columns] @ loadings`."""
        block = self.covariance[columns[:, :, None], columns[:, None, :]]
        return np.einsum("ni,nij,nj->n", loadings, block, loadings)

    def observe(self, columns: Ints, loadings: Floats, values: Floats, noise: Floats) -> None:
        """Learns that each row's `mean[columns] @ loadings` was `values`, with variance `noise`."""
        cross = (loadings[:, None, :] @ self.covariance[columns])[:, 0]
        spread = (cross[:, columns] * loadings).sum(axis=2) + np.diag(noise)
        whiten = np.linalg.inv(np.linalg.cholesky(spread))
        gain = whiten @ cross
        self.mean += whiten @ (values - (self.mean[columns] * loadings).sum(axis=1)) @ gain
        # In place, since a large covariance takes longer to copy than to update.
        dgemm(-1.0, gain, gain, 1.0, self.covariance.T, trans_a=True, overwrite_c=True)
