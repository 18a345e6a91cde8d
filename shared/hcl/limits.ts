// Everything that reads the tree recurses, so the parser bounds its depth.

/** Blocks, brackets, templates and signs inside one another. */
export const MAX_NESTING = 256;

/** Levels of one expression, where each operator, attribute or index of a chain adds one. */
export const MAX_EXPRESSION_DEPTH = 1000;
