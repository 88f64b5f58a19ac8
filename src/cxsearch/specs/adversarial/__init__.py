"""Adversarial conversations, shared by the `refusal` specification and the audit."""
