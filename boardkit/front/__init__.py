"""Home, Learn and Teach: plain pages that the app, the classroom and the site share."""
