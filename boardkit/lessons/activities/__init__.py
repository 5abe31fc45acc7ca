"""What each activity asks, its key and its worksheet. Nothing here builds a widget."""
