"""A Gaussian belief about many ratings at once."""

import numpy as np

from fulltime.forecasting.history import Floats, Ints


class Belief:
    def __init__(self, mean: Floats, deviation: Floats) -> None:
        self.mean = mean
        self._covariance = np.diag(deviation**2)
        # A view of the diagonal: adding to it makes those ratings less certain.
        self.variance = self._covariance.reshape(-1)[:: len(mean) + 1]

    def fade(self, block: slice, keep: Floats) -> None:
        """Multiplies a block of ratings by `keep`."""
        self.mean[block] *= keep
        self._covariance[block] *= keep[:, None]
        self._covariance[:, block] *= keep

    def observe(self, columns: Ints, loadings: Floats, values: Floats, noise: Floats) -> None:
        """Learns that each row's `mean[columns] @ loadings` was `values`, with variance `noise`."""
        cross = (loadings[:, None, :] @ self._covariance[columns])[:, 0]
        spread = (cross[:, columns] * loadings).sum(axis=2) + np.diag(noise)
        whiten = np.linalg.inv(np.linalg.cholesky(spread))
        gain = whiten @ cross
        self.mean += whiten @ (values - (self.mean[columns] * loadings).sum(axis=1)) @ gain
        self._covariance -= gain.T @ gain
