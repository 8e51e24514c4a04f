"""Finding the students in a class, and the program that each handed in."""
