"""Measures the hardware in cycles. Each result is checked before its time counts."""
