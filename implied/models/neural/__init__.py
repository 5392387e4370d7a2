"""The `neural` recogniser: small networks on the outputs of frozen pretrained models."""
