"""The marking guide: each part of the usual project is worth one mark."""

GUIDE = {
    "Rules and picture": "The game is the pupil's own and has a name. It can end, and be won.",
    "Probabilities": "They say where an exact figure comes from, using the grid, the tree or the "
    "board.",
    "Results": "There are at least 25 plays of a stall by hand. A race takes longer, so its "
    "trials count too.",
    "Comparison": "They compare their results with the exact figures, and say why the two differ.",
    "Fairness": "They say whether the game is fair, give a figure that shows it, and make a fair "
    "version or say how to.",
    "Reflection": "They say what surprised them, or what a change did and why.",
}
