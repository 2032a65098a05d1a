"""Train riichi mahjong bots on the bgio-riichi engine, and seat them in its games."""

from ._engine import EngineStopped, RiichiError
from .vector_env import Step, VectorEnv

__all__ = ["EngineStopped", "RiichiError", "Step", "VectorEnv"]
