"""What every task stands on: memory, tables, threads, errors and the model file."""
