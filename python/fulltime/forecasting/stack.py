"""A multinomial logistic regression that corrects a starting forecast, and is shrunk towards leaving it."""

from dataclasses import dataclass

import numpy as np

from fulltime.forecasting.features import Feature
from fulltime.forecasting.history import Floats

# Ridge penalties on scaled inputs, against rows of weight 1.
CORRECTION_PENALTY = 1000.0
OPINION_PENALTY = 200.0


def tilt(probs: Floats, lead: Floats, draw: Floats | float = 0) -> Floats:
    """Adds `lead` to the log-odds of home, takes it from those of away, and adds `draw` to the draw's."""
    tilted = probs * np.exp(np.column_stack([lead, draw + 0 * lead, -lead]))
    return tilted / tilted.sum(axis=1, keepdims=True)


def lead_curvature(probs: Floats) -> Floats:
    """The second derivative of the log loss along `lead`."""
    return 1 - probs[:, 1] - (probs[:, 0] - probs[:, 2]) ** 2


@dataclass(frozen=True)
class Stack:
    scales: Floats
    lead_weights: Floats
    draw_weights: Floats

    def predict(self, inputs: Floats, start: Floats) -> Floats:
        scaled = _scaled(inputs, self.scales)
        return tilt(start, scaled @ self.lead_weights, scaled @ self.draw_weights)


def fit_stack(
    features: list[Feature], inputs: Floats, start: Floats, labels: Floats, weights: Floats
) -> Stack:
    """Newton's method on the weighted log loss. `labels` may be soft."""
    # Scaled by the rows that have the input, so that a rare one is not mistaken for a small one.
    used = np.count_nonzero(inputs, axis=0)
    scales = np.where(used, np.sqrt(np.einsum("ij,ij->j", inputs, inputs) / used.clip(1)).clip(0.005), 1)
    scaled = _scaled(inputs, scales)
    is_lead, is_draw = (np.array([f.moves == moves for f in features], bool) for moves in ("lead", "draw"))
    lead, draw, split = scaled[:, is_lead], scaled[:, is_draw], is_lead.sum()
    penalties = np.where([f.is_opinion for f in features], OPINION_PENALTY, CORRECTION_PENALTY)
    penalty = np.concatenate([penalties[is_lead], penalties[is_draw]])

    solution, moved = np.zeros(len(penalty)), 1.0
    for _ in range(50):
        probs = tilt(start, lead @ solution[:split], draw @ solution[split:])
        error = (labels - probs) * weights[:, None]
        gradient = (
            np.concatenate([(error[:, 0] - error[:, 2]) @ lead, error[:, 1] @ draw]) - penalty * solution
        )
        if moved > 0.2:
            cross = lead.T @ (draw * (weights * probs[:, 1] * (probs[:, 2] - probs[:, 0]))[:, None])
            of_lead = _gram(lead, weights * lead_curvature(probs))
            of_draw = _gram(draw, weights * probs[:, 1] * (1 - probs[:, 1]))
            hessian = np.block([[of_lead, cross], [cross.T, of_draw]]) + np.diag(penalty)
        step = np.linalg.solve(hessian, gradient)
        moved = np.abs(step).max(initial=0)
        solution += step / max(moved, 1)
        if moved < 1e-5:
            break
    lead_weights, draw_weights = np.zeros((2, len(features)))
    lead_weights[is_lead], draw_weights[is_draw] = solution[:split], solution[split:]
    return Stack(scales, lead_weights, draw_weights)


def _scaled(inputs: Floats, scales: Floats) -> Floats:
    scaled = inputs / scales
    return scaled.clip(-6, 6, out=scaled)


def _gram(columns: Floats, weights: Floats) -> Floats:
    rooted = columns * np.sqrt(weights)[:, None]
    return rooted.T @ rooted
