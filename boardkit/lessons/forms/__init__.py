"""The forms for devices and events, which Make a lesson and a pupil's stall share."""
