// Far above real use, and below what would exhaust the stack or the heap.

export const MAX_VALUE_DEPTH = 500;
/** Counts a value and everything nested in it. */
export const MAX_VALUE_SIZE = 20_000_000;
export const MAX_STRING_LENGTH = 100_000_000;
