// The one syntax tree, for native and JSON files. It is lossless because every node points into the file's text.
import type { Diagnostic, SourceRange } from '../diagnostic.ts';

export interface SourceFile {
  readonly name: string;
  readonly syntax: 'native' | 'json';
  readonly text: string;
  readonly body: Body;
  readonly diagnostics: readonly Diagnostic[];
}

/** A JSON body holds only attributes: which of them are blocks depends on a schema (see `blocksOfJsonAttribute`). */
export interface Body {
  readonly attributes: readonly Attribute[];
  readonly blocks: readonly Block[];
  /** Between the braces, or the whole file. */
  readonly range: SourceRange;
}

export interface Attribute {
  readonly name: string;
  readonly nameRange: SourceRange;
  readonly expression: Expression;
  /** From the name to the end of the expression. */
  readonly range: SourceRange;
  readonly json?: true;
}

export interface Block {
  readonly type: string;
  readonly typeRange: SourceRange;
  readonly labels: readonly Label[];
  readonly body: Body;
  /** The type and the labels. */
  readonly headerRange: SourceRange;
  /** From the type to the closing brace. */
  readonly range: SourceRange;
  /** A syntax error lies inside, so the body may be incomplete. */
  readonly broken?: true;
}

export interface Label {
  readonly value: string;
  /** With its quotes, if any. */
  readonly range: SourceRange;
}

export type UnaryOperator = '-' | '!';
export type BinaryOperator = '||' | '&&' | '==' | '!=' | '<' | '<=' | '>' | '>=' | '+' | '-' | '*' | '/' | '%';

export type Expression = { readonly range: SourceRange } & (
  | { readonly kind: 'null' }
  | { readonly kind: 'bool'; readonly value: boolean }
  | { readonly kind: 'number'; readonly text: string }
  | {
      readonly kind: 'template';
      readonly style: 'quoted' | 'heredoc' | 'bare';
      readonly parts: readonly TemplatePart[];
    }
  /** A JSON string is plain `text` where only constants are allowed, and a template everywhere else. */
  | { readonly kind: 'json-string'; readonly text: string; readonly template: Expression }
  | { readonly kind: 'variable'; readonly name: string }
  | { readonly kind: 'attribute'; readonly source: Expression; readonly name: string; readonly nameRange: SourceRange }
  /** Also the old form `list.0`. */
  | { readonly kind: 'index'; readonly source: Expression; readonly key: Expression }
  /** `each` is applied to every element, which its innermost `splat-element` stands for. */
  | { readonly kind: 'splat'; readonly source: Expression; readonly each: Expression }
  | { readonly kind: 'splat-element' }
  | {
      readonly kind: 'call';
      /** With its namespace, as in `provider::aws::arn_parse`. */
      readonly name: string;
      readonly nameRange: SourceRange;
      readonly arguments: readonly Expression[];
      readonly expandsLast: boolean;
    }
  | { readonly kind: 'unary'; readonly operator: UnaryOperator; readonly operand: Expression }
  | {
      readonly kind: 'binary';
      readonly operator: BinaryOperator;
      readonly left: Expression;
      readonly right: Expression;
    }
  | {
      readonly kind: 'conditional';
      readonly condition: Expression;
      readonly whenTrue: Expression;
      readonly whenFalse: Expression;
    }
  | { readonly kind: 'parentheses'; readonly inner: Expression }
  | { readonly kind: 'tuple'; readonly elements: readonly Expression[] }
  | { readonly kind: 'object'; readonly items: readonly ObjectItem[] }
  /** An object key written as a bare name, which is text and not a reference. */
  | { readonly kind: 'bare-key'; readonly name: string }
  | {
      readonly kind: 'for';
      readonly keyName?: string;
      readonly valueName: string;
      readonly collection: Expression;
      /** Present when the result is an object. */
      readonly key?: Expression;
      readonly value: Expression;
      readonly condition?: Expression;
      readonly groups: boolean;
    }
  /** What could not be parsed. Evaluating it gives its diagnostic. */
  | { readonly kind: 'invalid'; readonly diagnostic: Diagnostic }
);

export type ExpressionOf<Kind extends Expression['kind']> = Extract<Expression, { readonly kind: Kind }>;

export interface ObjectItem {
  readonly key: Expression;
  readonly value: Expression;
}

export type TemplatePart = { readonly range: SourceRange } &
  /** `value` has escapes, strip markers and a heredoc's indentation already applied. */
  (
    | { readonly kind: 'text'; readonly value: string }
    | { readonly kind: 'interpolation'; readonly expression: Expression }
    | {
        readonly kind: 'if';
        readonly condition: Expression;
        readonly whenTrue: readonly TemplatePart[];
        readonly whenFalse: readonly TemplatePart[];
      }
    | {
        readonly kind: 'for';
        readonly keyName?: string;
        readonly valueName: string;
        readonly collection: Expression;
        readonly body: readonly TemplatePart[];
      }
  );

/** A name followed by the attributes and constant indexes after it, as in `aws_subnet.a[0].id`. */
export interface Traversal {
  readonly root: string;
  readonly rootRange: SourceRange;
  readonly steps: readonly TraversalStep[];
  readonly range: SourceRange;
}

export type TraversalStep = { readonly range: SourceRange } & (
  { readonly kind: 'attribute'; readonly name: string } | { readonly kind: 'index'; readonly key: string | number }
);
