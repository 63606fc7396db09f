import argparse

DEFAULT_PORT = 8000


def port_number(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= 65535:
        raise argparse.ArgumentTypeError("give a number from 1 to 65535")
    return int(text)
