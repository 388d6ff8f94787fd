-- "claw" in ASCII, so that file(1) and backup tools can tell whose database this is.
PRAGMA application_id = 0x636c6177;
