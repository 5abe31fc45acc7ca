"""An earlier Forward Advance expert and coach, kept unchanged to measure the present ones by."""
