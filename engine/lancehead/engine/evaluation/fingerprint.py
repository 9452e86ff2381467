"""The one name for an evaluation's whole content, by which hash files and resumed runs tell it from any other."""

import hashlib

from lancehead.engine.evaluation.network_file import NetworkWeights
from lancehead.engine.evaluation.weights import Weights


def fingerprint_of(weights: Weights, network: NetworkWeights | None) -> str:
    """Sixteen hex digits. The weights count under a network too, as they still score a bare king's endings."""
    parts = [weights.fingerprint, network.fingerprint] if network else [weights.fingerprint]
    return hashlib.sha256(" ".join(parts).encode()).hexdigest()[:16]
