// Far above real use. Past one of them the engine refuses at once; docs/compatibility.md lists them.
export const MAX_FILE_BYTES = 32 * 1024 * 1024;
export const MAX_MODULE_DEPTH = 64;
export const MAX_MODULE_CALLS = 20_000;
export const MAX_INSTANCES = 200_000;
export const MAX_DYNAMIC_BLOCKS = 200_000;
/** Of resources on each other, at any distance. The state lists them all, so a chain of n has n²/2. */
export const MAX_DEPENDENCIES = 5_000_000;
