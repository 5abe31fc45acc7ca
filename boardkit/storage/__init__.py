"""What is stored outside the class book, and the one way to read a format that has versions."""
