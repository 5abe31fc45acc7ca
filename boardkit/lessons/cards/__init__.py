"""The widgets that show activities. Each keeps what the pupil does in a record."""
