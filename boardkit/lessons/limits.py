"""How much a card asks for, and how much it takes. Work that is handed in is held to the same."""

ENOUGH_TRIALS, ENOUGH_PEEKS, ENOUGH_MATCHES = 1_000, 4, 10
MOST_OWN_ROLLS, MOST_COMPUTER_ROLLS, MOST_TEST_ROLLS = 10_000, 1_000_000, 2_000
MOST_TRIALS, MOST_RESULTS, MOST_CHOICES, MOST_FACES = 1_000_000, 201, 50, 1_000
MOST_MATCHES, GAMES_IN_A_MATCH = 200, 10
MOST_TRIES_KEPT, MOST_CHECKS_KEPT, STREAK_LENGTH = 50, 6, 5
LONGEST_BLANK, MOST_BLANKS, LONGEST_SENTENCE, LONGEST_WRITTEN = 60, 500, 300, 1_000
LONGEST_GAME_NAME, LONGEST_GUESS, MOST_VERSIONS, MOST_PLAYS = 40, 100, 6, 500
BATCHES = (10, 1_000, 10_000)  # of a pupil's own game

PLAIN = "0123456789abcdefghijklmnopqrstuvwxyz +-*/^().,%="
JUST_THE_NUMBER = "That answer is too long to keep. Can you type just the number?"


def is_too_long(number: str, most: int) -> bool:
    """Other characters count for more, so that a typed number needs no more room with them."""
    return sum(1 if it in PLAIN else 2 * len(it.encode(errors="replace")) for it in number) > most
