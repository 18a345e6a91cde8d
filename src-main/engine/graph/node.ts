import type { InstanceKey } from '../../../shared/address/instance.ts';
import type { ProviderConfigAddress } from '../../../shared/address/provider.ts';
import type { Diagnostic, SourceRange } from '../../../shared/diagnostic.ts';
import type { Traversal } from '../../../shared/hcl/tree.ts';
import type {
  Check,
  Local,
  ModuleCall,
  ModuleNode,
  Output,
  ProviderConfig,
  Resource,
  Variable,
} from '../config/model.ts';
import type { ProviderWiring } from '../config/provider-wiring.ts';

export type Declaration =
  /** `wiring` is missing when the provider configuration does not exist. */
  | { readonly kind: 'resource'; readonly resource: Resource; readonly wiring?: ProviderWiring }
  | { readonly kind: 'variable'; readonly variable: Variable }
  | { readonly kind: 'local'; readonly local: Local }
  | { readonly kind: 'output'; readonly output: Output }
  | { readonly kind: 'check'; readonly check: Check }
  | { readonly kind: 'provider'; readonly address: ProviderConfigAddress; readonly config?: ProviderConfig }
  /** The start of a module call, which decides its instances. Everything in the module waits for it. */
  | { readonly kind: 'call'; readonly call: ModuleCall }
  /** The end of a module call, which waits for everything in the module. */
  | { readonly kind: 'call-end'; readonly call: ModuleCall };

/** One declaration at one place in the tree of modules, whatever instances it has. */
export type GraphNode = Declaration & {
  /** Its printed address: `module.a.var.x`, `module.a.output.y`, `module.a`, `module.a (end)`, `aws_vpc.main`. */
  readonly id: string;
  /** The module that declares it; for a call, the caller. */
  readonly module: ModuleNode;
  readonly range?: SourceRange;
  /** What it depends on. */
  readonly edges: Edge[];
};

export type NodeOf<Kind extends GraphNode['kind']> = Extract<GraphNode, { readonly kind: Kind }>;

export interface Edge {
  readonly to: GraphNode;
  /** `provider` and `structure` (a module's start and end) are implied; the others are written. */
  readonly kind: 'reference' | 'depends_on' | 'provider' | 'structure';
  /** The nested blocks that hold the reference, then the argument's name. */
  readonly argument?: readonly string[];
  readonly traversal?: Traversal;
  /** The steps of the traversal after the address, as in `id` for `aws_vpc.main[0].id`. */
  readonly attribute?: Traversal['steps'];
  /** The one instance of a resource that is named with a constant key. */
  readonly key?: InstanceKey;
}

export interface ReferenceGraph {
  readonly nodes: ReadonlyMap<string, GraphNode>;
  /** Bad references and cycles. */
  readonly diagnostics: readonly Diagnostic[];
  /** The nodes that those diagnostics are about. */
  readonly faulty: ReadonlySet<GraphNode>;
}
