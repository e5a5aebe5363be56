"""Read and write people's files. All text comes in through `text`, so that it all gets the same care."""
