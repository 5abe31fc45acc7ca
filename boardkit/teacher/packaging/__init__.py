"""A lesson or a set as a SCORM 1.2 package, for a platform such as Moodle or Canvas."""
