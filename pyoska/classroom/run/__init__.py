"""Running a program in a process of its own, under limits."""
