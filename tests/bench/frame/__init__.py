"""What the benchmark's jobs are made of, and how they are run and judged."""
