"""Reading what users write, and writing it back: boards, arguments, records and trees."""
