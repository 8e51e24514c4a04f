"""The code that runs beside a submission, and puts it behind the line protocol."""
