"""From blinded facts to an estimate: the Deep Gating Network, served without torch."""
