"""How much a card asks for, and how much it takes. Work that is handed in is held to the same."""

ENOUGH_TRIALS, ENOUGH_PEEKS, ENOUGH_MATCHES = 1_000, 4, 10
MOST_OWN_ROLLS, MOST_COMPUTER_ROLLS, MOST_TEST_ROLLS = 10_000, 1_000_000, 2_000
MOST_MATCHES, MOST_TRIES_KEPT = 200, 50
