import ELK from 'elkjs/lib/elk.bundled.js';
import { arrange } from '../../shared/diagram/layout/arrange.ts';
import { layoutGraphOf, type LayoutRequest } from '../../shared/diagram/layout/picture.ts';
import type { Diagram } from '../../shared/diagram/model.ts';
import { buildView } from '../../shared/diagram/view/build.ts';
import { DEFAULT_VIEW, type View, type ViewOptions } from '../../shared/diagram/view/view.ts';
import { buildDiagram } from '../../src-main/design/diagram/diagram.ts';
import { openProject } from '../../src-main/operations/project.ts';
import { scratchFolder, type Files } from '../support/scratch.ts';

export async function diagramOf(source: Files | string) {
  const folder = scratchFolder(typeof source === 'string' ? { 'main.tf': source } : source);
  return buildDiagram(await openProject({ folder, environment: {} }));
}

export function viewOf(diagram: Diagram, options: Partial<ViewOptions> = {}) {
  return buildView(diagram, { ...DEFAULT_VIEW, ...options });
}

const elk = new ELK();

export function pictureOf(view: View, request: Partial<LayoutRequest> = {}) {
  return arrange({ graph: layoutGraphOf(view), anchors: new Map(), newcomers: [], ...request }, elk);
}

export const parentsIn = (view: View) => Object.fromEntries(view.nodes.map(({ id, parent }) => [id, parent]));
export const edgesIn = (view: View) => view.edges.map(({ id }) => id).sort();
