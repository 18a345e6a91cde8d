// The words and the icon on a node.
import { counted } from '../../counted.ts';
import { knowledgeOf, LANGUAGE_LOOKS, type Look } from '../knowledge.ts';
import { isObject, TERRAGRUNT_UNIT, type DiagramNode } from '../model.ts';
import { sharedName, twinsIn } from './twins.ts';
import type { ViewNode } from './view.ts';

export type Caption = Pick<ViewNode, 'title' | 'subtitle' | 'facts' | 'stack' | 'icon' | 'category'>;

/** Subnets borrow this category's colours, to stand out from the network around them. */
const SUBNET_COLOURS = 'storage';

export function lookOfNode({ kind, type }: DiagramNode): Look & { readonly label: string } {
  return kind === 'resource' || kind === 'data' || kind === 'ephemeral' ? knowledgeOf(type) : LANGUAGE_LOOKS[kind];
}

/** The names of the calls in a module's address, outermost first. Names hold no dots. */
export function callNames(module: string): string[] {
  return module.split('.').filter((_, index) => index % 2 === 1);
}

/** Modules call their main resource `this`, which says nothing in a picture: the call's name does. */
function titleOf(node: DiagramNode): string {
  return (node.name === 'this' && callNames(node.module).findLast((name) => name !== 'this')) || node.name;
}

/** The innermost two modules below the one that has been entered, unless the title already says it. */
export function tagOf(node: DiagramNode, scope: string): string | undefined {
  const names = callNames(node.module).slice(callNames(scope).length);
  if (names.at(-1) === titleOf(node)) names.pop();
  return names.slice(-2).join(' › ') || undefined;
}

function subtitleOf(node: DiagramNode, inside: readonly DiagramNode[]): string {
  const { label } = lookOfNode(node);
  if (node.kind === 'data' || node.kind === 'ephemeral') return `${label} · ${node.kind}`;
  if (node.type === TERRAGRUNT_UNIT) return 'Terragrunt unit';
  if (node.missing) return `${label} · not installed`;
  if (node.kind !== 'module' || inside.length === 0) return label;
  return `${label} · ${counted(inside.filter((block) => block.kind === 'resource').length, 'resource')}`;
}

function stackOf({ count }: DiagramNode): string | undefined {
  if (count === undefined || count === 1) return undefined;
  return count === 'unknown' ? '×?' : `×${count}`;
}

export function captionOf(node: DiagramNode, inside: readonly DiagramNode[]): Caption {
  const { icon, category } = lookOfNode(node);
  const isSubnet = knowledgeOf(node.type).container === 'subnet';
  const calls = node.kind === 'module' ? [node, ...twinsIn(node, inside)] : [];
  const ownTitle = isObject(node) ? titleOf(node) : node.name;
  const title = calls.length > 1 ? sharedName(calls.map(({ name }) => name)) : ownTitle;
  const facts = node.ghost ? 'no longer in the code' : node.facts.filter((fact) => fact !== title).join(' · ');
  return {
    title,
    subtitle: subtitleOf(node, inside),
    facts,
    stack: calls.length > 1 ? `×${calls.length}` : stackOf(node),
    icon,
    category: isSubnet ? SUBNET_COLOURS : category,
  };
}

/** What follows the name in a frame's heading. */
export function headingNote({ subtitle, facts }: ViewNode): string {
  return [subtitle, facts].filter(Boolean).join(' · ');
}

/** Before a badge it has a word, so that nobody takes the change for the owner's. */
export function foldedLabel({ inside }: ViewNode, hasBadge: boolean): string {
  return hasBadge ? `${inside.length} folded:` : `+${inside.length}`;
}
