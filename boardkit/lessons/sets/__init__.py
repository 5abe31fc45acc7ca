"""Sets: the lessons, quizzes and homework that a teacher makes with no code."""
